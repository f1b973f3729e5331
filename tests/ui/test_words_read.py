"""What the window says about words that a search has found in pictures."""

from photobrowser.library import OpenLibrary
from tests.folders import DOGS, JETTY, SAMPLE_PHOTOS
from tests.lettering import put_text


def test_a_word_is_said_to_be_read_and_a_link_leads_to_all_that_have_it(user, folder):
    signs = [path for path in SAMPLE_PHOTOS if path.startswith("plants/")]
    put_text(OpenLibrary.of(folder), {JETTY: "Kinokuniya"} | dict.fromkeys(signs, "HOT DOG"))
    user.open(folder)
    user.search("kinokuniya")
    user.click_photo(JETTY)
    assert "Read in the picture: “kinokuniya”" in user.reads()
    assert "Written about it" not in user.reads()
    assert "does not know" not in user.reads()
    user.search("dog")
    assert user.shown[0] == DOGS
    user.click("Show 5 pictures with this text")
    assert set(user.shown) == set(signs)
    assert "“dog” in the picture" in user.reads()
