"""Ratings in sidecars, and whose rating counts when another program gives one too."""

import json
import os
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from photobrowser import Library
from photobrowser.annotations.marking import Marking
from photobrowser.errors import Offline
from photobrowser.photos.limits import MAX_SIDECAR_BYTES
from photobrowser.photos.metadata import sidecar_rating, sidecar_xml
from photobrowser.photos.metadata.embedded import read_packet
from photobrowser.photos.metadata.ratings import stated_rating
from photobrowser.photos.text import read_text
from tests.annotations.two_photos import *  # noqa: F403
from tests.folders import COFFEE, captions, contents, retouch, shoot
from tests.photos.packets import properties


def rate(opened, stars, path="1.jpg"):
    return opened.marks.mark({path: None}, Marking(rating=stars))


def stars(library):
    return {photo.path: photo.rating for photo in library.photos() if photo.rating is not None}


def in_sidecars(folder):
    return {each.name: stated_rating(read_packet(each.read_text()).fields) for each in folder.glob("*.xmp")}


def rate_elsewhere(file, rating):
    """As a program does that keeps all else."""
    if file.suffix == ".jpg":
        data = file.read_bytes()
        packet = b"http://ns.adobe.com/xap/1.0/\0" + properties({"xmp:Rating": rating}).encode()
        rest = data[2:] if data[2:4] != b"\xff\xe1" else data[4 + int.from_bytes(data[4:6]) :]
        file.write_bytes(data[:2] + b"\xff\xe1" + (len(packet) + 2).to_bytes(2) + packet + rest)
        return
    root, rdf = sidecar_xml.parse(file.read_text() if file.exists() else sidecar_xml.EMPTY)
    sidecar_rating._put(rdf, sidecar_rating._RATING, str(rating))
    file.write_bytes(sidecar_xml.serialised(root))


def test_a_rating_hides_nothing_of_the_photo_and_undo_leaves_no_sidecar(opened, library, folder, exiftool):
    exiftool("-Subject=Whiskers", folder / "1.jpg")
    library.index()
    before, listed = contents(folder), library.photos()[0]
    edit = rate(opened, 4)
    assert exiftool("-b", "-XMP-xmp:Rating", folder / "1.jpg.xmp") == "4"
    assert library.index().warnings == ()
    now = library.photos()[0]
    assert (now.rating, now.captions, now.keywords) == (4, ("From the camera",), ("Whiskers",))
    assert now.taken == listed.taken == "2019-07-14T10:15:30"
    cleared = rate(opened, 0)
    assert in_sidecars(folder) == {"1.jpg.xmp": 0}
    opened.typed.undo(cleared.id)
    undone = opened.typed.undo(edit.id)
    assert (stars(library), contents(folder)) == ({}, before)
    opened.typed.undo(undone.id)
    assert in_sidecars(folder) == {"1.jpg.xmp": 4}
    rate(opened, 0, "2.jpg")
    assert not (folder / "2.jpg.xmp").exists()


def test_the_twins_follow_in_both_sidecars_and_undo_puts_each_back(opened, library, folder, exiftool):
    first, second = folder / "1.jpg.xmp", folder / "1.xmp"
    twins = "-XMP-acdsee:Rating=2", "-XMP-microsoft:RatingPercent=25", "-XMP-xmp:RatingPercent=25"
    exiftool("-XMP-xmp:Rating=2", *twins, "-Subject=Kept", first)
    rate_elsewhere(second, 1)

    def said():
        return json.loads(exiftool("-json", "-a", "-G1", "-XMP:all", first, second))

    before = said()
    edit = rate(opened, 5)
    in_first, in_second = said()
    assert {name: value for name, value in in_first.items() if name in before[0]} == before[0] | {
        "XMP-xmp:Rating": 5,
        "XMP-acdsee:Rating": 5,
        "XMP-microsoft:RatingPercent": 99,
        "XMP-xmp:RatingPercent": 99,
    }
    assert in_second["XMP-xmp:Rating"] == 5
    opened.typed.undo(edit.id)
    assert (said(), stars(library)) == (before, {"1.jpg": 2})
    rate(opened, 5)
    exiftool("-XMP-acdsee:Rating=3", first)
    library.index()
    assert stars(library) == {"1.jpg": 3}


@pytest.mark.parametrize("is_on", [True, False])
@pytest.mark.parametrize("name", ["1.jpg", "1.jpg.xmp", "1.xmp"])
def test_a_later_rating_wins_and_an_earlier_or_touched_one_does_not(opened, library, folder, name, is_on):
    opened.change(sidecars=is_on)
    rate_elsewhere(folder / name, 2)  # which no run has seen
    library.mark("1.jpg", rating=5)
    for each in folder.iterdir():
        each.touch()
    library.index()
    assert stars(library) == {"1.jpg": 5}
    for later, shown in ((3, 3), (-1, 0), (1, 1), (0, 0)):
        rate_elsewhere(folder / name, later)
        for _ in range(1 + (later == 3)):
            assert library.index().warnings == ()
            assert stars(library) == {"1.jpg": shown}
        rate(opened, 5)
    rate_elsewhere(folder / name, 4)
    assert library.mark("1.jpg", rating=5).warnings == ()
    library.index()
    assert stars(library) == {"1.jpg": 5}


def test_a_later_rating_wins_in_a_sidecar_that_is_shared_or_outranked(opened, library, folder):
    (folder / "1.mov").touch()
    rate_elsewhere(folder / "1.xmp", 2)
    before = contents(folder)
    opened.typed.undo(rate(opened, 5).id)
    assert contents(folder) == before
    rate(opened, 5)
    rate(opened, 5, "2.jpg")
    library.index()
    assert in_sidecars(folder) == {"1.xmp": 2, "1.jpg.xmp": 5, "2.jpg.xmp": 5}
    rate_elsewhere(folder / "1.xmp", 3)
    rate_elsewhere(folder / "2.xmp", 1)
    library.index()
    assert stars(library) == {"1.jpg": 3, "2.jpg": 1}
    assert in_sidecars(folder) == {"1.xmp": 3, "1.jpg.xmp": 3, "2.xmp": 1, "2.jpg.xmp": 1}


def test_what_a_program_fills_in_or_drops_by_itself_is_no_rating(opened, library, folder):
    opened.change(sidecars=False)
    rate_elsewhere(folder / "1.jpg", 2)
    library.mark("1.jpg", "2.jpg", rating=5)
    for name, filled in {"1.jpg.xmp": 2, "2.jpg": 0, "2.jpg.xmp": 0}.items():
        rate_elsewhere(folder / name, filled)
    library.index(sidecars=True)
    assert in_sidecars(folder) == {"1.jpg.xmp": 5, "2.jpg.xmp": 5}
    (folder / "1.jpg.xmp").write_text(sidecar_xml.EMPTY)
    (folder / "2.jpg.xmp").unlink()
    library.index()
    assert stars(library) == {"1.jpg": 5, "2.jpg": 5}


def test_a_rejected_photo_stays_so_until_it_is_given_stars(opened, library, folder):
    rate_elsewhere(folder / "1.jpg.xmp", -1)
    cleared = rate(opened, 0)
    assert in_sidecars(folder) == {"1.jpg.xmp": -1}
    opened.typed.undo(cleared.id)
    edit = rate(opened, 3)
    assert in_sidecars(folder) == {"1.jpg.xmp": 3}
    opened.typed.undo(edit.id)
    library.index()
    assert (in_sidecars(folder), stars(library)) == ({"1.jpg.xmp": -1}, {"1.jpg": 0})


@pytest.mark.parametrize("is_still_on", [True, False])
def test_a_rating_follows_a_move_and_rates_no_stranger(opened, library, folder, is_still_on):
    rate(opened, 4)
    (folder / "1.jpg.xmp").write_text((folder / "1.jpg.xmp").read_text().replace("<!--", "<!-- saved"))
    (folder / "1.jpg").rename(folder / "3.jpg")
    (folder / "2.jpg").rename(folder / "1.jpg")
    for _ in range(2):
        warnings = library.index(sidecars=is_still_on).warnings
        assert stars(library) == {"3.jpg": 4}
    assert in_sidecars(folder) == ({"1.jpg.xmp": None, "3.jpg.xmp": 4} if is_still_on else {"1.jpg.xmp": 4})
    assert [each.path for each in warnings] == ([] if is_still_on else ["1.jpg.xmp"])


def test_a_sidecar_overrules_a_photo_that_moves_only_if_it_was_changed_since(opened, library, folder):
    rate(opened, 4)
    rate_elsewhere(folder / "2.jpg.xmp", 1)
    library.index()
    (folder / "1.jpg").replace(folder / "2.jpg")
    library.index()
    assert (stars(library), in_sidecars(folder)["2.jpg.xmp"]) == ({"2.jpg": 4}, 4)
    rate_elsewhere(folder / "2.jpg.xmp", 2)
    for ending in ("", ".xmp"):
        (folder / f"2.jpg{ending}").rename(folder / f"3.jpg{ending}")
    library.index()
    assert stars(library) == {"3.jpg": 2}


def test_a_rating_outlives_an_edit_and_a_forgotten_library(opened, library, folder):
    rate(opened, 4)
    retouch(folder / "1.jpg", ImageOps.grayscale, keep_exif=True)
    assert library.index().warnings == ()
    assert (stars(library), in_sidecars(folder)) == ({"1.jpg": 4}, {"1.jpg.xmp": 4})
    opened.forget()
    retouch(folder / "1.jpg", ImageOps.mirror, keep_exif=True)
    assert Library(folder).index(sidecars=True).warnings == ()
    assert stars(Library(folder)) == {"1.jpg": 4}


def test_a_rating_is_owed_while_its_sidecar_is_out_of_reach(opened, library, folder):
    rate_elsewhere(folder / "1.jpg.xmp", 2)  # earlier, and seen only when the drive is back
    away = folder.rename(folder.with_name("away"))
    assert [each.path for each in rate(opened, 5).warnings] == ["1.jpg.xmp"]
    with pytest.raises(Offline):
        library.index()
    away.rename(folder)
    (folder / "2.jpg.xmp").write_text("<not closed")
    (warning,) = rate(opened, 3, "2.jpg").warnings
    assert "not valid XMP" in warning.reason and (folder / "2.jpg.xmp").read_text() == "<not closed"
    assert warning in library.index().warnings
    (folder / "2.jpg.xmp").unlink()
    assert library.index().warnings == ()
    assert in_sidecars(folder) == {"1.jpg.xmp": 5, "2.jpg.xmp": 3}


@pytest.mark.parametrize("is_shared", [True, False])
def test_captions_and_ratings_are_undone_in_any_order(opened, library, folder, is_shared):
    if is_shared:
        Image.open(folder / "1.jpg").save(folder / "1.pdf")
        (folder / "1.xmp").write_text(properties({"xmp:Rating": 2, "xmp:Label": "Red"}))
        library.index()
    before = contents(folder)
    steps = {
        "rating": lambda: rate(opened, 4),
        "caption": lambda: opened.typed.save_captions({opened.typed.target("1.jpg"): "Rex"}),
    }
    for made in (["rating", "caption"], ["caption", "rating"]):
        for undone in (made, made[::-1]):
            edits = {name: steps[name]() for name in made}
            opened.typed.undo(edits[undone[0]].id)
            assert library.index().warnings == ()
            is_rated = undone[0] == "caption"
            assert (in_sidecars(folder)["1.jpg.xmp"] == 4) == (stars(library).get("1.jpg") == 4) == is_rated
            assert captions(library)["1.jpg"] == ["From the camera" if is_rated else "Rex"]
            opened.typed.undo(edits[undone[1]].id)
            assert contents(folder) == before


def test_a_rating_does_not_change_which_sidecar_describes_the_photo(opened, library, folder):
    first, second = folder / "1.jpg.xmp", folder / "1.xmp"
    library.set_caption("1.jpg", "Rex")
    for age, (file, text) in enumerate({first: "Newer", second: "Older"}.items()):
        file.write_text(first.read_text().replace(">Rex<", ">Newer<").replace(">Newer<", f">{text}<"))
        os.utime(file, (2e9 - age, 1.5e9 - age))
    rate(opened, 4)
    library.index()
    assert (captions(library)["1.jpg"], set(in_sidecars(folder).values())) == (["Newer"], {4})


def test_a_sidecar_that_the_user_copied_is_not_changed(opened, library, folder):
    rate(opened, 4)
    shoot(COFFEE, folder / "3.jpg")
    shutil.copyfile(folder / "1.jpg.xmp", folder / "3.jpg.xmp")
    assert [each.path for each in library.index().warnings] == ["3.jpg.xmp"]
    assert (stars(library), in_sidecars(folder)["3.jpg.xmp"]) == ({"1.jpg": 4}, 4)


TEXTS = st.sampled_from(["0", "2", "2.5", "-1", "75", "good", "", " 3 ", "a&amp;b = c"])
FIELDS = st.sampled_from(["xmp:Rating", "xmp:RatingPercent", "MicrosoftPhoto:Rating", "xmp:Label"])


@settings(max_examples=60)
@given(fields=st.dictionaries(FIELDS, TEXTS), given=st.lists(st.integers(0, 5), min_size=1, max_size=2))
def test_any_sidecar_says_the_rating_and_is_restored(fields, given):
    packet = before = properties(fields)
    for each in given:
        packet = sidecar_rating.with_rating(packet, each, "key").decode()
        assert stated_rating(read_packet(packet).fields) == each
        assert sidecar_rating.ratings_in(packet).typed_for == "key"
    assert read_packet(sidecar_rating.without_ours(packet).decode()).fields == read_packet(before).fields


def test_real_sidecars_keep_all_else(shared_data, tmp_path, exiftool):
    for number, file in enumerate(sorted((shared_data / "real-files").rglob("*.xmp"))):
        before = read_text(file, MAX_SIDECAR_BYTES)
        rated = sidecar_rating.with_rating(before, 2, "key")
        versions = before.encode(), rated, sidecar_rating.without_ours(rated.decode())
        for step, content in enumerate(versions):
            (tmp_path / f"{number:03}-{step}.xmp").write_bytes(content)
    said = json.loads(exiftool("-json", "-G1", "-XMP:all", *sorted(tmp_path.iterdir())))
    for each in said:
        del each["SourceFile"]
    assert len(said) > 15
    for before, rated, restored in zip(said[::3], said[1::3], said[2::3], strict=True):
        assert rated["XMP-xmp:Rating"] == 2 and restored == before
        assert all("Rating" in name for name in rated | before if rated.get(name) != before.get(name))
