"""A typed caption belongs to its picture."""

import io
import os
import shutil

import pytest
from PIL import Image, ImageEnhance, ImageOps

from photobrowser import Library, PhotobrowserError
from photobrowser.cli import main
from photobrowser.jobs import Stage
from photobrowser.library import OpenLibrary
from tests.folders import CAT, COFFEE, DOGS, JETTY, SAMPLE_PHOTOS, captions, retouch, shoot

pytestmark = pytest.mark.usefixtures("quick")
THEN, LATER = "2019:07:14 10:15:30", "2024:01:02 03:04:05"


@pytest.fixture
def folder(tmp_path):
    shoot(CAT, tmp_path / "photos/a.jpg", THEN, "Camera")
    shoot(DOGS, tmp_path / "photos/b.jpg")
    return (tmp_path / "photos").resolve()


@pytest.fixture
def library(folder):
    made = Library(folder)
    made.index()
    made.set_caption("a.jpg", "Ours")
    return made


def typed(folder):
    return OpenLibrary.of(folder).typed


def waiting(folder):
    return [(each.path, each.text) for each in typed(folder).waiting_captions()]


def captioned(library):
    return {path: texts for path, texts in captions(library).items() if texts}


def stopped_at(library, stage):
    def stop(progress):
        if progress.stage == stage:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        library.index(progress=stop)


@pytest.mark.parametrize(
    "stranger",
    [(COFFEE, LATER, "Camera"), (COFFEE,), (CAT, LATER, "Camera"), (COFFEE, THEN, "Another camera")],
)
def test_a_stranger_never_takes_the_caption_and_the_user_is_told(library, folder, tmp_path, stranger):
    (folder / "a.jpg").rename(tmp_path / "away.jpg")
    shoot(stranger[0], folder / "a.jpg", *stranger[1:])
    retouch(folder / "a.jpg", lambda image: ImageOps.crop(image, 2), keep_exif=True)
    stopped_at(library, Stage.ANALYSING)
    assert captioned(library) == {}
    (warning,) = library.index().warnings
    assert (warning.path, "“Ours”" in warning.reason) == ("a.jpg", True)
    assert (captioned(library), waiting(folder)) == ({}, [("a.jpg", "Ours")])
    assert typed(folder).earlier_captions("a.jpg") == []
    (tmp_path / "away.jpg").rename(folder / "back.jpg")
    assert library.index().warnings == ()
    assert (captioned(library), waiting(folder)) == ({"back.jpg": ["Ours"]}, [])


@pytest.mark.parametrize(
    ("edit", "keep_exif"),
    [
        (lambda image: ImageEnhance.Brightness(image).enhance(1.3), False),
        (ImageOps.grayscale, False),
        (ImageOps.mirror, False),
        (lambda image: image.rotate(90, expand=True), False),
        (lambda image: image.crop((50, 10, image.width - 20, image.height - 30)), False),
        (lambda image: image.resize((200, 133)), False),
        (lambda image: image.crop((0, 0, 60, 60)), True),
    ],
)
@pytest.mark.parametrize("is_seen_gone", [False, True])
def test_a_plain_edit_keeps_it(library, folder, tmp_path, edit, keep_exif, is_seen_gone):
    (folder / "a.jpg").rename(tmp_path / "editing.jpg")
    if is_seen_gone:
        library.index()
    retouch(tmp_path / "editing.jpg", edit, keep_exif=keep_exif)
    (tmp_path / "editing.jpg").rename(folder / "a.jpg")
    library.index()
    assert (captioned(library), waiting(folder)) == ({"a.jpg": ["Ours"]}, [])


def test_no_sample_photo_passes_for_an_edit_of_its_neighbour(tmp_path):
    for number, source in enumerate(SAMPLE_PHOTOS[:12]):
        shoot(source, tmp_path / f"{number}.jpg")
    library = Library(tmp_path)
    library.index()
    for number, source in enumerate(SAMPLE_PHOTOS[1:12]):
        library.set_caption(f"{number}.jpg", f"Number {number}")
        shoot(source, tmp_path / f"{number}.jpg")
        retouch(tmp_path / f"{number}.jpg", lambda image: ImageOps.crop(image, 1))
    library.index()
    assert captioned(library) == {}


def test_a_camera_without_a_clock_is_no_witness(library, folder):
    shoot(CAT, folder / "c.jpg", "2000:01:01 00:00:00", "Camera")
    retouch(folder / "c.jpg", ImageOps.mirror, keep_exif=True)
    library.index()
    library.set_caption("c.jpg", "The cat")
    shoot(COFFEE, folder / "c.jpg", "2000:01:01 00:00:00", "Camera")
    library.index()
    assert waiting(folder) == [("c.jpg", "The cat")]


@pytest.mark.parametrize("is_copy_old", [False, True])
def test_an_edit_beside_a_copy_of_its_original(library, folder, is_copy_old):
    shutil.copyfile(folder / "a.jpg", folder / "copy.jpg")
    if is_copy_old:
        library.index()
    retouch(folder / "a.jpg", ImageOps.grayscale)
    library.index()
    assert captioned(library) == {"a.jpg" if is_copy_old else "copy.jpg": ["Ours"]}


def test_identical_files_keep_their_own_captions_when_their_folder_is_renamed(library, folder):
    for name in "xyz":
        shoot(JETTY, folder / f"old/{name}.jpg")
    library.index()
    for name in "yxz":
        library.set_caption(f"old/{name}.jpg", name)
    (folder / "old").rename(folder / "new")
    library.index()
    assert captioned(library) == {"a.jpg": ["Ours"]} | {f"new/{name}.jpg": [name] for name in "xyz"}


def test_the_command_line_means_the_file_that_has_the_name_now(library, folder):
    (folder / "a.jpg").rename(folder / "old.jpg")
    shoot(COFFEE, folder / "a.jpg")
    library.set_caption("a.jpg", "The new one")
    assert captioned(library) == {"a.jpg": ["The new one"]}
    library.index()
    assert captioned(library) == {"a.jpg": ["The new one"], "old.jpg": ["Ours"]}


def test_the_window_means_the_picture_that_it_shows(library, folder):
    target = typed(folder).target("b.jpg")
    (folder / "b.jpg").rename(folder / "old.jpg")
    shoot(COFFEE, folder / "b.jpg")
    typed(folder).save_captions({target: "The dogs"})
    library.index()
    assert captioned(library) == {"a.jpg": ["Ours"], "old.jpg": ["The dogs"]}


def test_a_caption_typed_again_on_an_unseen_edit_has_the_old_one_as_history(library, folder):
    retouch(folder / "a.jpg", ImageOps.grayscale)
    library.set_caption("a.jpg", "In grey")
    library.index()
    assert (captioned(library), waiting(folder)) == ({"a.jpg": ["In grey"]}, [])
    assert typed(folder).earlier_captions("a.jpg") == ["In grey", "Ours"]


@pytest.mark.parametrize("how", ["by name", "in the window", "while offline", "after the rename"])
def test_a_caption_typed_before_the_analysis_follows(library, folder, how):
    shoot(JETTY, folder / "new.jpg")
    stopped_at(library, Stage.ANALYSING)
    target = typed(folder).target("new.jpg")
    assert target.key is None
    if how == "by name":
        library.set_caption("new.jpg", "Early")
    elif how == "in the window":
        typed(folder).save_captions({target: "Early"})
    elif how == "while offline":
        away = folder.rename(folder.with_name("away"))
        library.set_caption("new.jpg", "Early")
        away.rename(folder)
    (folder / "new.jpg").rename(folder / "renamed.jpg")
    shoot(COFFEE, folder / "new.jpg")
    if how == "after the rename":
        typed(folder).save_captions({target: "Early"})
    library.index()
    assert captioned(library) == {"a.jpg": ["Ours"], "renamed.jpg": ["Early"]}


def test_a_caption_stays_in_sight_while_its_touched_file_awaits_analysis(library, folder):
    os.utime(folder / "a.jpg", (5, 5))
    shoot(JETTY, folder / "new.jpg")
    stopped_at(library, Stage.ANALYSING)
    assert captioned(library) == {"a.jpg": ["Ours"]}


def test_a_file_that_is_cut_off_for_a_while_gets_its_caption_back(library, folder):
    whole = (folder / "a.jpg").read_bytes()
    (folder / "a.jpg").write_bytes(whole[:2000])
    library.index()
    (folder / "a.jpg").unlink()
    (folder / "whole.jpg").write_bytes(whole)
    library.index()
    assert captioned(library) == {"whole.jpg": ["Ours"]}


def test_attaching_and_discarding_can_be_undone(library, folder):
    shoot(COFFEE, folder / "a.jpg")
    library.index()
    data = typed(folder)
    (caption,) = data.waiting_captions()
    assert caption.is_name_taken
    assert max(Image.open(io.BytesIO(data.waiting_preview(caption))).size) == 128
    attached = data.attach(caption, data.target("b.jpg"))
    assert (captioned(library), waiting(folder)) == ({"b.jpg": ["Ours"]}, [])
    assert library.index().warnings == ()
    data.undo(attached.id)
    assert (captioned(library), waiting(folder)) == ({}, [("a.jpg", "Ours")])
    discarded = data.discard([caption])
    assert waiting(folder) == []
    data.undo(discarded.id)
    assert waiting(folder) == [("a.jpg", "Ours")]


def test_undo_and_redo_find_a_photo_that_has_moved(library, folder):
    data = typed(folder)
    edit = data.add_words(dict.fromkeys(["a.jpg", "b.jpg"]), "Rex")
    (folder / "a.jpg").rename(folder / "c.jpg")
    library.index()
    undone = data.undo(edit.id)
    assert captioned(library) == {"c.jpg": ["Ours"]}
    data.undo(undone.id)
    assert captioned(library) == {"c.jpg": ["Ours, Rex"], "b.jpg": ["Rex"]}


def test_one_refused_caption_saves_none_of_its_edit(library, folder):
    data = typed(folder)
    with pytest.raises(PhotobrowserError, match="10,000"):
        data.save_captions({data.target("a.jpg"): "Fine", data.target("b.jpg"): "x" * 10_001})
    assert captioned(library) == {"a.jpg": ["Ours"]}


@pytest.mark.parametrize("is_gone", [False, True])
def test_added_words_go_to_the_picture_that_was_seen(library, folder, tmp_path, is_gone):
    catalogue = OpenLibrary.of(folder).snapshot().catalogue
    shown = {"a.jpg": int(catalogue.pictures[catalogue.rows["a.jpg"]])}
    moved = (folder / "a.jpg").rename((tmp_path if is_gone else folder) / "moved.jpg")
    shoot(JETTY, folder / "a.jpg")
    library.index()
    typed(folder).add_words(shown, "Rex")
    moved.rename(folder / "moved.jpg")
    library.index()
    assert captioned(library) == {"moved.jpg": ["Ours, Rex"]}


def test_a_renamed_photo_has_its_caption_before_the_analysis_begins(library, folder):
    (folder / "a.jpg").rename(folder / "renamed.jpg")
    shoot(JETTY, folder / "new.jpg")
    stopped_at(library, Stage.ANALYSING)
    assert captioned(library) == {"renamed.jpg": ["Ours"]}


@pytest.mark.parametrize("is_undone", [False, True])
def test_words_for_a_photo_that_is_not_yet_known_again_displace_no_caption(library, folder, is_undone):
    os.utime((folder / "a.jpg").rename(folder / "renamed.jpg"), (0, 0))
    stopped_at(library, Stage.ANALYSING)
    edit = typed(folder).add_words({"renamed.jpg": None}, "Rex")
    if is_undone:
        typed(folder).undo(edit.id)
    library.index()
    assert captioned(library) == {"renamed.jpg": ["Ours" if is_undone else "Rex"]}
    assert waiting(folder) == ([] if is_undone else [("a.jpg", "Ours")])


@pytest.mark.parametrize("fractions", [("10", "85"), (None, None)], ids=["by its time", "by being known"])
def test_the_next_frame_of_a_burst_is_no_edit(library, folder, fractions):
    for name, source, fraction in zip(("1.jpg", "2.jpg"), (COFFEE, JETTY), fractions, strict=True):
        shoot(source, folder / name, LATER, "Camera", fraction=fraction)
    next_frame = (folder / "2.jpg").rename(folder.with_name("2.jpg")) if fractions[0] else folder / "2.jpg"
    library.index()
    library.set_caption("1.jpg", "First")
    next_frame.replace(folder / "1.jpg")
    library.index()
    assert (captioned(library), waiting(folder)) == ({"a.jpg": ["Ours"]}, [("1.jpg", "First")])


def test_a_copy_whose_caption_was_cleared_takes_over_from_its_original(library, folder):
    shutil.copy(folder / "a.jpg", folder / "copy.jpg")
    library.index()
    for text in ("Oops", ""):
        library.set_caption("copy.jpg", text)
    (folder / "a.jpg").unlink()
    library.index()
    assert captioned(library) == {"copy.jpg": ["Ours"]}


def test_a_caption_that_has_found_its_photo_is_not_attached_or_discarded(library, folder, tmp_path):
    away = (folder / "a.jpg").rename(tmp_path / "a.jpg")
    library.index()
    listed = typed(folder).waiting_captions()
    away.rename(folder / "a.jpg")
    library.index()
    with pytest.raises(PhotobrowserError, match="its own photo"):
        typed(folder).attach(listed[0], typed(folder).target("b.jpg"))
    assert typed(folder).discard(listed).photos == 0
    assert captioned(library) == {"a.jpg": ["Ours"]}


def test_the_command_line_says_that_captions_wait(library, folder, capsys):
    (folder / "a.jpg").unlink()
    assert main(["index", str(folder)]) == 0
    assert "wait for their photo: 1." in capsys.readouterr().err
