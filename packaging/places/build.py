"""Build resources/places/places.npz from what `fetch` put into a folder. The README there says how."""

import re
import sys
import tomllib
from pathlib import Path

import areas
import islands
import numpy as np
import towns as geonames
from names import Namer

from photobrowser.places import locating, table


def build(sources: Path) -> dict[str, np.ndarray]:
    rules = tomllib.loads(Path(__file__).with_name("rules.toml").read_text())
    namer = Namer(sources, rules)
    towns = geonames.read(sources, rules)
    grid, drawn = areas.draw(sources, towns, rules)
    named_islands = tomllib.loads(Path(__file__).with_name("islands.toml").read_text())
    islands.draw(sources, named_islands, towns, grid, drawn)
    geonames.find_districts(towns, rules)
    towns.sort(key=lambda town: (town.codes[:3], town.latitude))  # neighbours compress well

    codes = {town.country for town in towns} | {area.country for area in drawn if area.country.isalpha()}
    countries = _numbered(sorted(codes))
    divided = {town.region for town in towns if town.country not in rules["undivided"]}
    regions = _numbered(sorted(divided & set(namer.regions)))
    numbered_areas = [
        (countries.get(area.country, 0), regions.get(area.region, 0), area.island) for area in drawn
    ]
    # Land that no country has is not the sea, so the sea keeps a number of its own.
    distinct = _numbered(sorted(set(numbered_areas[1:])))
    lengths, run_areas = areas.runs(grid, np.array([0, *map(distinct.get, numbered_areas[1:])], np.uint16))

    number = {town: index for index, town in enumerate(towns)}
    populations = np.maximum([town.population for town in towns], 1)
    stored = {
        "latitudes": _differences([town.latitude for town in towns]),
        "longitudes": _differences([town.longitude for town in towns]),
        "populations": np.round(np.log2(populations) * table.POPULATION_STEPS).astype(np.uint8),
        "cities": np.array([number[town.city or town] - number[town] for town in towns], np.int32),
        "boroughs": np.array([number[town.borough or town] - number[town] for town in towns], np.int32),
        "regions": np.array([regions.get(town.region, 0) for town in towns], np.uint16),
        "countries": np.array([countries[town.country] for town in towns], np.uint16),
        "country_of_region": np.array([0, *(countries[code[:2]] for code in regions)], np.uint16),
        "run_lengths": lengths.astype(np.uint16),
        "run_areas": run_areas,
        "country_of_area": np.array([0, *(country for country, _, _ in distinct)], np.uint16),
        "region_of_area": np.array([0, *(region for _, region, _ in distinct)], np.uint16),
        "island_of_area": np.array([0, *(island for _, _, island in distinct)], np.uint16),
        "islands": np.zeros(len(towns), np.uint16),
        **_names("town", namer.towns(towns)),
        **_names("region", ["", *map(namer.region, regions)]),
        **_names("country", ["", *map(namer.country, countries)]),
        **_names("island", ["", *(namer.island(*each) for each in named_islands.items())]),
    }
    built = table.unpack(stored)
    ashore = locating.areas_ashore(built, np.column_stack([built.latitudes, built.longitudes]))
    return stored | {"islands": built.island_of_area[ashore]}


def _numbered(things: list) -> dict:
    return {each: number for number, each in enumerate(things, 1)}


def _differences(degrees: list[float]) -> np.ndarray:
    return np.diff(np.round(np.array(degrees) * table.UNITS), prepend=0).astype(np.int32)


def _names(kind: str, lines: list[str]) -> dict[str, np.ndarray]:
    checksums = [table.checksum(name) for line in lines for name in re.split(r"[|\t]", line)]
    return {
        f"{kind}_names": np.frombuffer("".join(f"{line}\n" for line in lines).encode(), np.uint8),
        f"{kind}_checksums": np.array(checksums, np.uint16),
    }


if __name__ == "__main__":
    np.savez_compressed(table.FILE, **build(Path(sys.argv[1])))
    print(f"{table.FILE}: {table.FILE.stat().st_size / 1e6:.1f} MB")
