"""The list of captions that wait for their photo."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QMessageBox, QPushButton

from photobrowser import PhotobrowserError
from photobrowser.annotations import editing
from photobrowser.ui.shell import waiting_list
from tests.folders import CAT, DOGS, FLOWER, JETTY, captions, variant

MARKUP = "<b>Oskar</b> & the jetty"


@pytest.fixture
def waiting(user, folder, library, tmp_path):
    """The jetty has left, and another picture has taken the flower's name. The list is open."""
    library.set_caption(JETTY, MARKUP)
    library.set_caption(FLOWER, "From the garden")
    (folder / JETTY).rename(tmp_path / "away.jpg")
    (folder / FLOWER).unlink()
    variant(DOGS, folder / FLOWER, 3)
    library.index()
    user.open(folder)
    user.click_entry(user.browser.sidebar.waiting)
    return user


def listed(user):
    return [user.reads(row).split("\n") for row in user.browser.waiting.rows if row.isVisible()]


def row_of(user, text):
    return next(row for row in user.browser.waiting.rows if text in user.reads(row))


def test_nothing_is_said_while_none_wait(viewing):
    assert viewing.browser.sidebar.waiting is None
    assert not viewing.browser.waiting.isVisible()
    viewing.window.menus.actions["Waiting captions"].trigger()
    viewing.wait(lambda: "No caption waits" in viewing.reads())
    viewing.click("Close the waiting captions")
    assert not viewing.browser.waiting.isVisible()


def test_each_is_listed_with_its_text_name_and_picture(waiting):
    assert waiting.browser.sidebar.waiting.count == 2
    assert waiting.browser.sidebar.currentItem().text(0) == "All photos"
    row = row_of(waiting, MARKUP)
    assert f"Last seen as {JETTY}" in waiting.reads(row)
    assert "new picture" not in waiting.reads(row)
    labels = row.findChildren(QLabel)
    assert {each.textFormat() for each in labels if each.text()} == {Qt.TextFormat.PlainText}
    (picture,) = [each.pixmap() for each in labels if not each.text()]
    assert picture.deviceIndependentSize().width() == waiting_list.PICTURE_SIDE


def test_one_is_attached_to_the_selected_photo_and_that_is_undone(waiting, library):
    before = captions(library)
    attach = next(
        each for each in row_of(waiting, MARKUP).findChildren(QPushButton) if "Attach" in each.text()
    )
    assert not attach.isEnabled()
    waiting.click_photo(CAT)
    waiting.click("Attach to selected", row_of(waiting, MARKUP))
    assert (captions(library)[CAT][0], len(listed(waiting))) == (MARKUP, 1)
    assert waiting.browser.details.editor.toPlainText() == MARKUP
    waiting.press("Ctrl+Z")
    assert (captions(library), len(listed(waiting))) == (before, 2)


def test_one_click_attaches_one_to_the_picture_that_took_its_name(waiting, library):
    assert captions(library)[FLOWER] == []
    waiting.click("Attach to the new picture")
    assert (captions(library)[FLOWER], len(listed(waiting))) == (["From the garden"], 1)


def test_discarding_is_undone_and_redone(waiting):
    waiting.click("Discard", row_of(waiting, "From the garden"))
    assert [MARKUP in lines for lines in listed(waiting)] == [True]
    waiting.press("Ctrl+Z")
    waiting.click("Discard all")
    assert (listed(waiting), waiting.browser.sidebar.waiting) == ([], None)
    waiting.press("Ctrl+Z")
    assert len(listed(waiting)) == 2
    waiting.window.menus.actions["Redo"].trigger()
    waiting.wait()
    assert waiting.browser.library.typed.waiting_captions() == []


def test_one_leaves_the_list_when_its_photo_returns(waiting, library, folder, tmp_path):
    (tmp_path / "away.jpg").rename(folder / "back.jpg")
    library.index()
    waiting.wait(lambda: len(listed(waiting)) == 1)
    assert captions(library)["back.jpg"] == [MARKUP]


def test_a_long_list_comes_in_pages(waiting, monkeypatch):
    monkeypatch.setattr(waiting_list, "PAGE", 1)
    waiting.click_entry(waiting.browser.sidebar.waiting)
    assert (len(listed(waiting)), "2 captions wait" in waiting.reads()) == (1, True)
    waiting.click("Show more")
    assert (len(listed(waiting)), "Show more" in waiting.reads()) == (2, False)


def test_what_is_being_typed_is_saved_before_one_is_attached(waiting, library):
    waiting.click_photo(FLOWER)
    waiting.press("F2")
    waiting.type("Half a thou")
    waiting.click("Attach to the new picture")
    waiting.click_photo(CAT)
    assert captions(library)[FLOWER] == ["From the garden"]
    waiting.press("Ctrl+Z")
    assert captions(library)[FLOWER] == ["Half a thou"]


def test_a_double_click_discards_one_caption_once(waiting):
    row = waiting.browser.waiting.rows[0]
    discard = next(each for each in row.findChildren(QPushButton) if each.text() == "Discard")
    point = discard.mapTo(waiting.window, discard.rect().center())
    QTest.mouseDClick(waiting.window.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
    waiting.wait()
    assert (waiting.browser.status.flashed.text(), len(listed(waiting))) == ("1 caption discarded", 1)


def test_attaching_one_that_no_longer_waits_is_refused_calmly(waiting, monkeypatch):
    typed = waiting.browser.library.typed

    def discarded_elsewhere(*_):
        typed.discard(typed.waiting_captions())
        raise PhotobrowserError("That caption no longer waits.")

    monkeypatch.setattr(editing, "attaching", discarded_elsewhere)
    waiting.click("Attach to the new picture")
    assert "Not saved. That caption no longer waits." in waiting.reads()
    assert (listed(waiting), waiting.window.findChildren(QMessageBox)) == ([], [])


def test_a_warning_is_not_said_to_be_tried_again(waiting):
    waiting.click("1 warning")
    assert "A warning goes away" in waiting.reads()
    assert "tried again" not in waiting.reads()
    waiting.click("Close", waiting.browser.status)


def test_marks_wait_quietly_and_are_attached_or_discarded(user, folder, library, quick):
    library.set_caption(JETTY, "At the lake")
    library.mark(JETTY, FLOWER, DOGS, rating=4, favourite=True, album="<i>Book</i>")
    library.mark(DOGS, hidden=True)
    for path in (JETTY, FLOWER, DOGS):
        (folder / path).unlink()
    library.index()
    user.open(folder)
    assert user.browser.sidebar.waiting.count == 1
    user.click_entry(user.browser.sidebar.waiting)
    assert "1 caption and the marks of 1 missing photo wait" in user.reads()
    assert ["4 stars · Favourite · In “<i>Book</i>”" in lines for lines in listed(user)] == [True, True]
    user.click("Discard", row_of(user, FLOWER))
    assert (user.browser.status.flashed.text(), len(listed(user))) == ("Marks discarded", 1)
    user.press("Ctrl+Z")
    user.click_photo(CAT)
    user.click("Attach to selected", row_of(user, FLOWER))
    assert [each.path for each in library.photos() if each.rating == 4 and each.albums] == [CAT]
    assert len(listed(user)) == 1
