"""Exporting from a library: what goes out with a photo, and what happens when something fails."""

import errno
import os
import shutil
import sys

import pytest
from PIL import Image

from photobrowser import Library
from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.jobs import Control, ignore
from photobrowser.library import OpenLibrary
from photobrowser.library.export import destinations
from photobrowser.library.export.photos import ExportOptions, export_photos
from photobrowser.library.mark_edits import Marking
from photobrowser.photos.finding import scan
from photobrowser.photos.metadata.describing import describe
from tests.folders import CAT, DOGS, FLOWER, JETTY, contents

SMALL = ExportOptions(longest=100)
ORIGINALS = ExportOptions(as_originals=True, is_numbered=False)
EDITED = """<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:crs="http://ns.adobe.com/camera-raw-settings/1.0/" crs:Exposure2012="+0.35"/>
</rdf:RDF></x:xmpmeta>"""


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out" / "book"


@pytest.fixture
def export(folder, out):
    def run(paths, options=SMALL, report=ignore, control=None):
        return export_photos(OpenLibrary.of(folder), paths, out, options, report, control or Control())

    return run


def said_in(folder):
    """Each photo's captions and rating, as a new library there would read them."""
    found = {}
    for photo in scan(folder).photos:
        said = describe(folder, photo.stamp.path, [stamp.path for stamp in photo.companions])
        found[photo.stamp.path] = [caption.text for caption in said.captions], said.rating or 0
    return found


def test_jpegs_are_in_order_and_say_what_was_typed(library, folder, export, out):
    library.set_caption(JETTY, "Steg am 湖")
    OpenLibrary.of(folder).marks.mark({JETTY: None}, Marking(rating=5))
    OpenLibrary.of(folder).marks.mark({FLOWER: None}, Marking(rating=2, is_hidden=True))
    from_table = next(photo.captions[0] for photo in library.photos() if photo.path == CAT)
    before = contents(folder)
    progress = []
    exported = export([JETTY, CAT, FLOWER], report=progress.append)
    assert said_in(out) == {
        "01 jetty.jpg": (["Steg am 湖"], 5),
        "02 cat.jpg": ([from_table], 0),
        "03 yellow-flower.jpg": ([], 2),
    }
    assert list(exported.files) == sorted(out.iterdir())
    assert [(each.done, each.total) for each in progress] == [(done, 3) for done in range(4)]
    assert contents(folder) == before


def test_originals_take_their_raw_files_and_sidecars(folder, export, out, quick):
    odd = "caf\udce9.jpg" if sys.platform == "linux" else "caf_.jpg"  # only Linux takes any bytes
    (folder / "new").mkdir()
    for name, colour in (("new/Jetty.JPG", "red"), ("new/Jetty.dng", "green"), (odd, "blue")):
        Image.new("RGB", (64, 48), colour).save(folder / name, "JPEG")  # a RAW file is stacked by its name
    (folder / "new/Jetty.dng.xmp").write_text(EDITED)
    (folder / JETTY).with_suffix(".xmp").write_text(EDITED)
    library = Library(folder)
    library.index()
    library.set_caption(JETTY, "Steg")
    library.set_caption("new/Jetty.JPG", "Katze")
    OpenLibrary.of(folder).marks.mark({JETTY: None}, Marking(rating=3))
    assert not export([JETTY, "new/Jetty.JPG", odd], ORIGINALS).failures
    sources = {
        "jetty.jpg": JETTY,
        "Jetty (2).JPG": "new/Jetty.JPG",
        "Jetty (2).dng": "new/Jetty.dng",
        "caf_.jpg": odd,
    }
    copies, originals = contents(out), contents(folder)
    assert copies.keys() - sources == {"jetty.xmp", "Jetty (2).JPG.xmp", "Jetty (2).dng.xmp"}
    for name, path in sources.items():
        assert copies[name] == originals[path]
        assert (out / name).stat().st_mtime_ns == (folder / path).stat().st_mtime_ns
    assert [said_in(out)[name] for name in sources] == [
        (["Steg"], 3),
        (["Katze"], 0),
        (["Katze"], 0),
        ([], 0),
    ]
    assert 'Exposure2012="+0.35"' in (out / "jetty.xmp").read_text()
    export(["new/Jetty.JPG"], ExportOptions(as_originals=True, with_companions=False))
    assert contents(out) == copies | {"Jetty (3).JPG": originals["new/Jetty.JPG"]}


@pytest.mark.parametrize("options", [SMALL, ORIGINALS])
def test_what_is_missing_or_replaced_is_named_and_the_rest_goes_on(folder, export, out, options):
    shutil.copyfile(folder / JETTY, folder / CAT)  # the cat's caption must not go out with it
    (folder / DOGS).unlink()
    (folder / "plants").rename(folder.parent / "unplugged")
    os.utime(folder / JETTY, (1, 1))
    exported = export([CAT, DOGS, FLOWER, "nothing.jpg", JETTY], options)
    assert exported.failures == (
        Failure(CAT, "it has changed since the last scan; rescan, and export it again"),
        Failure(DOGS, "it is no longer there"),
        Failure(FLOWER, "its folder is offline"),
        Failure("nothing.jpg", "it is no longer in the library"),
    )
    assert os.listdir(out) == ["05 jetty.jpg" if options.is_numbered else "jetty.jpg"]


def test_a_damaged_file_is_named(folder, export, out):
    status = (folder / CAT).stat()
    (folder / CAT).write_bytes(bytes(status.st_size))
    os.utime(folder / CAT, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert not export([CAT]).files and not out.exists()
    exported = export([CAT, JETTY])
    assert (len(exported.files), exported.failures) == (1, (Failure(CAT, "not a picture in a known format"),))


@pytest.mark.parametrize("options", [SMALL, ORIGINALS])
def test_cancelling_keeps_only_whole_photos(export, out, options):
    control = Control()
    exported = export(
        [FLOWER, JETTY] * 10, options, lambda progress: progress.done == 2 and control.cancel(), control
    )
    assert (exported.was_cancelled, len(exported.files)) == (True, 2)
    assert set(out.iterdir()) == set(exported.files)


def test_a_full_drive_ends_it_without_a_half_file(export, out, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    exported = export(
        [CAT, DOGS, JETTY], report=lambda each: each.done and monkeypatch.setattr(os, "fsync", full)
    )
    assert (exported.ended_by, len(exported.files)) == (f"The drive of {out} is full.", 1)
    assert tuple(out.iterdir()) == exported.files


def test_folders_that_cannot_be_used(folder, tmp_path):
    for target, cause in (
        (folder / CAT / "out", "cat.jpg is not a folder"),
        (tmp_path / "Photos.photoslibrary" / "out", "belongs to another program"),
        (tmp_path / ("long" * 100), "Nothing can be written to"),
    ):
        with pytest.raises(PhotobrowserError, match=cause):
            export_photos(OpenLibrary.of(folder), [CAT], target, SMALL, ignore, Control())


def test_the_proposed_folder_is_new_and_outside_the_library(tmp_path, monkeypatch):
    for name in ("pictures", "documents"):
        (tmp_path / name / "vol. 2_ a_b").mkdir(parents=True)
        monkeypatch.setattr(f"platformdirs.user_{name}_path", lambda name=name: tmp_path / name)
    library = [tmp_path / "pictures"]
    assert destinations.proposed(None, "Vol. 2: a/b", library) == (
        tmp_path / "documents",
        "Vol. 2_ a_b (2)",
    )
    assert destinations.proposed(tmp_path / "away", "..", []) == (tmp_path / "pictures", "Exported photos")
    assert destinations.proposed(tmp_path, "Book", library) == (tmp_path, "Book")


@pytest.mark.links
def test_a_link_into_the_library_counts_as_in_it(tmp_path):
    (tmp_path / "pictures").mkdir()
    (tmp_path / "link").symlink_to(tmp_path / "pictures")
    assert destinations.look_at(tmp_path / "link" / "new", [tmp_path / "pictures"]).is_in_library
