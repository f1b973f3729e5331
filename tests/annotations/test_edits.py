"""Typed captions, their sidecars and their export."""

import csv
import json
import shutil

import pytest

from photobrowser import Library, PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.library.typed_data import with_words
from tests.folders import CAT, DOGS, FLOWER, JETTY, captions, contents, found, variant

TEXT = 'Zoë & "Tom" <3 東京'

pytestmark = pytest.mark.usefixtures("quick")


def test_an_edit_is_searchable_at_once_and_can_be_taken_back(library, folder):
    before = contents(folder)
    library.set_caption(JETTY, "Grandma's favourite spot")
    assert found(library, "grandmother's favorite place")[0] == JETTY
    library.set_caption(JETTY, "")
    assert captions(library)[JETTY] == []
    assert contents(folder) == before


def test_exiftool_reads_a_new_sidecar(library, folder, exiftool):
    library.set_caption(JETTY, TEXT)
    library.index(sidecars=True)
    assert exiftool("-b", "-XMP-dc:Description", folder / f"{JETTY}.xmp") == TEXT


def test_a_sidecar_keeps_its_other_fields(library, folder, exiftool, shared_data):
    def fields(file):
        ours = "--Description", "--ImageDescription", "--DescriptionDigest"
        return json.loads(exiftool("-json", "-struct", "-G1", "-XMP:all", *ours, file))

    def fits(file):
        return file.suffix.lower() == ".xmp" and file.stat().st_size > 500

    sources = sorted(filter(fits, (shared_data / "real-files").rglob("*")))
    sidecar = folder / f"{JETTY}.xmp"
    OpenLibrary.of(folder).change(sidecars=True)
    assert len(sources) > 3
    for number, source in enumerate(sources):
        shutil.copyfile(source, sidecar)
        before = fields(sidecar)
        assert library.set_caption(JETTY, f"{TEXT} {number}") == ()
        assert exiftool("-b", "-XMP-dc:Description", sidecar) == f"{TEXT} {number}"
        assert fields(sidecar) == before, source


def test_a_later_edit_of_the_sidecar_wins_and_the_typed_text_stays_recoverable(library, folder, exiftool):
    OpenLibrary.of(folder).change(sidecars=True)
    library.set_caption(JETTY, "Typed here")
    exiftool("-XMP-dc:Description=Typed in digiKam", folder / f"{JETTY}.xmp")
    library.index()
    assert captions(library)[JETTY] == ["Typed in digiKam"]
    assert OpenLibrary.of(folder).typed.earlier_captions(JETTY) == ["Typed here"]


def test_a_sidecar_that_cannot_be_written_is_reported_and_the_caption_is_kept(library, folder):
    (folder / f"{JETTY}.xmp").write_text("<x:xmpmeta><unclosed")
    (folder / f"{FLOWER}.xmp").mkdir()  # stands for a read-only folder, which root could write to
    OpenLibrary.of(folder).change(sidecars=True)
    for path in (JETTY, FLOWER):
        (warning,) = library.set_caption(path, "Kept")
        assert warning.path == f"{path}.xmp"
        assert captions(library)[path] == ["Kept"]
    assert (folder / f"{JETTY}.xmp").read_text() == "<x:xmpmeta><unclosed"


def test_an_export_is_text_to_a_spreadsheet_and_reads_back_unchanged(library, folder, tmp_path):
    for path, text in {JETTY: "=SUM(A1:A9)", FLOWER: TEXT, CAT: '\'+1, said "Tom"', DOGS: "0049"}.items():
        library.set_caption(path, text)
    copy = shutil.copytree(folder, tmp_path / "copy")
    with pytest.raises(PhotobrowserError, match="exists"):
        library.export_captions(copy / "captions.csv")
    library.export_captions(copy / "captions.csv", overwrite=True)
    with (copy / "captions.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell[0] in "=+-@0"]
    Library(copy).index()
    assert captions(Library(copy)) == captions(library)


def test_what_was_typed_for_a_deleted_photo_is_still_exported_and_comes_back_with_it(
    library, folder, tmp_path
):
    library.set_caption(JETTY, "Not to be lost")
    (folder / JETTY).rename(tmp_path / "away.jpg")
    library.index()
    library.export_captions(tmp_path / "out.csv")
    assert "Not to be lost" in (tmp_path / "out.csv").read_text(encoding="utf-8")
    (tmp_path / "away.jpg").rename(folder / "back.jpg")
    library.index()
    assert captions(library)["back.jpg"] == ["Not to be lost"]


def test_a_caption_above_the_limit_is_refused(library):
    with pytest.raises(PhotobrowserError, match=r"jetty\.jpg.*10,000"):
        library.set_caption(JETTY, "a" * 10_001)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", "Rex"),
        ("A dog", "A dog, Rex"),
        ("A dog.", "A dog. Rex"),
        ("rex, asleep", "rex, asleep"),
        ("Rex! At sea", "Rex! At sea"),
    ],
)
def test_added_words_replace_nothing(old, new):
    assert with_words(old, "Rex") == new


@pytest.mark.parametrize("is_on_first", [False, True])
def test_undo_leaves_another_programs_description_in_the_sidecar(library, folder, exiftool, is_on_first):
    exiftool("-XMP-dc:Description=From darktable", folder / f"{JETTY}.xmp")
    library.index()
    opened = OpenLibrary.of(folder)
    edit = opened.typed.save_captions({opened.typed.target(JETTY): "Mine"})
    library.index(sidecars=is_on_first)
    opened.typed.undo(edit.id)
    library.index(sidecars=True)
    assert exiftool("-b", "-XMP-dc:Description", folder / f"{JETTY}.xmp") == "From darktable"


def test_a_caption_finds_the_photo_that_moved_while_it_was_typed(library, folder, tmp_path):
    opened = OpenLibrary.of(folder)
    jetty, flower = opened.typed.target(JETTY), opened.typed.target(FLOWER)
    (folder / JETTY).rename(folder / "moved.jpg")
    (folder / CAT).rename(folder / JETTY)
    (folder / FLOWER).rename(tmp_path / "away.jpg")
    library.index()
    opened.typed.save_captions({jetty: "The jetty", flower: "The flower"})
    (tmp_path / "away.jpg").rename(folder / "back.jpg")
    library.index()
    now = captions(library)
    assert (now["moved.jpg"], now["back.jpg"], now[JETTY]) == (["The jetty"], ["The flower"], [])


def test_photos_that_swap_names_without_their_sidecars_keep_their_captions(library, folder, exiftool):
    OpenLibrary.of(folder).change(sidecars=True)
    library.set_caption(JETTY, "The jetty")
    library.set_caption(FLOWER, "The flower")
    library.index()
    for old, new in ((JETTY, "x.jpg"), (FLOWER, JETTY), ("x.jpg", FLOWER)):
        (folder / old).rename(folder / new)
    for _ in range(2):
        library.index()
        assert (captions(library)[JETTY], captions(library)[FLOWER]) == (["The flower"], ["The jetty"])
    assert exiftool("-b", "-XMP-dc:Description", folder / f"{JETTY}.xmp") == "The flower"


def test_an_export_makes_no_folder(library, tmp_path):
    with pytest.raises(PhotobrowserError, match="no folder"):
        library.export_captions(tmp_path / "mistyped" / "out.csv")


def test_a_moved_library_replaces_a_new_one_unless_something_was_typed_there(library, folder, tmp_path, cli):
    library.set_caption(JETTY, "The jetty")
    plain, captioned = (shutil.copytree(folder, tmp_path / name) for name in ("plain", "captioned"))
    for each in (plain, captioned):
        Library(each).index()
    Library(captioned).set_caption(CAT, "Typed there")
    with pytest.raises(PhotobrowserError, match="Forget this library"):
        OpenLibrary.moved(folder, captioned)
    cli("index", plain, "--moved-from", folder)
    assert captions(Library(plain))[JETTY] == ["The jetty"]
    assert captions(Library(captioned))[CAT][0] == "Typed there"


def test_a_stranger_under_the_same_name_does_not_take_a_waiting_caption(library, folder, tmp_path):
    library.set_caption(JETTY, "The jetty")
    (folder / JETTY).rename(tmp_path / "away.jpg")
    library.index()
    variant(CAT, folder / JETTY)
    library.index()
    assert captions(library)[JETTY] == []
    (tmp_path / "away.jpg").rename(folder / "back.jpg")
    library.index()
    assert captions(library)["back.jpg"] == ["The jetty"]


def test_forgetting_a_damaged_library_keeps_its_typed_captions(library, folder):
    library.set_caption(JETTY, "The jetty")
    opened = OpenLibrary.of(folder)
    (opened.directory / "index.sqlite").write_bytes(b"rubbish" * 1000)
    assert "The jetty" in (opened.forget() / "captions.csv").read_text(encoding="utf-8")
