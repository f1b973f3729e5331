"""Searching, weighting and wandering in the window."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from photobrowser.search.facets import FACETS
from photobrowser.search.facets import folder as folder_facet
from photobrowser.search.facets.facet import Choice, Facet, Value
from photobrowser.ui.views.view import View
from tests.folders import CAT, COFFEE, DOGS, FLOWER, SAMPLE_PHOTOS, variant


def test_weaker_matches_wait_behind_a_button(viewing):
    viewing.search("a cup of coffee")
    assert 0 < len(viewing.shown) < len(SAMPLE_PHOTOS)
    viewing.click("Show weaker matches")
    assert sorted(viewing.shown) == SAMPLE_PHOTOS


def test_filters_are_chips_and_related_words_refine(viewing):
    viewing.search("dog folder:plants")
    assert DOGS not in viewing.shown
    viewing.click("Remove: in folder plants")
    assert (viewing.browser.search.box.text(), viewing.shown[0]) == ("dog", DOGS)
    viewing.search("has:caption")
    before = set(viewing.shown)
    viewing.wait(lambda: "+ " in viewing.reads(viewing.browser.pages.heading))  # they follow the results
    viewing.click("+ ", viewing.browser.pages.heading)
    assert set() < set(viewing.shown) < before


def test_why_this_photo(viewing):
    viewing.search("Chelsea the cat")
    viewing.click_photo(CAT)
    said = viewing.reads(viewing.browser.details)
    for expected in ("Picture ", "Caption ", "Written about it: “Chelsea” and “cat”", "from captions.csv"):
        assert expected in said


def test_similar_photos_with_inferred_words_and_the_way_back(viewing):
    viewing.click_photo(FLOWER)
    viewing.click("Find similar")
    assert "words inferred from the picture" in viewing.reads()
    assert viewing.browser.search.slider.isEnabled()
    assert FLOWER not in viewing.shown
    viewing.press("Alt+Left")
    assert FLOWER in viewing.shown
    viewing.press("Alt+Right")
    assert "Like yellow-flower.jpg" in viewing.reads()


def test_a_dropped_or_pasted_picture_finds_those_like_it(viewing, tmp_path):
    variant(DOGS, tmp_path / "dropped.png")
    viewing.drop(tmp_path / "dropped.png")
    assert viewing.shown[0] == DOGS
    QApplication.clipboard().setImage(QImage(str(viewing.browser.library.folder / COFFEE)))
    viewing.press("Ctrl+F Ctrl+V")
    assert viewing.shown[0] == COFFEE
    (tmp_path / "notes.jpg").write_text("no picture")
    viewing.drop(tmp_path / "notes.jpg")
    assert "notes.jpg: not a picture" in viewing.reads()


def test_a_search_within_a_topic(themed, viewing):
    viewing.click_view(View.of_topic(1))
    members = viewing.shown
    viewing.search("green")
    if viewing.grid.footer.isVisible():
        viewing.click(viewing.grid.footer.text())
    assert set(viewing.shown) == set(members)


def test_a_photos_topics_side_by_side(themed, viewing):
    viewing.click_photo(CAT)
    viewing.click("Its topics")
    columns = viewing.browser.pages.columns
    assert columns.isVisible()
    assert CAT in columns.grids[0].arrangement.paths()


def test_folders_and_saved_searches(viewing):
    viewing.click_view(View(chosen=Choice(folder_facet.FACET, "animals")))
    assert sorted(viewing.shown) == SAMPLE_PHOTOS[:5]
    viewing.press("Ctrl+1")
    viewing.search("coffee")
    viewing.press("Ctrl+D Ctrl+1")
    viewing.click_view(View(text="coffee"))
    assert viewing.shown[0] == COFFEE
    assert viewing.browser.library.typed.saved_searches() == ["coffee"]
    viewing.press("Ctrl+D")
    assert View(text="coffee") not in viewing.browser.sidebar.entries
    assert viewing.browser.library.typed.saved_searches() == []
    viewing.press("Ctrl+F Escape Down")
    assert viewing.offered == ["coffee"]
    viewing.browser.search.box.completer().popup().hide()


def test_a_new_facet_is_listed_searched_and_completed(user, folder):
    names = {"pets": (CAT, DOGS), "pets/big dogs": (DOGS,)}
    facet = Facet(
        key="shelf",
        rows=lambda snapshot, name: np.isin(snapshot.catalogue.paths, names.get(name, ())),
        values=lambda _: [Value(name, name, len(names[name]), name.rpartition("/")[0]) for name in names],
        label=lambda name: f"on shelf {name}",
        heading="Shelves",
    )
    FACETS.insert(0, facet)
    try:
        user.open(folder)
        pets = View(chosen=Choice(facet, "pets"))
        user.click_view(pets)
        assert (sorted(user.shown), user.browser.pages.title.text()) == ([CAT, DOGS], "pets")
        user.browser.sidebar.entries[pets].setExpanded(True)
        assert user.browser.sidebar.entries[pets].child(0).text(0) == "big dogs"
        user.search("coffee")
        assert COFFEE not in user.shown
        user.click("Remove: on shelf pets")
        assert user.shown[0] == COFFEE

        user.press("Ctrl+F")
        user.type("shelf:bi")
        user.wait(lambda: user.offered == ['shelf:"pets/big dogs"'])
        for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
            QTest.keyClick(QApplication.activePopupWidget(), key)
        user.wait(lambda: user.shown == [DOGS])
        assert user.offered == []
        assert "on shelf pets/big dogs" in user.reads()
    finally:
        FACETS.remove(facet)


def test_a_query_above_a_limit_is_refused_in_words(viewing):
    viewing.browser.search.box.setText(" ".join(f"-w{number}" for number in range(65)))
    viewing.press("Ctrl+F Return")
    assert "above the limit of 64" in viewing.reads()
    viewing.search("coffee")
    assert (viewing.shown[0], "above the limit" in viewing.reads()) == (COFFEE, False)


def test_a_search_in_another_language_recommends_the_detailed_engine(viewing):
    viewing.search("die Kinder spielen mit dem Hund")
    assert "Use the detailed engine" in viewing.reads()
    assert "in many languages" in viewing.browser.pages.heading.offer.toolTip()


def test_a_search_from_a_photos_topics_is_a_plain_search(themed, viewing):
    viewing.click_photo(FLOWER)
    viewing.click("Its topics")
    viewing.search("coffee")
    assert viewing.browser.view == View(text="coffee")


def test_a_reference_that_is_deleted_is_left(viewing, library, folder):
    viewing.click_photo(FLOWER)
    viewing.click("Find similar")
    (folder / FLOWER).unlink()
    library.index()
    viewing.wait(lambda: viewing.browser.view == View())
    assert "there is no such file" in viewing.reads()
