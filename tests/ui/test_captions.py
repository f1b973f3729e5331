"""Typing captions in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QLabel

from photobrowser import PhotobrowserError
from photobrowser.annotations import editing
from photobrowser.library import OpenLibrary
from photobrowser.ui.widgets.text import tip
from tests.folders import CAT, DOGS, FLOWER, JETTY, captions


def caption(user, path, text):
    user.click_photo(path)
    user.press("F2 Ctrl+A")
    user.type(text)
    user.press("Return")


def test_an_edit_is_saved_searched_undone_and_asked_about_once(viewing, library, folder):
    caption(viewing, JETTY, "Where Oskar fell in")
    assert captions(library)[JETTY] == ["Where Oskar fell in"]
    viewing.press("Ctrl+Z")
    assert captions(library)[JETTY] == []
    viewing.window.menus.actions["Redo"].trigger()
    viewing.wait()
    viewing.search("oskar")
    assert viewing.shown == [JETTY]
    assert not list(folder.rglob("*.xmp"))
    viewing.click("Write sidecars")
    viewing.wait((folder / f"{JETTY}.xmp").exists)
    caption(viewing, JETTY, "Oskar again")
    assert "Write sidecars" not in viewing.reads()
    assert "Oskar again" in (folder / f"{JETTY}.xmp").read_text()


def test_words_are_added_to_each_of_a_selection(viewing, library):
    before = captions(library)[CAT][0]
    viewing.click_photo(CAT)
    viewing.click_photo(JETTY, Qt.KeyboardModifier.ControlModifier)
    viewing.press("F2")
    viewing.type("Wales")
    viewing.press("Return")
    assert (captions(library)[CAT][0], captions(library)[JETTY]) == (f"{before} Wales", ["Wales"])


def test_stepping_through_uncaptioned_photos_with_suggestions(viewing, library):
    bare = [path for path in viewing.shown if not captions(library)[path]]
    viewing.press("Ctrl+Return")
    viewing.type("First")
    viewing.press("Ctrl+Return")
    word = viewing.browser.details.photo.proposals.word_chips.chips[0].text().removeprefix("+ ")
    viewing.press("Alt+1 Ctrl+Return")
    assert [captions(library)[path] for path in bare[:3]] == [["First"], [word], []]


def test_a_word_that_the_caption_has_is_not_suggested(viewing):
    chips = viewing.browser.details.photo.proposals.word_chips

    def suggested():
        return {each.text().removeprefix("+ ").lower() for each in chips.chips}

    caption(viewing, DOGS, "At the weekend")
    viewing.wait(lambda: suggested() & {"dog", "dogs"})
    caption(viewing, DOGS, "Dog-sitting at the weekend")
    viewing.wait(lambda: suggested() and not suggested() & {"dog", "dogs"})


@pytest.mark.parametrize("key", ["Return", "Escape"])
def test_the_keys_that_end_a_caption_end_words_for_several_too(viewing, library, key):
    viewing.click_photo(JETTY)
    viewing.press("Space Right Space F2")
    viewing.type("Oskar")
    viewing.press(key)
    assert sum("Oskar" in "".join(each) for each in captions(library).values()) == 2
    assert viewing.grid.hasFocus()


def test_closing_the_window_keeps_what_is_being_typed(viewing, library):
    viewing.click_photo(FLOWER)
    viewing.press("F2")
    viewing.type("Half a thou")
    viewing.window.close()
    assert captions(library)[FLOWER] == ["Half a thou"]


def test_a_caption_that_cannot_be_saved_is_kept_until_it_can(viewing, library):
    obstacle = viewing.browser.library.directory / "typed.lock"
    obstacle.unlink(missing_ok=True)
    obstacle.mkdir()
    caption(viewing, FLOWER, "Patience")
    assert "Not saved" in viewing.reads()
    viewing.click_photo(DOGS)
    viewing.click_photo(FLOWER)
    assert viewing.browser.details.editor.toPlainText() == "Patience"
    obstacle.rmdir()
    viewing.click("Try again")
    assert captions(library)[FLOWER] == ["Patience"]


def test_markup_is_shown_as_text(viewing):
    text = '<img src="x"><b>bold</b> &amp; co'
    caption(viewing, JETTY, text)
    viewing.search(text)
    viewing.click_photo(JETTY)
    assert viewing.browser.details.editor.toPlainText() == text
    assert {each.textFormat() for each in viewing.window.findChildren(QLabel) if each.text()} == {
        Qt.TextFormat.PlainText
    }
    assert QTextDocumentFragment.fromHtml(tip(text)).toPlainText() == text


def test_export(viewing, tmp_path):
    viewing.will_choose(tmp_path / "mine")
    viewing.press("Ctrl+Shift+E")
    viewing.wait(lambda: "23 captions written" in viewing.reads())
    assert "Chelsea" in (tmp_path / "mine.csv").read_text(encoding="utf-8")


def test_an_unexpected_error_names_the_log_and_loses_nothing(viewing, library, caplog):
    viewing.click_photo(FLOWER)
    viewing.press("F2")
    viewing.type("In the middle of")
    viewing.window.report(KeyError, KeyError("oops"), None)
    viewing.wait(lambda: "photobrowser.log" in viewing.reads())
    assert captions(library)[FLOWER] == ["In the middle of"]
    assert "oops" in caplog.text
    viewing.click("OK")


def test_typing_stays_with_its_photo_when_files_are_renumbered(viewing, library, folder):
    viewing.click_photo(JETTY)
    viewing.press("F2")
    viewing.type("The ")
    renumber(folder, library)
    viewing.wait(lambda: viewing.grid.selected == {"moved.jpg"})
    viewing.type("jetty")
    viewing.press("Return")
    assert (captions(library)["moved.jpg"], captions(library)[JETTY]) == (["The jetty"], [])


def test_words_for_a_selection_are_not_lost_with_it(viewing, library):
    viewing.click_photo(FLOWER)
    viewing.click_photo(JETTY, Qt.KeyboardModifier.ControlModifier)
    viewing.press("F2")
    viewing.type("Wales")
    viewing.click("Clear the selection")
    assert captions(library)[FLOWER] == captions(library)[JETTY] == ["Wales"]


def renumber(folder, library):
    """The jetty gets a new name, and the flower takes its old one."""
    (folder / JETTY).rename(folder / "moved.jpg")
    (folder / FLOWER).rename(folder / JETTY)
    library.index()


def test_words_for_a_selection_stay_with_its_photos_when_files_are_renumbered(viewing, library, folder):
    viewing.click_photo(CAT)
    viewing.click_photo(JETTY, Qt.KeyboardModifier.ControlModifier)
    viewing.press("F2")
    viewing.type("Wales")
    renumber(folder, library)
    viewing.wait(lambda: "moved.jpg" in viewing.shown)
    viewing.click("Clear the selection")
    assert (captions(library)["moved.jpg"], captions(library)[JETTY]) == (["Wales"], [])
    assert captions(library)[CAT][0].endswith("Wales")


def refuse(*_):
    raise PhotobrowserError("The disk is full.")


def test_an_unsaved_caption_is_not_shown_on_the_picture_that_takes_the_name(
    viewing, library, folder, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(editing, "apply", refuse)
        caption(viewing, JETTY, "The jetty")
    renumber(folder, library)
    viewing.wait(lambda: "moved.jpg" in viewing.shown)
    viewing.click_photo(JETTY)
    assert viewing.browser.details.editor.toPlainText() == ""
    viewing.click("Try again")
    assert (captions(library)["moved.jpg"], captions(library)[JETTY]) == (["The jetty"], [])


def test_captions_and_added_words_share_one_undo(viewing, library):
    undo, redo = (viewing.window.menus.actions[name] for name in ("Undo", "Redo"))
    states = [captions(library)]
    assert not undo.isEnabled()
    caption(viewing, CAT, "Asleep")
    states.append(captions(library))
    viewing.click_photo(JETTY, Qt.KeyboardModifier.ControlModifier)
    viewing.press("F2")
    viewing.type("Wales")
    viewing.press("Return")
    states.append(captions(library))
    assert (undo.text(), states[2][CAT][0]) == ("&Undo adding words", "Asleep, Wales")
    for action, state in [(undo, 1), (undo, 0), (redo, 1), (redo, 2), (undo, 1)]:
        action.trigger()
        viewing.wait()
        assert captions(library) == states[state]
    assert redo.isEnabled()
    caption(viewing, FLOWER, "Something else")
    assert not redo.isEnabled()


def test_an_undo_that_fails_can_be_tried_again(viewing, library, monkeypatch):
    caption(viewing, JETTY, "One")
    with monkeypatch.context() as patch:
        patch.setattr(editing, "apply", refuse)
        viewing.press("Ctrl+Z")
    assert (captions(library)[JETTY], "The disk is full" in viewing.reads()) == (["One"], True)
    viewing.press("Ctrl+Z")
    assert (captions(library)[JETTY], "The disk is full" in viewing.reads()) == ([], False)


def test_a_restore_is_told_until_it_is_dismissed(user, folder, library):
    library.set_caption(JETTY, "Still here")
    stored = OpenLibrary.of(folder)
    (stored.directory / "typed.sqlite").write_bytes(b"")
    user.open(folder)
    assert user.browser.banners.texts["restore"] == stored.typed.restore_notice().reason
    user.window.close_folder()
    user.open(folder)
    user.click("Close", user.browser.banners)
    user.search("still here")
    assert (user.shown[0], "damaged" in user.reads()) == (JETTY, False)
    assert stored.typed.restore_notice() is None


def test_nothing_from_before_a_restore_can_be_undone(viewing):
    caption(viewing, JETTY, "Before")
    (viewing.browser.library.directory / "typed.sqlite").write_bytes(b"")
    viewing.browser.navigator.refresh()
    viewing.wait(lambda: "damaged" in viewing.reads())
    assert not viewing.window.menus.actions["Undo"].isEnabled()


def test_the_sidecar_banner_goes_once_the_drive_is_back_and_the_sidecar_written(viewing, folder):
    viewing.browser.library.change(sidecars=True)
    away = folder.rename(folder.with_name("away"))
    caption(viewing, JETTY, "Typed offline")
    viewing.press("F5")
    viewing.wait(lambda: "Locate folder" in viewing.reads())
    assert "left alone" in viewing.reads()
    away.rename(folder)
    viewing.press("F5")
    viewing.wait(lambda: "left alone" not in viewing.reads())
    assert "Typed offline" in (folder / f"{JETTY}.xmp").read_text()
