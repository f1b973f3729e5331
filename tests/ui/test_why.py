"""The page that shows why photos were found."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from photobrowser.ui.views.why import backdrop
from photobrowser.ui.views.why.corners import Corner
from photobrowser.ui.views.why.photos import split_at_word
from tests.folders import CAT


def rects(page):
    return {page.arrangement.path(position): page.rect_of(position) for position in page.in_sight()}


def test_the_slider_lights_what_the_grid_puts_first_and_moves_nothing(viewing):
    browser, page = viewing.browser, viewing.browser.pages.why
    assert not browser.show_why.isVisible()
    viewing.search("flower")
    viewing.click("Show why")
    assert page.isVisible() and not viewing.grid.isVisible()
    before = rects(page)
    lit = []
    for blend in (0, 0.25, 0.5, 0.75, 1):
        browser.search.slider.set_blend(blend)
        grid = viewing.grid.arrangement
        lit.append(page.arrangement.paths(slice(page.lit)))
        assert lit[-1] == grid.paths(slice(min(grid.matches, page.plan.lit)))
        assert rects(page) == before
    assert lit[0] != lit[-1]

    points = [backdrop.lamp_at(page.area, blend).toPoint() for blend in (0.9, 0.5, 0.1)]
    assert [browser.blend for _ in viewing.drag(page.viewport(), points)] == [0.9, 0.5, 0.1]

    viewing.window.resize(800, 600)
    viewing.wait(lambda: viewing.window.width() == 800)
    assert page.lit and all(page.area.contains(rect) for rect in rects(page).values())


def test_its_photos_are_chosen_and_opened_as_in_the_grid(viewing):
    browser, page = viewing.browser, viewing.browser.pages.why
    viewing.search("cat")
    viewing.press("Ctrl+4")
    viewing.click_at(page.viewport(), rects(page)[CAT].center())
    assert browser.details.path == CAT
    assert page.tiles[page.arrangement.position_of(CAT)].corner is Corner.BOTH
    viewing.press("Left")
    assert rects(page)[browser.details.path].center().x() < rects(page)[CAT].left()
    QTest.mouseDClick(page.viewport(), Qt.MouseButton.LeftButton, pos=rects(page)[CAT].center())
    viewing.window.workspace.photo_actions.viewer.close()
    viewing.activate()
    assert browser.details.path == CAT


def test_it_gives_way_to_compare_and_where_it_has_nothing_to_say(viewing):
    browser, page = viewing.browser, viewing.browser.pages.why
    viewing.search("cat")
    viewing.click("Show why")
    viewing.click("Compare")
    assert browser.pages.columns.isVisible() and not browser.show_why.isChecked()
    viewing.click("Show why")
    assert page.isVisible() and not browser.search.compare.isChecked()
    viewing.search("has:caption")
    assert viewing.shown and not browser.show_why.isVisible()
    assert not viewing.window.menus.actions["Show why"].isEnabled()
    viewing.press("Alt+Left")
    assert page.isVisible()


def test_a_caption_is_split_at_the_word_searched_for():
    assert split_at_word("A scatter of Cats (two)", ["cat"]) == ("A scatter of ", "Cats", " (two)")
    assert split_at_word("a (b", ["(b"]) == ("a ", "(b", "")
    assert split_at_word("A dog", []) == ("A dog", "", "")
