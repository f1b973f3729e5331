"""Results hold still while the user works on them, and indexing changes the library."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from photobrowser.search.catalogue import Catalogue
from photobrowser.ui.views.holding import earlier_rows
from photobrowser.ui.views.view import View
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, variant
from tests.topics import LANDSCAPES, fit


@pytest.fixture
def index(viewing, library, quick):
    """Indexes the folder as another program would, and waits for the window to notice."""

    def run():
        library.index()
        viewing.wait(lambda: viewing.browser.result.snapshot.is_current())

    return run


def offers_update(user):
    return "Update" in user.reads(user.browser.pages).splitlines()


def test_photos_arrive_until_the_user_selects_one_and_then_wait_for_update(viewing, folder, index):
    viewing.search("a cat")
    variant(CAT, folder / "first.jpg")
    index()
    assert "first.jpg" in viewing.shown and not offers_update(viewing)

    viewing.click_photo(CAT)
    before = viewing.shown
    variant(JETTY, folder / "unrelated.jpg")
    index()
    assert viewing.shown == before and not offers_update(viewing)
    variant(CAT, folder / "second.jpg", 2)
    index()
    assert viewing.shown == before and offers_update(viewing)
    assert "33 photos" in viewing.browser.status.text.text()

    (folder / "first.jpg").rename(folder / "renamed.jpg")
    index()
    assert viewing.shown == [path.replace("first", "renamed") for path in before]
    (folder / "renamed.jpg").unlink()
    index()
    viewing.press("Ctrl+D Esc")
    assert viewing.shown == [path for path in before if path != "first.jpg"] and offers_update(viewing)
    viewing.click("Update")
    assert "second.jpg" in viewing.shown and not offers_update(viewing)


def test_a_caption_takes_effect_at_once_without_bringing_in_what_waits(viewing, folder, index):
    viewing.search("Chelsea")
    viewing.click("Show weaker matches")
    viewing.click_photo(FLOWER)
    viewing.press("F2")
    viewing.type("Chelsea")
    before = viewing.shown
    variant(CAT, folder / "Chelsea.jpg")
    index()
    assert viewing.shown == before and offers_update(viewing)
    viewing.press("Return")
    assert set(viewing.shown[: viewing.grid.arrangement.matches]) == {CAT, FLOWER}
    assert "Chelsea.jpg" not in viewing.shown and offers_update(viewing)
    viewing.search("a cup of coffee")
    assert viewing.shown[0] == COFFEE and not offers_update(viewing)


def test_scrolling_and_the_viewer_hold_a_search_but_not_the_list_of_all_photos(viewing, folder, index):
    viewing.search("a dog")
    before = viewing.shown
    viewing.press("F11")
    variant(DOGS, folder / "first.jpg")
    index()
    viewing.press("Escape Escape")
    assert viewing.shown == before and offers_update(viewing)

    viewing.search("dogs")
    viewing.click("Show weaker matches")
    viewing.grid.verticalScrollBar().setValue(200)
    before = viewing.shown
    variant(DOGS, folder / "second.jpg", 2)
    index()
    assert (viewing.shown, viewing.grid.scrolled, offers_update(viewing)) == (before, 200, True)

    viewing.click_view(View())
    viewing.click_photo(DOGS)
    variant(DOGS, folder / "third.jpg", 3)
    index()
    assert "third.jpg" in viewing.shown and not offers_update(viewing)


def test_an_open_topic_holds_still_when_the_topics_are_fitted_anew(themed, viewing):
    viewing.click_view(View.of_topic(1))
    before = viewing.shown
    viewing.click_photo(before[1])
    fit(themed, {"Outdoors": [*reversed(LANDSCAPES), CAT]})
    viewing.wait(lambda: viewing.browser.result.snapshot.is_current())
    assert (viewing.shown, viewing.grid.selected, offers_update(viewing)) == (before, {before[1]}, True)
    viewing.click("Update")
    assert viewing.shown != before


def catalogue(pictures):
    """From each photo's id to its picture's, in the order of the rows."""
    row_of_photo = np.full(max(pictures, default=0) + 1, -1)
    row_of_photo[list(pictures)] = np.arange(len(pictures))
    paths = list(map(str, pictures))
    ids = np.array(list(pictures.values()), int)
    return Catalogue(paths, {}, ids, None, None, None, None, row_of_photo, None)


LIBRARIES = st.lists(
    st.tuples(st.integers(1, 8), st.integers(1, 8)), unique_by=(lambda x: x[0], lambda x: x[1])
)


@given(LIBRARIES, LIBRARIES)
def test_a_place_in_the_results_goes_with_its_picture_or_else_with_its_file(old, new):
    old, new = dict(old), dict(new)
    rows = earlier_rows(catalogue(old), catalogue(new))
    for (photo, picture), row in zip(new.items(), rows, strict=True):
        if picture in old.values():
            assert list(old.values())[row] == picture and row >= 0
        elif photo in old and old[photo] not in new.values():
            assert list(old)[row] == photo and row >= 0
        else:
            assert row == -1
