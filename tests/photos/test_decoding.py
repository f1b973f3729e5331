import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats.colour import GROUND
from photobrowser.photos.formats.decoding import decode, read_photo
from photobrowser.photos.formats.keys import picture_key
from photobrowser.photos.limits import MAX_PHOTO_BYTES


def colour(data):
    return pytest.approx(decode(data, None, 8).image.getpixel((2, 2)), abs=3)


@pytest.fixture(scope="module")
def noise():
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (200, 300, 3), np.uint8))


@pytest.mark.parametrize(
    ("level", "dtype", "kind"),
    [
        (16384, "<u2", "PNG"),
        (16384, "<u2", "TIFF"),
        (16384, ">u2", "TIFF"),
        (16384, "i4", "TIFF"),
        (0.25, "f4", "TIFF"),
    ],
)
def test_deep_grey_is_scaled(encode, level, dtype, kind):
    assert colour(encode(Image.fromarray(np.full((32, 32), level, dtype)), kind)) == (64, 64, 64)


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [
        ("RGBA", "PNG", {}),
        ("LA", "PNG", {}),
        ("RGBA", "WEBP", {}),
        ("RGBA", "HEIF", {}),
        ("P", "GIF", {"transparency": 0}),
        ("RGB", "PNG", {"transparency": (0, 0, 0)}),
    ],
)
def test_transparency_lies_on_a_neutral_ground(encode, mode, kind, options):
    assert colour(encode(Image.new(mode, (32, 32)), kind, **options)) == GROUND


@pytest.mark.parametrize(
    ("mode", "kind"), [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("P", "PNG"), ("YCbCr", "JPEG")]
)
def test_other_colour_models(encode, mode, kind):
    assert colour(encode(Image.new("RGB", (32, 32), (204, 51, 0)).convert(mode), kind)) == (204, 51, 0)


def test_lab_tiff(encode):
    profiles = ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB")
    lab = ImageCms.buildTransform(*profiles, "RGB", "LAB").apply(Image.new("RGB", (32, 32), (180, 90, 60)))
    lab.info = {}
    assert colour(encode(lab, "TIFF")) == (180, 90, 60)


def test_a_damaged_profile_is_ignored(encode):
    assert colour(encode(Image.new("RGB", (32, 32), (200, 90, 60)), icc_profile=b"x" * 200)) == (200, 90, 60)


def test_colour_spaces_that_are_only_named(encode, write, exiftool):
    # sRGB's pure green is (144, 255, 60) in Adobe RGB, and its (200, 60, 60) is (185, 71, 66) in Display P3.
    folder = write({"a.jpg": encode(Image.new("RGB", (32, 32), (144, 255, 60)), quality=100)})
    exiftool("-InteropIndex#=R03", folder)
    red, green, blue = decode(read_photo(folder / "a.jpg"), None, 8).image.getpixel((2, 2))
    assert green > 250 and max(red, blue) < 20
    p3 = Image.new("RGB", (32, 32), (185, 71, 66))
    options = {"color_primaries": 12, "transfer_characteristics": 13, "matrix_coefficients": 6, "quality": 95}
    assert colour(encode(p3, "HEIF", **options)) == (200, 60, 60)


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG", "TIFF", "MPO"])
def test_the_first_frame_is_shown(encode, quarters, corners, kind):
    data = encode(quarters(), kind, save_all=True, append_images=[quarters().rotate(180)])
    assert corners(decode(data, None, 32).image) == "rgby"


@pytest.mark.parametrize("progressive", [False, True])
def test_a_missing_end_marker_is_not_a_cut(encode, noise, progressive):
    data = encode(noise, progressive=progressive)
    assert decode(data[:-2], None, 50).image.tobytes() == decode(data, None, 50).image.tobytes()
    assert picture_key(data[:-2], None) == picture_key(data, None) == picture_key(data + b"a video", None)
    for share in (0.01, 0.3, 0.6):
        with pytest.raises(PhotobrowserError, match="cut off"):
            decode(data[: int(share * len(data))], None, 50)


def test_a_200_megapixel_photo_is_decoded(encode):
    # Flat grey blocks all have the same code, so a small file's scan can be repeated to any size.
    small = encode(Image.new("L", (32, 8), 128))
    frame, scan = small.index(b"\xff\xc0") + 5, small.index(b"\xff\xda") + 10
    header = small[:frame] + struct.pack(">HH", 12288, 16384) + small[frame + 4 : scan]
    picture = decode(header + small[scan:-2] * (512 * 1536) + small[-2:], None, 256)
    assert (picture.width, picture.height, picture.image.height) == (16384, 12288, 256)


@pytest.mark.parametrize("side", [16_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(encode, quarters, side):
    data = encode(quarters(), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(PhotobrowserError, match="above the limit of 250 megapixels"):
        decode(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:], None, 256)


@pytest.mark.parametrize(("data", "cause"), [(b"", "empty"), (b"<html>Not found</html>", "not a picture")])
def test_what_is_no_picture(data, cause):
    with pytest.raises(PhotobrowserError, match=cause):
        decode(data, None, 256)
    assert picture_key(data, None) != picture_key(data + b" ", None)


def test_reading_names_the_cause(tmp_path):
    with pytest.raises(PhotobrowserError, match="no longer there"):
        read_photo(tmp_path / "a.jpg")
    with (tmp_path / "a.jpg").open("wb") as file:
        file.truncate(MAX_PHOTO_BYTES + 1)
    with pytest.raises(PhotobrowserError, match="above the limit of 2,000 MB"):
        read_photo(tmp_path / "a.jpg")
    (tmp_path / "a.jpg").unlink()
