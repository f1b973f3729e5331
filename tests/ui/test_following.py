"""What the window's indexer does after one change in a large library."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from photobrowser.store import catching_up, database
from photobrowser.ui.tasks import indexer, quiet_moment
from tests.folders import CAT, JETTY, variant


def index_as_if_large(directory, paths, refit):
    """A worker's task, which notes each run."""
    from photobrowser.indexing import run

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catching_up, "SMALL_LIBRARY", 0)
        patch.setattr(catching_up, "LARGE_SHARE", 1)
        return run.index_for_parent(directory, paths, refit)


def test_changes_are_followed_and_the_refit_waits_for_quiet(viewing, folder, monkeypatch):
    def call(worker, task, *arguments, **options):
        if task == indexer.TASK:
            runs.append(arguments[1:])
        return real_call(worker, task, *arguments, **options)

    def is_refit_due():
        with database.read_transaction(viewing.browser.library.directory) as db:
            return catching_up.is_refit_due(db, 0)

    runs = []
    real_call = indexer.Worker.call
    monkeypatch.setattr(indexer.Worker, "call", call)
    monkeypatch.setattr(indexer, "TASK", f"{__name__}:index_as_if_large")
    monkeypatch.setattr(indexer, "EDIT_DELAY", 0)
    follower = viewing.browser.indexer
    (folder / "captions.csv").unlink()
    follower.restart()
    viewing.wait(lambda: follower.watcher.has_begun and not follower.is_running)
    assert runs == [(None, False)]

    viewing.click_photo(JETTY)
    viewing.press("F2")
    viewing.type("By the lake")
    viewing.press("Return")
    viewing.wait(lambda: len(runs) == 2 and not follower.is_running)
    variant(CAT, folder / "animals/new.jpg")
    viewing.wait(lambda: "animals/new.jpg" in viewing.shown and not follower.is_running)
    assert runs[1:3] == [([], False), ([str(folder / "animals/new.jpg")], False)]
    assert is_refit_due()

    follower._quiet._timer.start(0)
    viewing.wait(lambda: runs[-1] == ([], True))
    QTest.keyClick(viewing.window.windowHandle(), Qt.Key.Key_Right)
    assert not follower._is_refitting and is_refit_due()
    monkeypatch.setattr(quiet_moment, "QUIET", 0)
    viewing.wait(lambda: not is_refit_due() and not follower.is_running)
    assert [refit for _, refit in runs[-3:]] == [True, False, True]
