"""Photos that a search finds by their neighbours in time, or by the name of their trip."""

import numpy as np
import pytest

from photobrowser.library import OpenLibrary
from photobrowser.search import filters, request, trips
from photobrowser.search.query import parse
from photobrowser.search.request import SearchRequest
from photobrowser.search.trips import found
from photobrowser.search.where import by_time
from photobrowser.search.where.interpreting import interpret
from tests.travels import EDINBURGH, HAMBURG, INVERNESS, ROME, shots, store

HOME = shots("2014-01-04", 30, 1, HAMBURG, every=21, hour=19)
SCOTLAND = shots("2015-06-02", 2, 2, EDINBURGH) + shots("2015-06-04", 2, 2, INVERNESS)
EARLY = shots("2015-06-02", 1, 1, hour=9)  # an hour before Edinburgh
BETWEEN = shots("2015-06-03", 1, 1, hour=20)  # the evening before Inverness
LATER = shots("2015-06-08", 1, 1)
ITALY = shots("2015-09-07", 3, 2, ROME)


@pytest.fixture
def opened(tmp_path):
    library = OpenLibrary.of(tmp_path, create=True)
    store(library, HOME + SCOTLAND + EARLY + BETWEEN + LATER + ITALY)
    return library


def matches(opened, text):
    """Each match's path, the best first, with what is said of its place."""
    with opened.reading() as snapshot:
        result = request.answer(snapshot, SearchRequest(text), opened.references())
        ranking = result.found.scores.rank(0.5)
        rows = ranking.rows[: ranking.matches]
        return {snapshot.catalogue.paths[row]: result.place_taken(row) for row in rows}


def paths(photos):
    return {each.path for each in photos}


def rename(opened, label, name):
    (trip,) = (each for each in trips.of_library(opened.snapshot()) if each.found_label.startswith(label))
    opened.trip_edits.rename(trip, name)


def test_a_photo_without_a_place_is_found_as_narrowly_as_its_neighbours_agree(opened, monkeypatch):
    monkeypatch.delattr(found, "find")  # no trip has a name, so none is looked for
    scotland = matches(opened, "Scotland")
    assert set(list(scotland)[:8]) == paths(SCOTLAND)
    assert set(list(scotland)[8:]) == paths(EARLY + BETWEEN)
    assert scotland[BETWEEN[0].path] == "probably in Scotland, by its time"
    assert matches(opened, "Scotland, June 2015").keys() == scotland.keys()
    assert matches(opened, "Edinburgh").keys() == paths(SCOTLAND[:4] + EARLY)
    assert matches(opened, "place:Scotland").keys() == paths(SCOTLAND)
    assert paths(EARLY + LATER) & matches(opened, "-Scotland").keys() == paths(LATER)


def test_the_neighbours_that_count():
    minutes = np.array([1000, 1200, 9000, 900, 1100, 1300, 5000, 9181])
    is_placed = np.arange(8) < 3
    near = by_time.neighbours(minutes, is_placed, ~is_placed)
    assert np.column_stack([near.rows, near.before, near.after]).tolist() == [[3, 0, 0], [4, 0, 1], [5, 1, 1]]
    assert not len(by_time.neighbours(minutes, np.zeros(8, bool), ~is_placed).rows)


def test_a_trips_name_finds_it(opened):
    rename(opened, "Scotland", "Our honeymoon in Scotland")
    assert matches(opened, "Honeymoon").keys() == paths(SCOTLAND + EARLY + BETWEEN)
    assert set(matches(opened, "our honeymoon").values()) == {"on the trip Our honeymoon in Scotland"}
    assert matches(opened, "honeymoon Inverness").keys() == paths(SCOTLAND[4:])
    assert matches(opened, "not on our honeymoon").keys() == paths(HOME + LATER + ITALY)
    for name in ("Christmas 2019", "Beach"):
        rename(opened, "Rome", name)
        assert matches(opened, name).keys() == paths(ITALY)
    with opened.reading() as snapshot:
        for text, sentence, passing in [
            ("honeymoon beach", "beach", 10),
            ("dogs on our honeymoon", "dogs", 10),
            ("dog on a beach", "dog on a beach", len(snapshot)),
            ("our dog", "our dog", len(snapshot)),
        ]:
            query = interpret(snapshot, parse(text)).query
            assert (query.sentence, filters.allowed(snapshot, query.filters).sum()) == (sentence, passing)
