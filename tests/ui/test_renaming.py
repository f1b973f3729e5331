"""Files that are renamed outside while their photos are selected."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from photobrowser import PhotobrowserError
from photobrowser.indexing import analysis
from tests.folders import CAT, DOGS, FLOWER, JETTY, captions, variant

MOVED = "moved.jpg"


def catch_up(user):
    user.wait(lambda: user.browser.result.snapshot.is_current())


@pytest.fixture
def scan(viewing, library, monkeypatch):
    """Lets the window see a run that has found the files, and has not analysed them yet."""

    def stop(*_):
        raise PhotobrowserError("Stopped.")

    def run():
        with monkeypatch.context() as patch:
            patch.setattr(analysis, "analyse", stop)
            with pytest.raises(PhotobrowserError, match="Stopped"):
                library.index()
        catch_up(viewing)
        assert not viewing.browser.result.snapshot.catalogue.pictures.all()

    return run


def swap(folder, one, other):
    (folder / one).rename(folder / "spare")
    (folder / other).rename(folder / one)
    (folder / "spare").rename(folder / other)


def test_the_editor_follows_a_renamed_photo_with_its_text_and_the_keyboard(viewing, library, folder, scan):
    viewing.click_photo(JETTY)
    viewing.press("F2")
    viewing.type("Grandma at the ")
    (folder / JETTY).rename(folder / MOVED)
    scan()
    assert QApplication.focusWidget() is viewing.browser.details.editor
    viewing.type("old ")
    library.index()
    catch_up(viewing)
    assert (viewing.grid.selected, viewing.grid.current) == ({MOVED}, MOVED)
    assert (viewing.browser.details.photo.file.name.text(), captions(library)[MOVED]) == (MOVED, [])
    viewing.type("jetty")
    viewing.press("Return")
    assert captions(library)[MOVED] == ["Grandma at the old jetty"]
    assert viewing.grid.hasFocus()


def test_a_caption_is_finished_before_its_renamed_photo_is_analysed(viewing, library, folder, scan):
    viewing.click_photo(JETTY)
    viewing.press("F2")
    viewing.type("Grandma at the ")
    swap(folder, JETTY, FLOWER)
    scan()
    viewing.type("jetty")
    viewing.press("Return")
    library.index()
    catch_up(viewing)
    assert (captions(library)[FLOWER], captions(library)[JETTY]) == (["Grandma at the jetty"], [])
    assert viewing.grid.selected == {FLOWER}


def test_the_selection_follows_its_picture_through_a_swap_of_names(viewing, library, folder, scan):
    viewing.click_photo(JETTY)
    swap(folder, JETTY, FLOWER)
    scan()
    assert JETTY not in viewing.grid.selected
    library.index()
    catch_up(viewing)
    assert (viewing.grid.selected, viewing.browser.details.path) == ({FLOWER}, FLOWER)


def test_a_missing_photo_does_not_rejoin_another_selection(viewing, library, folder, scan):
    viewing.click_photo(JETTY)
    (folder / JETTY).rename(folder / MOVED)
    scan()
    viewing.click_photo(CAT)
    library.index()
    catch_up(viewing)
    assert viewing.grid.selected == {CAT}


def test_a_photo_that_is_edited_in_place_stays_selected_and_can_be_captioned(viewing, library, folder):
    viewing.click_photo(JETTY)
    viewing.press("F2")
    (folder / JETTY).unlink()
    variant(DOGS, folder / JETTY, 3)
    library.index()
    catch_up(viewing)
    assert viewing.grid.selected == {JETTY}
    viewing.type("Retouched")
    viewing.press("Return")
    assert captions(library)[JETTY] == ["Retouched"]


def test_words_for_a_selection_are_finished_across_a_rename(viewing, library, folder, scan):
    viewing.click_photo(FLOWER)
    viewing.click_photo(JETTY, Qt.KeyboardModifier.ControlModifier)
    viewing.press("F2")
    viewing.type("North ")
    (folder / JETTY).rename(folder / MOVED)
    scan()
    viewing.type("Wa")
    library.index()
    catch_up(viewing)
    viewing.type("les")
    viewing.press("Return")
    assert viewing.grid.selected == {FLOWER, MOVED}
    assert captions(library)[FLOWER] == captions(library)[MOVED] == ["North Wales"]
