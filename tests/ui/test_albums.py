"""Making, filling and ordering albums in the window."""

from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from photobrowser.search.marks import marks_of
from photobrowser.ui.grid import dragging
from photobrowser.ui.shell.actions.open_album import following_after_step
from photobrowser.ui.shell.album_picker import Offer, matching
from photobrowser.ui.shell.sidebar.entries import MAX_ALBUMS
from photobrowser.ui.views.view import View
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY
from tests.ui.test_marks import CTRL, press_quickly, said, stored
from tests.ui.test_topics import confirm, dialog
from tests.ui.user import LEFT, PLAIN

ODD_NAME = "<b>Cats</b> & dogs"


def albums(user):
    snapshot = user.browser.library.snapshot()
    paths = snapshot.catalogue.paths
    return {each.name: [paths[row] for row in each.rows] for each in marks_of(snapshot).albums}


def make(user, name, *paths):
    user.browser.library.marks.create_album(name, dict.fromkeys(paths))
    user.browser.navigator.refresh()
    user.wait()
    return next(View.of_album(each.id) for each in user.browser.result.marks.albums if each.name == name)


def click_offer(user, number):
    rows = dialog(user).list
    user.click_at(rows.viewport(), rows.visualItemRect(rows.item(number)).center())
    user.activate()
    user.wait()


def drop_on(user, entry):
    """The photos in hand. Gives whether the row was lit and took them."""
    sidebar = user.browser.sidebar
    point = QPointF(sidebar.visualItemRect(entry).center())
    data = dragging.with_photos(QMimeData(), user.browser.in_hand)
    how = Qt.DropAction.CopyAction, data, LEFT, PLAIN
    for kind in (QDragEnterEvent, QDragMoveEvent):
        QApplication.sendEvent(sidebar.viewport(), move := kind(point, *how))
    is_lit = sidebar.rows.target is entry
    assert move.isAccepted() == is_lit
    QApplication.sendEvent(sidebar.viewport(), QDropEvent(point, *how))
    user.wait()
    assert sidebar.rows.target is None
    return is_lit


def right_click(widget, point):
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
    QApplication.sendEvent(widget, event)


def test_an_album_is_made_filled_ordered_and_thinned_by_keyboard(viewing):
    user = viewing
    user.click_photo(DOGS)
    user.press("B")  # with no album so far, it asks for one
    dialog(user)
    user.type(ODD_NAME)
    confirm(user)
    for path in (CAT, COFFEE, JETTY):
        user.click_photo(path)
        user.press("B")
    assert said(user) == f"1 photo added to “{ODD_NAME}”"
    user.press("B")
    assert said(user) == f"Already in “{ODD_NAME}”"
    assert albums(user) == {ODD_NAME: [DOGS, CAT, COFFEE, JETTY]}

    user.click_photo(FLOWER)
    user.press("A")
    picker = dialog(user)
    user.type("cats")
    assert [each.title for each in picker.offers] == ["New album “cats”", ODD_NAME]
    confirm(user)
    user.press("Ctrl+9")
    user.browser.pages.focus()
    user.press("Home Return")
    assert (user.browser.pages.title.text(), user.shown) == (ODD_NAME, [DOGS, CAT, COFFEE, JETTY, FLOWER])

    user.click_photo(JETTY)
    press_quickly("Ctrl+Shift+Left Ctrl+Shift+Left Ctrl+Shift+Left Ctrl+Shift+Right C")
    user.wait()
    assert user.shown == [DOGS, JETTY, CAT, COFFEE, FLOWER]
    entry = user.browser.sidebar.entries[user.browser.view]
    assert (user.browser.result.snapshot.catalogue.paths[entry.picture], entry.count) == (JETTY, 5)
    press_quickly("Del Del")
    user.wait()
    assert (user.shown, user.grid.selected) == ([DOGS, COFFEE, FLOWER], {COFFEE})
    user.press("Ctrl+Z Ctrl+Z")
    assert albums(user) == {ODD_NAME: [DOGS, JETTY, CAT, COFFEE, FLOWER]}


def test_an_album_is_made_renamed_exported_and_deleted_by_mouse(viewing):
    user = viewing
    user.search("coffee")
    user.click_photo(COFFEE)
    for _ in range(2):
        user.click("Add to an album", user.browser.details)
        click_offer(user, 0)
    assert albums(user) == {"Coffee": [COFFEE], "Coffee 2": [COFFEE]}
    user.click("Album: Coffee 2")
    assert (user.browser.pages.title.text(), user.shown) == ("Coffee 2", [COFFEE])

    user.click("Rename, export or delete")
    user.pick("Rename")
    asking = dialog(user)
    user.type("COFFEE")
    assert "Another album has that name" in user.reads(asking)
    user.type(" cups")
    confirm(user)
    assert user.window.menus.actions["Add to the last album"].text() == "Add &to “COFFEE cups”"
    user.click("Rename, export or delete")
    user.pick("Delete")
    cards = user.browser.pages.albums
    assert cards.isVisible() and [card.title for card in cards.cards] == ["Coffee"]
    user.press("Ctrl+Z")
    assert albums(user) == {"Coffee": [COFFEE], "COFFEE cups": [COFFEE]}

    right_click(cards.viewport(), cards.visualRect(cards.model().index(1, 0)).center())
    user.pick("Export")
    user.wait(QApplication.activeModalWidget)
    assert user.browser.pages.title.text() == "COFFEE cups"
    dialog(user).reject()


def test_photos_are_dropped_on_albums_on_favourites_and_between_each_other(viewing):
    user = viewing
    sidebar = user.browser.sidebar
    book = make(user, "Book", JETTY, CAT)
    user.click_photo(DOGS)
    user.press("F")
    user.click_photo(CAT, CTRL)
    assert "Book · 1 of 2" in user.reads(user.browser.details)
    assert not drop_on(user, sidebar.entries[View()])
    assert drop_on(user, sidebar.entries[book])
    assert said(user) == "1 photo added to “Book”. 1 was in it already"
    assert drop_on(user, sidebar.entries[View.favourites()])
    assert stored(user, "favourite") == {CAT: True, DOGS: True}
    assert drop_on(user, sidebar.new_album)
    dialog(user)
    user.type("Pets")
    confirm(user)
    assert set(albums(user)["Pets"]) == {CAT, DOGS}

    user.click_view(book)
    assert user.shown == [JETTY, CAT, DOGS] and not user.grid.selected
    user.grid.moved.emit({DOGS: None}, JETTY)
    user.wait()
    assert user.shown == albums(user)["Book"] == [DOGS, JETTY, CAT]


def test_empty_pages_say_what_to_do_and_the_sidebar_keeps_to_the_newest_albums(viewing):
    user = viewing
    user.press("Ctrl+9")
    assert "No albums yet" in user.reads()
    user.click_entry(user.browser.sidebar.new_album)
    dialog(user)
    confirm(user)
    assert user.browser.pages.title.text() == "Untitled album" and "No photos in this album" in user.reads()
    newer = [make(user, f"Newer {number}") for number in range(MAX_ALBUMS)]
    assert [view for view in user.browser.sidebar.entries if view.album] == newer
    assert user.browser.sidebar.currentItem().text(0) == "All albums"


def test_the_picker_puts_the_very_name_first_and_then_those_that_begin_with_it():
    offers = [Offer(id, name, "") for id, name in enumerate(["Our book", "Cats", "Book 2019", "BOOK", "Zoë"])]
    assert [each.name for each in matching(offers, " book ")] == ["BOOK", "Book 2019", "Our book"]
    assert [each.name for each in matching(offers, "zoe")] == ["Zoë"]
    assert matching(offers, "") == offers


@given(st.lists(st.booleans(), min_size=1, max_size=8).filter(any), st.sampled_from([-1, 1]))
def test_a_step_gathers_the_moved_photos_just_beyond_their_neighbour(is_moved, by):
    order = [str(number) for number in range(len(is_moved))]
    moved = [path for path, is_it in zip(order, is_moved, strict=True) if is_it]
    staying = [path for path in order if path not in moved]
    following = following_after_step(order, moved, by)
    at = len(staying) if following is None else staying.index(following)
    new = staying[:at] + moved + staying[at:]
    leading = moved[0] if by < 0 else moved[-1]
    assert new.index(leading) == min(max(order.index(leading) + by, 0), len(order) - 1)


def test_in_the_viewer_the_keys_act_on_the_viewed_photo_and_spare_the_ticks(viewing):
    user = viewing
    user.click_view(make(user, "Book", CAT, DOGS, COFFEE, JETTY))
    user.click_photo(CAT)
    user.click_photo(DOGS, CTRL)
    user.press("Return Right 3 A")
    dialog(user)
    user.type("Best")
    confirm(user)
    user.press("Del B")
    assert user.browser.is_viewing and list(user.browser.in_hand) == [JETTY]
    assert albums(user) == {"Best": [COFFEE, JETTY], "Book": [CAT, DOGS, JETTY]}
    assert stored(user, "rating") == {COFFEE: 3}
    user.press("Esc Ctrl+1")
    assert user.grid.selected == {CAT, DOGS}
