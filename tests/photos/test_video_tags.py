"""What videos say about themselves."""

import ctypes
import io
import json
import struct
import sys
import time
from datetime import datetime

import pytest
from PIL import Image

from photobrowser.photos.metadata.describing import describe
from photobrowser.photos.metadata.description import Position
from photobrowser.photos.names import is_video_name
from photobrowser.photos.videos import read_video
from tests.clips import make_clip, scene

IN_UTC = {"creation_time": "2021-07-14T22:30:05Z"}
TOKYO = {"location": "+35.6586+139.7454/"}
SIDECAR = (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description xmlns:exif="http://ns.adobe.com/exif/1.0/" exif:DateTimeOriginal="{}"/>'
    "</rdf:RDF></x:xmpmeta>"
)


@pytest.fixture
def computer_zone(monkeypatch):
    apply = ctypes.cdll.ucrtbase._tzset if sys.platform == "win32" else time.tzset

    def set_zone(zone):
        monkeypatch.setenv("TZ", zone)
        apply()

    yield set_zone
    monkeypatch.undo()
    apply()


def clip(path, tags, has_keys=False):
    options = {"movflags": "use_metadata_tags"} if has_keys else None
    return make_clip(path, [scene(0)], 0.4, size=(32, 32), metadata=tags, container_options=options)


def described(path):
    beside = [each.name for each in path.parent.iterdir() if each.name.startswith(f"{path.name}.")]
    return describe(path.parent, path.name, beside)


def box(kind, content):
    return struct.pack(">I4s", len(content) + 8, kind) + content


def with_user_data(path, content):
    """FFmpeg writes the header last."""
    data = path.read_bytes()
    at = data.rindex(b"moov") - 4
    path.write_bytes(data[:at] + box(b"moov", data[at + 8 :] + content))
    return path


def test_the_shared_videos_are_read_as_exiftool_reads_them(shared_data, exiftool, computer_zone):
    computer_zone("UTC")
    folder = shared_data / "videos"
    files = [each for each in sorted(folder.iterdir()) if is_video_name(each.name)]
    wanted = "Duration# ImageSize Rotation GPSPosition# Make Model Keys:CreationDate DateTimeOriginal"
    tags = [f"-{tag}" for tag in [*wanted.split(), "CreateDate", "DateCreated"]]
    records = json.loads(exiftool("-json", *tags, *files))
    assert len(records) == 13
    for file, record in zip(files, records, strict=True):
        own, video = describe(folder, file.name, []), read_video(file, 32)
        width, height = map(int, record["ImageSize"].split("x"))
        upright = (height, width) if record.get("Rotation", 0) % 180 else (width, height)
        assert (video.width, video.height) == upright, file.name
        if not isinstance(length := record["Duration"], int | float):  # a track's, in Matroska
            length = float(length.rpartition(":")[2].replace(",", "."))
        # Of a transport stream, ExifTool gives the span of its clock, and not that of its pictures.
        assert own.duration == video.duration == pytest.approx(length, abs=0.04), file.name
        position = [float(each) for each in record.get("GPSPosition", "0 0").split()]
        assert list(own.position or (0, 0)) == pytest.approx(position), file.name
        assert own.camera == (f"{record['Make']} {record['Model']}" if "Model" in record else None)
        keys = "CreationDate", "DateTimeOriginal", "CreateDate", "DateCreated"
        date = next(record[key] for key in keys if key in record)[:19].replace(":", "-", 2).replace(" ", "T")
        if file.stem.startswith("2024"):  # ExifTool gives UTC, and their names have the local time
            date = datetime.strptime(file.stem, "%Y%m%d_%H%M%S").isoformat()
        assert own.taken == date, file.name


def test_the_shared_sidecars_texts_and_live_photo(shared_data):
    folder = shared_data / "videos"
    with_sidecar = described(folder / "20240128_120909.mp4")
    assert (with_sidecar.taken, with_sidecar.rating) == ("2024-01-28T12:09:05", 3)  # 11:09:05 UTC, in Prague
    assert with_sidecar.keywords == ("Travel",)
    edited = described(folder / "xmp480qt.mov")
    assert [each.text for each in edited.captions] == ["Baltic sea timelapse description"]
    assert (edited.title, edited.keywords) == ("Baltic sea timelapse title", ("baltic", "sea", "timelapse"))
    assert described(folder / "video_mkv.mkv").lines == ()
    still, video = described(folder / "IMG_7943.HEIC"), described(folder / "IMG_7943_HEVC.MOV")
    assert still.live_id == video.live_id == "9B539AB8-A668-4FA6-9207-EB653A5E7E3C"


@pytest.mark.parametrize(
    ("name", "tags", "taken"),
    [
        ("a.mp4", {}, None),
        ("a.mp4", {"creation_time": "1970-01-01T00:00:00Z"}, None),
        ("a.mp4", {"creation_time": "1970-01-01T00:12:00Z"}, None),
        ("VID_20210715_073005.mp4", {}, "2021-07-15T07:30:05"),
        ("a.mp4", IN_UTC, "2021-07-14T17:30:05"),
        ("a.mkv", IN_UTC, "2021-07-14T17:30:05"),
        ("a.mp4", IN_UTC | TOKYO, "2021-07-15T07:30:05"),
        ("a.mkv", IN_UTC | TOKYO, "2021-07-15T07:30:05"),
        ("VID_20210715_003001.mp4", IN_UTC, "2021-07-15T00:30:01"),
        ("VID_20200101_003001.mp4", IN_UTC, "2021-07-14T17:30:05"),
        ("PXL_20210714_223001123.mp4", IN_UTC, "2021-07-14T17:30:05"),
        ("a.mp4", IN_UTC | {"com.samsung.android.utc_offset": "+0530"}, "2021-07-15T04:00:05"),
        (
            "a.mov",
            IN_UTC | {"com.apple.quicktime.creationdate": "2021-06-01T10:00:00+0200"},
            "2021-06-01T10:00:00",
        ),
        ("a.mp4", IN_UTC | {"date": "2021"}, "2021-07-14T17:30:05"),
        ("a.mp4", IN_UTC | {"date": "2021-07-14"}, "2021-07-14T17:30:05"),
        ("a.mp4", IN_UTC | {"date": "1987-05-02"}, "1987-05-02"),
        ("a.avi", {"date": "Mon Mar 10 15:04:43 2003"}, "2003-03-10T15:04:43"),
        ("a.avi", {"date": "2001/ 1/27  1:42PM"}, "2001-01-27T13:42:00"),
    ],
)
def test_dates(tmp_path, computer_zone, name, tags, taken):
    computer_zone("EST5")
    path = clip(tmp_path / name, tags, has_keys=any(key.startswith("com.") for key in tags))
    assert described(path).taken == taken


def test_a_sidecar_or_takeout_corrects_the_date_but_restating_it_does_not(tmp_path):
    path = clip(tmp_path / "a.mp4", IN_UTC | TOKYO)
    for written, taken in [("2021-07-14T22:30:05", "2021-07-15T07:30:05"), ("1999-01-02T03:04:05",) * 2]:
        (tmp_path / "a.mp4.xmp").write_text(SIDECAR.format(written))
        assert described(path).taken == taken
    (tmp_path / "a.mp4.xmp").unlink()
    record = {"description": "Fireworks", "photoTakenTime": {"timestamp": "1000000000"}}
    (tmp_path / "a.mp4.json").write_text(json.dumps(record))
    (tmp_path / "a.mp4.txt").write_text("By the river")
    assert described(path).taken == "2001-09-09T10:46:40"
    assert [each.text for each in described(path).captions] == ["Fireworks", "By the river"]


@pytest.mark.parametrize(
    ("written", "position"),
    [
        ("-33.8568+151.2153+010.000/", Position(-33.8568, 151.2153)),
        ("+4030.00-07415.00/", Position(40.5, -74.25)),
        ("+403000-0741500/", Position(40.5, -74.25)),
        ("+1.5-2.5/", Position(1.5, -2.5)),
        ("+00.0000+000.0000/", None),
        ("+95.0000+010.0000/", None),
    ],
)
def test_positions(tmp_path, written, position):
    path = clip(tmp_path / "a.mov", {"com.apple.quicktime.location.ISO6709": written}, has_keys=True)
    assert described(path).position == position


@pytest.mark.parametrize("ending", [".mp4", ".mov", ".3gp", ".mkv", ".avi", ".wmv"])
def test_texts_in_every_container(tmp_path, ending):
    own = described(clip(tmp_path / f"a{ending}", {"title": "Zürich", "comment": "Am See 🦢"}))
    assert (own.title, [each.text for each in own.captions]) == ("Zürich", ["Am See 🦢"])


def test_what_other_programs_write(tmp_path, exiftool):
    apple, windows, adobe = (clip(tmp_path / f"{number}.mp4", {}) for number in range(3))
    exiftool(
        *("-Keys:Description=At the lake", "-Keys:Keywords=swan,lake", "-Keys:UserRating=4", apple),
        *(
            "-execute",
            "-Microsoft:Category=swan",
            "-Microsoft:Category=lake",
            "-Microsoft:SharedUserRating=75",
        ),
        *("-ItemList:Description=At the lake", windows),
        *("-execute", "-XMP:Description=At the lake", "-XMP:Subject=swan", "-XMP:Subject=lake"),
        *("-XMP:Rating=4", "-ItemList:Description=An older text", "-ItemList:Keyword=old", adobe),
    )
    for own in map(described, (apple, windows, adobe)):
        assert [each.text for each in own.captions] == ["At the lake"]
        assert (own.keywords, own.rating) == (("swan", "lake"), 4)
    assert described(adobe).remarks == ("An older text",)


@pytest.mark.parametrize(
    "text",
    [
        "Lavf58.29.100",
        "This video is about My Movie 3",
        "Create videos with https://clipchamp.com/en/video-editor - free online video editor",
        "Created with Wondershare Filmora",
        "vid:v09044g40000c5t6",
        "FUJIFILM DIGITAL CAMERA X-T2",
        "Untitled Project",
        "clip_01.mov",
    ],
)
def test_a_programs_filler_is_no_caption_and_no_title(tmp_path, text):
    own = described(clip(tmp_path / "clip_01.mp4", dict.fromkeys(("title", "description", "comment"), text)))
    assert (own.title, own.captions) == (None, ())


@pytest.mark.parametrize("ending", [".mp4", ".avi", ".mkv"])
def test_text_that_is_not_utf_8(tmp_path, ending):
    path = clip(tmp_path / f"a{ending}", {"title": "Cafe au lait"})
    path.write_bytes(path.read_bytes().replace(b"Cafe", b"Caf\xe9"))
    assert described(path).title == "Café au lait"
    assert read_video(path, 32).duration == 0.4


def test_damaged_xmp_is_a_warning(tmp_path):
    own = described(
        with_user_data(clip(tmp_path / "a.mov", IN_UTC | TOKYO), box(b"udta", box(b"XMP_", b"<x")))
    )
    assert [each.reason for each in own.warnings] == ["its XMP metadata is damaged and could not be read"]
    assert own.taken == "2021-07-15T07:30:05"


def test_makers_data_is_read_as_exiftool_reads_it(tmp_path, exiftool):
    date = b"2015:06:07 08:09:10\0"
    exif = Image.Exif()
    exif.update({0x10F: "Maker", 0x110: "Z 1"})
    exif.get_ifd(0x8769)[0x9003] = date[:-1].decode()
    exif.get_ifd(0x8825).update({1: "S", 2: (33, 30, 0), 3: "E", 4: (151, 15, 0)})
    jpeg = io.BytesIO()
    scene(0).save(jpeg, "JPEG", exif=exif)
    records = [
        (1, 2, b"Maker\0"),
        (2, 2, b"Z 1\0"),
        (0x12, 2, date),
        (0x1200001, 2, b"S\0"),
        (0x1200003, 2, b"E\0"),
    ]
    nikon = b"".join(struct.pack(">IHH", tag, kind, len(value)) + value for tag, kind, value in records)
    nikon += struct.pack(">IHH6I", 0x1200002, 5, 3, 33, 1, 30, 1, 0, 1)
    nikon += struct.pack(">IHH6I", 0x1200004, 5, 3, 151, 1, 15, 1, 0, 1)
    canon = box(b"CNTH", box(b"CNDA", jpeg.getvalue()))
    panasonic = bytes(16) + b"\xff\xd8\xff\xe1\0\0" + exif.tobytes()
    contents = [
        box(b"udta", canon),
        box(b"uuid", bytes.fromhex("85c0b687820f11e08111f4ce462b6a48") + canon),
        box(b"udta", box(b"NCDT", box(b"NCTG", nikon))),
        box(b"udta", box(b"PANA", panasonic)),
    ]
    paths = [with_user_data(clip(tmp_path / f"{at}.mov", IN_UTC), each) for at, each in enumerate(contents)]
    read = exiftool("-n", "-p", "$DateTimeOriginal $Model $GPSLongitude", *paths)
    assert read.splitlines() == ["2015:06:07 08:09:10 Z 1 151.25"] * 4
    for own in map(described, paths):
        assert (own.taken, own.camera, own.position) == ("2015-06-07T08:09:10", "Maker Z 1", (-33.5, 151.25))


def directory(tags):
    """A TIFF header and one directory."""
    exif = Image.Exif()
    exif.endian = "<"
    exif.update(tags)
    return exif.tobytes().removeprefix(b"Exif\0\0")


def chunk(kind, content):
    return struct.pack("<4sI", kind, len(content)) + content + bytes(len(content) % 2)


def with_chunks(path, content):
    path.write_bytes(chunk(b"RIFF", path.read_bytes()[8:] + content))
    return path


def test_bare_directories_and_avi_chunks_are_read_as_exiftool_reads_them(tmp_path, exiftool):
    date = "2015:06:07 08:09:10"
    tiff = directory({0x10F: "Maker", 0x110: "Z 1", 0x9003: date})
    canon = box(b"CMT1", tiff) + box(b"CMT4", directory({1: "S", 2: (33, 30, 0), 3: "E", 4: (151, 15, 0)}))
    # Without the header, offsets count from the directory.
    bare = struct.pack("<HHHI4sHHIII20s", 2, 0x110, 2, 4, b"Z 1", 0x9003, 2, 20, 30, 0, date.encode())
    in_movies = [
        box(b"uuid", bytes.fromhex("85c0b687820f11e08111f4ce462b6a48") + canon),
        box(b"udta", box(b"MVTG", bytes(16) + bare)),
    ]
    model = chunk(b"LIST", b"exif" + chunk(b"emdl", b"Z 1"))
    nikon = chunk(b"nctg", struct.pack("<HH", 0x13, 20) + date.encode() + b"\0")
    in_avi = [
        chunk(b"LIST", b"hdrl" + chunk(b"LIST", b"strl" + chunk(b"strd", b"AVIF" + bytes(4) + bare))),
        model + chunk(b"LIST", b"ncdt" + nikon),
        model + chunk(b"_PMX", SIDECAR.format("2015-06-07T08:09:10").encode()),
    ]
    paths = [with_user_data(clip(tmp_path / f"{at}.mov", IN_UTC), each) for at, each in enumerate(in_movies)]
    paths += [with_chunks(clip(tmp_path / f"{at}.avi", {}), each) for at, each in enumerate(in_avi)]
    assert exiftool("-p", "$DateTimeOriginal $Model", *paths).splitlines() == [f"{date} Z 1"] * 5
    for own in map(described, paths):
        assert (own.taken, own.camera[-3:]) == ("2015-06-07T08:09:10", "Z 1")
    assert described(paths[0]).position == (-33.5, 151.25)


def test_the_forms_of_a_text_or_number_are_read_as_exiftool_reads_them(tmp_path, exiftool):
    def item(kind, value):
        return box(b"data", struct.pack(">II", kind, 0) + value)

    def keyed(name, value):
        handler = box(b"hdlr", bytes(8) + b"mdta" + bytes(13))
        keys = box(b"keys", struct.pack(">II", 0, 1) + box(b"mdta", b"com.apple.quicktime." + name))
        return box(b"meta", handler + keys + box(b"ilst", box(b"\0\0\0\1", value)))

    contents = [
        box(b"udta", box(b"\xa9nam", struct.pack(">HH", 4, 0) + "Café".encode("mac_roman")))
        + keyed(b"rating.user", item(23, struct.pack(">f", 4))),
        box(b"udta", box(b"titl", bytes(4) + b"\x15\xc7\xfe\xff" + "Café\0".encode("utf-16-be")))
        + keyed(b"rating.user", item(21, b"\4")),
        keyed(b"title", item(2, "Café".encode("utf-16-be"))) + keyed(b"rating.user", item(1, b"4")),
    ]
    paths = [with_user_data(clip(tmp_path / f"{at}.mov", {}), each) for at, each in enumerate(contents)]
    assert exiftool("-p", "$Title $UserRating", *paths).splitlines() == ["Café 4"] * 3
    assert [(each.title, each.rating) for each in map(described, paths)] == [("Café", 4)] * 3


def test_sonys_xml(tmp_path):
    xml = (
        b'<NonRealTimeMeta><CreationDate value="2021-07-15T00:30:05+02:00"/>'
        b'<Device manufacturer="Sony" modelName="ILCE-6400" serialNo="1"/>'
        b'<Item name="Latitude" value="33:30:0.000"/><Item name="LatitudeRef" value="S"/>'
        b'<Item name="Longitude" value="151:15:0.000"/><Item name="LongitudeRef" value="E"/>'
        b"</NonRealTimeMeta>"
    )
    path = clip(tmp_path / "C0001.MP4", IN_UTC)
    path.write_bytes(path.read_bytes() + box(b"meta", bytes(4) + box(b"xml ", bytes(4) + xml)))
    assert (described(path).taken, described(path).camera) == ("2021-07-15T00:30:05", "Sony ILCE-6400")
    assert described(path).position == (-33.5, 151.25)


def test_an_avi_files_own_date_comes_before_that_of_its_list(tmp_path):
    path = clip(tmp_path / "a.avi", {"date": "2020-01-01", "comment": "THU OCT 26 16:46:04 2006"})
    path.write_bytes(path.read_bytes().replace(b"ICMT", b"IDIT"))
    assert described(path).taken == "2006-10-26T16:46:04"
