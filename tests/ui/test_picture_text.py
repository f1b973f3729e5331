"""The text in a picture in the details panel and the viewer, and the view of documents."""

import threading
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from photobrowser import Library
from photobrowser.library import OpenLibrary, picture_text
from photobrowser.library.picture_text import ELLIPSIS, MAX_CHARACTERS, MAX_ROWS, MarkedText
from photobrowser.networks.ocr import TextLine
from photobrowser.store import database, photos, picture_texts
from photobrowser.training import made_pictures
from photobrowser.ui.details.text_box import HIGHLIGHT
from photobrowser.ui.views.view import View
from tests.clips import make_clip
from tests.folders import JETTY, captions, copy_with_library, shoot
from tests.quick import index_in_process
from tests.ui.test_viewer import on_stage, view

SIGN, BILL = "sign.jpg", "bill.jpg"
ROWS = [
    "<b>Corner 🍰 shop</b> &amp; Zanzibar harbour",
    *(f"Item {number}" for number in range(12)),
    "Marzipan 3.50",
]


@pytest.fixture(scope="module")
def indexed(tmp_path_factory, networks):
    """The sign is stored on its side and really read. Only the word that is searched for is red."""
    folder = tmp_path_factory.mktemp("picture-text") / "photos"
    shoot(JETTY, folder / "jetty.jpg")
    sign = Image.open(folder / "jetty.jpg").resize((400, 260))
    draw = ImageDraw.Draw(sign)
    draw.rectangle((20, 30, 340, 100), "white")
    draw.text((30, 42), "Lovely", "black", ImageFont.load_default(38))
    draw.text((170, 42), "Harbour", (255, 0, 0), ImageFont.load_default(38))
    exif = Image.Exif()
    exif[0x0112] = 6
    sign.rotate(-9, Image.Resampling.BICUBIC).rotate(90, expand=True).save(
        folder / SIGN, exif=exif, quality=95
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHOTOBROWSER_HOME", str(folder.with_name("home")))
        index_in_process(patch)
        Library(folder).index(engine="fast", text=True)
        made_pictures.document(Random(1001), []).save(folder / BILL)
        Library(folder).index(text=False)
        library = OpenLibrary.of(folder)
    with database.write_transaction(library.directory) as db:
        lines = [TextLine(row, ((0, 0), (1, 0), (1, 0.1), (0, 0.1)), 1) for row in ROWS]
        picture_texts.put(db, photos.record(db, BILL).picture, lines)
    library.change(text=True)
    return library


@pytest.fixture
def folder(indexed, tmp_path):
    return copy_with_library(indexed, tmp_path, "picture-text")


def marked_in(box):
    return [each.cursor.selectedText() for each in box.extraSelections()]


def bounds(flags):
    rows, columns = np.nonzero(flags)
    return np.array([columns.min(), rows.min(), columns.max(), rows.max()])


def test_the_panel_folds_marks_and_copies_the_text(viewing, folder):
    section = viewing.browser.details.photo.text
    command = viewing.window.menus.actions["Copy text in the picture"]
    viewing.click_photo("jetty.jpg")
    assert (section.isVisible(), command.isEnabled()) == (False, False)

    viewing.click_photo(BILL)
    assert section.box.toPlainText() == "\n".join(ROWS[:MAX_ROWS]) + f" {ELLIPSIS}"
    viewing.press("Ctrl+Shift+X")
    assert QApplication.clipboard().text() == "\n".join(ROWS)
    assert "Text copied" in viewing.reads()

    viewing.search("text:marzipan")
    viewing.click_photo(BILL)
    assert (section.box.toPlainText(), marked_in(section.box)) == (f"… Item 11\n{ROWS[-1]}", ["Marzipan"])
    folded = section.box.height()
    viewing.click("Show all", section)
    assert section.box.toPlainText() == "\n".join(ROWS)
    assert section.box.height() > 5 * folded

    viewing.search("text:zanzibar")
    viewing.click_photo(BILL)
    assert marked_in(section.box) == ["Zanzibar"]
    section.box.setFocus()
    QApplication.clipboard().clear()
    viewing.press("Ctrl+A Ctrl+C")
    copied = QApplication.clipboard().mimeData()
    assert (copied.text(), copied.hasHtml(), copied.hasUrls()) == (section.box.toPlainText(), False, False)
    assert viewing.browser.details.editor.toPlainText() == ""
    assert not any(captions(Library(folder)).values())

    viewing.browser.library.change(text=False)
    viewing.browser.navigator.go(View())
    viewing.wait()
    viewing.click_photo(BILL)
    assert (section.isVisible(), command.isEnabled()) == (False, False)


def test_the_viewer_rings_the_word_at_any_zoom_and_only_on_its_photo(viewing, monkeypatch):
    viewing.search("text:harbour")
    viewer = view(viewing, SIGN)
    stage = viewer.stage
    for zoom in (None, 1.0):
        stage.frame(stage.framing.zoomed(zoom) if zoom else stage.framing.fitted())
        pixels = on_stage(viewer).astype(int)
        ring = bounds((pixels == QColor(HIGHLIGHT).getRgb()[:3]).all(axis=2))
        word = bounds((pixels[..., 0] > 200) & (pixels[..., 1:].max(axis=2) < 40))
        room = (word - ring) * (1, 1, -1, -1)
        assert 0 < room.min() <= room.max() < 22 * stage.framing.scale

    section = viewing.browser.details.photo.text
    signs = stage.marks.boxes
    may_read = threading.Event()
    read = picture_text.of
    monkeypatch.setattr(picture_text, "of", lambda *given: may_read.wait(60) and read(*given))
    viewer.go(viewer.at.sequence.position_of(BILL))
    meanwhile = section.box.toPlainText(), section.found.words.text, stage.marks.boxes
    may_read.set()
    viewing.wait()
    assert not any(meanwhile)
    assert section.found.words.text == "\n".join(ROWS)
    assert len(stage.marks.boxes) == 1
    assert stage.marks.boxes != signs

    viewing.press("Escape Ctrl+1")
    view(viewing, BILL)
    assert not stage.marks.boxes


def test_the_sidebar_lists_documents_and_videos_only_where_there_are_some(viewing):
    entries = viewing.browser.sidebar.entries
    assert View.videos() not in entries
    assert (entries[View.paperwork()].text(0), entries[View.paperwork()].count) == ("Documents", 1)
    viewing.click_view(View.paperwork())
    assert viewing.shown == [BILL]
    assert "Screenshots and documents" in viewing.reads()

    viewing.click_photo(BILL)
    viewing.press("H")
    viewing.wait(lambda: "No screenshots or documents" in viewing.reads())
    viewing.window.menus.actions["Videos"].trigger()
    viewing.wait(lambda: "No videos" in viewing.reads())
    assert View.paperwork() not in viewing.browser.sidebar.entries
    assert viewing.browser.sidebar.currentItem().text(0) == "Videos"


def test_a_video_is_listed_as_one_whatever_its_name_and_look(user, folder, monkeypatch):
    clip = "Screenshot 2024.mp4"
    make_clip(folder / clip, [folder / BILL])
    with monkeypatch.context() as patch:
        index_in_process(patch)
        Library(folder).index(videos=True, text=False)
    user.open(folder)
    for listed, path in ((View.videos(), clip), (View.paperwork(), BILL)):
        assert user.browser.sidebar.entries[listed].count == 1
        user.click_view(listed)
        assert user.shown == [path]


@given(st.lists(st.text("ab 字", min_size=1, max_size=400), max_size=12), st.integers(0), st.integers(0, 3))
def test_an_excerpt_is_short_and_holds_the_first_mark(rows, at, marks):
    before, after = "\n".join(rows[: at % 13]), "\n".join(rows[at % 13 :])
    text = before + "WORD" + after + "\nWORD" * marks
    starts = [start for start in range(len(text)) if text.startswith("WORD", start)]
    excerpt = MarkedText(text, [(start, start + 4) for start in starts]).excerpt()
    assert excerpt.text[slice(*excerpt.spans[0])] == "WORD"
    assert all("WORD".startswith(excerpt.text[start:end]) for start, end in excerpt.spans)
    assert excerpt.text.count("\n") < MAX_ROWS
    assert len(excerpt.text) <= MAX_CHARACTERS + 4
