"""Places, and what else the metadata says, in one library that no test changes."""

import shutil
from pathlib import Path

import pytest

from photobrowser.library import OpenLibrary
from photobrowser.places.address import Address, Name
from photobrowser.search.facets import area, place
from photobrowser.search.facets.facet import Choice
from photobrowser.store import database, photos, places

GERMANY = Name("Germany", ("Deutschland", "DE"))
NORWAY = Name("Norway", ("Norge", "NO"))
BRITAIN = Name("United Kingdom", ("UK", "Great Britain"))
STATES = Name("United States", ("USA", "US"))
FRANCE = Name("France")


def at(city, region, country, **rest):
    city, region = (Name(each) if isinstance(each, str) else each for each in (city, region))
    return Address(city=city, region=region, country=country, **rest)


# By file name: the address, the position, and when it was taken.
PHOTOS = {
    "bridge": (at("Hamburg", "Hamburg", GERMANY, district=Name("Altona")), (53.5, 9.9), "2019-07-01"),
    "clock": (at("Hamburg", "", GERMANY, location=Name("St. Michael's Church")), None, "2019-01-10"),
    "coffee": (at(Name("Munich", ("München",)), "Bavaria", GERMANY), (48.1, 11.6), None),
    "boats": (at("Bergen", "Vestland", NORWAY), (60.4, 5.3), "2014-07-05"),
    "stream": (at("Odda", "Vestland", NORWAY, is_near=True), (60.0, 6.9), "2014-07-06"),
    "mountain-trail": (at("", "", NORWAY), (90.0, 20.0), "2016-08-01"),
    "dogs": (at("Cambridge", "England", BRITAIN), (52.2, 0.1), None),
    "cat": (at("Reading", "England", BRITAIN), (51.5, -1.0), None),
    "coins": (at("Cambridge", "Massachusetts", STATES), (42.4, -71.1), None),
    "rocket": (at(Name("New York City", ("New York",)), "New York", STATES), (40.7, -74.0), None),
    "toy-bird": (at("Paris", "Texas", STATES), (33.7, -95.6), None),
    "wine": (at("Paris", "Île-de-France", FRANCE), (48.9, 2.3), None),
    "fig": (at("Nice", "Provence-Alpes-Côte d'Azur", FRANCE), (43.7, 7.3), None),
    "marigold": (at(Name("Tokyo", ("東京",)), "Tokyo", Name("Japan")), (35.7, 139.7), None),
    "dune": (at("Suva", "Central", Name("Fiji")), (-18.1, 178.4), "2019-01-15"),
    "kite": (at("Apia", "Tuamasaga", Name("Samoa")), (-13.8, -171.8), "2019-07-15"),
    "dandelions": (at("Tarnwick", "", Name()), None, None),
}


@pytest.fixture(scope="module")
def opened(indexed_sample, tmp_path_factory):
    directory = Path(shutil.copytree(indexed_sample.directory, tmp_path_factory.mktemp("places") / "library"))
    with database.write_transaction(directory) as db:
        ids = {Path(path).stem: photo for path, photo in photos.ids(db).items()}
        db.execute("UPDATE photos SET taken = NULL")
        for name, (address, position, taken) in PHOTOS.items():
            places.put_address(db, [ids[name]], address)
            sql = "UPDATE metadata SET latitude = ?, longitude = ? WHERE photo = ?"
            db.execute(sql, (*(position or (None, None)), ids[name]))
            db.execute(
                "UPDATE photos SET taken = ?1, moment = ifnull(?1, moment) WHERE id = ?2", (taken, ids[name])
            )
    return OpenLibrary(directory)


@pytest.fixture
def snapshot(opened):
    with opened.reading() as snapshot:
        yield snapshot


def names(snapshot, rows):
    return " ".join(sorted(Path(snapshot.catalogue.paths[row]).stem for row in rows))


def test_countries_list_their_cities_and_each_can_be_chosen(snapshot):
    countries = {each.name: each for each in place.countries(snapshot)}
    assert next(iter(countries)) == "Germany" and list(countries)[-1] == place.UNKNOWN_COUNTRY
    cities = {name: [(city.name, len(city.rows)) for city in each.cities] for name, each in countries.items()}
    assert cities["Germany"] == [("Hamburg", 2), ("Munich", 1)]
    assert cities["Norway"] == [("Bergen", 1), ("near Odda", 1)]
    assert cities[place.UNKNOWN_COUNTRY] == [("Tarnwick", 1)]
    assert names(snapshot, countries["Norway"].rows) == "boats mountain-trail stream"
    for each in [each for country in countries.values() for each in (country, *country.cities)]:
        assert Choice(place.FACET, each.id).rows(snapshot).tolist() == each.rows.tolist()
    values = place.FACET.values(snapshot)
    assert {each.parent for each in values} <= {"", *(each.id for each in values)}


def test_an_address_leads_to_its_own_city_region_and_country(snapshot):
    for name, part, label, expected in [
        ("dogs", "city", "in Cambridge", "dogs"),
        ("clock", "city", "in Hamburg", "bridge clock"),
        ("stream", "city", "near Odda", "stream"),
        ("dogs", "region", "in England", "cat dogs"),
        ("wine", "country", "in France", "fig wine"),
    ]:
        choice = place.choice_of(PHOTOS[name][0], part)
        assert (choice.label(snapshot), names(snapshot, choice.rows(snapshot))) == (label, expected)
    assert place.choice_of(PHOTOS["mountain-trail"][0], "city") is None


def test_an_area_may_cross_the_date_line_or_reach_a_pole(snapshot):
    for edges, label, expected in [
        ((-30, 170, 0, -170), "in this area", "dune kite"),
        ((-30, 170, 0, 190), "in this area", "dune kite"),
        ((-30, -170, 0, 170), "in this area", ""),
        ((-90, -180, 0, 180), "in this area", "dune kite"),
        ((80, -100, 90, -90), "in this area (Norway)", "mountain-trail"),
        ((53.5, 9.9, 53.5, 9.9), "in this area (Hamburg)", "bridge"),
    ]:
        choice = area.choice(*edges)
        assert (choice.label(snapshot), names(snapshot, choice.rows(snapshot))) == (label, expected)
