"""The question about the detailed engine, and the window while that is being downloaded."""

import pytest

from photobrowser.library import OpenLibrary
from photobrowser.ui.shell.preferences import ENGINE, FORMAT_1_DECLINED_OFFERS
from photobrowser.ui.shell.settings_dialog import SettingsDialog
from photobrowser.ui.tasks.indexer import Indexer
from tests.folders import CAT, variant
from tests.mirror import MISSING, serving


def test_the_fast_library_is_usable_while_the_download_fails_goes_on_and_is_cancelled(
    user, folder, tmp_path, monkeypatch
):
    user.window.preferences.put(ENGINE, "")
    with serving(tmp_path / "networks", monkeypatch) as mirror:
        mirror.is_down = True
        user.open(folder)
        browser = user.browser
        assert "one download of 34 MB" in user.reads()
        user.click("Download it")
        user.wait(lambda: "could not be downloaded" in user.reads())
        user.wait_for_indexing()
        assert "fast engine" in browser.status.text.text()
        assert MISSING.name not in user.reads()
        user.click("More")
        assert MISSING.name in user.reads()
        user.search("axolotl")
        assert "Get the detailed engine" in user.reads()

        mirror.is_down = False
        variant(CAT, folder / "new.jpg")
        user.click("Try again")
        user.wait(lambda: "Downloading the detailed engine (MB): 5 of 34" in user.reads())
        assert "could not be downloaded" not in user.reads() and "on its way" in user.reads()
        user.wait(
            lambda: len(browser.result.snapshot) == 31 and browser.result.snapshot.catalogue.pictures.all()
        )
        user.search("a cat")
        assert set(user.shown[:2]) == {CAT, "new.jpg"}
        assert mirror.starts == [0, 0]

        user.click("Pause")
        assert "Downloading" not in user.reads()
        user.click("Resume")
        user.wait(lambda: len(mirror.starts) == 3)
        user.click("Cancel")
        assert (browser.library.settings.engine, browser.preferences.get(ENGINE)) == ("fast", "fast")
        assert "Downloading" not in user.reads()

        mirror.go_on.set()
        user.search("axolotl")
        user.click("Get the detailed engine (34 MB)")
        user.wait(lambda: "Analysing in detail" in user.reads())
        assert MISSING.present and mirror.starts[-1] > 0
        assert browser.preferences.get(ENGINE) == "detailed"


@pytest.fixture
def idle(monkeypatch):
    """Nothing is indexed or downloaded."""
    monkeypatch.setattr(Indexer, "_run", lambda _: None)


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
    monkeypatch.setenv("PHOTOBROWSER_NETWORKS", str(tmp_path / "none"))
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


def test_closing_the_window_ends_the_download(viewing, tmp_path, monkeypatch):
    with serving(tmp_path / "networks", monkeypatch) as mirror:
        viewing.window.workspace.library_actions.change(engine="detailed")
        viewing.wait(lambda: mirror.starts)
        tasks = viewing.browser.tasks
        viewing.window.close()
        tasks.join()  # which would wait for the server, if the download went on
        assert not mirror.go_on.is_set() and not MISSING.present
