"""Favourites, stars and hiding in the window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from photobrowser.annotations import editing
from photobrowser.ui.details.marks import Marked
from photobrowser.ui.views.view import View
from tests.folders import CAT, COFFEE, DOGS
from tests.ui.test_captions import refuse

CTRL = Qt.KeyboardModifier.ControlModifier


def stored(user, field):
    """What the library holds, for the photos that have some."""
    return {each.path: value for each in user.browser.library.photos() if (value := getattr(each, field))}


def press_quickly(keys):
    """Nothing that is saved can reach the window between two of them."""
    for each in keys.split():
        QTest.keySequence(QApplication.focusWidget(), QKeySequence(each))


def said(user):
    return user.browser.status.flashed.text()


def test_keys_mark_one_photo_or_many_and_each_is_one_step_of_undo(viewing):
    user = viewing
    assert View.favourites() not in user.browser.sidebar.entries
    user.click_photo(CAT)
    press_quickly("F F . 2 4")
    assert user.browser.details.marks.marked == Marked(1, 4, True)
    user.wait()
    assert (stored(user, "favourite"), stored(user, "rating")) == ({CAT: True}, {CAT: 4})
    assert said(user) == "1 photo rated 4 stars"

    user.click_photo(DOGS, CTRL)
    assert user.browser.details.marks.marked == Marked(2, None, False)
    user.press("F")
    assert stored(user, "favourite") == {CAT: True, DOGS: True}
    entry = user.browser.sidebar.entries[View.favourites()]
    assert entry.data(0, Qt.ItemDataRole.AccessibleTextRole) == "Favourites, 2"
    user.press("0")
    assert (stored(user, "rating"), user.window.menus.actions["Undo"].text()) == ({}, "&Undo rating")
    user.press("Ctrl+Z Ctrl+Z")
    assert (stored(user, "favourite"), stored(user, "rating")) == ({CAT: True}, {CAT: 4})
    assert user.browser.details.marks.marked == Marked(2, None, False)

    user.press("Esc Ctrl+0")
    assert (user.shown, user.browser.pages.title.text()) == ([CAT], "Favourites")
    user.click_photo(CAT)
    user.press("F")
    assert "No favourites yet" in user.reads()
    assert user.browser.sidebar.currentItem().view == View.favourites()


def test_the_row_in_the_panel_marks_by_mouse_and_typing_or_a_failure_marks_nothing(viewing, monkeypatch):
    user = viewing
    user.click_photo(COFFEE)
    row = user.browser.details.photo.marks
    user.click("Add to Favourites", row)
    user.click("Rate 3 stars", row)
    assert (stored(user, "favourite"), stored(user, "rating")) == ({COFFEE: True}, {COFFEE: 3})
    user.press("F2 Ctrl+A")
    user.type("a fish 5. hb0")
    user.press("Return")
    assert stored(user, "captions")[COFFEE][0] == "a fish 5. hb0"
    assert (stored(user, "favourite"), stored(user, "rating")) == ({COFFEE: True}, {COFFEE: 3})
    assert not stored(user, "hidden") and QApplication.activeModalWidget() is None
    with monkeypatch.context() as patch:
        patch.setattr(editing, "apply", refuse)
        user.press("F 1")
    assert "The disk is full" in user.reads() and user.browser.details.marks.marked == Marked(1, 3, True)
    user.click("Remove the rating of 3 stars", row)
    user.click("Remove from Favourites", row)
    assert (stored(user, "favourite"), stored(user, "rating")) == ({}, {})


def test_hiding_moves_on_and_a_hidden_photo_is_captioned_marked_and_brought_back(viewing):
    user = viewing
    *_, kept, last_but_one, last = everything = user.shown
    user.click_photo(last_but_one)
    press_quickly("H H")
    user.wait()
    assert (user.shown, user.grid.selected) == (everything[:-2], {kept})
    assert said(user) == "1 photo hidden. Undo, or find it under Hidden"

    user.click_view(View.hidden())
    assert user.shown == [last_but_one, last]
    assert user.browser.sidebar.entries[View()].count == len(everything) - 2
    user.click_photo(last_but_one)
    assert "No date or place is recorded" in user.reads(user.browser.details)
    user.press("5 F2 Ctrl+A")
    user.type("Out of sight")
    user.click("Unhide", user.browser.details.photo.marks)
    assert (user.shown, user.grid.selected) == ([last], {last})
    assert stored(user, "captions")[last_but_one][0] == "Out of sight"
    assert (stored(user, "rating"), stored(user, "hidden")) == ({last_but_one: 5}, {last: True})
    user.grid.setFocus()
    user.press("H")
    assert "No hidden photos" in user.reads()
    user.press("Ctrl+1")
    assert user.shown == everything and View.hidden() not in user.browser.sidebar.entries
    user.grid.setFocus()
    user.press("Ctrl+A H")
    assert "All photos are hidden" in user.reads()
    user.press("Ctrl+Z")
    assert user.shown == everything
