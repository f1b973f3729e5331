import os
import subprocess
import sys
import time
import unicodedata

import pytest

from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.photos.finding import scan

LONG = "A very long name that somebody typed for a photo of the sea"


def paths(folder):
    return [photo.stamp.path for photo in scan(folder).photos]


def companions(write, *names):
    photos = scan(write(dict.fromkeys(names, ""))).photos
    return {photo.stamp.path: [stamp.path for stamp in photo.companions] for photo in photos}


def test_only_photos_are_listed(write):
    skipped = ["._a.jpg", "a.mov", "notes.pdf", "jpg", ".trashed-1-a.jpg"]
    folders = [".cache", "__MACOSX", "x/@eaDir", "$RECYCLE.BIN", "#recycle", "Catalog Previews.lrdata"]
    wanted = ["A.JPG", "b.CR3", "folder.jpg/c.heic", "x/y/日本.webp"]
    assert paths(write(dict.fromkeys([*skipped, *wanted, *(f"{f}/a.jpg" for f in folders)], ""))) == wanted


def test_stamps(write):
    folder = write({"a.jpg": "12345"})
    os.utime(folder / "a.jpg", ns=(0, 7_000_000_000))
    changed = pytest.approx(time.time_ns(), abs=60 * 10**9)
    stamp = scan(folder).photos[0].stamp
    assert (stamp.path, stamp.size, stamp.mtime_ns, stamp.ctime_ns) == ("a.jpg", 5, 7_000_000_000, changed)


def test_tables_are_found_by_name(write):
    tables = [
        "Captions.CSV",
        "Flickr8k.token.txt",
        "x/captions.txt",
        "x/captions_val.json",
        "x/metadata.jsonl",
    ]
    others = ["budget.csv", "Flickr8k.lemma.token.txt", "metadata.json", "captions.jpg.json"]
    assert [stamp.path for stamp in scan(write(dict.fromkeys(tables + others, ""))).tables] == tables


def test_companions(write):
    names = ("a.jpg", "a.xmp", "A.JPG.XMP", "a.TXT", "a.jpg.txt", "a.caption", "a.nef", "ab.txt", "x/a.jpg")
    assert companions(write, *names) == {
        "a.jpg": ["A.JPG.XMP", "a.TXT", "a.jpg.txt", "a.caption"],
        "a.nef": ["a.xmp", "a.TXT", "a.caption"],
        "x/a.jpg": [],
    }


@pytest.mark.parametrize(
    ("photo", "json"),
    [
        ("a.jpg", "a.jpg.json"),
        ("a.jpg", "a.json"),
        ("a.jpg", "a.jpg.supplemental-metadata.json"),
        ("a(1).jpg", "a.jpg(1).json"),
        ("a(1).jpg", "a(1).jpg.json"),
        ("a(1).jpg", "a.jpg.supplemental-metadata(1).json"),
        ("a-edited.jpg", "a.jpg.json"),
        ("a-edited(2).jpg", "a.jpg(2).json"),
        ("a(2)-bearbeitet.jpg", "a.jpg(2).json"),
        (unicodedata.normalize("NFD", "é-modifié.jpg"), "é.jpg.json"),
        ("Screenshot_20240102_101500_Calendar.jpg", "Screenshot_20240102_101500_Calendar.jpg.supple.json"),
        (f"{LONG}(1).jpg", f"{LONG[:46]}(1).json"),
        ("😀" * 30 + ".jpg", "😀" * 23 + ".json"),
    ],
)
def test_takeout_names(write, photo, json):
    assert companions(write, photo, json, "metadata.json") == {photo: [json]}


def test_a_numbered_photo_never_gets_its_namesakes_json(write):
    found = companions(write, "a(1).jpg", "a.jpg.json", "a.json", f"{LONG}(1).jpg", f"{LONG[:46]}.json")
    assert list(found.values()) == [[], []]


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes and names in any bytes")
def test_links_pipes_and_invalid_names(write):
    invalid = os.fsdecode(b"caf\xe9.jpg")
    root = write({"library/z/a.jpg": "", f"library/{invalid}": "", "drive/b.jpg": "", "neighbour/c.jpg": ""})
    links = {
        "alias": "z",
        "z/loop": "..",
        "up": "..",
        "self": "self",
        "drive": "../drive",
        "gone.jpg": "none",
    }
    for link, target in links.items():
        (root / "library" / link).symlink_to(target)
    os.mkfifo(root / "library/pipe.jpg")
    assert paths(root / "library") == [invalid, "drive/b.jpg", "gone.jpg", "z/a.jpg"]


def test_an_unreadable_sub_folder_is_reported(write, monkeypatch):
    folder, scandir = write({"a.jpg": "", "locked/b.jpg": ""}), os.scandir

    def refuse(path):  # file modes would not stop a test that runs as root
        if path.name == "locked":
            raise PermissionError
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        found = scan(folder)
    assert (len(found.photos), found.unreadable) == (1, [Failure("locked", "no permission to read it")])


@pytest.mark.parametrize(("name", "cause"), [("missing", "does not exist"), ("a.jpg", "not a folder")])
def test_the_folder_itself_must_be_there(write, name, cause):
    with pytest.raises(PhotobrowserError, match=cause):
        scan(write({"a.jpg": ""}) / name)


def test_finding_and_tables_load_no_decoder():
    code = (
        "import sys, photobrowser; before = set(sys.modules);"
        "import photobrowser.photos.finding, photobrowser.photos.tables.reading;"
        "print({'PIL', 'exiv2', 'numpy', 'rawpy'} & set(sys.modules) - before)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
