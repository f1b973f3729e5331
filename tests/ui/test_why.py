"""The page that shows why photos were found."""

import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest

from photobrowser import locations
from photobrowser.ui.shell.preferences import SHOWS_DETAILS
from photobrowser.ui.views.view import View
from photobrowser.ui.views.why import rail
from photobrowser.ui.views.why.corners import Corner
from photobrowser.ui.views.why.photos import split_at_words, telling_text

PEAK, PANDA = "landscapes/mountain-trail.jpg", "animals/red-panda.jpg"


@pytest.fixture
def asking(user, whole_sample):
    """With the page open on the whole sample."""
    shutil.copytree(whole_sample.directory, locations.home() / "libraries" / "sample")
    user.open(whole_sample.folder)
    assert not user.browser.show_why.isVisible()
    user.search("mountains")
    user.click("Show why")
    return user


def rects(page):
    return {page.arrangement.path(position): page.rect_of(position) for position in page.in_sight()}


def corner(page, path):
    return page.tiles[page.arrangement.position_of(path)].corner


def test_the_slider_numbers_what_the_grid_puts_first_and_the_photos_work_as_there(asking):
    browser, page = asking.browser, asking.browser.pages.why
    assert page.isVisible() and not asking.grid.isVisible()
    assert (corner(page, PEAK), corner(page, PANDA)) == (Corner.BOTH, Corner.CAPTION)
    before = rects(page)
    blends = [0, 0.25, 0.5, 0.75, 1]
    points = [rail.lamp_at(page.plane, blend).toPoint() for blend in blends]
    numbered = []
    for blend, _ in zip(blends, asking.drag(page.viewport(), points), strict=True):
        assert browser.blend == blend
        grid = asking.grid.arrangement
        numbered.append([grid.catalogue.paths[tile.row] for tile in page.tiles if tile.row in page.numbers])
        assert numbered[-1] == [path for path in grid.paths(slice(len(page.numbers))) if path in before]
        assert all(grid.rows[number - 1] == row for row, number in page.numbers.items())
        assert rects(page) == before
    assert PANDA not in numbered[0] and PANDA in numbered[-1]
    assert "only by caption" in asking.reads()

    asking.click_at(page.viewport(), before[PANDA].center())
    assert browser.details.path == PANDA
    asking.press("Up")
    assert before[browser.details.path].bottom() < before[PANDA].top()
    opened = []
    page.opened.disconnect()
    page.opened.connect(lambda: opened.append(browser.details.path))
    QTest.mouseDClick(page.viewport(), Qt.MouseButton.LeftButton, pos=before[PEAK].center())
    asking.press("Return")
    assert opened == [PEAK, PEAK]


def test_it_takes_the_room_that_it_needs_and_gives_way_where_it_has_nothing_to_say(asking):
    browser, page = asking.browser, asking.browser.pages.why
    asking.window.resize(1100, 600)
    asking.wait(lambda: browser.side.isHidden() and page.width() > 500)
    assert page.numbers and all(page.area.contains(rect) for rect in rects(page).values())
    asking.click("Compare")
    assert browser.pages.columns.isVisible() and browser.side.isHidden() and not browser.show_why.isChecked()
    asking.press("Ctrl+4")
    assert page.isVisible() and not browser.search.compare.isChecked()
    asking.search("has:caption")
    assert asking.shown and not browser.show_why.isVisible() and browser.side.isVisible()
    assert not asking.window.menus.actions["Show why"].isEnabled()
    asking.press("Alt+Left")
    assert page.isVisible() and browser.side.isHidden()
    asking.window.close_folder()
    asking.wait(lambda: asking.browser is None)
    assert asking.window.preferences.get(SHOWS_DETAILS)


def test_a_topic_has_the_page_too(asking):
    browser = asking.browser
    spoken = QAccessible.queryAccessibleInterface(browser.pages.why.viewport())
    assert spoken.childCount() == len(browser.pages.why.tiles)
    assert "Number 1." in spoken.child(0).text(QAccessible.Text.Description)
    asking.window.resize(800, 600)
    for number in browser.result.overview.topics:
        browser.navigator.go(View.of_topic(number))
        asking.wait()
        if browser.show_why.isVisible():
            break
    asking.click("Show why")
    assert list(browser.pages.why.numbers)[:3] == browser.result.topic.rows[:3].tolist()
    assert "The best are numbered" in asking.reads()
    asking.click("Show why")
    asking.slide(1)
    title = browser.pages.title
    asking.press("Ctrl+I")
    asking.wait(lambda: browser.side.isVisible() and browser.pages.width() <= 500)
    assert title.width() >= title.sizeHint().width()


def test_the_words_searched_for_are_found_in_a_caption_or_else_in_the_path():
    assert split_at_words("A scatter of Cats (two)", ["cat"]) == ["A scatter of ", "Cats", " (two)"]
    assert split_at_words("Cathedral (b", ["cat", "(b"]) == ["Cathedral ", "(b", ""]
    assert split_at_words("A dog", [""]) == ["A dog"]
    assert telling_text("Our cat", "cats/1.jpg", ["cat"]) == "Our cat"
    assert telling_text("Asleep", "cats/1.jpg", ["cat"]) == "cats/1.jpg"
    assert telling_text("A kitten", "1.jpg", ["cat"]) == "A kitten"
