"""Photos that OneDrive or iCloud would download if they were read."""

import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from photobrowser import Library
from photobrowser.indexing.picture_text import tasks as text_tasks
from photobrowser.indexing.recolouring import UNCHECKED
from photobrowser.indexing.run import Request, carry_out
from photobrowser.jobs import Control, ignore
from photobrowser.library import OpenLibrary
from photobrowser.photos import finding
from photobrowser.store import database, properties
from photobrowser.system.files import is_in_cloud
from tests.folders import CAT, DOGS, JETTY, captions, place


@pytest.fixture
def cloud(monkeypatch, quick):
    """The files that are only in the cloud. Opening one fails the test."""
    files = set()
    real_open = Path.open

    def open_here(file, *arguments, **options):
        if file in files:
            pytest.fail(f"{file} was downloaded")
        return real_open(file, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_here)
    monkeypatch.setattr(
        finding, "is_in_cloud", lambda status: status.st_size in {file.stat().st_size for file in files}
    )
    return files


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        ({"st_file_attributes": 0x501620}, True),  # OneDrive's "online-only"
        ({"st_file_attributes": 0x80420}, False),  # and its "always keep on this device"
        ({"st_flags": 0x40000060}, True),  # iCloud's, after "Remove Download"
        ({"st_flags": 0x20}, False),
        ({}, False),
    ],
)
def test_what_the_systems_say_of_such_a_file(status, expected):
    assert is_in_cloud(SimpleNamespace(**status)) is expected


def test_new_ones_are_counted_and_join_once_they_are_here(tmp_path, cloud):
    folder = place(tmp_path.resolve() / "photos", {"a.jpg": CAT, "b.jpg": DOGS, "old/c.jpg": JETTY})
    cloud.update(folder.rglob("*.jpg"))
    library = Library(folder)
    run = library.index()
    assert (run.photos, run.failed) == (0, ())
    assert [each.reason for each in run.warnings] == [f"3 photos left out: {finding.ONLY_IN_CLOUD}"]
    cloud.clear()
    run = library.index()
    assert (run.photos, run.warnings) == (3, ())


def test_an_indexed_one_stays_and_can_be_captioned_and_its_sidecar_waits(tmp_path, cloud):
    folder = place(tmp_path.resolve() / "photos", {"a.jpg": CAT, "b.jpg": DOGS})
    library = Library(folder)
    library.index()
    OpenLibrary.of(folder).change(sidecars=True)
    library.set_caption("b.jpg", "Before")
    for file in folder.glob("*.jpg"):
        cloud.add(file)
        os.utime(file, ns=(0, file.stat().st_mtime_ns))  # giving up the content counts as a change
    run = library.index()
    assert (run.photos, run.failed, run.warnings) == (2, (), ())
    library.set_caption("a.jpg", "After")
    library.index()
    assert captions(library) == {"a.jpg": ["After"], "b.jpg": ["Before"]}
    assert text_tasks.read(folder, [("a.jpg", None)], "key") is None
    cloud.clear()
    assert library.index().warnings == ()
    assert "After" in (folder / "a.jpg.xmp").read_text("utf-8")


def test_an_upgraded_library_checks_its_colours_only_once_it_is_here(tmp_path, cloud):
    folder = place(tmp_path.resolve() / "photos", {"a.jpg": CAT})
    Image.new("RGB", (300, 200), "teal").save(folder / "b.png")
    Library(folder).index()
    directory = OpenLibrary.of(folder).directory
    with database.write_transaction(directory) as db:
        properties.put(db, UNCHECKED, None)

    def unchecked_after_an_edit():
        carry_out(directory, Request(paths=[]), ignore, Control())
        with database.read_transaction(directory) as db:
            return len(properties.get(db, UNCHECKED))

    cloud.add(folder / "b.png")
    assert unchecked_after_an_edit() == 1
    cloud.clear()
    assert unchecked_after_an_edit() == 0
