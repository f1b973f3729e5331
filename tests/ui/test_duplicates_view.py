"""The view of duplicates, by mouse and by keyboard."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from photobrowser.ui.views.duplicates.layout import Cell
from photobrowser.ui.views.duplicates.tile import Tile
from photobrowser.ui.views.view import View
from tests.duplicated import BURST, CERTAIN, GROUPS, IDENTICAL, LIKELY


@pytest.fixture
def listing(user, copied):
    user.open(copied)
    return user.browser.pages.duplicates.list


def groups(listing):
    return [(each.kind, each.paths) for each in listing.groups]


def hidden(user):
    return {photo.path for photo in user.browser.library.photos() if photo.hidden}


def focused():
    return QApplication.focusWidget().accessibleName()


def test_by_mouse_alone(user, listing, copied, tmp_path):
    user.click_view(View("duplicates"))
    assert groups(listing) == GROUPS
    assert "4 groups" in user.reads()

    user.click("Bursts")
    other = listing.tile(Cell(3, 1))
    user.click_at(other, other.picture.center())
    assert not other.isChecked()
    for tile in (other, listing.tile(Cell(3, 0)), other):  # the last one that is kept stays so
        user.click_at(tile, tile.tick.center())
    assert listing.kept(listing.groups[3]) == {"burst/0.jpg"}
    QTest.mouseDClick(other, Qt.MouseButton.LeftButton, pos=other.picture.center())
    user.wait(lambda: user.browser.is_viewing)
    assert list(user.browser.in_hand) == ["burst/0.jpg"]
    user.press("Esc")
    user.click("Hide the rest", listing.bar(3))
    assert hidden(user) == {"burst/1.jpg", "burst/2.jpg"}

    user.click("Not the same", listing.bar(2))
    assert groups(listing) == [IDENTICAL, CERTAIN]

    file = tmp_path / "rest.txt"
    user.will_choose(tmp_path / "rest")
    user.click("Save the paths of all")
    assert file.read_text().splitlines() == [str(copied / "backup/cat.jpg"), str(copied / "sent.jpg")]
    user.click("Save the paths of all")  # the dialog has not asked about the name with its ending
    assert "rest.txt exists" in user.reads()

    user.click("Hide 2 spare copies")
    assert hidden(user) == {"burst/1.jpg", "burst/2.jpg", "backup/cat.jpg", "sent.jpg"}
    assert "No duplicates" in user.reads()
    user.press("Ctrl+Z")
    assert groups(listing) == [IDENTICAL, CERTAIN]


def test_by_keyboard_alone(user, listing):
    user.press("Ctrl+Shift+U")
    assert focused().startswith("Keep cat.jpg, 1 of 2")
    assert focused().endswith("Best: not filed as a copy")
    assert QAccessible.queryAccessibleInterface(QApplication.focusWidget()).state().checked
    user.press("Right K H")
    assert hidden(user) == {"cat.jpg"}
    assert focused().startswith("Keep dogs.jpg")
    user.press("N")
    assert groups(listing) == [LIKELY, BURST]
    user.press("Ctrl+Z")
    assert focused().startswith("Keep dogs.jpg")

    user.press("End Return")
    assert list(user.browser.in_hand) == ["burst/1.jpg"]
    user.press("Right Esc")
    assert focused().startswith("Keep 0.jpg")
    user.press("Space Tab Tab Tab")
    assert focused().startswith("Hide the rest")
    user.press("Return")
    assert hidden(user) == {"cat.jpg", "burst/2.jpg"}
    assert groups(listing) == [CERTAIN, LIKELY]

    user.press("Shift+Tab")
    assert focused().startswith("Save the paths of all")
    user.press("Tab Tab Tab Tab Tab")
    assert not listing.isAncestorOf(QApplication.focusWidget())


def test_the_user_is_told_of_a_copy_that_was_spared(user, listing):
    for path, caption in zip(IDENTICAL[1], ("Tom", "Tom, asleep"), strict=True):
        user.browser.library.typed.save_caption_by_name(path, caption)
    user.press("Ctrl+Shift+U H")
    assert "backup/cat.jpg was not hidden" in user.reads()
    assert hidden(user) == set()


def test_only_what_is_in_sight_of_ten_thousand_groups_is_made(user, listing):
    user.press("Ctrl+Shift+U")
    user.window.resize(800, 600)
    user.wait()
    first = listing.groups[0]
    files = [first.files[0]._replace(id=number, path=f"{number}.jpg") for number in range(25_000)]
    many = [replace(first, files=tuple(files[at : at + 2])) for at in range(0, 20_000, 2)]
    user.browser.pages.duplicates.show_groups([*many, replace(first, files=tuple(files[20_000:]))])
    user.press("End")
    assert focused().startswith("Keep 20000.jpg, 1 of 5,000")
    bar = listing.verticalScrollBar()
    bar.setValue(bar.maximum())
    tiles = [each for each in listing.findChildren(Tile) if each.isVisible()]
    assert len(tiles) < 20
    last = next(each for each in tiles if each.file.path == "24999.jpg")
    assert listing.viewport().rect().contains(last.geometry())
    page = user.browser.pages.duplicates
    user.wait(lambda: page.hide_all.width() >= page.hide_all.sizeHint().width())
