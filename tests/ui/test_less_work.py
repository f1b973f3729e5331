"""The window leaves out work that nobody would see, and shows what it would have shown with it."""

from types import SimpleNamespace

import pytest

from photobrowser.library import OpenLibrary
from photobrowser.search.ranking.pacing import FIRST
from photobrowser.ui.grid.arrivals import arrivals
from photobrowser.ui.tasks import drift
from photobrowser.ui.tasks.head_start import HeadStart
from photobrowser.ui.views import arranging
from photobrowser.ui.views.finder import Finder
from photobrowser.ui.views.view import View
from photobrowser.workers import WorkerLost
from tests.folders import CAT, COFFEE, JETTY


def test_an_arrangement_is_the_beginning_of_the_whole_ranking(folder):
    finder = Finder(OpenLibrary.of(folder))
    for text in ("flowers in a garden", "flowers has:caption", "a submarine"):
        result = finder.find(View(text=text))
        every = finder.find(View(text=text, shows_weaker=True))
        before = arranging.arrange(result, 0.5)
        for blend in (0, 0.3, 0.8, 1):
            ranking = result.found.scores.rank(blend)
            whole = ranking.rows[: ranking.allowed].tolist()
            assert arranging.arrange(every, blend).rows.tolist() == whole
            slid = arranging.arrange(result, blend, has_slid=True)
            assert slid.rows.tolist() == whole[: max(ranking.matches, FIRST)]
            assert bool(slid.footer) == (len(slid.rows) < len(whole))
            sight = range(len(slid.rows))
            unsorted = SimpleNamespace(**vars(before) | {"rows": result.found.scores.rank(0.5).rows})
            assert arrivals(before, slid, sight, 0) == arrivals(unsorted, slid, sight, 0)


def test_work_for_the_whole_library_waits_for_enough_changes(folder, library, monkeypatch):
    monkeypatch.setattr(drift, "MIN_SHARE", 0.08)  # two of the thirty photos are too few
    opened = OpenLibrary.of(folder)
    watch = drift.Drift()

    def is_due(*basis):
        with opened.reading() as snapshot, watch.if_outdated(snapshot, *basis) as is_outdated:
            return is_outdated

    found = [is_due(), is_due()]
    for path in (CAT, COFFEE, JETTY):
        library.set_caption(path, f"About {path}")
        found.append(is_due())
    assert found == [True, False, False, False, True]
    assert [is_due(), is_due("a topic"), is_due("a topic")] == [False, True, False]


def test_only_a_new_folder_gets_a_head_start(folder, tmp_path):
    assert not any(map(HeadStart.if_new, (None, folder, tmp_path / "missing", folder / CAT)))
    (tmp_path / "new").mkdir()
    started = HeadStart.if_new(tmp_path / "new")
    started.close()
    for worker in (started.indexer, started.decoder, started.watcher):
        with pytest.raises(WorkerLost):
            worker.call("os:getpid")
