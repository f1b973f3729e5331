"""A camera's large preview is decoded in the picture's place only where it shows the same."""

import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageOps

from photobrowser.photos.formats import jpeg, jpeg_previews
from photobrowser.photos.formats.decoding import decode
from tests.folders import DOGS, SAMPLE

SIZE, SMALL = (1600, 1200), (320, 240)
SIDE = 60
LARGE_THUMBNAIL, DISPARITY, UNDEFINED = 0x010002, 0x020002, 0


@pytest.fixture(scope="module")
def scene():
    return Image.open(SAMPLE / DOGS).resize(SIZE)


def marked(image):
    """With a red corner, far from the compared strip, that tells a preview from its picture."""
    image = image.copy()
    image.paste("red", (0, image.height * 3 // 4, image.width // 4, image.height))
    return image


def with_preview(picture, preview, kind=LARGE_THUMBNAIL, **options):
    stream = io.BytesIO()
    picture.save(stream, "MPO", save_all=True, append_images=[marked(preview)], **options)
    data = stream.getvalue()
    first, second = Image.open(stream).mpinfo[0xB002]
    place = struct.pack("<II", second["Size"], second["DataOffset"])
    assert first["Size"] > jpeg_previews.MIN_SAVING * second["Size"]
    assert bytes(4) + place in data
    return data.replace(bytes(4) + place, struct.pack("<I", kind) + place)


def saved_again(data, edited, **options):
    """As by an editor that keeps the preview, and mends the table that points at it."""
    first, second = Image.open(io.BytesIO(data)).mpinfo[0xB002]
    table = next(bytes(content) for _, content in jpeg.segments(data) if content[4:8] == b"MPF\0")
    stream = io.BytesIO()
    edited.save(stream, "JPEG", **options)
    rest = stream.getvalue()[2:]
    size = 2 + len(table) + len(rest)
    for old, new in (
        (struct.pack("<I", first["Size"]), struct.pack("<I", size)),
        (struct.pack("<I", second["DataOffset"]), struct.pack("<I", size - 10)),
    ):
        assert table.count(old) == 1
        table = table.replace(old, new)
    return data[:2] + table + rest + data[data.rindex(b"\xff\xd8\xff") :]


def is_from_preview(data, side=SIDE):
    picture = decode(data, None, side, by_preview=True)
    assert (picture.width, picture.height) == SIZE
    red, green, _ = picture.image.getpixel((2, picture.image.height - 2))
    return red > 240 and green < 15


@pytest.mark.parametrize("options", [{}, {"restart_marker_rows": 1}])
def test_it_serves_where_it_is_large_enough(scene, options):
    data = with_preview(scene, scene.resize(SMALL), quality=90, **options)
    assert is_from_preview(data)
    assert not is_from_preview(data, SMALL[1])


@pytest.mark.parametrize(
    "change",
    [
        lambda image: image.rotate(180),
        lambda image: image.rotate(90, expand=True),
        ImageOps.mirror,
        lambda image: image.crop((16, 12, 304, 228)),
        lambda image: ImageEnhance.Brightness(image).enhance(1.1),
        lambda image: image.convert("L").convert("RGB"),
        lambda image: image.convert("L"),
        lambda image: ImageOps.pad(image.resize((320, 213)), SMALL),
        lambda image: ImageOps.pad(image, (360, 240)),
    ],
)
def test_one_that_is_turned_edited_or_between_bars_does_not(scene, change):
    data = with_preview(scene, change(scene.resize(SMALL)))
    assert jpeg_previews.preview_of(data, Image.open(io.BytesIO(data)), SIDE) is None


@pytest.mark.parametrize("kind", [DISPARITY, UNDEFINED])
def test_nor_does_a_second_view_or_a_gain_map(scene, kind):
    assert not is_from_preview(with_preview(scene, scene.resize(SMALL), kind))


def test_nor_does_one_that_is_cut_off_missing_or_misplaced(scene):
    data = with_preview(scene, scene.resize(SMALL))
    start = data.rindex(b"\xff\xd8\xff")
    for damaged in (data[:-500], data[:start], data[:start] + bytes(100) + data[start:]):
        assert not is_from_preview(damaged)


@pytest.mark.parametrize("options", [{"optimize": True}, {"progressive": True}])
def test_nor_does_one_beside_a_picture_that_another_encoder_has_saved(scene, options):
    data = with_preview(scene, scene.resize(SMALL))
    assert is_from_preview(data)
    assert not is_from_preview(saved_again(data, Image.open(io.BytesIO(data)).copy(), **options))


def test_it_is_turned_and_coloured_as_the_picture_is(scene):
    exif = Image.Exif()
    exif[274] = 6
    exif.get_ifd(0x8769)[0xA005] = {1: "R03"}  # Adobe RGB
    small = scene.resize(SMALL)
    plain, full, quick = (
        decode(with_preview(scene, small, kind, **options), turn, SIDE, by_preview=True).image.resize((6, 8))
        for kind, turn, options in (
            (UNDEFINED, 6, {}),
            (UNDEFINED, None, {"exif": exif}),
            (LARGE_THUMBNAIL, None, {"exif": exif}),
        )
    )
    plain, full, quick = (np.asarray(each, float)[4:] for each in (plain, full, quick))  # without the mark
    assert 0 < np.abs(quick - full).mean() < np.abs(plain - full).mean() / 2


def test_a_real_cameras_preview_gives_nearly_the_same_pixels(shared_data):
    data = (shared_data / "real-files/metadata-extractor-images/Panasonic Lumix DMC-LX7.jpg").read_bytes()
    quick = decode(data, None, 256, by_preview=True)
    full = decode(data, None, 256)
    assert (quick.width, quick.height) == (full.width, full.height)
    one, other = (np.asarray(each.image.resize((32, 24)), float) for each in (quick, full))
    assert 0 < np.abs(one - other).mean() < 1.5
    masked = Image.open(io.BytesIO(data)).copy()
    masked.paste("black", (0, masked.height // 2, masked.width, masked.height))
    shown = decode(saved_again(data, masked, quality=98), None, 256, by_preview=True).image
    assert shown.getpixel((shown.width // 2, shown.height - 2)) == (0, 0, 0)
