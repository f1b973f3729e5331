"""A caption that we wrote to a sidecar is still typed data, and belongs to its picture."""

import csv
import shutil

import pytest
from PIL import Image, ImageOps

from photobrowser import Library
from photobrowser.library import OpenLibrary
from tests.folders import CAT, COFFEE, DOGS, captions, contents, retouch, shoot

pytestmark = pytest.mark.usefixtures("quick")


@pytest.fixture
def folder(tmp_path):
    shoot(CAT, tmp_path / "photos/1.jpg")
    shoot(DOGS, tmp_path / "photos/2.jpg")
    return (tmp_path / "photos").resolve()


@pytest.fixture
def library(folder):
    made = Library(folder)
    made.index(sidecars=True)
    return made


@pytest.fixture
def described(exiftool, folder):
    """What other programs would read, by sidecar."""
    return lambda: {each.name: exiftool("-b", "-XMP-dc:Description", each) for each in folder.glob("*.xmp")}


def test_names_that_differ_in_letter_case_have_a_sidecar_each(library, folder, described):
    shoot(COFFEE, folder / "1.JPG")
    if len(list(folder.iterdir())) < 3:
        pytest.skip("this file system ignores letter case")
    library.index()
    library.set_caption("1.jpg", "The cat")
    library.index()
    assert captions(library)["1.JPG"] == []
    library.set_caption("1.JPG", "The coffee")
    library.index()
    assert captions(library) == {"1.jpg": ["The cat"], "1.JPG": ["The coffee"], "2.jpg": []}
    assert described() == {"1.jpg.xmp": "The cat", "1.JPG.xmp": "The coffee"}


@pytest.mark.parametrize("is_still_on", [True, False])
@pytest.mark.parametrize("is_saved_by_another", [False, True])
def test_a_sidecar_left_behind_describes_no_stranger(
    library, folder, described, exiftool, is_still_on, is_saved_by_another
):
    library.set_caption("1.jpg", "The cat")
    if is_saved_by_another:
        exiftool("-XMP:Rating=4", folder / "1.jpg.xmp")
    (folder / "1.jpg").rename(folder / "3.jpg")
    (folder / "2.jpg").rename(folder / "1.jpg")
    for _ in range(2):
        warnings = library.index(sidecars=is_still_on).warnings
        assert captions(library) == {"1.jpg": [], "3.jpg": ["The cat"]}
    if is_still_on:
        assert described() == {"3.jpg.xmp": "The cat"} | ({"1.jpg.xmp": ""} if is_saved_by_another else {})
        assert warnings == ()
    else:
        assert described() == {"1.jpg.xmp": "The cat"}
        assert [each.path for each in warnings] == ["1.jpg.xmp"]


def test_the_same_words_from_another_program_are_not_taken_for_ours(library, folder, exiftool):
    library.set_caption("1.jpg", "Rex")
    exiftool("-XMP-dc:Description=Rex", folder / "2.jpg.xmp")
    assert library.index().warnings == ()
    assert captions(library) == {"1.jpg": ["Rex"], "2.jpg": ["Rex"]}


def test_a_copy_with_our_sidecar_has_the_caption_until_it_is_another_picture(library, folder):
    library.set_caption("1.jpg", "The cat")
    for ending in ("", ".xmp"):
        shutil.copyfile(folder / f"1.jpg{ending}", folder / f"copy.jpg{ending}")
    library.index()
    assert captions(library)["copy.jpg"] == ["The cat"]
    shoot(COFFEE, folder / "copy.jpg")
    assert [each.path for each in library.index().warnings] == ["copy.jpg.xmp"]
    assert captions(library)["copy.jpg"] == []
    assert (folder / "copy.jpg.xmp").exists()


def test_an_edited_photo_keeps_its_sidecar(library, folder, described):
    library.set_caption("1.jpg", "The cat")
    retouch(folder / "1.jpg", ImageOps.grayscale)
    for _ in range(2):
        assert library.index().warnings == ()
    assert (captions(library)["1.jpg"], described()) == (["The cat"], {"1.jpg.xmp": "The cat"})


@pytest.mark.parametrize("is_on_first", [True, False])
@pytest.mark.parametrize("is_indexed_between", [True, False])
def test_undo_brings_back_exif_captions_at_once_and_leaves_no_sidecar(
    library, folder, tmp_path, is_on_first, is_indexed_between
):
    shoot(CAT, folder / "1.jpg", description="From the camera")
    library.index(sidecars=is_on_first)
    before, typed = contents(folder), OpenLibrary.of(folder).typed
    edit = typed.add_words(dict.fromkeys(["1.jpg", "2.jpg"]), "Rex")
    if is_indexed_between or not is_on_first:
        library.index(sidecars=True)
    if is_indexed_between:
        library.index()
    assert len(contents(folder)) == 4
    typed.undo(edit.id)
    library.export_captions(tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[1:] == [["1.jpg", "From the camera", "EXIF"]]
    assert contents(folder) == before


def test_undo_keeps_a_sidecar_to_which_another_program_has_added(library, folder, exiftool, described):
    typed = OpenLibrary.of(folder).typed
    edit = typed.add_words({"1.jpg": None}, "Rex")
    exiftool("-XMP:Rating=4", folder / "1.jpg.xmp")
    typed.undo(edit.id)
    assert described() == {"1.jpg.xmp": ""}
    assert exiftool("-b", "-XMP:Rating", folder / "1.jpg.xmp") == "4"


def test_clearing_a_foreign_description_can_be_undone(library, folder, exiftool, described):
    exiftool("-XMP-dc:Description=From darktable", folder / "1.jpg.xmp")
    library.index()
    typed = OpenLibrary.of(folder).typed
    edit = typed.save_captions({typed.target("1.jpg"): ""})
    library.index()
    assert (captions(library)["1.jpg"], described()) == ([], {"1.jpg.xmp": ""})
    assert typed.earlier_captions("1.jpg") == ["From darktable"]
    typed.undo(edit.id)
    assert (captions(library)["1.jpg"], described()) == (["From darktable"], {"1.jpg.xmp": "From darktable"})


def test_a_sidecar_edited_and_then_moved_with_its_photo_wins(library, folder, exiftool):
    library.set_caption("1.jpg", "Typed here")
    library.index()
    exiftool("-XMP-dc:Description=Typed in digiKam", folder / "1.jpg.xmp")
    for ending in ("", ".xmp"):
        (folder / f"1.jpg{ending}").rename(folder / f"3.jpg{ending}")
    library.index()
    assert captions(library)["3.jpg"] == ["Typed in digiKam"]
    assert OpenLibrary.of(folder).typed.earlier_captions("3.jpg") == ["Typed here"]


def test_a_strangers_sidecar_does_not_overrule_a_photo_that_takes_its_name(library, folder, exiftool):
    library.set_caption("1.jpg", "The cat")
    exiftool("-XMP-dc:Description=The dogs", folder / "2.jpg.xmp")
    library.index()
    (folder / "1.jpg").replace(folder / "2.jpg")
    for _ in range(2):
        library.index()
        assert captions(library) == {"2.jpg": ["The cat"]}
    assert "The dogs" in OpenLibrary.of(folder).typed.earlier_captions("2.jpg")


def test_a_name_too_long_for_a_sidecar_is_a_warning(library, folder):
    name = "n" * 249 + ".jpg"
    shoot(COFFEE, folder / name)
    library.index()
    assert [each.path for each in library.set_caption(name, "Long")] == [f"{name}.xmp"]
    assert [each.path for each in library.index().warnings] == [f"{name}.xmp"]
    assert captions(library)[name] == ["Long"]


def test_ours_is_known_after_another_program_has_saved_it_and_it_has_moved(library, folder):
    library.set_caption("1.jpg", "Ours")
    (folder / "2.jpg.xmp").write_bytes((folder / "1.jpg.xmp").read_bytes() + b"\n")
    (warning,) = library.index().warnings
    assert (warning.path, captions(library)) == ("2.jpg.xmp", {"1.jpg": ["Ours"], "2.jpg": []})


def test_ours_is_known_after_a_restore(library, folder):
    for text in ("Backed up", "Ours"):
        library.set_caption("1.jpg", text)
    (OpenLibrary.of(folder).directory / "typed.sqlite").write_bytes(b"")
    (folder / "1.jpg").rename(folder / "3.jpg")
    (folder / "2.jpg").rename(folder / "1.jpg")
    library.index()
    assert captions(library) == {"1.jpg": [], "3.jpg": ["Ours"]}


def test_a_strangers_sidecar_does_not_overrule_a_photo_that_comes_back(library, folder, tmp_path, exiftool):
    library.index(sidecars=False)
    library.set_caption("1.jpg", "Ours")
    away = (folder / "1.jpg").rename(tmp_path / "away.jpg")
    shoot(COFFEE, folder / "1.jpg")
    exiftool("-XMP-dc:Description=A stranger's", "-o", folder / "1.jpg.xmp")
    library.index()
    away.replace(folder / "1.jpg")
    library.index()
    assert captions(library)["1.jpg"] == ["Ours"]


def test_clearing_uncovers_no_old_caption_in_a_sidecar_that_is_now_shared(library, folder, exiftool):
    exiftool("-XMP-xmp:Rating=3", "-o", folder / "1.xmp")
    library.set_caption("1.jpg", "Old")
    Image.open(folder / "1.jpg").save(folder / "1.tif")
    for text in ("New", ""):
        library.index()
        library.set_caption("1.jpg", text)
    library.index()
    assert not any(captions(library).values())


def test_with_sidecars_off_those_beside_the_wrong_picture_are_reported(library, folder):
    for name in ("1.jpg", "2.jpg"):
        library.set_caption(name, f"Typed for {name}")
    retouch(folder / "1.jpg", ImageOps.mirror)
    assert library.index(sidecars=False).warnings == ()
    for old, new in (("1.jpg", "3"), ("2.jpg", "1.jpg"), ("3", "2.jpg")):
        (folder / old).rename(folder / new)
    assert {each.path for each in library.index().warnings} == {"1.jpg.xmp", "2.jpg.xmp"}
