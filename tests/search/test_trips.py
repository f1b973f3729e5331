"""Finding, naming and renaming trips, and "on this day"."""

from datetime import date, timedelta
from itertools import chain

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photobrowser import Library, PhotobrowserError
from photobrowser.annotations.marking import Marking
from photobrowser.cli import main
from photobrowser.library import OpenLibrary
from photobrowser.search import filters, trips
from photobrowser.search.catalogue import iso_day
from photobrowser.search.completion import complete
from photobrowser.search.facets import date_phrases, on_this_day, place
from photobrowser.search.facets import trip as trip_facet
from photobrowser.search.query import parse
from photobrowser.search.trips import folder_names, found
from photobrowser.store import database
from photobrowser.store.typed import database as typed_database
from tests.travels import (
    BREMEN,
    EDINBURGH,
    HAMBURG,
    INVERNESS,
    KIEL,
    LONDON,
    MUNICH,
    NICE,
    ROME,
    Taken,
    Town,
    clues,
    shots,
    store,
)

HOME = shots("2014-01-04", 40, 1, HAMBURG, every=21, hour=19)  # one is of 2 May 2015, during SCOTLAND
SCOTLAND = shots("2015-05-02", 3, 4, EDINBURGH) + shots("2015-05-05", 3, 4, INVERNESS)
ITALY = shots("2015-09-07", 4, 3, ROME)
EVERYDAY = shots("2014-01-01", 365, 1, every=2, folder="DCIM/100CANON", hour=21)


def sizes(*photos, library_name=""):
    every = found.find(clues(list(chain(*photos)), library_name))
    return [(trip.label, len(trip.rows)) for trip in every]


def undated(folder, count):
    return [Taken(f"{folder}/scan {number}.jpg", None) for number in range(count)]


def moved(photos, days):
    return [each._replace(time=each.time + timedelta(days)) for each in photos]


@pytest.mark.parametrize(
    ("photos", "label"),
    [
        (shots("2015-05-02", 5, 3, EDINBURGH), "Edinburgh, May 2015"),
        (SCOTLAND, "Scotland, May 2015"),
        (SCOTLAND + shots("2015-05-08", 4, 4, LONDON), "United Kingdom, May 2015"),
        (shots("2015-05-02", 3, 3, NICE) + shots("2015-05-05", 5, 3, ROME), "France and Italy, May 2015"),
        (shots("2015-05-02", 1, 50, EDINBURGH) + shots("2015-05-03", 6, 2, INVERNESS), "Scotland, May 2015"),
        (shots("2015-04-30", 9, 2, ROME), "Rome, May 2015"),
        (shots("2015-04-27", 9, 2, ROME), "Rome, April–May 2015"),
        (shots("2014-12-28", 9, 2, ROME), "Rome, December 2014 – January 2015"),
        (shots("2015-05-02", 1, 8, KIEL), "Kiel, May 2015"),
        *(
            (shots("2015-05-02", 3, 2, Town("", region, "Fiji", -16.8, 179.9)), f"{named}, May 2015")
            for region, named in [
                ("Northern", "Fiji"),
                ("South East", "Fiji"),
                ("Capital Region", "Fiji"),
                ("Northern Territory", "Northern Territory"),
            ]
        ),
        (shots("2015-05-02", 3, 2, Town("", "", "", 60.0, 2.0)), "2–4 May 2015"),
    ],
)
def test_a_trip_is_named_by_the_narrowest_place_that_covers_it(photos, label):
    assert sizes(HOME, photos) == [(label, len(photos))]


def test_written_places_make_a_trip_where_they_are_plainly_away():
    def written(*parts, home=HOME):
        return [label for label, _ in sizes(home, shots("2015-05-14", 2, 3, Town(*parts)))]

    assert written("Rome", "Lazio", "Italy") == ["Rome, May 2015"]
    assert written("", "", "Italy") == ["Italy, May 2015"]
    assert written("Kiel", "Schleswig-Holstein", "Germany") == ["Kiel, May 2015"]
    assert written("", "Bavaria", "Germany") == ["Bavaria, May 2015"]
    for near_home in [("Hamburg", "Hamburg"), ("", ""), ("", "Lower Saxony"), ("Omas Dorf", "")]:
        assert written(*near_home, "Germany") == []
    assert written("Tarnwick", "", "") == written("", "", "Germany", home=[]) == []
    for town in (Town("Hamburg", "Hamburg", "Germany"), Town("", "", "Germany")):
        home = [each._replace(town=town) for each in HOME]
        assert written("", "", "Italy", home=home) == ["Italy, May 2015"]
    assert sizes(home, shots("2015-05-14", 4, 3, town, "2015-05 Sylt")) == [("Germany, May 2015", 12)]


def test_two_trips_of_one_name_get_their_days():
    assert sizes(HOME, shots("2015-05-02", 2, 4, ROME), shots("2015-05-23", 1, 8, ROME)) == [
        ("Rome, 2–3 May 2015", 8),
        ("Rome, 23 May 2015", 8),
    ]


def test_home_work_and_strays_are_no_trips():
    party = shots("2015-03-06", 3, 30, HAMBURG)
    work = shots("2014-02-03", 20, 1, BREMEN, every=14) + shots("2014-06-10", 2, 10, BREMEN)
    sent = shots("2015-07-01", 1, 1, ROME) + shots("2015-07-01", 1, 20) + shots("2015-08-01", 1, 3, KIEL)
    assert sizes(HOME, party, work, sent) == []


def test_home_changes_with_a_move():
    new_home = shots("2016-05-07", 30, 1, MUNICH, every=14) + shots("2016-05-01", 5, 6, MUNICH)
    visits = shots("2015-02-06", 3, 4, MUNICH) + shots("2016-10-01", 3, 4, HAMBURG)
    assert sizes(HOME, new_home, visits) == [("Munich, February 2015", 12), ("Hamburg, October 2016", 12)]


def test_a_library_of_holidays_or_of_one_trip_has_no_home():
    every_year = [shots(f"{year}-07-01", 14, 2, NICE) for year in range(2008, 2016)]
    assert sizes(*every_year) == [(f"Nice, July {year}", 28) for year in range(2008, 2016)]
    assert sizes(SCOTLAND) == [("Scotland, May 2015", 24)]
    assert sizes(shots("2015-05-02", 6, 4), library_name="2015 Skye") == [("Skye, May 2015", 24)]
    assert sizes() == sizes(undated("Rome", 9)) == []


def test_a_camera_without_positions_joins_and_a_photo_from_home_does_not_cut():
    camera = shots("2015-05-03", 2, 5, hour=15) + shots("2015-05-09", 1, 6)
    before = (
        shots("2015-04-28", 1, 1)
        + shots("2015-05-02", 1, 1, hour=6)
        + shots("2015-05-02", 1, 1, HAMBURG, hour=7)
    )
    sent = shots("2015-05-04", 1, 2, HAMBURG, hour=20)
    assert sizes(HOME, SCOTLAND, camera, before, sent) == [("Scotland, May 2015", 24 + 16)]


def test_time_at_home_keeps_two_trips_apart():
    assert sizes(HOME, SCOTLAND, shots("2015-05-08", 1, 1, HAMBURG), shots("2015-05-09", 3, 4, ROME)) == [
        ("Scotland, May 2015", 24),
        ("Rome, May 2015", 12),
    ]
    assert (
        len(sizes(HOME, SCOTLAND, shots("2015-05-08", 2, 3, HAMBURG), shots("2015-05-10", 3, 4, INVERNESS)))
        == 2
    )


def test_the_date_line_is_nothing_special():
    west = Town("Waiyevo", "Northern", "Fiji", -16.8, 179.99)
    east = west._replace(longitude=-179.99)
    home = shots("2014-01-04", 20, 8, west, every=28) + shots("2014-01-18", 4, 8, east, every=112)
    samoa = shots("2015-09-07", 3, 3, Town("Apia", "Tuamasaga", "Samoa", -13.83, -171.77))
    assert sizes(home, samoa) == [("Apia, September 2015", 9)]
    assert sizes(HOME, shots("2015-05-01", 2, 3, west), shots("2015-05-09", 2, 3, east)) == [
        ("Waiyevo, May 2015", 12)
    ]


def test_undated_photos_follow_only_a_folder_that_is_plainly_the_trips():
    def trip(folder):
        return shots("2015-09-07", 4, 3, ROME, folder)

    assert sizes(HOME, trip("Rome"), undated("Rome", 20), undated("Other", 5))[0][1] == 32
    assert sizes(HOME, trip("WhatsApp Images"), undated("WhatsApp Images", 20))[0][1] == 12
    assert (
        sizes(shots("2014-01-04", 40, 1, HAMBURG, "Anna", every=21), trip("Anna"), undated("Anna", 2))[0][1]
        == 12
    )


@pytest.mark.parametrize(
    ("name", "title"),
    [
        *(
            (name, "Scotland")
            for name in ("2015-05 Scotland", "Scotland2015", "scotland_may_2015", "01 - Scotland")
        ),
        *(
            (name, "Rome")
            for name in ("20150503 Rome", "3-9 May 2015 Rome", "Rome (2015)", "Photos from Rome")
        ),
        *((name, name) for name in ("Isle of May", "Route 66", "USA", "Trip to Rome", "Baden-Baden")),
        *((name, None) for name in ("DCIM", "100CANON", "100_PANA", "Camera", "Photos from 2015", "Day 1")),
        *(
            (name, None)
            for name in ("2015", "2015-05-03", "05 May", "Mai 2015", "Anna's iPhone", "3fa4b2c9e1", "")
        ),
        ("tottori-sand-dunes", "Tottori Sand Dunes"),
        ("2015-05-03 to 2015-05-09 Crete", "Crete"),
        ("2015年5月 京都", "京都"),
        ("K\udcf6ln", "K\ufffdln"),
    ],
)
def test_the_title_of_a_folder(name, title):
    read = folder_names.read(name)
    assert (read and read.title) == title


def test_without_positions_albums_and_bursts_are_trips():
    album = shots("2014-05-02", 3, 2, folder="Holidays/2014-05 Scotland/Day 1", hour=22)
    burst = shots("2014-08-04", 6, 10, folder="DCIM/101CANON")
    written = shots("2014-10-04", 5, 10, Town("Porto", "", "Portugal"))
    two = shots("2015-03-02", 3, 5, folder="Paris") + shots("2015-03-05", 3, 5, folder="Lyon")
    assert [
        label for label, _ in sizes(EVERYDAY, album, burst, written, two, shots("2016-06-01", 9, 9, ROME))
    ] == [
        "Scotland, May 2014",
        "4–9 August 2014",
        "Porto, October 2014",
        "Paris and Lyon, March 2015",
        "Rome, June 2016",
    ]


def test_one_day_is_a_trip_if_its_album_names_a_place_or_a_journey():
    titles = ["Lübeck", "A day in Paris", "Scotland with Anna", "Hiking", "Garden", "Football", "Spring"]
    days = [shots(f"2014-{month:02}-10", 1, 8, folder=title) for month, title in enumerate(titles, 1)]
    assert [label.partition(",")[0] for label, _ in sizes(EVERYDAY, *days)] == titles[:4]


def test_without_positions_weekends_feasts_and_subjects_are_no_trips():
    weekends = shots("2014-01-04", 50, 12, every=7) + shots("2014-01-05", 50, 12, every=7)
    assert sizes(weekends) == sizes(EVERYDAY, weekends) == []
    occasions = shots("2014-06-13", 3, 40, folder="Our wedding") + shots("2014-02-03", 4, 40, folder="Scans")
    subject = shots("2014-03-01", 12, 6, folder="Garden", every=20)
    assert sizes(EVERYDAY, occasions, subject, shots("2014-12-24", 3, 20)) == []


TOWNS = st.sampled_from(
    [None, HAMBURG, KIEL, ROME, NICE, Town("", "", "", 90.0, -180.0), Town("Porto", "", "")]
)
FOLDERS = st.sampled_from(["", "Rome", "Trips/Rome", "DCIM", "Party"])


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.integers(0, 60), st.integers(1, 5), st.integers(1, 6), TOWNS, FOLDERS)),
    st.booleans(),
)
def test_trips_never_overlap_whatever_the_photos_and_their_order(stays, has_home):
    photos = HOME * has_home + undated("Rome", 2)
    for hour, (day, *rest) in enumerate(stays[:10]):
        photos += shots(str(date(2015, 5, 1) + timedelta(day)), *rest, hour=2 * hour)
    every = found.find(clues(photos))
    rows = [row for trip in every for row in trip.rows.tolist()]
    assert len(rows) == len(set(rows))
    times = [photos[row].time for row in rows if photos[row].time]
    assert times == sorted(times)
    assert all(trip.label and trip.first == str(photos[trip.rows[0]].time.date()) for trip in every)
    assert sizes(photos[::-1]) == sizes(photos)


@pytest.fixture
def opened(tmp_path):
    library = OpenLibrary.of(tmp_path, create=True)
    store(library, HOME + SCOTLAND + ITALY)
    return library


def listed(opened, *photos):
    if photos:
        store(opened, list(chain(HOME, *photos)))
    with opened.reading() as snapshot:
        return {trip.label: trip for trip in trips.of_library(snapshot)}


def passing(opened, query):
    with opened.reading() as snapshot:
        return np.flatnonzero(filters.allowed(snapshot, parse(query).filters)).tolist()


def test_what_is_kept_of_trips_across_revisions_is_what_would_be_found_afresh(opened):
    def described(library):
        return [(each.id, each.label, *each.rows, *each.covers) for each in listed(library).values()]

    in_nice = [each._replace(town=NICE) for each in SCOTLAND]
    for photos in (SCOTLAND + ITALY, SCOTLAND + ITALY[3:], in_nice + ITALY, moved(in_nice, 40) + ITALY):
        listed(opened, photos)
        assert described(opened) == described(OpenLibrary(opened.directory))


def test_a_photos_trip_waits_for_a_few_changes_to_others_but_not_for_its_own(opened, monkeypatch):
    monkeypatch.setattr(trip_facet, "PHOTOS_PER_CHANGE", 25)  # so that two changes may wait
    monkeypatch.setattr("photobrowser.store.photos.remove", lambda *_: set())  # so that `store` only adds
    more = shots("2015-09-11", 1, 5, ROME)

    def trip_of(photo, added):
        store(opened, added)
        with opened.reading() as snapshot:
            value = trip_facet.value_of(snapshot, snapshot.catalogue.rows[photo.path])
        return value.text, value.count

    assert trip_of(ITALY[0], []) == trip_of(ITALY[0], more[:1]) == ("Rome, September 2015", 12)
    assert trip_of(more[0], [])[1] == 13
    assert [trip_of(ITALY[0], [each])[1] for each in more[1:4]] == [13, 13, 16]
    opened.trip_edits.rename(listed(opened)["Rome, September 2015"], "Ours")
    assert trip_of(ITALY[0], []) == ("Ours", 16)


def test_a_favourite_that_was_marked_here_is_a_trips_cover(opened):
    def cover():
        return opened.snapshot().catalogue.paths[[*listed(opened).values()][-1].covers[0]]

    chosen = next(each.path for each in SCOTLAND if each.path != cover())
    opened.marks.mark({chosen: None}, Marking(is_favourite=True))
    assert cover() == chosen


def test_trips_in_a_library_and_as_filters(opened):
    best = SCOTLAND[9]._replace(rating=5)
    rome, scotland = listed(opened, SCOTLAND[:9], [best], SCOTLAND[10:], ITALY).values()
    snapshot = opened.snapshot()
    paths = snapshot.catalogue.paths
    assert [paths[row] for row in scotland.rows] == [each.path for each in SCOTLAND]
    assert (scotland.first, scotland.last) == ("2015-05-02", "2015-05-07")
    assert paths[scotland.covers[0]] == best.path
    assert len({snapshot.catalogue.day_numbers[row] for row in scotland.covers}) == 3
    assert trip_facet.value_of(snapshot, rome.rows[3]).id == rome.id and not trip_facet.value_of(snapshot, 0)
    assert passing(opened, "trip:rome") == passing(opened, 'trip:"Rome 2015"') == sorted(rome.rows)

    chosen = trip_facet.choice(scotland)
    assert listed(opened, shots("2015-05-01", 1, 3, EDINBURGH), SCOTLAND)[scotland.label].id == scotland.id
    listed(opened, [each._replace(path=f"moved/{each.path}") for each in SCOTLAND])
    assert (len(chosen.rows(opened.snapshot())), chosen.label(opened.snapshot())) == (
        24,
        "on trip Scotland, May 2015",
    )
    assert not len(trip_facet.choice(rome).rows(opened.snapshot()))
    listed(opened, shots("2015-09-07", 4, 3, NICE))
    with pytest.raises(PhotobrowserError, match="no longer there"):
        opened.trip_edits.rename(rome, "Gone")


def test_a_name_is_undone_taken_back_and_restored_from_its_backup(opened):
    rome, scotland = listed(opened).values()
    edit = opened.trip_edits.rename(scotland, " Our  <b>honeymoon ")
    assert listed(opened)["Our <b>honeymoon"].found_label == scotland.label
    undone = opened.typed.undo(edit.id)
    assert list(listed(opened)) == [rome.label, scotland.label]
    opened.typed.undo(undone.id)
    for name in ("our <B>honeymoon", "x" * 101):
        with pytest.raises(PhotobrowserError, match="name"):
            opened.trip_edits.rename(rome, name)
    (opened.directory / typed_database.FILE).write_bytes(b"damaged")
    assert "Our <b>honeymoon" in listed(OpenLibrary(opened.directory))
    assert not opened.typed.topic_choices().topics
    opened.trip_edits.rename(scotland, " ")
    assert list(listed(opened)) == [rome.label, scotland.label]


def test_a_name_follows_its_photos_and_never_goes_to_another_trip(opened):
    opened.trip_edits.rename(listed(opened)["Scotland, May 2015"], "Ours")

    def ours(*photos):
        trip = listed(opened, *photos).get("Ours")
        return trip and (trip.first, len(trip.rows))

    assert ours(SCOTLAND[8:], shots("2015-05-08", 6, 5, LONDON), ITALY) == ("2015-05-04", 46)
    assert ours(moved(SCOTLAND, 365), shots("2015-05-02", 6, 4, NICE)) == ("2016-05-01", 24)
    assert ours(ITALY, shots("2015-05-02", 6, 4, NICE)) is None
    assert ours(ITALY, moved(SCOTLAND[:1], 129)) is None
    assert ours([each._replace(town=HAMBURG) for each in SCOTLAND], ITALY) == ("2015-05-02", 24)
    assert ours([each._replace(key=f"exported-{each.key}") for each in SCOTLAND]) == ("2015-05-02", 24)
    database.set_aside(opened.directory)
    assert ours(ITALY, [each._replace(path=f"moved/{each.path}") for each in SCOTLAND]) == ("2015-05-02", 24)


def test_names_when_trips_join_and_split(opened):
    london = shots("2015-05-13", 2, 4, LONDON)
    for trip, name in zip(listed(opened, SCOTLAND, london).values(), ("South", "North"), strict=True):
        opened.trip_edits.rename(trip, name)
    between = shots("2015-05-10", 1, 2, LONDON)
    (joined,) = listed(opened, SCOTLAND, between, london).values()
    assert joined.label == "South / North"
    assert list(listed(opened, SCOTLAND, london)) == ["South", "North"]
    listed(opened, SCOTLAND, between, london)
    opened.trip_edits.rename(joined, "Britain")
    parts = listed(opened, SCOTLAND, london)
    assert list(parts) == ["London, May 2015", "Britain"]
    opened.trip_edits.rename(parts["London, May 2015"], "City")
    assert list(listed(opened, london)) == ["City"]


def test_a_name_given_before_analysis_and_positions_stays(opened):
    unread = [each._replace(path=f"Holiday/{each.path}", town=None, key="") for each in SCOTLAND]
    opened.trip_edits.rename(listed(opened, unread)["Holiday, May 2015"], "Ours")
    assert listed(opened, SCOTLAND, ITALY)["Ours"].found_label == "Scotland, May 2015"


def test_of_very_many_cities_those_with_most_photos_are_listed_and_each_countrys_first(opened, monkeypatch):
    monkeypatch.setattr(place, "MAX_CITIES", 2)
    monkeypatch.setattr(place, "MIN_CITIES_OF_A_COUNTRY", 1)
    store(opened, HOME + shots("2015-06-01", 5, 4, KIEL) + ITALY + shots("2015-07-01", 1, 1, MUNICH))
    countries = place.countries(opened.snapshot())
    found = [(len(each.rows), *(city.name for city in each.cities)) for each in countries]
    assert found == [(61, "Hamburg", "Kiel"), (12, "Rome")]


def test_on_this_day(opened, monkeypatch):
    days = ["2012-02-29", "2013-02-28", "2015-02-28", "2016-02-28", "2016-02-29", "2017-02-28"]
    store(opened, [each for day in days for each in shots(day, 1, 1)] + undated("Scans", 1))
    snapshot = opened.snapshot()

    def on(day):
        return sorted(map(iso_day, snapshot.catalogue.day_numbers[on_this_day.choice(day).rows(snapshot)]))

    assert on(date(2015, 2, 28)) == days[:2]
    assert on(date(2016, 2, 28)) == days[1:3]
    assert on(date(2016, 2, 29)) == days[:1]
    assert on(date(2030, 1, 1)) == []  # the undated photo's file is of a 1 January
    monkeypatch.setattr(date_phrases, "today", lambda: date(2017, 2, 28))
    assert len(passing(opened, "On this day")) == 5
    query = parse("dogs on this day")
    assert (query.sentence, [each.label for each in query.filters]) == ("dogs", ["on this day"])


def test_the_command_line_and_the_api(opened, cli, capsys):
    photos = [each.path for each in ITALY]
    rome = {"label": "Rome, September 2015", "first": "2015-09-07", "last": "2015-09-10", "photos": photos}
    assert cli("trips", opened.folder)[0] == rome
    assert Library(opened.folder).trips()[0].photos == tuple(photos)
    (photo,) = (each for each in cli("list", opened.folder) if each["path"] == photos[0])
    assert (photo["latitude"], photo["longitude"], photo["rating"], photo["favourite"]) == (
        41.89,
        12.48,
        None,
        False,
    )
    assert photo["place"] == {"city": "Rome", "region": "Lazio", "country": "Italy"}
    assert main(["trips", str(opened.folder)]) == main(["list", str(opened.folder)]) == 0
    printed = capsys.readouterr().out
    assert "Rome, September 2015 (12 photos, 2015-09-07 to 2015-09-10)" in printed
    assert "place: Rome, Lazio, Italy\n    position: 41.89000, 12.48000" in printed


def test_a_very_large_library_completes_a_trip_unasked_only_once_they_are_found(opened, monkeypatch):
    monkeypatch.setattr(trip_facet, "MAX_UNASKED", 10)
    monkeypatch.setattr(trip_facet, "PHOTOS_PER_CHANGE", 10)
    with opened.reading() as snapshot:
        offered = [
            [each.label for each in complete(snapshot, text)] for text in ("scot", "trip:scot", "scot")
        ]
    assert ["Scotland, May 2015" in each for each in offered] == [False, True, True]
