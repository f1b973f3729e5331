"""Browsing and changing topics in the window."""

import pytest
from PySide6.QtWidgets import QApplication

from photobrowser.ui.shell.photo_list import PhotoList
from photobrowser.ui.shell.sidebar import MAX_TOPICS
from photobrowser.ui.views.view import View
from tests.folders import CAT, COFFEE, DOGS, SAMPLE_PHOTOS
from tests.topics import ANIMALS, LANDSCAPES, PLANTS, THEMES, fit, listed

MARIGOLD = "plants/marigold.jpg"


@pytest.fixture
def user(themed, user):
    user.open(themed.folder)
    return user


def refit(user, themes):
    fit(user.browser.library, themes)
    user.browser.navigator.refresh()
    user.wait()


def in_sidebar(user):
    return [entry.text(0) for view, entry in user.browser.sidebar.entries.items() if view.topic is not None]


def dialog(user):
    """The one that has just been opened, once it has the keyboard."""
    opened = QApplication.activeModalWidget()
    user.activate(opened)
    user.wait()
    return opened


def confirm(user):
    user.press("Return")
    user.activate()
    user.wait()


def test_the_sidebar_has_a_few_and_the_cards_have_all_or_say_that_there_are_none(user):
    refit(user, {f"Theme {number}": [path] for number, path in enumerate(SAMPLE_PHOTOS[:10])})
    assert in_sidebar(user) == [f"Theme {number}" for number in range(MAX_TOPICS)]
    user.click_view(View("topics"))
    cards = user.browser.pages.cards
    assert len(cards.topics) == 10
    user.click_at(cards.viewport(), cards.visualRect(cards.model().index(1, 0)).center())
    assert user.shown == [SAMPLE_PHOTOS[1]]
    refit(user, {})
    assert (user.browser.view, in_sidebar(user)) == (View(), [])
    user.click_view(View("topics"))
    assert "No topics yet" in user.reads()


def test_renaming_refuses_a_name_that_is_taken_and_hiding_is_undone(user):
    user.click_view(View.of_topic(0))
    user.click("Rename, merge or hide")
    user.pick("Rename")
    asking = dialog(user)
    user.type("plants")
    user.press("Return")
    assert "Another topic has that name" in user.reads(asking)
    user.press("Ctrl+A")
    user.type("<i>Ours</i> & more")
    confirm(user)
    assert user.browser.pages.title.text() == in_sidebar(user)[0] == "<i>Ours</i> & more"
    user.press("Shift+F2")
    user.pick("Hide")
    assert in_sidebar(user) == list(THEMES)[1:] and "photos · hidden" in user.reads()
    user.grid.setFocus()
    user.press("Ctrl+Z Ctrl+Z")
    assert in_sidebar(user) == list(THEMES)
    user.click("Related:")
    assert user.browser.view.topic not in (0, None)


def test_merging_from_the_cards_and_separating(user):
    user.press("Ctrl+2 Shift+F2")
    user.pick("Merge with")
    choices = dialog(user).findChild(PhotoList)
    user.press("Space Down Space Up Space")
    assert [choices.model().index(each, 0).data()[:6] for each in choices.selected] == ["Plants"]
    confirm(user)
    assert in_sidebar(user) == ["Animals", "Landscapes", "Things"]
    user.click_view(View.of_topic(0))
    assert sorted(user.shown) == ANIMALS + PLANTS
    user.press("Shift+F2")
    user.pick("Separate")
    assert (user.shown, in_sidebar(user)) == (ANIMALS, list(THEMES))


def test_taking_photos_out_and_three_ways_to_put_them_back(user):
    user.click_view(View.of_topic(0))
    user.click_photo(CAT)
    user.press("Del Del")
    user.click("Take out of this topic")
    assert (user.shown, user.grid.selected) == (ANIMALS[3:], {ANIMALS[3]})
    assert (user.browser.library.folder / CAT).exists()
    user.press("F2")
    user.press("End Del Escape")
    assert user.shown == ANIMALS[3:]
    user.grid.setFocus()
    user.press("Ctrl+Z")
    assert user.shown == ANIMALS[2:]
    user.press("Shift+F2")
    user.pick("Put photos back")
    dialog(user)
    user.press("Down Space")
    confirm(user)
    assert user.shown == [DOGS, *ANIMALS[2:]]
    user.press("Ctrl+1")
    user.click_photo(CAT)
    user.click("Put back in Animals")
    assert "Put back in" not in user.reads()
    assert listed(user.browser.library) == THEMES


def test_a_topic_is_made_from_a_search_and_removed(user):
    user.search("coffee")
    matches = user.shown
    user.click("Make a topic")
    dialog(user)
    confirm(user)
    user.wait(lambda: user.browser.pages.title.text() == "Coffee")
    assert COFFEE in matches
    assert (user.shown, in_sidebar(user)) == (matches, ["Coffee", *THEMES])
    assert user.grid.hasFocus()  # the search box would keep Ctrl+Z
    user.press("Shift+F2")
    user.pick("Remove")
    assert (user.browser.view, in_sidebar(user)) == (View(), list(THEMES))
    user.grid.setFocus()
    user.press("Ctrl+Z")
    assert listed(user.browser.library)["Coffee"] == matches


def test_a_topic_is_made_of_the_selection_or_of_a_photo_and_those_like_it(user):
    user.search("coffee")
    user.click("Show weaker matches")
    picked = user.shown[1:3]
    user.click_photo(picked[0])
    user.press("Shift+Right Ctrl+Shift+T")
    assert "2 photos that you selected" in user.reads(dialog(user))
    confirm(user)
    assert listed(user.browser.library)["Coffee"] == picked
    user.press("Ctrl+1")
    user.click_photo(MARIGOLD)
    user.press("Ctrl+L")
    similar = user.shown[: user.grid.arrangement.matches]
    user.click("Make a topic")
    dialog(user)
    user.type("Yellow")
    confirm(user)
    assert listed(user.browser.library)["Yellow"] == [MARIGOLD, *similar]


def test_an_open_topic_is_followed_through_a_refit_or_else_left(user):
    user.click_view(View.of_topic(0))
    user.click_view(View.of_topic(1))
    refit(user, {"Plants": PLANTS, "Animals": ANIMALS[1:], "Outdoors": LANDSCAPES[1:]})
    assert (user.shown, user.browser.view) == (LANDSCAPES[1:], View.of_topic(2))
    user.press("Alt+Left")
    assert (user.shown, user.browser.view) == (ANIMALS[1:], View.of_topic(1))
    refit(user, {"Plants": PLANTS, "Outdoors": LANDSCAPES})
    assert user.browser.pages.title.text() == "All photos"
