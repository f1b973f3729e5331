"""Ticking photos, the selection's bar, the marks on tiles, and dragging within an album."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QDrag, QDragEnterEvent, QDragMoveEvent, QDropEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from photobrowser.annotations.marking import Marking
from photobrowser.ui.grid import dragging, overlays
from photobrowser.ui.grid.layout import GridLayout, Groups
from photobrowser.ui.grid.reordering import gap_at
from photobrowser.ui.shell import desktop
from photobrowser.ui.views.view import View
from tests.folders import CAT, JETTY, SAMPLE_PHOTOS
from tests.ui.user import LEFT, PLAIN

COPY = Qt.DropAction.CopyAction


def ticked(user):
    """Their positions."""
    return [user.shown.index(path) for path in user.grid.selection()] if user.grid.ticks.is_ticking else []


def point_and_click(user, point):
    port = user.grid.viewport()
    none = Qt.MouseButton.NoButton
    move = QMouseEvent(QEvent.Type.MouseMove, point, port.mapToGlobal(point), none, none, PLAIN)
    QApplication.sendEvent(port, move)
    QTest.mouseClick(port, LEFT, PLAIN, point)
    user.wait()


def click_tick(user, position):
    point_and_click(user, overlays.tick_rect(user.grid.picture_of(position)).center())


def test_the_mouse_ticks_and_a_slip_loses_nothing(viewing):
    grid, shown, bar = viewing.grid, viewing.shown, viewing.browser.pages.bar
    viewing.click_photo(shown[0])
    assert grid.selected == {shown[0]} and not bar.isVisible()
    before = grid.viewport().size(), grid.picture_of(2)
    click_tick(viewing, 1)
    assert ticked(viewing) == [1] and "1 selected" in viewing.reads(bar)
    assert (grid.viewport().size(), grid.picture_of(2)) == before
    viewing.click_photo(shown[3])
    viewing.click_at(grid.viewport(), QPoint(3, 200))
    viewing.click_photo(shown[5], Qt.KeyboardModifier.ShiftModifier)
    viewing.click_photo(shown[4])
    assert ticked(viewing) == [1, 3, 5]
    viewing.click("Clear the selection", bar)
    assert not grid.selected and not bar.isVisible()
    viewing.press("Ctrl+Shift+A")
    assert ticked(viewing) == [1, 3, 5]

    grid.clear()
    grid.verticalScrollBar().setValue(0)
    day = grid.sheet.group_of(0)
    band = grid._bands()[0]
    tick = grid._heading_texts(band)[0].tick.center() + QPoint(0, band.bottom)
    point_and_click(viewing, tick)
    assert ticked(viewing) == list(range(day.stop)) and day.stop < len(shown)
    viewing.click_at(grid.viewport(), tick)
    assert not grid.selected

    for position in (1, 2):
        click_tick(viewing, position)
    opened = []
    grid.opened.disconnect()
    grid.opened.connect(lambda: opened.append(grid.current))
    for position in (1, 0):
        middle = grid.picture_of(position).center()
        viewing.click_at(grid.viewport(), middle)
        QTest.mouseDClick(grid.viewport(), LEFT, PLAIN, middle)
        QTest.mouseRelease(grid.viewport(), LEFT, PLAIN, middle)
    assert (opened, ticked(viewing)) == ([shown[1], shown[0]], [1, 2])


def test_the_keyboard_ticks_and_reaches_the_bar(viewing):
    grid, bar = viewing.grid, viewing.browser.pages.bar
    grid.setFocus(Qt.FocusReason.TabFocusReason)
    state = grid.tile_state(0, None)
    assert state.is_focused and not state.is_selected
    viewing.press("Right Space Right Right Space Shift+Right Shift+Right Shift+Left Home")
    assert (ticked(viewing), grid.current) == ([1, 3, 4], viewing.shown[0])
    viewing.press("Return")
    assert not grid.isVisible()
    viewing.press("Escape")
    assert ticked(viewing) == [1, 3, 4]
    viewing.press("End")
    last = grid.viewport().mapToGlobal(grid.rect_of(len(viewing.shown) - 1).bottomLeft())
    assert last.y() < bar.mapToGlobal(QPoint(0, 0)).y()
    viewing.press("Ctrl+A")
    assert "30 selected" in viewing.reads(bar)

    reached = []
    for _ in range(len(bar.buttons) + 4):
        viewing.press("Tab")
        reached.append(QApplication.focusWidget())
    offered = [made for action, made in bar.buttons.items() if action.isEnabled()]
    assert [each for each in reached if bar.isAncestorOf(each)] == [bar.clear, *offered, bar.more]
    assert offered[0].text()
    viewing.browser.pages.setFixedWidth(440)
    viewing.wait(lambda: not offered[-1].text())
    assert all(each.isVisible() and each.accessibleName() for each in offered)
    assert viewing.browser.pages.rect().contains(bar.geometry()) and bar.width() >= bar.sizeHint().width()
    bar.more.setFocus()
    viewing.press("Escape")
    assert not grid.selected and grid.hasFocus()


def test_the_bar_does_what_its_commands_do(viewing):
    grid, bar = viewing.grid, viewing.browser.pages.bar
    for position in (0, 2):
        click_tick(viewing, position)
    viewing.click("Favourite", bar)
    viewing.click("Rate", bar)
    viewing.pick(
        next(each.text() for each in QApplication.activePopupWidget().actions() if "3" in each.text())
    )
    viewing.wait(lambda: grid.arrangement.marks_at(0) == (3, True))
    assert [grid.arrangement.marks_at(position) for position in (1, 2)] == [(0, False), (3, True)]
    viewing.click("More", bar)
    viewing.pick("&Copy")
    assert len(QApplication.clipboard().mimeData().urls()) == 2


def test_ticks_outlive_searches_until_they_are_used(viewing):
    grid, pages = viewing.grid, viewing.browser.pages
    viewing.click_photo(JETTY, Qt.KeyboardModifier.ControlModifier)
    viewing.search("cat")
    viewing.wait(lambda: viewing.shown[0] == CAT and JETTY not in viewing.shown)
    assert "1 elsewhere" in viewing.reads(pages.bar)
    viewing.press("Down Home Space")
    assert list(viewing.browser.in_hand) == [JETTY, CAT]
    for view in (View.hidden(), View("topics"), View()):
        viewing.browser.navigator.go(view)
        viewing.wait()
    assert grid.selected == {JETTY, CAT} and "elsewhere" not in viewing.reads(pages.bar)
    pages.ticks.mark_used()
    viewing.search("dog")
    assert not grid.selected and not pages.bar.isVisible()


def test_a_tick_waits_for_its_photo_while_others_are_added(viewing):
    viewing.click_photo(JETTY, Qt.KeyboardModifier.ControlModifier)
    viewing.browser.library.marks.hide_files({JETTY: None})
    viewing.browser.navigator.refresh()
    viewing.wait(lambda: not viewing.grid.selected)
    viewing.click_photo(CAT)
    viewing.browser.library.marks.mark({JETTY: None}, Marking(is_hidden=False))
    viewing.browser.navigator.refresh()
    viewing.wait(lambda: JETTY in viewing.shown)
    assert viewing.grid.selected == {JETTY, CAT}


def test_a_heart_marks_its_photo_alone_and_what_leaves_a_view_is_unticked(viewing):
    grid, shown = viewing.grid, viewing.shown
    click_tick(viewing, 2)
    heart = overlays.heart_rect(grid.picture_of(0))
    plain = grid.viewport().grab(heart).toImage()
    for position in (0, 1):
        point_and_click(viewing, overlays.heart_rect(grid.picture_of(position)).center())
        viewing.wait(lambda at=position: grid.arrangement.marks_at(at) == (0, True))
    assert ticked(viewing) == [2] and grid.arrangement.marks_at(2) == (0, False)
    assert grid.viewport().grab(heart).toImage() != plain
    viewing.browser.navigator.go(View.favourites())
    viewing.wait(lambda: viewing.shown == shown[:2])
    grid.tick_all()
    point_and_click(viewing, overlays.heart_rect(grid.picture_of(0)).center())
    viewing.wait(lambda: viewing.shown == [shown[1]])
    assert grid.selected == set(shown[1:3])


def drag_event(kind, widget, data, point):
    event = kind(QPointF(point), COPY, data, LEFT, PLAIN)
    QApplication.sendEvent(widget, event)
    return event.isAccepted()


def test_a_drag_of_several_photos_shows_a_label(viewing, monkeypatch):
    carried = []
    monkeypatch.setattr(QDrag, "exec", lambda drag, *_: carried.append(drag.pixmap().size()))
    viewing.grid.select(set(viewing.shown[:3]))
    viewing.wait()
    start = viewing.grid.picture_of(0).center()
    list(viewing.drag(viewing.grid.viewport(), [start, start + QPoint(40, 0)]))
    assert carried[0].width() > viewing.grid.fontMetrics().horizontalAdvance("3 photos")


def test_dragging_reorders_an_album_and_finds_nothing_similar(viewing, folder, monkeypatch):
    grid, browser, port = viewing.grid, viewing.browser, viewing.grid.viewport()
    dragged = []
    monkeypatch.setattr(QDrag, "exec", lambda drag, *_: dragged.append(dragging.photos_in(drag.mimeData())))

    def drag(position):
        start = grid.picture_of(position).center()
        list(viewing.drag(port, [start, start + QPoint(40, 0)]))
        return dragging.with_photos(desktop.as_mime([folder / path for path in dragged[-1]]), dragged[-1])

    data = drag(0)
    drag_event(QDragEnterEvent, port, data, QPoint(50, 100))
    assert grid.insertion is None
    drag_event(QDropEvent, port, data, QPoint(50, 100))
    viewing.wait()
    assert browser.view == View() and dragging.photos_in(QMimeData()) == {}

    browser.library.marks.create_album("Book", dict.fromkeys(SAMPLE_PHOTOS))
    browser.navigator.reread()
    viewing.wait(lambda: browser.result.marks.albums)
    browser.navigator.go(View.of_album(browser.result.marks.albums[0].id))
    viewing.wait(lambda: viewing.shown == SAMPLE_PHOTOS)
    for position in (3, 0):
        click_tick(viewing, position)
    data = drag(3)
    a, b, c, d, *rest = SAMPLE_PHOTOS
    assert list(dragged[-1]) == [a, d] and ticked(viewing) == [0, 3]
    between = grid.picture_of(2).center() - QPoint(10, 0)
    assert drag_event(QDragEnterEvent, port, data, between)
    assert abs(grid.insertion.center().x() - grid.picture_of(2).left()) <= 4
    drag_event(QDropEvent, port, data, between)
    viewing.wait(lambda: viewing.shown == [b, a, d, c, *rest])
    assert grid.insertion is None

    foot = QPoint(100, port.height() - 1)
    drag_event(QDragEnterEvent, port, data, between)
    drag_event(QDragMoveEvent, port, data, foot)
    viewing.wait(lambda: grid.scrolled == grid.verticalScrollBar().maximum() > 0)
    drag_event(QDropEvent, port, data, foot)
    viewing.wait(lambda: viewing.shown == [b, c, *rest, a, d])

    scrolled = grid.scrolled
    data = drag(27)
    assert list(dragged[-1]) == [rest[-1]]
    above = grid.picture_of(grid.sheet.neighbour(27, -1, 0)).center() - QPoint(10, 0)
    for kind in (QDragEnterEvent, QDropEvent):
        drag_event(kind, port, data, above)
    viewing.wait(lambda: viewing.shown[27] != rest[-1])
    assert grid.scrolled == min(scrolled, grid.verticalScrollBar().maximum())

    foreign = desktop.as_mime([folder / CAT])
    for kind in (QDragEnterEvent, QDropEvent):
        drag_event(kind, port, foreign, between)
    viewing.wait(lambda: browser.view.like)


@given(st.lists(st.floats(0.3, 4), min_size=1, max_size=60), st.integers(200, 1400), st.data())
def test_a_drop_goes_to_the_nearer_side_of_the_tile_under_it(shapes, width, data):
    sheet = GridLayout(np.array(shapes, np.float32), Groups(np.zeros(1, int), False), (width, 20_000), 170)
    sheet.scroll_to(0)
    position = data.draw(st.integers(0, len(shapes) - 1))
    x, y, tile_width, _ = sheet.box(position)
    assert gap_at(sheet, QPoint(x + 1, y), 20_000).before == position
    assert gap_at(sheet, QPoint(x + tile_width - 1, y), 20_000).before == position + 1
    assert gap_at(sheet, QPoint(0, 19_999), 20_000).before == len(shapes)
