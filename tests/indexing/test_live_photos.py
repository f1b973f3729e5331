"""A video beside a photo: when they are one, and whose the sidecars and the rows of a table are."""

import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from photobrowser import Library
from photobrowser.library import OpenLibrary
from photobrowser.photos.finding import scan
from photobrowser.photos.names import is_video_name
from photobrowser.photos.stacks import File, covers, on_top
from photobrowser.photos.tables.reading import read_tables
from photobrowser.search import catalogue
from photobrowser.search.videos import videos_of
from photobrowser.store import database
from photobrowser.store.columns import reading
from tests.clips import make_clip, scene

NOON = "2024-05-06T12:00:00"
UUID = "9B539AB8-A668-4FA6-9207-EB653A5E7E3C"


def still(path, taken=NOON, id=1, **rest):
    return File(id, path, id, taken, **rest)


def video(path, taken=NOON, duration=2.5, id=2, **rest):
    return File(id, path, id, taken, duration=duration, **rest)


@pytest.mark.parametrize(
    ("photo", "clip"),
    [
        (still("IMG_1.HEIC"), video("IMG_1.MOV", "2024-05-06T11:59:58")),
        (still("IMG_1.HEIC"), video("IMG_1.MP4", "2024-05-06T06:29:59")),  # in UTC
        (still("IMG_1.HEIC"), video("IMG_1_HEVC.MOV", None)),
        (still("IMG_1(1).HEIC"), video("IMG_1(1).MP4")),
        (still("IMG_1.HEIC"), video("IMG_1.HEIC.mov")),
        (still("IMG_E1234.HEIC"), video("IMG_1234.MOV")),
        (still("PXL_20240506_120000123.MP.jpg"), video("PXL_20240506_120000123.mp4")),
        (still("MVIMG_20240506_120000.jpg"), video("MVIMG_20240506_120000.MP4")),
        (still(f"{UUID}.heic"), video(f"{UUID}_3.mov")),
        (still("a/beach.heic", live_id="A"), video("b/IMG_9.MOV", "2020-01-01", 7, live_id="A")),
    ],
)
def test_a_video_lies_under_its_still(photo, clip):
    assert covers([clip, photo]) == {clip.id: photo.id}
    assert on_top({clip.id: clip.path, photo.id: photo.path}) == photo.id


@pytest.mark.parametrize(
    ("photo", "clip"),
    [
        (still("IMG_0001.JPG"), video("IMG_0001.MOV", duration=40)),
        (still("IMG_0001.JPG"), video("IMG_0001.MOV", "2024-05-06T12:07:00")),
        (still("IMG_0001.JPG"), video("IMG_0001.MOV", "2023-05-06T12:00:00")),
        (still("IMG_0001.JPG", live_id="A"), video("IMG_0001.MOV", live_id="B")),
        (still("a/IMG_0001.JPG"), video("b/IMG_0001.MOV")),
        (still("IMG_1.HEIC"), video("IMG_1(1).MP4")),
        (still("IMG_0001.CR2"), video("IMG_0001.MOV", duration=40)),
        (still("IMG_0001.JPG"), video("IMG_0001-edited.MOV", duration=40)),
    ],
)
def test_an_unrelated_video_stays_apart(photo, clip):
    assert covers([clip, photo]) == {}


def test_an_edited_video_covers_its_original():
    assert covers([video("IMG_0001.MOV", duration=40, id=1), video("IMG_E0001.MOV", duration=30)]) == {1: 2}


NAMES = [
    f"{folder}{stem}.{extension}"
    for folder in ("", "b/")
    for stem in ("IMG_1", "IMG_E1", "IMG_2")
    for extension in ("jpg", "heic", "dng", "mov", "mp4")
]


@given(
    st.dictionaries(st.sampled_from(NAMES), st.tuples(st.integers(1, 4), st.sampled_from([None, "A", "B"])))
)
def test_videos_change_no_stack_of_photos(drawn):
    files = [
        File(id, name, picture + 10, NOON, duration=2, live_id=live_id)
        if is_video_name(name)
        else File(id, name, picture, NOON, live_id=live_id)
        for id, (name, (picture, live_id)) in enumerate(drawn.items(), 1)
    ]
    stills = {file.id: file for file in files if file.duration is None}
    assert {id: top for id, top in covers(files).items() if id in stills} == covers(list(stills.values()))


def test_a_photo_keeps_its_companions_and_a_video_takes_none_of_them(tmp_path):
    names = "a.jpg a.mov a.xmp a.txt a.mov.xmp a.mov.json b.MP4 b.xmp b.THM b.LRV M4ROOT/SUB/C0001S03.MP4"
    (tmp_path / "M4ROOT/SUB").mkdir(parents=True)
    for name in names.split():
        (tmp_path / name).touch()
    without, found = scan(tmp_path), scan(tmp_path, with_videos=True)
    assert (without.photos, without.left_out) == (found.photos[:1], ["a.mov", "b.MP4"])
    assert {file.stamp.path: [each.path for each in file.companions] for file in found.photos} == {
        "a.jpg": ["a.xmp", "a.txt"],
        "a.mov": ["a.mov.xmp", "a.mov.json"],
        "b.MP4": ["b.xmp"],
    }


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("name,caption\na,One day\nc,At sea\n", {"x/a.jpg": "One day", "c.mp4": "At sea"}),
        ("a.mov;One day\nC.MP4;At sea\n", {"a.mov": "One day", "c.mp4": "At sea"}),
        ("from,still,caption\na.mov,a.jpg,One day\n", {"x/a.jpg": "One day"}),
    ],
)
def test_tables_name_videos_and_a_photo_keeps_its_rows(tmp_path, table, expected):
    (tmp_path / "captions.csv").write_text(table)
    read = read_tables(tmp_path, ["captions.csv"], ["x/a.jpg", "a.mov", "c.mp4"])
    assert ({path: each.text for path, (each,) in read.captions.items()}, read.warnings) == (expected, [])


def test_the_video_is_analysed_only_once_its_still_is_broken(quick, tmp_path):
    make_clip(tmp_path / "IMG_1.MOV", [scene(1)], 2)
    make_clip(tmp_path / "IMG_2.MOV", [scene(2)], 2)
    scene(1).save(tmp_path / "IMG_1.JPG")
    (tmp_path / "IMG_2.JPG").touch()
    assert Library(tmp_path).index(videos=True).analysed == 2
    catalogue = OpenLibrary.of(tmp_path).snapshot().catalogue
    assert (len(catalogue), list(catalogue.stack_of("IMG_1.JPG"))) == (2, ["IMG_1.JPG", "IMG_1.MOV"])
    assert Library(tmp_path).index().analysed == 0
    (tmp_path / "IMG_1.JPG").unlink()
    assert Library(tmp_path).index().analysed == 1
    snapshot = OpenLibrary.of(tmp_path).snapshot()
    videos, row = videos_of(snapshot), snapshot.catalogue.rows["IMG_1.MOV"]
    assert [each.second for each in videos.frames(row)] == [videos.poster(row).second]


def test_a_hidden_photo_does_not_come_back_as_its_video(quick, tmp_path):
    make_clip(tmp_path / "IMG_1.MOV", [scene(1)], 2)
    scene(1).save(tmp_path / "IMG_1.JPG")
    library = Library(tmp_path)
    library.index()
    library.mark("IMG_1.JPG", hidden=True)
    assert library.index(videos=True).analysed == 0
    assert [each.hidden for each in library.photos()] == [True, True]
    library.mark("IMG_1.JPG", hidden=False)
    assert [each.hidden for each in library.photos()] == [False, False]


@pytest.mark.parametrize("fate", ["deleted", "broken"])
def test_the_video_stays_hidden_when_its_hidden_still_goes(quick, tmp_path, fate):
    make_clip(tmp_path / "IMG_1.MOV", [scene(1)], 2)
    for number in (1, 2):
        scene(number).save(tmp_path / f"IMG_{number}.JPG")
    library = Library(tmp_path)
    library.index()
    library.mark("IMG_1.JPG", hidden=True)
    library.index(videos=True)
    if fate == "deleted":
        (tmp_path / "IMG_1.JPG").unlink()
    else:
        (tmp_path / "IMG_1.JPG").write_bytes(b"")
    library.index()
    assert {each.path: each.hidden for each in library.photos()} == {"IMG_1.MOV": True, "IMG_2.JPG": False}


@pytest.mark.parametrize("is_hidden", [False, True])
def test_a_new_video_is_never_a_tile_of_its_own(quick, tmp_path, monkeypatch, is_hidden):
    scene(1).save(tmp_path / "IMG_1.JPG")
    make_clip(tmp_path / "IMG_1.MOV", [scene(1)], 2)
    library, commit, shown = Library(tmp_path), database.commit, set()
    if is_hidden:
        library.index()
        library.mark("IMG_1.JPG", hidden=True)

    def watched(db):
        commit(db)
        shown.update(catalogue.of(reading.current(db, None)).paths)

    monkeypatch.setattr(database, "commit", watched)
    assert library.index(videos=True).photos == 2
    assert shown == (set() if is_hidden else {"IMG_1.JPG"})


def test_a_real_live_photo_is_known_by_its_identifier(quick, shared_data, tmp_path):
    shutil.copy(shared_data / "videos/IMG_7943.HEIC", tmp_path / "renamed.heic")
    shutil.copy(shared_data / "videos/IMG_7943_HEVC.MOV", tmp_path)
    Library(tmp_path).index(videos=True)
    assert [(each.path, each.copies) for each in Library(tmp_path).search("a", all=True).results] == [
        ("renamed.heic", ("IMG_7943_HEVC.MOV",))
    ]
