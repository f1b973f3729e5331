"""A library opens where it was left, and a view offers only the orders that apply to it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photobrowser.library.mark_edits import Marking
from photobrowser.search.facets import FACETS
from photobrowser.ui.shell.preferences import LAST_VISIT
from photobrowser.ui.shell.window import Window
from photobrowser.ui.views import stored_view
from photobrowser.ui.views.finder import Finder
from photobrowser.ui.views.navigator import Navigator
from photobrowser.ui.views.view import View
from tests import topics
from tests.folders import CAT, COFFEE
from tests.ui.test_preferences import JSON, SOUND


def restart(user, meanwhile=lambda: None, size=None):
    old = user.window
    old.close()
    old.deleteLater()
    meanwhile()
    window = Window(old.scheduler)
    if size:
        window.resize(*size)
    window.open_at_launch(None)  # before it is shown, as at a launch
    window.browser.indexer.pause()
    user.start(window)
    user.wait(lambda: user.browser.result)


def go(user, view):
    user.browser.navigator.go(view)
    user.wait()


def whole_in_sight(user):
    grid = user.grid
    return [grid.arrangement.path(each) for each in grid.in_sight() if grid.picture_of(each).top() >= 0]


def test_the_search_the_slider_the_photo_the_place_and_the_panels_return(viewing):
    viewing.search("flowers in a garden")
    viewing.click("Show weaker matches")
    viewing.slide(0.8)
    viewing.press("F9")
    viewing.click_photo(current := viewing.shown[2])
    viewing.grid.reveal(12, at_top=True)
    browser = viewing.browser
    left = browser.view, browser.blend, viewing.shown
    top = whole_in_sight(viewing)[0]
    restart(viewing, size=(1100, 700))
    browser = viewing.browser
    assert (browser.view, browser.blend, viewing.shown) == left
    assert browser.search.box.text() == "flowers in a garden" and browser.details.path == current
    assert top in whole_in_sight(viewing)[:4] and viewing.grid.scrolled
    assert not browser.sidebar.isVisible() and browser.side.isVisible()


def test_a_topic_is_found_under_its_new_number_and_hidden_is_never_returned_to(themed, user, folder):
    user.open(folder)
    go(user, View.of_topic(0))
    label = user.browser.result.topic.label
    user.browser.library.marks.mark({CAT: None}, Marking(is_hidden=True))
    user.browser.navigator.refresh()
    user.wait()
    go(user, View.hidden())
    user.click_photo(CAT)
    others = {name: photos for name, photos in topics.THEMES.items() if name != label}
    themed.marks.mark({CAT: None}, Marking(is_hidden=False))
    restart(user, lambda: topics.fit(themed, others | {label: topics.THEMES[label]}))
    assert user.browser.result.topic.label == label and user.browser.view.topic != 0
    assert CAT not in str(user.window.preferences.get(LAST_VISIT.of(themed)))
    restart(user, lambda: topics.fit(themed, others))
    assert user.browser.view == View() and not user.browser.banners.texts


@pytest.mark.parametrize("scheduler", [True], indirect=True)
def test_an_album_returns_in_its_order_and_each_view_offers_its_own_orders(themed, user, folder):
    def offered():
        menu = user.browser.pages.heading.order.menu()
        menu.aboutToShow.emit()
        return [f"[{each.text()}]" if each.isChecked() else each.text() for each in menu.actions()]

    themed.marks.create_album("Book", {COFFEE: None, CAT: None})
    user.open(folder)
    plain = ["Newest first", "Oldest first", "By name"]
    assert offered() == ["[Newest first]", *plain[1:]]
    user.search("has:caption")
    assert offered() == ["[Newest first]", *plain[1:]]
    user.search("flowers")
    assert offered() == ["[Best first]", *plain]
    (album,) = user.browser.result.marks.albums
    go(user, View.of_album(album.id))
    assert offered() == ["[Album order]", *plain]
    user.browser.pages.heading.order.menu().actions()[-1].trigger()
    restart(user)
    assert user.browser.view.album == album.id and offered() == ["Album order", *plain[:2], "[By name]"]
    restart(user, lambda: themed.marks.delete_album(album.id))
    assert user.browser.view == View() and len(user.shown) == 30


def test_any_stored_view_is_refused_or_can_be_shown(themed):
    finder = Finder(themed)
    names = [each.rows.__module__.rpartition(".")[2] for each in FACETS]
    ids = [
        "",
        "0",
        "-1",
        "Plants",
        "plants",
        "hidden",
        "2021-13-45",
        "9" * 30,
        "nan 0 inf 1",
        "\ud800",
        "a\0",
    ]
    changes = {
        "mode": st.sampled_from(["photos", "why", "topics of photo", "trips", "viewer"]),
        "text": st.sampled_from(["has:caption", "is:hidden", "\ud800"]),
        "like": st.sampled_from([CAT, "gone.jpg"]),
        "area": st.sampled_from(ids),
    }

    def check(stored):
        with themed.reading() as snapshot:
            view = stored_view.view_in(SOUND["visit"] | stored, snapshot)
        assert view is None or not finder.find(view).snapshot.is_of_hidden

    for name in [*names, "area", "none"]:
        for id in ids:
            check({"facet": name, "id": id})
    rubbish = st.fixed_dictionaries({}, optional={key: each | JSON for key, each in changes.items()})
    settings(max_examples=40)(given(rubbish)(check))()
    finder.close()


def test_no_box_takes_a_caption_before_the_first_result(user, folder, monkeypatch):
    monkeypatch.setattr(Navigator, "_find", lambda _: None)
    user.window.open_at_launch(folder)
    user.browser.indexer.pause()
    user.wait(lambda: user.browser.details.isVisible())
    assert not user.browser.details.editor.isVisible() and not user.browser.details.several.isVisible()
