"""Places, and what else the metadata says, in one library that no test changes."""

import shutil
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photobrowser.indexing import text_index
from photobrowser.library import OpenLibrary
from photobrowser.places.address import Address, Name
from photobrowser.search import filters, request
from photobrowser.search.completion import complete
from photobrowser.search.facets import area, date_phrases, place
from photobrowser.search.facets.facet import Choice
from photobrowser.search.query import parse
from photobrowser.search.request import SearchRequest
from photobrowser.search.where.interpreting import interpret
from photobrowser.store import database, lines, photos, places, texts

GERMANY = Name("Germany", ("Deutschland", "DE"))
NORWAY = Name("Norway", ("Norge", "NO"))
BRITAIN = Name("United Kingdom", ("UK", "Great Britain"))
STATES = Name("United States", ("USA",))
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
    "galaxies": (at("", "", Name("Turkey")), (39.0, 35.0), None),
    "astronaut": (at("", "", Name("Iceland", ("Island", "IS"))), (64.0, -20.0), None),
    "sunset": (at("", "", Name("Australia")), None, "2019-12-25"),
}
CAPTIONS = {
    "jetty": "Our last evening in Norge",  # it has no position, and nor have the next two
    "nuthatch": "A wild turkey, or perhaps not",
    "paintbrushes": "Reading a book about paint",
    "stream": "Dreaming of Germany by a stream",
    "wine": "Not in Hamburg any more",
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
        for name, caption in CAPTIONS.items():
            lines.put_typed(db, ids[name], caption)
        text_index.make_searchable(db, list(texts.update(db, [ids[name] for name in CAPTIONS])), None)
        sql = "UPDATE metadata SET camera = ?, rating = ?, is_favourite = ? WHERE photo = ?"
        db.execute("UPDATE metadata SET camera = NULL, rating = NULL")
        db.execute(sql, ("NIKON D70", 5, False, ids["cat"]))
        db.execute(sql, ("NIKON D700", 4, True, ids["dogs"]))
        db.execute(sql, ("FUJIFILM X-T4", 0, False, ids["fig"]))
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


def test_places_are_kept_through_an_edit_and_follow_a_new_address(opened, tmp_path):
    copy = OpenLibrary(Path(shutil.copytree(opened.directory, tmp_path / "library")))
    before = place.countries(copy.snapshot())
    with database.write_transaction(copy.directory) as db:
        db.execute("UPDATE metadata SET rating = 1")
    assert place.countries(copy.snapshot()) is before
    with database.write_transaction(copy.directory) as db:
        places.put_address(db, photos.ids(db).values(), at("Lima", "", Name("Peru")))
    assert [each.name for each in place.countries(copy.snapshot())] == ["Peru"]


def passing(snapshot, query):
    return names(snapshot, filters.allowed(snapshot, query.filters).nonzero()[0])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("place:hamburg", "bridge clock"),
        ("place:Muenchen place:東京", "coffee marigold"),
        ('place:"Paris, France"', "wine"),
        ('place:"paris texas"', "toy-bird"),
        ("place:germany -place:altona", "clock coffee"),
        ("place:michaels", "clock"),
        ("place:Narnia", ""),
        ("place:New York", "rocket"),
        ("place:United States -place:New York City", "coins toy-bird"),
        ("place: Hamburg 2019", "bridge clock"),
        ("place:Paris, France", "wine"),
        ("place:United Ki", "cat dogs"),
        ('place:"near Odda"', "stream"),
        ("place:near Odda", "stream"),
        ("place:Norway -Bergen -Germany", "mountain-trail"),
        ("+Norway", "boats jetty mountain-trail stream"),
        ('"New York"', "rocket"),
        ("camera:nikon", "cat dogs"),
        ("camera:d70", "cat"),
        ("camera:xt4", "fig"),
        ("rating:4", "cat dogs"),
        ("rating:4 -rating:5", "dogs"),
        ("is:favorite", "dogs"),
        # Fiji and Samoa are southern by their positions, and Australia by its name.
        ("in summer", "boats bridge dune mountain-trail stream sunset"),
        ("date:winter", "clock kite"),
        ("summer 2019", "bridge dune sunset"),
        ("last winter", "clock kite"),
        ("last summer", "bridge dune"),
        ("since last summer", "bridge dune kite sunset"),
        ("spring 2019 to summer 2019", "bridge sunset"),
        ("in July", "boats bridge kite stream"),
        ("Christmas 2019", "sunset"),
    ],
)
def test_filters(snapshot, monkeypatch, text, expected):
    monkeypatch.setattr(date_phrases, "today", lambda: date(2020, 1, 20))
    assert passing(snapshot, interpret(snapshot, parse(text)).query) == expected


@pytest.mark.parametrize(
    ("text", "sentence", "chips"),
    [
        ("boats in Norway 2014", "boats", ["in Norway", "2014"]),
        ("norge boats", "boats", ["in Norway"]),
        ("wine in the south of France", "wine", ["in France"]),
        ("birds in Paris, Texas", "birds", ["in Paris, Texas"]),
        ("nice france figs", "figs", ["in Nice, france"]),
        ("boats not in Norway", "boats", ["not in Norway"]),
        ("Norway in summer", "", ["in Norway", "in summer"]),
        ("boats in Norway or Fiji", "boats", ["in Norway", "in Fiji"]),
        ("東京の花", "花", ["in Tokyo"]),
        ("cats in Reading", "cats", ["in Reading"]),
        ("figs in nice", "figs", ["in Nice"]),
        ("dogs in the uk", "dogs", ["in United Kingdom"]),
        ("dogs in the US", "dogs", ["in United States"]),
        ("place:New York rockets", "rockets", ["in New York"]),
        ("Hamburg Christmas", "Christmas", ["in Hamburg"]),
        ("Norway Lake", "Lake", ["in Norway"]),
        ("Lake Norway", "Lake", ["in Norway"]),
        *(
            (text, text, [])
            for text in (
                "Germany",
                "nice view",
                "Nice view",
                "a walk in nice weather",
                "girl reading",
                "roast turkey",
                "boat on an island",
                "this is us",
                "boats in Narnia",
                "Turkey Dinner",
                "Lake Paris",
                "a dog with us",
                "rockets in York",
            )
        ),
    ],
)
def test_a_place_narrows_only_where_it_is_surely_meant(snapshot, text, sentence, chips):
    query = interpret(snapshot, parse(text)).query
    assert (query.sentence, [each.label for each in query.filters]) == (sentence, chips)
    if len(chips) == 1:
        assert query.without(query.filters[0]).strip("の") == sentence


def answered(opened, snapshot, text):
    result = request.answer(snapshot, SearchRequest(text), opened.references())
    ranking = result.found.scores.rank(0.5)
    return result, ranking.rows[: ranking.matches]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Germany", "bridge clock coffee stream"),  # the last by its caption
        ("Deutschland", "bridge clock coffee"),
        ("our trip to Norway", "boats jetty mountain-trail stream"),
        ("boats in Norway 2014", "boats"),
        ("England without a dog", "cat"),
        ("Munchen", "coffee"),
        ("US", "coins rocket toy-bird"),
        ("in the US", "coins rocket toy-bird"),
        ("Norway Boats", "boats"),
        ("東京", "marigold"),
        ("Paris, France", "wine"),
        ("Paris, Norway", ""),
        ("turkey", "galaxies nuthatch"),
        ("in Reading", "cat"),
        ("church", "clock"),
        ("Tarnw", "dandelions"),
    ],
)
def test_a_place_finds_what_was_taken_there_and_what_says_so(opened, snapshot, text, expected):
    result, rows = answered(opened, snapshot, text)
    assert names(snapshot, rows) == expected
    assert result.searched_for is None and not result.found.unknown


def test_a_place_counts_as_a_caption_and_says_why(opened, snapshot):
    assert answered(opened, snapshot, "Deutschlnd")[0].searched_for == "Deutschland"
    result, rows = answered(opened, snapshot, "Hamburgh")
    assert result.searched_for == "Hamburg"
    by_caption = result.found.scores.rank(1)
    assert names(snapshot, by_caption.rows[: by_caption.matches]) == "bridge clock wine"
    assert sorted(result.place_taken(row) for row in rows) == ["", "in Hamburg", "in Hamburg"]


def test_a_caption_finds_its_photo_whatever_place_it_names(opened, snapshot):
    for name, caption in CAPTIONS.items():
        assert names(snapshot, answered(opened, snapshot, caption)[1][:1]) == name


def test_places_are_completed_by_any_of_their_names(snapshot):
    def offered(text):
        return [each.text for each in complete(snapshot, text) if "place:" in each.text]

    assert offered("boats deuts") == ["boats place:Germany"]
    assert offered("berg") == ["place:Bergen"] == offered("place: berg")
    assert [each.text for each in complete(snapshot, "ham")] == ["Hamburg"]  # a caption has it too
    assert offered("boats in united k") == ['boats in place:"United Kingdom"']
    assert offered("place:united k") == ['place:"United Kingdom"']
    assert 'place:"New York City"' in offered("new y")
    assert offered("h") == offered("boats h") == []
    assert offered("-place:東") == [] and offered("-place:東京") == ["-place:Tokyo"]
    assert set(offered("place:camb")) == {
        'place:"Cambridge, United Kingdom"',
        'place:"Cambridge, United States"',
    }
    for value in place.FACET.values(snapshot):
        assert place.FACET.rows(snapshot, value.text)[Choice(place.FACET, value.id).rows(snapshot)].all()


PIECES = (
    'in not the Paris , France nice Nice New York " - + place: 東京 の boats 2014 church US St. ’s İ'.split()
)


@settings(max_examples=80)
@given(st.lists(st.sampled_from([*PIECES, *" " * 12]), max_size=12).map("".join))
def test_every_chip_can_be_removed(snapshot, text):
    query = interpret(snapshot, parse(text)).query
    assert len(filters.allowed(snapshot, query.filters)) == len(snapshot)
    assert all(each.label and len(query.without(each)) < len(text) for each in query.filters)
