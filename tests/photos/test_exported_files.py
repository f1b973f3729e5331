"""What an export makes of one photo, and how it names and places the files."""

import errno
import io
import json
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.export import tasks
from photobrowser.photos.export.embedding import Provenance, embedded_in, sidecar_with
from photobrowser.photos.export.naming import FreeStems, stem_for
from photobrowser.photos.export.placing import NewFile, place
from photobrowser.photos.export.records import Facts, Original
from photobrowser.photos.finding import scan
from photobrowser.photos.formats.decoding import decode
from photobrowser.photos.formats.keys import picture_key
from photobrowser.photos.metadata import sidecar_fields, sidecar_xml
from photobrowser.photos.metadata.describing import describe
from photobrowser.photos.metadata.embedded import read_embedded, read_packet
from photobrowser.photos.metadata.positions import position_in
from photobrowser.photos.metadata.written_places import place_of
from photobrowser.photos.names import fold_name
from photobrowser.photos.text import tidy
from photobrowser.places.address import WrittenPlace

CAPTION = 'Оля & 太郎 <b>"am Meer"</b> 🌊 مرحبا'
FACTS = Facts(
    CAPTION, "Ebbe", ("Küste", "海"), ("Оля",), "2019-07-14T10:15:00", (-33.8567844, 151.2152967), 4
)


@pytest.fixture
def exported(tmp_path):
    def run(data, facts=FACTS, longest=None, keeps_position=True, **source):
        (tmp_path / "in").write_bytes(data)
        return tasks.jpeg(Original(tmp_path / "in", **source), facts, longest, keeps_position)

    return run


def opened(data):
    return Image.open(io.BytesIO(data))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "HEIF", "WEBP", "DNG"])
def test_a_turned_photo_is_upright_exactly_once(exported, encode, quarters, corners, kind):
    lying = quarters(64, 96).transpose(Image.Transpose.ROTATE_90)
    made = opened(exported(encode(lying, kind, orientation=6)))
    assert (made.format, made.size, corners(made), made.getexif()[274]) == ("JPEG", (64, 96), "rgby", 1)
    profile = ImageCms.ImageCmsProfile(io.BytesIO(made.info["icc_profile"]))
    assert "sRGB" in profile.profile.profile_description


def test_a_sidecars_orientation_counts(exported, encode, quarters, corners):
    upside_down = encode(quarters().rotate(180), orientation=6)
    assert corners(opened(exported(upside_down, orientation=3))) == "rgby"


@pytest.mark.parametrize("is_known", [True, False])
@pytest.mark.parametrize(
    ("size", "longest", "expected"),
    [
        ((1200, 800), 300, (300, 200)),
        ((800, 1200), 299, (199, 299)),
        ((1200, 800), 1199, (1199, 799)),
        ((1200, 800), None, (1200, 800)),
        ((90, 60), 300, (90, 60)),
        ((3000, 2), 100, (100, 1)),
    ],
)
def test_sizes(exported, encode, quarters, size, longest, expected, is_known):
    made = exported(encode(quarters(*size)), longest=longest, size=size if is_known else None)
    assert opened(made).size == expected


def test_a_strip_too_long_for_a_jpeg_is_reduced(exported, encode):
    assert opened(exported(encode(Image.new("L", (70_000, 2)), "PNG"))).width == tasks.MAX_JPEG_SIDE


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("RGBA", (8, 8), (255, 0, 0, 0)), "PNG", (208, 208, 208)),
        (Image.new("I;16", (8, 8), 0x4000), "PNG", (64, 64, 64)),
        (Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG", (255, 0, 0)),
    ],
)
def test_other_kinds_of_pixel(exported, encode, image, kind, colour):
    assert opened(exported(encode(image, kind))).getpixel((4, 4)) == pytest.approx(colour, abs=3)


def test_exiftool_reads_each_block(exported, jpeg, exiftool, tmp_path):
    original = jpeg(
        {271: "Canon", 272: "EOS 6D", 315: "Anna", 33432: "CC BY"},
        {0x9003: "2019:07:14 10:15:00", 0x9011: "+10:00", 0x829A: 1 / 250, 0x8827: 200},
    )
    (tmp_path / "out.jpg").write_bytes(exported(original))
    (tags,) = json.loads(exiftool("-j", "-G", "-n", "-validate", "-all", tmp_path / "out.jpg"))
    expected = {
        "ExifTool:Validate": "0 0 0",
        **dict.fromkeys(["EXIF:ImageDescription", "XMP:Description", "IPTC:Caption-Abstract"], CAPTION),
        **dict.fromkeys(["XMP:Title", "IPTC:ObjectName"], "Ebbe"),
        "XMP:Subject": list(FACTS.keywords),
        "IPTC:Keywords": list(FACTS.keywords),
        "XMP:PersonInImage": "Оля",
        "XMP:Rating": 4,
        "EXIF:DateTimeOriginal": "2019:07:14 10:15:00",
        "EXIF:OffsetTimeOriginal": "+10:00",
        "EXIF:Model": "EOS 6D",
        "EXIF:ExposureTime": 0.004,
        "EXIF:ISO": 200,
        "EXIF:Artist": "Anna",
        "XMP:Rights": "CC BY",
        "Composite:GPSLatitude": pytest.approx(FACTS.position[0], abs=1e-7),
        "Composite:GPSLongitude": pytest.approx(FACTS.position[1], abs=1e-7),
    }
    assert {name: tags.get(name) for name in expected} == expected


_TEXTS = st.text(max_size=12).map(tidy).filter(bool)
_POSITIONS = st.tuples(st.floats(1, 90), st.floats(-180, 180))


@settings(max_examples=30)
@given(_TEXTS, _POSITIONS)
@example('lang="de" Hund', (89.99999999, -0.0))
@example("type=Bag x", (1, 179.99999999))
@example("charset=Ascii x", (1, 1))
def test_any_text_and_position_are_read_back(text, position):
    stream = io.BytesIO()
    Image.new("RGB", (8, 8)).save(stream, "JPEG")
    facts = Facts(text, text, (text,), (text,), position=position)
    provenance = Provenance(written_place=WrittenPlace(text + "a"))
    in_jpeg = read_embedded(embedded_in(stream.getvalue(), facts, provenance))
    assert [caption.text for caption in in_jpeg.descriptions] == [text] * 3
    for read in (in_jpeg, read_packet(sidecar_with(facts, provenance).decode())):
        keys = "Xmp.dc.description", "Xmp.dc.title", "Xmp.dc.subject", "Xmp.iptcExt.PersonInImage"
        assert [read.fields.first(key) for key in keys] == [text] * 4
        assert place_of(read.fields, read.fields).location == text + "a"
        assert position_in(read.fields) == pytest.approx(position, abs=1e-6)


def test_the_longest_caption_fits_and_more_is_refused(exported, jpeg, described):
    caption = "海&🌊 " * 2499 + "end"
    assert described({"out.jpg": exported(jpeg(), Facts(caption))}).captions[0].text == caption
    with pytest.raises(PhotobrowserError, match="limit of 64 kB"):
        exported(jpeg(), Facts(keywords=tuple(f"keyword {number}" for number in range(5000))))


def test_a_date_without_a_time_gains_none(exported, jpeg, described):
    assert described({"out.jpg": exported(jpeg(), Facts(taken="1962-05-03"))}).taken == "1962-05-03"


def test_no_trace_of_the_position_is_left(exported, jpeg, exiftool, tmp_path):
    file = tmp_path / "rich.jpg"
    (tmp_path / "preview.jpg").write_bytes(jpeg(comment="Sydney"))
    file.write_bytes(jpeg({272: "EOS"}, {0x927C: b"Sydney in a maker note"}, comment="Sydney"))
    exiftool(
        *("-GPSLatitude*=-33.8", "-GPSLongitude*=151.2", "-XMP:GPSLatitude=-33.8", "-IPTC:City=Sydney"),
        *(
            "-XMP:Location=Bondi",
            "-LocationShownCity=Sydney",
            f"-ThumbnailImage<={tmp_path}/preview.jpg",
            file,
        ),
    )
    facts = Facts(
        "Surf",
        keywords=("sydney", "Bondi", "Australien", "sea"),
        position=(-33.8, 151.2),
        place_names=("Australien",),
    )
    kept = exported(file.read_bytes(), facts)
    assert b"Sydney" in kept and position_in(read_embedded(kept).fields) == facts.position
    made = exported(file.read_bytes(), facts, keeps_position=False)
    assert not [word for word in (b"sydney", b"bondi", b"austral", b"gps") if word in made.lower()]
    file.write_bytes(made)
    (tags,) = json.loads(exiftool("-j", "-u", file))
    assert not [name for name in tags if name.startswith(("GPS", "Thumbnail", "MakerNote"))]
    assert (tags["Subject"], tags["Description"], tags["Model"]) == ("sea", "Surf", "EOS")


def test_a_caption_typed_for_another_picture_stays_behind(write, jpeg):
    entries = sidecar_fields.with_description({}, "Someone else")
    folder = write(
        {"a.jpg": jpeg(), "a.jpg.xmp": sidecar_xml.with_entries(sidecar_xml.EMPTY, entries, "other")}
    )
    key = picture_key(jpeg(), None)
    ending, content = tasks.sidecar(Original(folder / "a.jpg", ("a.jpg.xmp",), key=key), Facts())
    assert ending == ".jpg.xmp" and b"Someone" not in content


def test_every_real_file(shared_data):
    folder = shared_data / "real-files"
    for photo in scan(folder).photos:
        file = folder / photo.stamp.path
        companions = tuple(os.path.basename(stamp.path) for stamp in photo.companions)
        said = describe(file.parent, file.name, companions)
        shown = decode(file.read_bytes(), said.orientation, 200)
        made = tasks.jpeg(Original(file, companions, said.orientation), FACTS, 200, False)
        image, read = opened(made), read_embedded(made)
        assert max(image.size) == min(200, max(shown.width, shown.height)), file
        ours, its = (np.asarray(each.resize((8, 8)), float) for each in (image, shown.image))
        assert np.abs(ours - its).mean() < 3, file
        assert (read.descriptions[0].text, read.camera or None) == (CAPTION, said.camera), file
        assert (position_in(read.fields), place_of(read.fields, read.fields)) == (None, None), file


@given(st.lists(st.text("aAéÉe\u0301 .(2):\udcff海/con", min_size=1, max_size=4), max_size=12), st.booleans())
@example(["海" * 85, "海" * 84 + "a", "CON", "a", "A", "a (2)", "..."], False)
def test_names_are_distinct_portable_and_in_order(names, is_numbered):
    stems = FreeStems(["A.JPG", "e.cr2.xmp"])
    given_stems = [
        stems.take(stem_for(f"{name}.jpg", number if is_numbered else None, len(names)))
        for number, name in enumerate(names, 1)
    ]
    assert len({*map(fold_name, given_stems), "a", "e"}) == len(names) + 2
    for stem in given_stems:
        assert len(f"{stem}.jpeg.xmp".encode()) <= 255
        assert not set(stem) & set(":/") and stem == stem.strip(". ") and stem.lower() not in ("", "con")
    assert not is_numbered or given_stems == sorted(given_stems)


def test_numbers_are_as_wide_as_the_last():
    assert [stem_for("a.jpg", 7, total) for total in (9, 20, 100)] == ["07 a", "07 a", "007 a"]


@pytest.mark.parametrize("has_links", [True, False])
def test_a_name_taken_meanwhile_is_not_overwritten(tmp_path, monkeypatch, has_links):
    def refuse(*_):
        raise OSError(errno.EPERM, "as on FAT")

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    stems = FreeStems([])
    stem = stems.take("a")
    (tmp_path / "a.jpg.xmp").write_bytes(b"theirs")
    place(tmp_path, stem, [NewFile(".jpg", b"photo", 10**18), NewFile(".jpg.xmp", b"ours")], stems)
    found = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    assert found == {"a.jpg.xmp": b"theirs", "a (2).jpg": b"photo", "a (2).jpg.xmp": b"ours"}
    assert (tmp_path / "a (2).jpg").stat().st_mtime_ns == 10**18


def test_a_kill_leaves_no_half_photo_and_the_next_export_tidies_up(tmp_path):
    script = """import os, sys, pathlib
from photobrowser.photos.export.placing import *
def content():
    yield bytes(100_000)
    os._exit(9)
place(pathlib.Path(sys.argv[1]), "a", [NewFile(".jpg", content())], FreeStems([]))"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == 9
    assert [(file.name[0], file.suffix) for file in tmp_path.iterdir()] == [(".", ".part")]
    place(tmp_path, "a", [NewFile(".jpg", b"whole")], FreeStems([]))
    assert os.listdir(tmp_path) == ["a.jpg"]
