"""From positions and written places to addresses, with the shipped table."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photobrowser.errors import PhotobrowserError
from photobrowser.language.words import fold
from photobrowser.places import table
from photobrowser.places.address import WIDE_ISLANDS, Address, WrittenPlace
from photobrowser.places.gazetteer import Gazetteer
from tests.benchmarks.places import judge

ALTONA = 53.552, 9.935
SKYE = 57.507, -6.183
NOWHERE = np.nan, np.nan


@pytest.fixture(scope="module")
def gazetteer():
    return Gazetteer()


def address(gazetteer, position, **written):
    (found,) = gazetteer.addresses(
        np.array([position], float), [WrittenPlace(**written) if written else None]
    )
    return found


def test_well_known_positions(gazetteer):
    _, _, countries, cities = zip(*judge(gazetteer, "positions.tsv"), strict=True)
    assert len(countries) == 200
    assert np.mean(countries) >= 0.98
    assert np.mean(cities) >= 0.9


def test_twin_towns_keep_their_countries(gazetteer):
    expected = {
        (51.953, 14.715): "Germany",  # Guben
        (51.951, 14.728): "Poland",
        (42.317, -83.039): "Canada",  # Windsor
        (42.330, -83.045): "United States",
        (22.498, 103.966): "Vietnam",  # in Bangkok's time zone
        (43.21, 20.70): "Kosovo",  # in Belgrade's
    }
    assert {position: address(gazetteer, position).country.text for position in expected} == expected


def test_positions(gazetteer):
    expected = {
        ALTONA: "Altona, Hamburg, Germany",
        (53.557, 9.806): "Blankenese, Hamburg, Germany",
        (53.583, 9.700): "Wedel, Schleswig-Holstein, Germany",
        (35.6595, 139.7005): "Shibuya, Tokyo, Japan",
        (40.678, -73.944): "Brooklyn, New York, United States",
        (51.4994, -0.1273): "Westminster, London, England, United Kingdom",
        (48.886, 2.341): "Montmartre, Paris, Île-de-France, France",
        (43.77, 11.255): "Florence, Tuscany, Italy",
        (41.9022, 12.4568): "Vatican City",
        SKYE: "near Portree, Skye, Scotland, United Kingdom",
        (57.423, -6.788): "near Portree, Skye, Scotland, United Kingdom",  # Benbecula is nearer
        (32.42, 131.63): "Hyuga, Miyazaki, Kyushu, Japan",
        (31.801, 131.479): "near Miyazaki, Kyushu, Japan",  # its prefecture has the same name
        (37.105, 25.376): "Náxos, South Aegean, Greece",
        (59.8408, 30.51): "Rybatskoye, Saint Petersburg, Russia",  # GeoNames has it in the region around
        (47.6, 9.4): "near Romanshorn, Thurgau, Switzerland",  # on Lake Constance
        (72, -40): "Greenland",
        (-16.8, 180): "near Labasa, Northern, Fiji",
        (-16.8, -180): "near Labasa, Northern, Fiji",
        (-90, 0): "Antarctica",
        (-81, -175): "Antarctica",  # on an ice shelf
        (50.70, -0.14): "United Kingdom",  # 12 km off Brighton
    }
    assert {position: address(gazetteer, position).label for position in expected} == expected


def test_the_wide_islands_are_those_that_hold_most_towns_of_several_regions():
    known = table.load()
    towns = np.bincount(known.regions)
    wide = {
        known.island_names[island].text
        for island in np.unique(known.islands)[1:]
        if (np.bincount(known.regions[known.islands == island], minlength=len(towns)) > towns / 2).sum() > 1
    }
    assert wide == WIDE_ISLANDS


def test_an_island_ends_at_its_coast(gazetteer):
    expected = {
        (57.273, -5.73): "Skye",  # Kyleakin, and then Kyle of Lochalsh across the bridge
        (57.281, -5.714): "",
        (39.961, 3.212): "Mallorca",
        (28.272, -16.642): "Tenerife",
        (36.462, 25.375): "Santorini",
        (39.624, 19.922): "Corfu",
        (39.77, 20.0): "",
        (68.154, 14.201): "Lofoten",
        (20.71, -156.253): "Maui",
        (50.662, -1.587): "Isle of Wight",
        (50.755, -1.54): "",
        (55.05, 8.44): "Sylt",
        (40.561, 14.205): "Capri",  # which the map lacks
        (40.583, 14.35): "",
    }
    assert {position: address(gazetteer, position).island.text for position in expected} == expected
    assert {"Majorca", "マヨルカ島"} <= set(address(gazetteer, (39.6, 3.0)).island.others)


def test_the_open_sea_and_impossible_positions_have_an_empty_address(gazetteer):
    for position in (40, -40), (55, 4), (51.02, 1.52), (90, 0), (0, 180), (91, 0), (0, np.inf), NOWHERE:
        assert address(gazetteer, position) == Address(), position


def test_other_names_are_those_that_people_type(gazetteer):
    def names(position):
        found = address(gazetteer, position)
        parts = found.district, found.city, found.region, found.country
        return {text for part in parts for text in (part.text, *part.others)}

    assert names((48.137, 11.575)) >= {"Munich", "München", "Bayern", "Deutschland", "Allemagne"}
    assert names((35.6595, 139.7005)) >= {"東京", "渋谷", "日本"}
    assert names((40.671, -73.985)) >= {"Park Slope", "Brooklyn", "NYC", "USA"}
    assert names(SKYE) >= {"UK", "Britain"}
    assert "Holland" in names((52.37, 4.89))
    everything = set().union(
        *map(names, [(48.137, 11.575), (64.14, -21.93), (59.33, 18.07), (-33.45, -70.66)])
    )
    assert not set(map(fold, everything)) & {"muc", "de", "deu", "is", "island", "suede", "chili"}


WRITTEN = [
    (NOWHERE, {"country": "Deutschland"}, "Germany"),
    (NOWHERE, {"country": "DEU"}, "Germany"),
    (NOWHERE, {"country": "it"}, "Italy"),
    (NOWHERE, {"country": "Island"}, "Iceland"),
    (NOWHERE, {"country": "Congo"}, "Congo"),
    (NOWHERE, {"city": "München"}, "Munich, Bavaria, Germany"),
    (NOWHERE, {"city": "muenchen"}, "Munich, Bavaria, Germany"),
    (NOWHERE, {"city": "Paris"}, "Paris, Île-de-France, France"),
    (NOWHERE, {"city": "Paris", "region": "TX"}, "Paris, Texas, United States"),
    (NOWHERE, {"city": "Paris", "region": "Tarnshire"}, "Paris, Tarnshire"),
    (NOWHERE, {"city": "Cambridge"}, "Cambridge"),
    (NOWHERE, {"city": "London"}, "London, England, United Kingdom"),
    (NOWHERE, {"city": "Springfield", "country": "US"}, "Springfield, United States"),
    (NOWHERE, {"city": "St. Malo", "country": "France"}, "Saint-Malo, Brittany, France"),
    (NOWHERE, {"city": "Portree", "country": "Scotland"}, "Portree, Skye, Scotland, United Kingdom"),
    (NOWHERE, {"city": "Tarnwick", "country": "Norge"}, "Tarnwick, Norway"),
    (ALTONA, {"location": "Fischmarkt"}, "Fischmarkt, Altona, Hamburg, Germany"),
    (ALTONA, {"city": "Hamburg", "country": "DE"}, "Altona, Hamburg, Germany"),
    (ALTONA, {"city": "Tarnwick"}, "Tarnwick, Hamburg, Germany"),
    (ALTONA, {"city": "Paris"}, "Paris, Île-de-France, France"),
    (ALTONA, {"city": "Cambridge"}, "Cambridge"),
    (ALTONA, {"region": "Bayern"}, "Bavaria, Germany"),
    (ALTONA, {"country": "Norway"}, "Norway"),
    (ALTONA, {"country": "Narnia"}, "Narnia"),
    (SKYE, {"city": "Portree", "region": "Highland"}, "Portree, Skye, Highland, United Kingdom"),
    (SKYE, {"city": "Tarnwick"}, "Tarnwick, Skye, Scotland, United Kingdom"),
    (SKYE, {"region": "Isle of Skye"}, "near Portree, Isle of Skye, United Kingdom"),
    (SKYE, {"city": "Glasgow"}, "Glasgow, Scotland, United Kingdom"),
    (SKYE, {"country": "Norway"}, "Norway"),
    ((42.37, -71.11), {"city": "Cambridge"}, "Mid-Cambridge, Cambridge, Massachusetts, United States"),
    ((25.77, -80.19), {"city": "Portland"}, "Portland, United States"),
]


def test_what_was_written_wins(gazetteer):
    found = [(at, written, address(gazetteer, at, **written).label) for at, written, _ in WRITTEN]
    assert found == WRITTEN


def test_what_was_written_still_finds_the_photo(gazetteer):
    assert "DEU" in address(gazetteer, NOWHERE, country="DEU").country.others
    assert "IT" not in address(gazetteer, NOWHERE, country="IT").country.others
    assert "Scotland" in address(gazetteer, SKYE, region="Highland").region.others


POSITIONS = st.tuples(st.floats(-90, 90), st.floats(-180, 180)) | st.tuples(
    st.floats(53, 54), st.floats(9, 10)
)
WORDS = st.sampled_from(["", " ", "Hamburg", "Georgia", "CA", "日本", "|", "a\tb", "\0", "🙂"])


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(POSITIONS, st.none() | st.builds(WrittenPlace, WORDS, WORDS, WORDS, WORDS)), max_size=6
    )
)
def test_an_address_does_not_depend_on_the_other_photos(gazetteer, photos):
    positions = np.array([position for position, _ in photos]).reshape(-1, 2)
    together = gazetteer.addresses(positions, [written for _, written in photos])
    for (position, written), found in zip(photos, together, strict=True):
        assert gazetteer.addresses(np.array([position]), [written]) == [found]
        assert found.city.text or not (found.is_near or (written and written.city.strip()))


def test_a_damaged_table_is_named(tmp_path, monkeypatch):
    cut = tmp_path / "places.npz"
    cut.write_bytes(table.FILE.read_bytes()[:1000])
    monkeypatch.setattr(table, "FILE", cut)
    with pytest.raises(PhotobrowserError, match=r"places\.npz cannot be read"):
        Gazetteer()
