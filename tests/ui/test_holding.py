"""Results hold still while the user works on them, and indexing changes the library."""

import pytest

from photobrowser.ui.views.view import View
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, variant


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
    viewing.press("F11")
    before = viewing.shown
    variant(DOGS, folder / "first.jpg")
    index()
    assert viewing.shown == before and offers_update(viewing)
    viewing.window.workspace.photo_actions.viewer.close()
    viewing.activate()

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
