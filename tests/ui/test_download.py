"""The question about the detailed engine, and the window while that is being downloaded."""

import pytest

from photobrowser.indexing.preparing import PREPARE
from photobrowser.jobs import Stage
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines
from photobrowser.ui.shell.preferences import ENGINE, FORMAT_1_DECLINED_OFFERS
from photobrowser.ui.shell.settings_dialog import SettingsDialog
from photobrowser.ui.tasks.indexer import Indexer
from photobrowser.ui.views.finder import Finder
from photobrowser.workers import Worker
from tests.folders import CAT, place
from tests.mirror import MISSING, serving, use_cache_without


@pytest.fixture
def idle(monkeypatch):
    """Nothing is indexed or downloaded, and no network is loaded ahead of a search."""
    monkeypatch.setattr(Indexer, "_start_run", lambda *_: None)
    monkeypatch.setattr(Worker, "call", lambda *_, **__: None)
    monkeypatch.setattr(Finder, "warm_up", lambda _: None)


def test_photos_are_analysed_and_found_during_the_download_and_then_the_detailed_pass_begins(
    user, tmp_path, monkeypatch
):
    user.window.preferences.put(ENGINE, "")
    with serving(tmp_path / "networks", monkeypatch) as mirror:
        user.window.open_at_launch(place(tmp_path / "photos", {"a.jpg": CAT}))
        user.wait(lambda: "one download of 34 MB" in user.reads())
        user.click("Download it")
        user.wait(lambda: user.shown and user.browser.result.snapshot.catalogue.pictures.all())
        user.wait(lambda: "detailed engine: 5 of 34 MB" in user.browser.status.download.text.text())
        user.search("a cat")
        assert user.shown == ["a.jpg"]
        indexer = user.browser.indexer
        indexer.progressed.connect(lambda each: each.stage == Stage.ANALYSING_IN_DETAIL and indexer.pause())
        mirror.go_on.set()
        user.wait(lambda: indexer.is_paused)
        assert mirror.starts == [0] and MISSING.present


def test_a_download_fails_is_tried_again_paused_cancelled_and_ended_with_the_window(
    viewing, tmp_path, monkeypatch
):
    user = viewing
    browser = user.browser
    call = Worker.call

    def only_downloads(self, task, *arguments, **options):
        return call(self, task, *arguments, **options) if task == PREPARE else {}

    monkeypatch.setattr(Worker, "call", only_downloads)
    with serving(tmp_path / "networks", monkeypatch) as mirror:
        mirror.is_down = True
        user.search("axolotl")
        user.click("Get the detailed engine (34 MB)")
        user.wait(lambda: "could not be downloaded" in user.reads())
        assert browser.preferences.get(ENGINE) == "detailed"
        assert "fast engine" in browser.status.text.text() and "Get the detailed engine" in user.reads()
        assert MISSING.name not in user.reads()
        user.click("More")
        assert MISSING.name in user.reads()

        mirror.is_down = False
        user.click("Try again")
        user.wait(lambda: "5 of 34" in user.reads() and "on its way" in user.reads())
        assert "could not be downloaded" not in user.reads()
        user.click("Pause")
        assert "Downloading" not in user.reads()
        user.click("Resume")
        user.click("Cancel")
        assert (browser.library.settings.engine, browser.preferences.get(ENGINE)) == ("fast", "fast")
        assert not browser.status.download.isVisible()

        user.wait(lambda: "Get the detailed engine" in user.reads())
        user.click("Get the detailed engine")
        user.wait(lambda: mirror.starts[-1] > 0)
        user.window.close()
        browser.tasks.join()  # which would wait for the server, if the download went on
        assert not MISSING.present


def opened(user, folder):
    """Whether the question is asked, and the library's engine."""
    folder.mkdir(exist_ok=True)
    user.window.open_at_launch(folder)
    user.wait(lambda: user.browser.result and user.browser.library.folder == folder)
    return "is recommended" in user.reads(), user.browser.library.settings.engine


@pytest.mark.parametrize(("answer", "engine"), [("Download it", "detailed"), ("No, thanks", "fast")])
def test_the_question_is_asked_until_it_is_answered_and_then_holds(
    user, idle, folder, tmp_path, monkeypatch, answer, engine
):
    use_cache_without(engines.BEST.files, tmp_path / "none", monkeypatch)
    user.window.preferences.put(ENGINE, "")
    assert opened(user, tmp_path / "ignored") == (True, "fast")
    assert opened(user, tmp_path / "first") == (True, "fast")
    assert "1.5 GB" in user.reads()
    user.click(answer)
    for each in (tmp_path / "first", tmp_path / "later", folder):
        assert opened(user, each) == (False, engine)


def test_with_the_networks_there_only_new_folders_get_them_unasked(user, idle, folder, tmp_path):
    user.window.preferences.put(ENGINE, "")
    assert opened(user, folder) == (False, "fast")
    assert opened(user, tmp_path / "new") == (False, "detailed")
    user.press("Ctrl+,")
    dialog = user.window.findChild(SettingsDialog)
    assert dialog.best_later.isChecked()
    dialog.best_later.click()
    user.click("OK", dialog)
    assert opened(user, tmp_path / "later") == (False, "fast")
    assert opened(user, tmp_path / "new") == (False, "detailed")


def test_a_library_that_is_fast_on_purpose_stays_so(user, idle, folder, tmp_path):
    preferences = user.window.preferences
    preferences.put(ENGINE, "detailed")
    preferences.put(FORMAT_1_DECLINED_OFFERS.of(OpenLibrary.of(folder)), ["offer"])
    assert opened(user, folder) == (False, "fast")
    (tmp_path / "chosen").mkdir()
    OpenLibrary.of(tmp_path / "chosen", create=True).change(engine="fast")
    assert opened(user, tmp_path / "chosen") == (False, "fast")
