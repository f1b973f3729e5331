import os
import sys
import threading

import pytest
from PIL import Image
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QRadioButton

from photobrowser.library.export.photos import ExportOptions
from photobrowser.library.export.sources import Sources
from photobrowser.photos.metadata.describing import describe
from photobrowser.ui.shell.actions import exporting
from photobrowser.ui.views.view import View
from tests.folders import CAT, DOGS, FLOWER, JETTY, contents
from tests.ui.user import LEFT, PLAIN


@pytest.fixture
def slow_drive(monkeypatch):
    """Every photo but the cat waits until this is set."""
    is_awake, of = threading.Event(), Sources.of
    monkeypatch.setattr(
        Sources, "of", lambda self, path: (path == CAT or is_awake.wait(60)) and of(self, path)
    )
    yield is_awake
    is_awake.set()


def open_dialog(user):
    user.activate()
    user.press("Ctrl+E")
    dialog = QApplication.activeModalWidget()
    user.activate(dialog)
    user.wait()
    return dialog


def open_album(user, name, paths):
    browser = user.browser
    browser.library.marks.create_album(name, dict.fromkeys(paths))
    browser.navigator.refresh()
    user.wait(lambda: browser.result.marks.albums)
    browser.navigator.go(View.of_album(browser.result.marks.albums[0].id))
    user.wait(lambda: user.shown == paths)


def choose(dialog, text):
    choice = next(each for each in dialog.findChildren(QRadioButton) if each.text().startswith(text))
    QTest.mouseClick(choice, LEFT, PLAIN, choice.rect().center())


def test_an_album_by_keyboard_alone(viewing, out, monkeypatch):
    opened = []
    monkeypatch.setattr("photobrowser.system.desktop.select_in_file_manager", lambda file: False)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not opened.append(url.toLocalFile()))
    open_album(viewing, "Tom & Ann: 1/2", [JETTY, CAT, FLOWER])
    dialog = open_dialog(viewing)
    assert "Export 3 photos" in viewing.reads(dialog)
    viewing.press("Shift+Tab Shift+Tab Space Shift+Tab End Tab")
    viewing.type("200")
    viewing.press("Return")
    viewing.wait(lambda: "3 photos exported" in viewing.reads())
    files = sorted((out / "Tom & Ann_ 1_2").iterdir())
    assert [file.name for file in files] == ["01 jetty.jpg", "02 cat.jpg", "03 yellow-flower.jpg"]
    assert {max(Image.open(file).size) for file in files} == {200}
    viewing.click("Show folder")
    assert opened == [files[0].parent.as_posix()]

    dialog = open_dialog(viewing)
    assert dialog.options == ExportOptions(longest=200, keeps_position=False)
    assert dialog.destination.folder == out / "Tom & Ann_ 1_2 (2)"
    viewing.press("Escape")
    assert len(os.listdir(out)) == 1


def test_originals_by_mouse_and_the_warnings(viewing, folder, out, tmp_path):
    open_album(viewing, "Book", [JETTY, FLOWER])
    viewing.click_photo(FLOWER)
    dialog = open_dialog(viewing)
    assert "Export 1 photo" in viewing.reads(dialog) and "Leave out" in viewing.reads(dialog)
    choose(dialog, "All 2 of “Book”")
    choose(dialog, "Originals")
    assert "Export 2 photos" in viewing.reads(dialog) and "Leave out" not in viewing.reads(dialog)
    odd = tmp_path / ("st\udcefck" if sys.platform == "linux" else "stïck")  # only Linux takes any bytes
    for chosen, note, is_allowed in (
        (folder / "animals", "inside your library", True),
        (folder / CAT, "is not a folder", False),
        (odd, "", True),
    ):
        viewing.will_choose(chosen)
        viewing.click("Choose", dialog)
        assert note in dialog.destination.note.text() and dialog.export.isEnabled() == is_allowed
    viewing.click("Export", dialog)
    viewing.wait(lambda: "2 photos exported" in viewing.reads())
    originals = contents(folder)
    assert contents(odd / "Book") == {
        "01 jetty.jpg": originals[JETTY],
        "02 yellow-flower.jpg": originals[FLOWER],
    }


def test_a_search_gives_its_good_matches_and_failures_are_listed(viewing, folder, out):
    viewing.search("folder:animals")
    for path in (CAT, DOGS):
        (folder / path).unlink()
    open_dialog(viewing)
    viewing.type("Pets")
    viewing.press("Return")
    viewing.wait(lambda: "3 of 5 photos exported" in viewing.reads())
    assert len(os.listdir(out / "Pets")) == 3
    viewing.click("List them")
    listed = QApplication.activeModalWidget()
    assert sorted(listed.text.toPlainText().split("\n")) == [
        f"{path}: it is no longer there" for path in (CAT, DOGS)
    ]
    listed.close()


def test_a_caption_that_is_being_typed_goes_out(viewing, out):
    viewing.browser.library.change(sidecars=False)
    viewing.click_photo(JETTY)
    viewing.press("F2")
    viewing.type("Our jetty")
    open_dialog(viewing)
    viewing.press("Return")
    viewing.wait(lambda: "1 photo exported" in viewing.reads())
    assert describe(out / "Exported photos", "jetty.jpg", []).captions[0].text == "Our jetty"


def test_browsing_goes_on_and_it_can_be_stopped(viewing, out, slow_drive):
    open_album(viewing, "Book", [CAT, DOGS, JETTY])
    open_dialog(viewing)
    viewing.press("Return")
    viewing.wait(lambda: "1 of 3" in viewing.reads())
    viewing.activate()
    viewing.press("Ctrl+1")
    assert len(viewing.shown) == 30
    viewing.click("Stop")
    slow_drive.set()
    viewing.wait(lambda: "Stopped." in viewing.reads())
    done = os.listdir(out / "Book")
    assert "01 cat.jpg" in done and f"{len(done)} of 3 photos exported" in viewing.reads()


def test_closing_asks_first(viewing, out, slow_drive, monkeypatch):
    answers = [True, False]
    monkeypatch.setattr(exporting, "ask", lambda *_: answers.pop())
    open_album(viewing, "Book", [CAT, DOGS, JETTY])
    open_dialog(viewing)
    viewing.press("Return")
    viewing.wait(lambda: "1 of 3" in viewing.reads())
    tasks = viewing.browser.tasks
    assert [viewing.window.close(), viewing.window.close()] == [False, True]
    slow_drive.set()
    tasks.join()
    assert "01 cat.jpg" in os.listdir(out / "Book") and len(os.listdir(out / "Book")) < 3
