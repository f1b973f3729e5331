"""The index follows its folder."""

import json
import os
import random
import shutil
import sys

import pytest

from photobrowser import Library, PhotobrowserError
from photobrowser.indexing import visible
from tests.folders import (
    CAT,
    DOGS,
    JETTY,
    SAMPLE_PHOTOS,
    captions,
    contents,
    found,
    place,
    variant,
    write_table,
)

SIDECAR = (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" dc:description="{}"/></rdf:RDF></x:xmpmeta>'
)


@pytest.mark.new_workers
def test_only_new_pixels_are_analysed_and_the_folder_is_left_alone(library, folder, exiftool):
    library.set_caption(JETTY, "Typed for the jetty")
    (folder / "landscapes").rename(folder / "Landschaften")
    place(folder, {"copy.jpg": DOGS})
    exiftool("-ImageDescription=Written by another program", folder / CAT)
    variant(CAT, folder / "new.jpg")
    before = contents(folder)
    assert library.index().analysed == 1
    assert library.index().analysed == 0
    assert captions(library)["Landschaften/jetty.jpg"] == ["Typed for the jetty"]
    assert captions(library)[CAT][0] == "Written by another program"
    assert contents(folder) == before


def test_a_typed_caption_stays_with_a_photo_that_is_edited_in_place(library, folder):
    library.set_caption(JETTY, "Typed for the jetty")
    variant(JETTY, folder / JETTY)
    library.index()
    assert captions(library)[JETTY] == ["Typed for the jetty"]


def test_typed_captions_follow_two_photos_that_swap_names(library, folder):
    library.set_caption(CAT, "the cat")
    library.set_caption(DOGS, "the dogs")
    place(folder, {CAT: DOGS, DOGS: CAT})
    library.index()
    assert (captions(library)[CAT][0], captions(library)[DOGS][0]) == ("the dogs", "the cat")


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_an_unplugged_drive_is_offline_until_it_is_located(library, folder, cli, leaves_mount_point):
    elsewhere = folder.rename(folder.with_name("elsewhere"))
    if leaves_mount_point:
        folder.mkdir()
    with pytest.raises(PhotobrowserError, match="drive"):
        library.index()
    library.set_caption(JETTY, "Typed while away")
    assert found(library, "typed while away")[0] == JETTY
    (report,) = cli("index", elsewhere, "--moved-from", folder)
    assert (report["photos"], report["analysed"]) == (len(SAMPLE_PHOTOS), 0)
    assert captions(Library(elsewhere))[JETTY] == ["Typed while away"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf_8(library, folder, cli, tmp_path):
    name = os.fsdecode(b"caf\xe9.jpg")
    variant(CAT, folder / name)
    library.index()
    library.set_caption(name, "An odd name")
    assert cli("search", folder, "an odd name")[0]["results"][0]["path"] == name
    assert library.export_captions(tmp_path / "out.csv") == 24


def change(folder, chance):
    photos = sorted(folder.rglob("*.jpg"))
    photo = chance.choice(photos)
    target = (
        folder / chance.choice(["", "a", "a/b", "Ü"]) / f"{chance.choice(['p', 'q', 'r', 'p-edited'])}.jpg"
    )
    target.parent.mkdir(parents=True, exist_ok=True)
    text = chance.choice(["a red boat", "Anna in Rome", "two dogs"])
    companions = [each for each in sorted(folder.rglob("*.*")) if each.suffix != ".jpg"]
    chance.choice(
        [
            lambda: photo.replace(target),
            lambda: photo == target or shutil.copyfile(photo, target),
            lambda: len(photos) < 3 or photo.unlink(),
            lambda: variant(chance.choice([CAT, DOGS]), target, chance.randint(1, 3), "2020:01:02 03:04:05"),
            lambda: photo.write_bytes(photo.read_bytes()[:900]),
            lambda: photo.with_suffix(".txt").write_text(text),
            lambda: photo.with_suffix(".jpg.xmp").write_text(SIDECAR.format(text)),
            lambda: photo.with_suffix(".jpg.json").write_text(
                json.dumps({"title": photo.name, "description": text})
            ),
            lambda: write_table(photo.parent, {photo.name: text, target.name: "from a table"}),
            lambda: not companions or chance.choice(companions).unlink(),
        ]
    )()


@pytest.mark.parametrize("seed", range(2))
def test_after_any_changes_the_list_is_that_of_a_fresh_index(tmp_path, networks, seed):
    folder, chance = (
        place(tmp_path / "photos", {"p.jpg": CAT, "q.jpg": DOGS, "a/r.jpg": JETTY}),
        random.Random(seed),
    )
    library = Library(folder)
    for _ in range(4):
        for _ in range(6):
            change(folder, chance)
        report = library.index()
    fresh = Library(shutil.copytree(folder, tmp_path / "fresh"))
    assert fresh.index().failed == report.failed
    assert fresh.photos() == library.photos()
    stacks = [{(r.path, r.copies) for r in each.search("dog", all=True).results} for each in (fresh, library)]
    assert stacks[0] == stacks[1]


def test_captions_are_searchable_before_any_photo_is_analysed(tmp_path, networks):
    class Stop(Exception):
        pass

    def stop(progress):
        if progress.stage == "Analysing photos":
            raise Stop

    write_table(place(tmp_path, {"a.jpg": CAT, "b.jpg": DOGS}), {"b.jpg": "Rex and Bella"})
    with pytest.raises(Stop):
        Library(tmp_path).index(progress=stop)
    assert found(Library(tmp_path), "rex") == ["b.jpg"]


def test_photos_on_screen_are_analysed_first(tmp_path):
    order = visible.visible_first(list("abcde"), tmp_path)
    assert next(order) == "a"
    visible.announce(tmp_path, ["a", "e", "d"])
    assert list(order) == list("edbc")


def test_real_files_through_the_whole_product(shared_data, networks, cli):
    folder = shared_data / "real-files"
    (report,) = cli("index", folder)
    listed = {photo["path"]: photo for photo in cli("list", folder)}
    assert report["failed"] == []
    for path, expected in json.loads((folder / "expected.json").read_bytes()).items():
        photo = listed[path] | {"caption": next(iter(listed[path]["captions"]), None)}
        for key in expected.keys() & {"caption", "title", "width", "height"}:
            assert photo[key] == expected[key], (path, key)
