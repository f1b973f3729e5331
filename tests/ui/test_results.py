"""What the window says of a search: when nothing fits, while it runs, and when a spelling was corrected."""

import threading

from photobrowser.search.facets import folder as folder_facet
from photobrowser.search.facets.facet import Choice
from photobrowser.search.ranking import adjusting, pacing
from photobrowser.ui.views import arranging
from photobrowser.ui.views.finder import Finder
from photobrowser.ui.views.view import View
from tests.folders import CAT, COFFEE, DOGS, JETTY, SAMPLE_PHOTOS, variant


def test_when_nothing_fits_the_nearest_photos_are_shown_but_are_no_matches(viewing):
    viewing.search("submarine")
    assert viewing.reads().count("Nothing fits") == 1
    assert "These are the nearest photos" in viewing.reads()
    assert len(viewing.shown) == arranging.NEAREST
    assert [each.title for each in viewing.grid.arrangement.sections] == [""]
    viewing.press("Ctrl+E")
    assert "nothing to export" in viewing.reads()
    viewing.click("Show more")
    assert (sorted(viewing.shown), viewing.grid.arrangement.matches) == (SAMPLE_PHOTOS, 0)

    viewing.search("submarine folder:animals")
    assert viewing.shown and all(path.startswith("animals/") for path in viewing.shown)
    viewing.search("dog folder:nowhere")
    assert not viewing.shown
    assert viewing.reads().count("Nothing fits") == 1
    assert "Remove one of the filters" in viewing.reads()
    viewing.search("?!")
    assert not viewing.shown


def test_similar_photos_have_a_cut_off_in_the_window_only(viewing, library, folder, quick, monkeypatch):
    for number in (1, 2):
        variant(JETTY, folder / f"jetty-{number}.jpg", number)
    library.index()
    viewing.wait(lambda: "jetty-2.jpg" in viewing.shown)
    viewing.click_photo(JETTY)
    viewing.click("Find similar")
    for blend in (None, 0, 0.5):
        if blend is not None:
            viewing.slide(blend)
        matches = viewing.shown[: viewing.grid.arrangement.matches]
        assert set(matches[:2]) == {"jetty-1.jpg", "jetty-2.jpg"}
        assert not {CAT, COFFEE, DOGS} & set(matches)
    assert f"{len(matches)} photos" in viewing.reads(viewing.browser.pages)
    everything = library.similar(JETTY)
    assert len(everything) == len(SAMPLE_PHOTOS) + 1 and all(each.match for each in everything)

    viewing.press("Ctrl+1")
    viewing.click_photo(COFFEE)
    viewing.click("Find similar")
    viewing.slide(0)
    assert "Nothing is much like coffee.jpg" in viewing.reads()
    assert len(viewing.shown) == pacing.FIRST


def test_results_come_as_one_types_and_a_slow_search_shows_until_the_last_one_ends(
    viewing, qtbot, monkeypatch
):
    searching = viewing.browser.pages.heading.searching
    viewing.press("Ctrl+F")
    viewing.type("a cat")
    viewing.wait(lambda: viewing.browser.result.view.text == "a cat")
    assert viewing.shown[0] == CAT and not searching.isVisible()

    may_end = threading.Event()
    begun = []
    delivered = []
    find = Finder.find

    def slowly(self, view, control):
        begun.append(view.text)
        may_end.wait(90)
        return find(self, view, control)

    monkeypatch.setattr(Finder, "find", slowly)
    viewing.browser.navigator.found.connect(lambda result: delivered.append(result.view.text))
    try:
        for text in ("a dog", "a boat", "a cup of coffee"):
            viewing.browser.search.box.selectAll()
            viewing.type(text)
            qtbot.waitUntil(lambda text=text: viewing.browser.view.text == text and bool(begun))
        qtbot.waitUntil(lambda: "Searching…" in viewing.reads())
    finally:
        may_end.set()
    viewing.wait(lambda: delivered)
    assert (begun, delivered) == (["a dog", "a cup of coffee"], ["a cup of coffee"])
    assert viewing.shown[0] == COFFEE and not searching.isVisible()


def test_a_corrected_spelling_is_told_and_can_be_insisted_on(viewing):
    viewing.search("the cat chelsae folder:animals")
    assert "Showing results for the cat Chelsea folder:animals" in viewing.reads()
    assert viewing.shown[0] == CAT
    viewing.click("Search for the cat chelsae")
    assert viewing.browser.search.box.text() == 'the cat "chelsae" folder:animals'
    assert "Showing results for" not in viewing.reads() and not viewing.shown


def test_a_bare_season_offers_the_photos_taken_then_where_they_are_too_many_to_match(
    viewing, library, folder, quick, monkeypatch
):
    monkeypatch.setattr(adjusting, "MAX_OF_A_SEASON", 1)
    for number, month in enumerate(["01", "02", "07"], 1):
        variant(CAT, folder / f"then/{number}.jpg", number, f"2019:{month}:10 10:00:00")
    library.index()
    viewing.wait(lambda: "then/3.jpg" in viewing.shown)
    viewing.search("summer folder:then")
    assert viewing.shown[0] == "then/3.jpg" and "Show all that" not in viewing.reads()
    viewing.search("winter folder:then")
    assert viewing.grid.arrangement.matches == 0
    viewing.click("Show all that were taken in winter")
    assert sorted(viewing.shown) == ["then/1.jpg", "then/2.jpg"]
    assert "Show all that" not in viewing.reads()


def test_a_search_that_finds_nothing_in_the_open_folder_leads_to_all_photos(viewing):
    viewing.click_view(View(chosen=Choice(folder_facet.FACET, "plants")))
    viewing.search("a flower")
    assert "Search all photos" not in viewing.reads()
    viewing.search("a cat")
    assert viewing.browser.pages.title.text() == "Nothing fits"
    viewing.click("Search all photos")
    assert viewing.shown[0] == CAT and "Search all photos" not in viewing.reads()
