"""The stored library of format 2 opens whole. It is never made again.

It has both engines, a video, read text, a second folder, a removed one, and every kind of typed data.
Its photos are reduced copies of the sample's, whose authors are in resources/sample/CREDITS.md. Their dates,
positions and captions are made up.
"""

import shutil
from pathlib import Path

import pytest

from photobrowser import Library
from photobrowser.library import OpenLibrary
from photobrowser.search.marks import marks_of
from tests import topics
from tests.folders import found

STORED = Path(__file__).with_name("format-2")
PHONE_ROOT = 2
OLD_ROOT = 3
TYPED_CAPTIONS = {
    "cat.jpg": "Chelsea, typed again",
    "clip.mp4": "At the zoo",
    "clock.jpg": "The kitchen clock",
    "coffee.jpg": "Typed last",
    "Überfahrt.jpg": "Zoë am Steg",
    "squirrel.jpg": "In the park",
}


@pytest.fixture
def opened(home, tmp_path, networks):
    for name in ("photos", "phone"):
        shutil.copytree(STORED / name, tmp_path / name)
    library = OpenLibrary(shutil.copytree(STORED / "library", home / "libraries" / "stored"))
    library.locate(tmp_path / "photos")
    library.folders.locate(PHONE_ROOT, tmp_path / "phone")
    return library


def names(paths):
    return [Path(path).name for path in paths]


def check_captions(opened):
    photos = {Path(each.path).name: each for each in opened.photos()}
    assert len(photos) == 30
    assert {name: photos[name].captions[0] for name in TYPED_CAPTIONS} == TYPED_CAPTIONS
    assert photos["heron.jpg"].captions == ("A bird, the heron",)
    assert photos["dogs.jpg"].captions == photos["copy of cat.jpg"].captions == ()
    typed = opened.typed
    assert typed.earlier_captions("cat.jpg") == ["Chelsea, typed again", "Chelsea"]
    assert typed.earlier_captions("clock.jpg") == ["The kitchen clock", "From another program"]
    assert typed.earlier_captions("dogs.jpg") == ["A slip"]
    (waiting,) = typed.waiting_captions()
    assert (waiting.path, waiting.text) == ("gone.jpg", "A kite that got away")
    assert typed.waiting_preview(waiting)
    answers = [(Path(each.target.path).name, each.word, each.is_yes) for each in typed.corrections()]
    assert answers == [("squirrel.jpg", "Chelsea", False), ("dogs.jpg", "Chelsea", True)]
    assert typed.saved_searches() == ["castle 2021"]


def check_marks(opened):
    photos = opened.photos()
    assert {each.path: each.rating for each in photos if each.rating} == {"cat.jpg": 5, "Überfahrt.jpg": 2}
    assert [each.path for each in photos if each.favourite] == ["cat.jpg"]
    assert [each.path for each in photos if each.hidden] == ["dogs small.jpg", "space/saturn.jpg"]
    snapshot = opened.snapshot()
    paths = snapshot.catalogue.paths
    (album,) = marks_of(snapshot).albums
    assert (album.name, paths[album.cover]) == ("Book", "Überfahrt.jpg")
    assert names(paths[row] for row in album.rows) == ["squirrel.jpg", "cat.jpg", "Überfahrt.jpg", "clip.mp4"]
    (waiting,) = opened.typed.waiting_marks()
    assert (waiting.path, waiting.stars, waiting.albums) == ("gone too.jpg", 3, ("Book",))


def check_groups(opened):
    listed = topics.listed(opened)
    assert listed["Pets"] == ["dogs.jpg", "cat.jpg"]
    assert {"castles/chambord.jpg", "flowers/marigold.jpg"} <= set(listed["Days out"])
    assert "birds/heron.jpg" in listed["Feathered visitors"]
    assert "birds/osprey.jpg" not in listed["Feathered visitors"]
    assert "Dropped" not in listed
    assert not any("space/helix.jpg" in paths for paths in listed.values())
    library = Library(opened.folder)
    assert [(each.label, len(each.photos)) for each in library.trips()] == [("Along the Loire", 5)]
    assert library.duplicates() == []  # each of three groups was answered in another way


def check_search(opened):
    library = Library(opened.folder)
    assert found(library, "eine Tasse Kaffee")[0].startswith("coffee")
    assert found(library, "text:harbour") == ["sign.png"]
    assert len(found(library, "place:france")) == 5
    best = library.search("a rocket launch").results[0]
    assert best.path == "clip.mp4"
    assert best.time >= 3


def test_it_opens_whole_and_stays_so_after_indexing(opened):
    checks = check_captions, check_marks, check_groups, check_search
    for check in checks:
        check(opened)
    report = Library(opened.folder).index()
    assert (report.analysed, report.failed, report.warnings) == (0, (), ())
    for check in checks:
        check(opened)


def test_its_last_edit_can_be_undone_in_the_sidecar_too(opened):
    sidecar = opened.folder / "coffee.jpg.xmp"
    assert b"Typed last" in sidecar.read_bytes()
    opened.typed.undo(opened.typed.last_edit())
    Library(opened.folder).index()
    assert opened.photo("coffee.jpg").captions == ()
    assert not sidecar.exists()


def test_it_keeps_what_was_typed_in_a_folder_that_was_removed(opened):
    assert [root.id for root in opened.settings.removed_roots] == [OLD_ROOT]
    assert "horse.jpg" not in names(each.path for each in opened.photos())
    kept = opened.forget()
    written = (kept / "captions.csv").read_text("utf-8")
    assert "At the stables" in written
