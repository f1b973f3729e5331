"""One search sees one revision of the index."""

import sqlite3
import threading
from contextlib import closing

import numpy as np
import pytest

from photobrowser import PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.search import sentences
from photobrowser.search.query import parse
from photobrowser.search.written import occurrences
from photobrowser.store import database, spaces
from tests.folders import CAT, JETTY, found, write_table


def scores(snapshot, text="Chelsea the cat"):
    result = sentences.search(snapshot, parse(text)).scores
    return np.stack([result.picture, result.caption])


def test_a_search_does_not_see_what_is_committed_while_it_runs(library, folder):
    with OpenLibrary.of(folder).reading() as snapshot:
        expected = scores(snapshot)
    opened = OpenLibrary.of(folder)
    with opened.reading() as snapshot:
        write_table(folder, {JETTY: "Chelsea the cat"})  # the old texts are purged, and the topics refitted
        library.index(topics=7)
        # Another thread reads the same snapshot outside any search, and so from the new revision.
        late = threading.Thread(target=scores, args=[snapshot])
        late.start()
        late.join()
        assert np.array_equal(scores(snapshot), expected)
        assert "Chelsea" in snapshot.lines([snapshot.catalogue.rows[CAT]])[0][0]
    with opened.reading() as after:
        where = occurrences.of_text(after, "chelsea")
        assert [after.catalogue.paths[row] for row in np.flatnonzero(where.written)] == [JETTY]


def test_the_index_is_not_held_between_searches(library, folder):
    assert found(library, "Chelsea")[0] == CAT
    library.set_caption(JETTY, "Our jetty")
    with closing(sqlite3.connect(OpenLibrary.of(folder).directory / database.FILE, timeout=0)) as db:
        # SQLite leaves the write-ahead log only where no other connection is open.
        assert db.execute("PRAGMA journal_mode = DELETE").fetchone() == ("delete",)


def test_an_old_snapshot_reads_nothing_from_a_rebuilt_index(library, folder):
    opened = OpenLibrary.of(folder)
    old = opened.snapshot()
    database.set_aside(opened.directory)
    library.index()
    with pytest.raises(PhotobrowserError, match="rebuilt"):
        old.vectors(spaces.SENTENCES)
    with opened.reading() as new:
        assert new.catalogue.paths[scores(new).sum(axis=0).argmax()] == CAT


def test_searches_succeed_while_captions_are_committed(library, folder):
    def type_captions():
        for number in range(20):
            library.set_caption(JETTY, f"Zofia {number}")

    library.set_caption(JETTY, "Zofia")
    opened = OpenLibrary.of(folder)
    writer = threading.Thread(target=type_captions)
    writer.start()
    seen = []
    while writer.is_alive():
        with opened.reading() as snapshot:
            literal = sentences.search(snapshot, parse("Zofia")).scores.literal
            seen.append([snapshot.catalogue.paths[row] for row in np.flatnonzero(literal)])
    assert seen and all(paths == [JETTY] for paths in seen)
