"""Picking twenty photos from two folders for a book, from adding the second folder to the exported files."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from photobrowser.photos.metadata.describing import describe
from photobrowser.search.facets import folder as folder_facet
from photobrowser.search.facets.facet import Choice
from photobrowser.ui.export import choices
from photobrowser.ui.grid import overlays
from photobrowser.ui.views.view import View
from tests.folders import CAT, SAMPLE, contents
from tests.ui.test_albums import albums, click_offer
from tests.ui.test_topics import confirm, dialog
from tests.ui.user import LEFT, PLAIN


@pytest.fixture
def phone(viewing, tmp_path):
    made = tmp_path.resolve() / "Phone"
    made.mkdir()
    for file in sorted((SAMPLE / "sky").iterdir())[:6]:
        shutil.copy(file, made)
    viewing.will_choose(made)  # in the system's own dialog
    viewing.window.preferences.put(choices.PARENT, str(tmp_path))
    return made


@pytest.fixture(autouse=True)
def no_photo_changes(folder, phone):
    before = contents(folder), contents(phone)
    yield
    assert (contents(folder), contents(phone)) == before


def in_folder(name):
    return View(chosen=Choice(folder_facet.FACET, name))


def wait_for_phone(user):
    user.wait(lambda: len(user.shown) == 36 and not user.browser.indexer.is_running)


def check_book(user, book, picked):
    user.wait(lambda: "20 photos exported" in user.reads())
    assert albums(user) == {book.name: picked}
    assert sum(Path(path).is_absolute() for path in picked) == 6
    names = [f"{number:02} {path.rpartition('/')[2]}" for number, path in enumerate(picked, 1)]
    assert sorted(file.name for file in book.iterdir()) == names
    (caption,) = describe(book, names[picked.index(CAT)], []).captions
    assert caption.text == user.browser.library.photo(CAT).captions[0]


def test_by_keyboard_alone(viewing, phone, tmp_path):
    user = viewing
    QTest.keyClick(user.window, Qt.Key.Key_F, Qt.KeyboardModifier.AltModifier)
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_A)
    user.activate()
    wait_for_phone(user)

    picked = []
    for query, keys in (
        ("folder:phone", "Ctrl+A"),
        ("folder:animals", "Space Right Space Right Space Right Space Right Space"),
        # In the viewer, which must leave the ticks as they are.
        ("folder:landscapes", "Return " + "Space Right " * 8 + "Space Escape"),
    ):
        user.search(query)
        user.press(f"Down {keys}")
        picked += user.shown
    assert user.grid.selected == set(picked) and "20 selected" in user.reads()
    user.press("A")
    dialog(user)
    user.type("Book")
    confirm(user)

    user.press("Ctrl+9")
    user.press("Home Return")
    order = user.shown
    assert sorted(order) == sorted(picked)
    user.press("Escape End Ctrl+Shift+Left Escape Ctrl+E")
    dialog(user)
    confirm(user)
    check_book(user, tmp_path / "Book", [*order[:-2], order[-1], order[-2]])


def test_by_mouse_alone(viewing, phone, tmp_path):
    user = viewing
    bar = user.window.menuBar()
    QTest.mouseClick(bar, LEFT, PLAIN, bar.actionGeometry(bar.actions()[0]).center())
    user.pick("&Add folder")
    wait_for_phone(user)

    sidebar = user.browser.sidebar
    picked = []
    for name in (phone.as_posix(), "animals", "landscapes"):
        if in_folder(name) not in sidebar.entries:
            main = sidebar.visualItemRect(sidebar.itemAbove(sidebar.entries[in_folder(phone.as_posix())]))
            user.click_at(sidebar.viewport(), QPoint(main.left() - 6, main.center().y()))  # its arrow
        sidebar.scrollToItem(sidebar.entries[in_folder(name)])
        user.click_view(in_folder(name))
        for position in range(len(user.shown)):
            user.grid.reveal(position)
            tick = overlays.tick_rect(user.grid.picture_of(position)).center()
            QTest.mouseMove(user.grid.viewport(), tick)
            user.click_at(user.grid.viewport(), tick)
        picked += user.shown
    QTest.mouseDClick(user.grid.viewport(), LEFT, PLAIN, user.grid.picture_of(len(user.shown) - 1).center())
    user.wait(lambda: user.browser.is_viewing)
    user.click("Back")
    assert user.grid.selected == set(picked) and "20 selected" in user.reads()
    user.click("Add to album")
    click_offer(user, 0)

    (album,) = user.browser.result.marks.albums
    sidebar.scrollToTop()
    user.click_view(View.of_album(album.id))
    order = user.shown
    assert sorted(order) == sorted(picked)
    user.click("Export", user.browser.pages.heading)
    user.click("Export", dialog(user))
    check_book(user, tmp_path / album.name, order)
