"""What a user wrote wins. The position fills in the rest, as far as it agrees."""

import numpy as np

from photobrowser.places.address import WrittenPlace
from photobrowser.places.locating import NO_TOWN, Spot
from photobrowser.places.table import NONE, PlaceTable, radius

# All chosen.
SAME_PLACE = 30.0  # km from the position's town, within which a town of the written name is the one meant
WELL_KNOWN = 15_000  # people; a smaller town may well have a namesake that the table lacks
BEYOND_DOUBT = 15  # times the people of the next town of its name


def reconcile(table: PlaceTable, spot: Spot, written: WrittenPlace) -> tuple[Spot, WrittenPlace]:
    """Returns where the photo is, and the written parts that the table does not know there."""
    _, city, region, country = (" ".join(part.split()) for part in written)
    namesakes = table.town_names.find(city)
    nearby = _nearby(table, spot, namesakes)
    countries, regions = _country(table, country, spot)
    if countries:
        country = ""
    elif country and not nearby:  # nothing shows that the position or any known name lies in it
        return Spot(), WrittenPlace("", city, region, country)

    if named := _regions(table, region, countries, spot, namesakes):
        regions = named
        region = ""
    spot = _narrowed(table, spot, countries, regions)
    if not city:
        return spot, WrittenPlace("", "", region, country)

    towns = [
        town
        for town in namesakes
        if (not countries or table.countries[town] in countries)
        and (not regions or table.regions[town] in regions or town in nearby)
    ]
    is_narrowed = bool(countries or regions)
    town = next((each for each in nearby if each in towns), None)
    if town is None and (is_narrowed or not region):
        town = _beyond_doubt(table, towns, may_be_small=is_narrowed and spot.town == NO_TOWN)
    if town is not None:
        return _in_town(table, town, spot, regions), WrittenPlace("", "", region, country)
    spot = _narrowed(table, _agreeing(table, spot, towns), countries, regions)
    return spot, WrittenPlace("", city, region, country)


def island_of(table: PlaceTable, spot: Spot, located: Spot) -> int:
    """That of the position, unless what was written has moved the photo to another town or region."""
    if spot.town not in (NO_TOWN, located.town):
        return int(table.islands[spot.town])
    return located.island if (spot.region, spot.country) == (located.region, located.country) else NONE


def _country(table: PlaceTable, name: str, spot: Spot) -> tuple[list[int], list[int]]:
    """The country of that name, if it is clear. People also write Scotland there, which adds a region."""
    countries = table.country_names.find(name)
    if spot.country in countries:
        return [spot.country], []
    if countries:
        return (countries, []) if len(countries) == 1 else ([], [])
    regions = [] if _is_code(name) else table.region_names.find(name)
    return (table.country_of_region[regions].tolist(), regions) if len(regions) == 1 else ([], [])


def _regions(table: PlaceTable, name: str, countries: list[int], spot: Spot, towns: list[int]) -> list[int]:
    """Those of that name that can be meant. A code, such as "CA", needs its country or one of its towns."""
    found = table.region_names.find(name)
    at_home = [each for each in found if table.country_of_region[each] in (countries or [spot.country])]
    if at_home or countries:
        return at_home
    with_town = [each for each in found if each in table.regions[towns]]
    return with_town if with_town or _is_code(name) else found


def _is_code(name: str) -> bool:
    return name.isascii() and (len(name) <= 2 or (len(name) == 3 and name.isupper()))


def _narrowed(table: PlaceTable, spot: Spot, countries: list[int], regions: list[int]) -> Spot:
    """As much of the spot as lies in those, filled up from them."""
    if regions and spot.region not in regions:
        owners = set(table.country_of_region[regions].tolist())
        return Spot(NO_TOWN, _sole(regions), _sole(list(owners)))
    if countries and spot.country not in countries:
        return Spot(country=countries[0])
    return spot


def _sole(numbers: list[int]) -> int:
    return numbers[0] if len(numbers) == 1 else NONE


def _nearby(table: PlaceTable, spot: Spot, towns: list[int]) -> list[int]:
    """Those close to the spot, the likeliest first."""
    if spot.town == NO_TOWN or not towns:
        return []
    here = np.array([[table.latitudes[spot.town], table.longitudes[spot.town]]])
    km = table.distances_to(np.array(towns), here)[0] - radius(table.populations[towns])
    return [towns[each] for each in np.argsort(km) if km[each] <= SAME_PLACE]


def _beyond_doubt(table: PlaceTable, towns: list[int], may_be_small: bool) -> int | None:
    if not towns:
        return None
    first, *rest = sorted(towns, key=lambda town: -table.populations[town])
    rivals = [table.populations[town] for town in rest if table.cities[town] != table.cities[first]]
    if not rivals and may_be_small:
        return first
    least = max(WELL_KNOWN, BEYOND_DOUBT * max(rivals, default=0))
    return first if table.populations[first] >= least else None


def _agreeing(table: PlaceTable, spot: Spot, towns: list[int]) -> Spot:
    """The spot's region and country, but not where a well-known name lies only in others."""
    if not (table.populations[towns] >= WELL_KNOWN).any() or spot.region in table.regions[towns]:
        return Spot(NO_TOWN, spot.region, spot.country)
    return Spot(country=spot.country) if spot.country in table.countries[towns] else Spot()


def _in_town(table: PlaceTable, town: int, spot: Spot, regions: list[int]) -> Spot:
    if spot.town != NO_TOWN and town in (table.cities[spot.town], table.boroughs[spot.town]):
        town = spot.town  # which adds the district
    region = int(table.regions[table.cities[town]])
    return Spot(town, region if not regions or region in regions else regions[0], int(table.countries[town]))
