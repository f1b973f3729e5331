"""What people expect of any photo browser."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QDesktopServices, QDrag
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QApplication, QLineEdit, QSlider

from photobrowser import Library, PhotobrowserError
from photobrowser.ui.shell.settings_dialog import SettingsDialog
from photobrowser.ui.shell.window import Window
from photobrowser.ui.widgets import theme
from tests.folders import CAT, DOGS, JETTY, SAMPLE_PHOTOS, contents, place, variant


def choose_from(user, button, text):
    next(
        each
        for each in (button.menu().aboutToShow.emit(), *button.menu().actions())[1:]
        if each.text() == text
    ).trigger()
    user.wait()


def test_orders_and_stacks(viewing, folder, library):
    variant(CAT, folder / "old.jpg", 1, "1999:12:31 23:00:00")
    place(folder, {"zz/a copy of the dogs.jpg": DOGS})
    library.index()
    viewing.wait(lambda: "old.jpg" in viewing.shown)
    choose_from(viewing, viewing.browser.pages.heading.order, "Oldest first")
    assert viewing.shown[0] == "old.jpg"
    choose_from(viewing, viewing.browser.pages.heading.order, "By name")
    assert viewing.shown[0].endswith("astronaut.jpg")
    viewing.click_photo(DOGS)
    viewing.click("zz/a copy")
    assert viewing.browser.details.photo.file.name.text() == "a copy of the dogs.jpg"


def test_selecting_copying_and_dragging_out(viewing, folder, monkeypatch):
    viewing.grid.setFocus()
    viewing.press("Home Right Shift+Right Shift+Right Ctrl+C")
    files = [str(folder / path) for path in viewing.shown[1:4]]
    assert [str(Path(url.toLocalFile())) for url in QApplication.clipboard().mimeData().urls()] == files
    handed = []
    monkeypatch.setattr(
        QDrag, "exec", lambda drag, action: handed.append((len(drag.mimeData().urls()), action))
    )
    start = viewing.grid.rect_of(1).center()
    list(viewing.drag(viewing.grid.viewport(), [start, start + QPoint(40, 0)]))
    assert handed == [(3, Qt.DropAction.CopyAction)]
    viewing.press("Ctrl+A")
    assert "30 photos selected" in viewing.reads()


def test_show_in_file_manager(viewing, folder, monkeypatch):
    opened = []
    monkeypatch.setattr("photobrowser.system.desktop.select_in_file_manager", lambda file: False)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not opened.append(url.toLocalFile()))
    viewing.click_photo(CAT)
    viewing.press("Ctrl+Shift+R")
    assert opened == [(folder / "animals").as_posix()]


def test_the_window_remembers(viewing, folder):
    side = viewing.grid.sheet.side
    viewing.press("Ctrl+= Ctrl+= Ctrl+I")
    viewing.window.menus.actions["dark"].trigger()
    viewing.window.resize(1100, 700)
    viewing.window.close()
    theme.apply("light")
    viewing.start(Window(viewing.window.scheduler))
    assert (theme.colour("ground").lightness() < 50, viewing.window.width()) == (True, 1100)
    viewing.click(str(folder))
    viewing.wait(lambda: viewing.shown)
    assert viewing.grid.sheet.side > side
    assert not viewing.browser.details.isVisible()


def test_settings(viewing, folder):
    viewing.press("Ctrl+,")
    dialog = viewing.window.findChild(SettingsDialog)
    dialog.tabs.setCurrentIndex(1)
    assert "This library takes" in viewing.reads(dialog)
    dialog.automatic.click()
    dialog.topic_count.setValue(2)
    viewing.will_choose(folder / "animals")
    viewing.click("Exclude", dialog)
    viewing.click("OK", dialog)
    viewing.wait(lambda: sorted(viewing.shown) == SAMPLE_PHOTOS[5:])
    assert viewing.browser.library.settings.topic_count == 2


def test_forgetting_a_library_keeps_the_photos_and_what_was_typed(viewing, folder, library, home):
    library.set_caption(JETTY, "Keep this")
    before = contents(folder)
    viewing.press("Ctrl+,")
    agree = QTimer(interval=20)
    agree.timeout.connect(lambda: "will be deleted" in viewing.reads() and viewing.click("Forget"))
    agree.start()
    viewing.click("Forget this library")
    viewing.wait(lambda: "is forgotten" in viewing.reads())
    assert contents(folder) == before
    assert "Keep this" in next(home.glob("forgotten/*/captions.csv")).read_text(encoding="utf-8")
    with pytest.raises(PhotobrowserError, match="no library"):
        Library(folder).photos()


def test_every_control_has_a_name_and_is_reached_by_tab(viewing):
    viewing.search("cat has:caption")
    viewing.click_photo(CAT)
    kinds = QAbstractButton, QAbstractScrollArea, QLineEdit, QSlider
    controls = {each for kind in kinds for each in viewing.browser.findChildren(kind)}
    controls = {
        each for each in controls if each.isVisible() and each.isEnabled() and each.focusPolicy().value & 1
    }
    assert [each for each in controls if not each.accessibleName()] == []
    for _ in range(len(controls) + 5):
        viewing.press("Tab")
        controls.discard(QApplication.focusWidget())
    assert not controls
