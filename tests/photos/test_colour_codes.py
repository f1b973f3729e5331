"""The pictures are encoded here from the standards' forward formulas and published matrices."""

import io
import struct

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms, PngImagePlugin

from photobrowser.photos.formats.decoding import decode
from photobrowser.photos.formats.keys import picture_key

RED = 220, 40, 40
FROM_SRGB = {  # ITU-R BT.2087, and SMPTE EG 432-1
    1: np.eye(3),
    9: np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]]),
    12: np.array([[0.8225, 0.1775, 0], [0.0332, 0.9668, 0], [0.0171, 0.0724, 0.9105]]),
}


def light_of(colour):
    return ((np.array(colour) / 255 + 0.055) / 1.055) ** 2.4


def signal(light, primaries, transfer):
    """From linear sRGB, in which white is 1."""
    light = np.asarray(light) @ FROM_SRGB[primaries].T
    if transfer == 16:
        power = (light * 203 / 10_000) ** 0.1593017578125
        return ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375
    if transfer == 18:
        shown = light * 203 / 1000
        scene = shown * (shown @ [0.2627, 0.6780, 0.0593])[..., None] ** (1 / 1.2 - 1)
        bright = 0.17883277 * np.log(np.maximum(12 * scene - 0.28466892, 1e-9)) + 0.55991073
        return np.where(scene <= 1 / 12, np.sqrt(3 * scene), bright)
    return light if transfer == 8 else 1.055 * light ** (1 / 2.4) - 0.055


def coded(kind, light, primaries, transfer):
    levels = np.broadcast_to(signal(light, primaries, transfer), (64, 64, 3))
    stream = io.BytesIO()
    if kind == "HEIF":  # with ten bits
        deep = pillow_heif.from_bytes("RGB;16", (64, 64), (levels * 65535).round().astype("<u2").tobytes())
        options = {
            "color_primaries": primaries,
            "transfer_characteristics": transfer,
            "matrix_coefficients": 9,
        }
        deep.save(stream, quality=95, **options)
        return stream.getvalue()
    if kind == "narrow PNG":
        levels = (16 + 219 * levels) / 255
    image = Image.fromarray((levels * 255).round().astype(np.uint8))
    if kind == "AVIF":
        image.save(stream, "AVIF", quality=100, subsampling="4:4:4", speed=10)
        head, mark, rest = stream.getvalue().partition(b"colrnclx")
        return head + mark + struct.pack(">HH", primaries, transfer) + rest[4:]
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"cICP", bytes([primaries, transfer, 0, kind == "PNG"]))
    image.save(stream, "PNG", pnginfo=chunks, icc_profile=srgb_profile())  # the codes outrank it
    return stream.getvalue()


def srgb_profile():
    return ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def shown(data):
    return np.asarray(decode(data, None, 64).image).astype(int)


@pytest.mark.parametrize("kind", ["HEIF", "AVIF", "PNG", "narrow PNG"])
@pytest.mark.parametrize(("primaries", "transfer"), [(9, 16), (9, 18), (12, 16), (9, 13), (12, 13), (1, 8)])
def test_a_colour_comes_back(kind, primaries, transfer):
    assert shown(coded(kind, light_of(RED), primaries, transfer))[9, 9] == pytest.approx(RED, abs=8)


def test_a_ten_bit_heif_keeps_its_precision_and_its_size():
    picture = decode(coded("HEIF", light_of(RED), 9, 16), None, 16)
    assert picture.image.getpixel((9, 9)) == pytest.approx(RED, abs=3)
    assert (picture.image.size, picture.width, picture.height) == ((16, 16), 64, 64)


def test_a_profile_can_hold_the_codes(encode):
    profile = bytearray(srgb_profile())
    profile[132:144] = struct.pack(">4sII", b"cicp", len(profile), 12)
    profile += b"cicp\0\0\0\0" + bytes([9, 16, 0, 1])
    profile[:4] = len(profile).to_bytes(4)
    image = Image.new("RGB", (64, 64), tuple(round(255 * each) for each in signal(light_of(RED), 9, 16)))
    assert shown(encode(image, "TIFF", icc_profile=bytes(profile)))[9, 9] == pytest.approx(RED, abs=8)


@pytest.mark.parametrize("transfer", [16, 18])
def test_highlights_roll_off_and_the_rest_stays(transfer):
    steps = np.repeat([0.05, 0.216, 0.5, 1, 1.5, 2, 3, 4.9], 8)[:, None] * np.ones(3)
    greys = shown(coded("PNG", steps, 9, transfer))[0, ::8, 0]
    assert greys[:3] == pytest.approx([63, 128, 188], abs=2)
    assert (np.diff(greys) > 0).all() and greys[3] > 230 and greys[-1] == 255
    assert shown(coded("PNG", np.ones(3), 9, transfer)).min() >= 254  # nothing brighter needs room


@pytest.mark.parametrize("codes", [(0, 0), (2, 2), (255, 255), (1, 13)])
def test_unknown_codes_change_neither_the_pixels_nor_the_key(encode, codes):
    image, chunks = Image.new("RGB", (64, 64), RED), PngImagePlugin.PngInfo()
    chunks.add(b"cICP", bytes([*codes, 0, 1]))
    data = encode(image, "PNG", pnginfo=chunks)
    assert tuple(shown(data)[9, 9]) == RED
    assert picture_key(data, None) == picture_key(encode(image, "PNG"), None)
