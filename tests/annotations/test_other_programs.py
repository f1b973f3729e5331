"""What Immich, digiKam and darktable find in our sidecars, and what we find in theirs afterwards."""

import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photobrowser import Library
from photobrowser.library import OpenLibrary
from photobrowser.photos.metadata import sidecar_fields, sidecar_xml
from photobrowser.photos.metadata.sidecar_fields import Slot
from photobrowser.photos.metadata.sidecars import Sidecars
from tests.folders import CAT, COFFEE, DOGS, captions, contents, shoot

DESCRIPTION, IMAGE_DESCRIPTION, COMMENT = map(
    Slot, ("dc:description", "tiff:ImageDescription", "exif:UserComment")
)
GERMAN, ENGLISH = Slot("dc:description", "de"), Slot("dc:description", "en-US")


def put(file, entries):
    file.write_bytes(sidecar_xml.with_entries(sidecar_xml.EMPTY, entries, None))


def entries_in(file):
    return sidecar_xml.entries_of(file.read_text(encoding="utf-8"))


def caption(photo, text):
    sidecars = Sidecars()
    sidecars.write(photo, sidecars.describing(photo, text, "key", None))


@pytest.fixture
def photo(tmp_path):
    shoot(CAT, tmp_path / "photos/a.jpg", description="OLYMPUS DIGITAL CAMERA")
    return (tmp_path / "photos/a.jpg").resolve()


def test_a_caption_wins_gives_way_and_is_undone(photo, exiftool, quick):
    first, second = photo.with_name("a.jpg.xmp"), photo.with_name("a.xmp")
    put(
        first,
        {DESCRIPTION: "Two\nlines", GERMAN: "Zwei", IMAGE_DESCRIPTION: "From Immich", COMMENT: "A note"},
    )
    put(second, {DESCRIPTION: "From Lightroom", ENGLISH: "From Lightroom", COMMENT: "From Lightroom"})
    before = entries_in(first), entries_in(second)
    library = Library(photo.parent)
    library.index(sidecars=True)
    typed = OpenLibrary.of(photo.parent).typed

    edit = typed.save_captions({typed.target("a.jpg"): "Rex"})
    in_photo, in_first, in_second = json.loads(exiftool("-json", "-use", "MWG", "-all", photo, first, second))
    assert (in_photo | in_first)["ImageDescription"] == "Rex"  # Immich
    assert in_first["Description"] == in_second["Description"] == "Rex"  # darktable, digiKam
    assert (in_first["Description-de"], in_first["UserComment"]) == ("Zwei", "A note")
    assert "Lightroom" not in second.read_text()
    assert {"Two lines", "From Immich", "From Lightroom"} <= set(typed.earlier_captions("a.jpg"))
    typed.undo(edit.id)
    assert (entries_in(first), entries_in(second)) == before

    library.set_caption("a.jpg", "Rex")
    edit = typed.save_captions({typed.target("a.jpg"): ""})
    library.index()
    assert (captions(library)["a.jpg"], entries_in(first)[GERMAN]) == ([], "Zwei")
    typed.undo(edit.id)
    exiftool("-XMP-tiff:ImageDescription=Edited later", first)
    library.index()
    assert captions(library)["a.jpg"] == ["Edited later"]
    assert "Rex" in typed.earlier_captions("a.jpg")


@pytest.mark.links
def test_no_sidecar_is_written_in_a_package_that_was_opened_through_a_link(tmp_path, quick):
    package = tmp_path / "Photos Library.photoslibrary"
    shoot(CAT, package / "originals/A/a.jpg")
    (tmp_path / "link").symlink_to(package / "originals")
    before, library = contents(package), Library(tmp_path / "link")
    library.index(sidecars=True)
    (warning,) = library.set_caption("A/a.jpg", "Rex")
    assert warning.path == "A/a.jpg.xmp" and package.name in warning.reason
    assert library.index().warnings == ()
    assert (captions(library), contents(package)) == ({"A/a.jpg": ["Rex"]}, before)


@pytest.mark.parametrize("edited", [DESCRIPTION, IMAGE_DESCRIPTION])
def test_the_field_that_was_edited_later_is_the_description(edited):
    assert sidecar_fields.description(sidecar_fields.with_description({}, "Ours") | {edited: "New"}) == "New"


def test_a_cleared_caption_stays_so_when_its_empty_entry_is_dropped():
    cleared = sidecar_fields.with_description({DESCRIPTION: "Dog", GERMAN: "Hund"}, "")
    del cleared[DESCRIPTION]
    assert (sidecar_fields.description(cleared), cleared[GERMAN]) == ("", "Hund")


def test_an_only_entry_is_replaced_where_it_is_in_the_users_language(monkeypatch):
    monkeypatch.setattr(sidecar_fields.locale, "setlocale", lambda _: "en_GB.UTF-8")
    assert ENGLISH not in sidecar_fields.with_description({ENGLISH: "Old"}, "New")
    assert GERMAN in sidecar_fields.with_description({GERMAN: "Alt"}, "New")


def test_a_sidecar_is_outranked_until_it_has_the_field_that_immich_prefers(photo):
    put(photo.with_name("a.jpg.xmp"), {DESCRIPTION: "Rex"})
    assert Sidecars().is_outranked(photo)
    caption(photo, "Rex")
    assert not Sidecars().is_outranked(photo)


def edit_elsewhere(file, old, new):
    file.write_text(file.read_text().replace(f">{old}<", f">{new}<"))
    newest = max(each.stat().st_mtime_ns for each in file.parent.iterdir())
    os.utime(file, ns=(newest, newest + 10**9))


def test_a_later_edit_of_either_sidecar_wins(photo, quick):
    first, second = photo.with_name("a.jpg.xmp"), photo.with_name("a.xmp")
    put(first, {DESCRIPTION: "Long"})
    put(second, {DESCRIPTION: "Short"})
    edit_elsewhere(second, "Short", "Newer")
    assert Sidecars().state(photo).description == "Long"
    assert not Sidecars().still_holds(photo, "Long")
    library = Library(photo.parent)
    library.index(sidecars=True)
    library.set_caption("a.jpg", "Rex")
    edit_elsewhere(second, "Rex", "In digiKam")
    edit_elsewhere(first, "Rex", "Rex")  # darktable saves it
    library.index()
    typed = OpenLibrary.of(photo.parent).typed
    assert (captions(library)["a.jpg"], "Rex" in typed.earlier_captions("a.jpg")) == (["In digiKam"], True)

    edit = typed.save_captions({typed.target("a.jpg"): "Rex again"})
    assert entries_in(first)[DESCRIPTION] == entries_in(second)[DESCRIPTION] == "Rex again"
    typed.undo(edit.id)
    library.index()
    assert captions(library)["a.jpg"] == ["In digiKam"]

    caption(photo, "Rex")
    for file, old, new in ((second, "Rex", "One"), (first, "Rex", "Two"), (second, "One", "Three")):
        edit_elsewhere(file, old, new)
        assert Sidecars().state(photo).description == new


@pytest.mark.parametrize("has_both", [True, False])
@pytest.mark.parametrize(("other", "is_shared"), [("a.MOV", True), ("a.nef", True), ("a.AAE", False)])
def test_a_sidecar_that_may_be_another_files_is_left_alone(photo, has_both, other, is_shared):
    photo.with_name(other).touch()
    photo.with_name("a").mkdir()
    for name in ("a.xmp", "a.jpg.xmp")[: 1 + has_both]:
        put(photo.with_name(name), {DESCRIPTION: "Old"})
    caption(photo, "Rex")
    assert entries_in(photo.with_name("a.xmp"))[DESCRIPTION] == ("Old" if is_shared else "Rex")
    assert Sidecars().state(photo).description == "Rex"


def test_a_caption_on_a_preview_goes_to_its_original_where_that_is_sure(tmp_path, quick, monkeypatch):
    uuid, roll = "0B6C1F0E-5D1A-4C57-9A3B-7E2F4D8C9A10", "2012/05/01/20120501-101010"
    apple = "P.photoslibrary"
    sure = {
        f"{apple}/resources/derivatives/0/{uuid}_1_105_c.jpeg": f"{apple}/originals/0/{uuid}.jpeg",
        "iPhoto Library/Data/2009/Roll/a.jpg": "iPhoto Library/Originals/2009/Roll/a.JPG",
        f"A.aplibrary/Thumbnails/{roll}/{'x' * 22}/thumb_a_1024.jpg": f"A.aplibrary/Masters/{roll}/a.jpg",
    }
    deleted, taken = "Data/2009/Roll/a.jpg", "iPhoto Library/Originals/2009/Roll/b.jpg"
    waiting = [deleted, taken.replace("Originals", "Data"), f"A.aplibrary/Thumbnails/{roll}/IMG_1024.jpg"]
    others = [
        "Originals/2009/Roll/a.jpg",
        *(f"A.aplibrary/Masters/{roll}/{n}.jpg" for n in ("IMG", "IMG_1024")),
    ]
    for source, paths in ((CAT, [*sure, *waiting]), (DOGS, [*sure.values(), taken]), (COFFEE, others)):
        for path in paths:
            shoot(source, tmp_path / path)
    library = Library(tmp_path)
    with monkeypatch.context() as first_release:
        first_release.setattr("photobrowser.photos.finding.holds_previews", lambda _: False)
        library.index()
        typed = OpenLibrary.of(tmp_path).typed
        typed.save_captions({typed.target(path): f"On {path}" for path in [*sure, *waiting, taken]})
    (tmp_path / deleted).unlink()
    library.index()
    expected = {original: [f"On {preview}"] for preview, original in sure.items()} | {taken: [f"On {taken}"]}
    assert {path: texts for path, texts in captions(library).items() if texts} == expected
    assert [each.path for each in typed.waiting_captions()] == sorted(waiting)


def test_the_sidecar_gets_the_name_that_other_programs_look_for(photo):
    put(photo.with_name("A.JPG.XMP"), {COMMENT: "A note"})
    caption(photo, "Rex")
    assert entries_in(photo.with_name("a.jpg.xmp"))[COMMENT] == "A note"
    assert Sidecars().state(photo).description == "Rex"


def test_a_sidecar_for_another_extension_is_neither_changed_nor_copied(photo, exiftool):
    other = photo.with_name("a.xmp")
    exiftool("-XMP-photoshop:SidecarForExtension=HEIC", "-o", other)
    before = other.read_bytes()
    for text in ("Rex", "Rex again"):
        caption(photo, text)
    assert other.read_bytes() == before
    assert "HEIC" not in photo.with_name("a.jpg.xmp").read_text()


TEXTS = st.sampled_from(["", "Rex", "Old", "Two\nlines", "<b> & Zoë"])
SLOTS = st.sampled_from([DESCRIPTION, IMAGE_DESCRIPTION, COMMENT, GERMAN, ENGLISH, Slot("acdsee:notes")])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(entries=st.dictionaries(SLOTS, TEXTS), text=st.sampled_from(["", "Rex", "<b> & Zoë"]))
def test_any_sidecar_says_the_caption_and_is_restored(tmp_path_factory, entries, text):
    photo = tmp_path_factory.mktemp("any") / "a.jpg"
    photo.touch()
    sidecar = photo.with_name("a.jpg.xmp")
    put(sidecar, entries)
    before = Sidecars().state(photo).description
    rewrite = Sidecars().describing(photo, text, "key", None)
    sidecar.write_bytes(rewrite.first)
    assert Sidecars().state(photo).description == entries_in(sidecar).get(IMAGE_DESCRIPTION, "") == text
    restored = Sidecars().restoring(photo, text, before, rewrite.former).first
    assert sidecar_xml.entries_of(restored.decode()) == entries
