"""What the slider shows as it moves, what it says where it cannot matter, and Compare."""

from photobrowser.search.ranking.pacing import FIRST
from photobrowser.ui.grid import arrivals
from photobrowser.ui.views.view import View
from tests.folders import CAT, JETTY


def columns(user):
    return [grid.arrangement.paths() for grid in user.browser.pages.columns.grids]


def test_sliding_shows_weaker_matches_too_and_marks_what_comes_in_for_a_moment(viewing, qtbot, monkeypatch):
    viewing.search("water")
    matches = viewing.shown
    assert len(matches) < FIRST and not viewing.grid.arrived
    viewing.slide(1)
    assert len(viewing.shown) == FIRST and JETTY not in viewing.shown  # it has no caption
    by_caption = viewing.shown[: viewing.grid.arrangement.matches]
    viewing.grid.arrived.clear()
    viewing.slide(0)
    by_picture = viewing.shown[: viewing.grid.arrangement.matches]
    marked = {path: each.side for path, each in viewing.grid.arrived.items() if path in by_picture}
    assert marked and marked == dict.fromkeys(set(by_picture) - set(by_caption), "picture")
    monkeypatch.setattr(arrivals, "STAYS", 0)
    monkeypatch.setattr(arrivals, "FADES", 0.1)
    qtbot.waitUntil(lambda: not viewing.grid.arrived)
    viewing.browser.search.slider.set_blend(0.5)
    assert viewing.grid.arrangement.matches == len(matches) and viewing.shown[: len(matches)] == matches
    viewing.search("a cat")
    assert len(viewing.shown) == viewing.grid.arrangement.matches and not viewing.grid.arrived


def test_the_slider_says_why_it_cannot_matter_and_compare_shows_each_photo_once(viewing):
    slider = viewing.browser.search.slider
    for text, reason, is_enabled in [
        ("folder:plants", "Add words, then slide", False),
        ("a cat no:caption", "None of these is captioned", False),
        ("a flower folder:nowhere", "No photos here", False),
        ("Chelsea", "No picture matches by itself", True),
        ("kitten", "No caption matches by itself", True),
        ("a cat", "Pictures and captions find the same photos", True),
    ]:
        viewing.search(text)
        assert reason in viewing.reads() and slider.isEnabled() == is_enabled
    viewing.click("Compare")
    assert columns(viewing) == [[], [CAT], []]
    assert "The captions find nothing that the pictures miss." in viewing.reads()
    viewing.search("Chelsea")
    assert columns(viewing) == [[], [], [CAT]] and "No picture looks like it." in viewing.reads()
    viewing.search("water")
    every = [path for column in columns(viewing) for path in column]
    assert columns(viewing)[0] and columns(viewing)[2] and len(set(every)) == len(every) > 1
    assert f"{len(every)} photos" in viewing.reads(viewing.browser.pages)


def test_a_topic_opens_on_its_own_photos_and_the_slider_works_in_it(viewing):
    viewing.search("a cat")
    viewing.slide(1)
    topic = max(viewing.browser.result.overview.topics.values(), key=lambda each: len(each.rows))
    members = [viewing.browser.result.snapshot.catalogue.paths[row] for row in topic.rows]
    viewing.click_view(View.of_topic(topic.number))
    assert viewing.shown == members and f"{len(members)} photos" in viewing.reads(viewing.browser.pages)
    by_picture, by_caption = viewing.slide(0, 1)
    assert by_picture != by_caption and "By caption: " in viewing.reads()
    viewing.browser.search.slider.set_blend(0.5)
    assert viewing.shown[: viewing.grid.arrangement.matches] == members
    viewing.click("Compare")
    assert set(members) <= {path for column in columns(viewing) for path in column}
