"""What holds for every format alike."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats.decoding import decode
from photobrowser.photos.formats.keys import picture_key
from photobrowser.photos.metadata.describing import describe
from photobrowser.photos.metadata.embedded import read_embedded

WITH_EXIF = ["JPEG", "PNG", "WEBP", "TIFF", "HEIF", "AVIF", "DNG"]
ALL = [*WITH_EXIF, "GIF", "BMP"]
# The corners of "rgby" once each EXIF orientation has been applied
SHOWN = {1: "rgby", 2: "gryb", 3: "ybgr", 4: "byrg", 5: "rbgy", 6: "bryg", 7: "ygbr", 8: "gyrb"}


@pytest.fixture(scope="module")
def files(encode, quarters):
    return {kind: encode(quarters(), kind) for kind in ALL}


@pytest.mark.parametrize("kind", ALL)
def test_is_reduced_but_never_enlarged(files, corners, kind):
    for side in (10, 16, 33, 64, 500):
        picture = decode(files[kind], None, side)
        assert (picture.width, picture.height, picture.image.mode) == (96, 64, "RGB")
        assert min(side, 64) <= picture.image.height <= min(2 * side, 64)
        assert corners(picture.image) == "rgby"


@pytest.mark.parametrize("kind", WITH_EXIF)
def test_is_turned_exactly_once(encode, quarters, corners, kind):
    keys = set()
    for orientation, shown in SHOWN.items():
        data = encode(quarters(), kind, orientation)
        picture = decode(data, None, 64)
        assert corners(picture.image) == shown
        assert (picture.width, picture.height) == ((64, 96) if orientation > 4 else (96, 64))
        assert picture.image.size == (picture.width, picture.height)
        assert not picture.image.getexif()
        assert picture_key(data, None) == picture_key(data, orientation)
        keys.add(picture_key(data, None))
    assert len(keys) == 8


@pytest.mark.parametrize("kind", WITH_EXIF)
def test_a_sidecar_orientation_replaces_the_files(encode, quarters, corners, kind):
    data = encode(quarters(), kind, 6)
    for orientation, shown in SHOWN.items():
        picture = decode(data, orientation, 64)
        assert corners(picture.image) == shown
        assert (picture.width, picture.height) == picture.image.size


@pytest.mark.parametrize("kind", ALL)
def test_another_picture_has_another_key(files, encode, quarters, kind):
    other = quarters()
    other.paste((0, 0, 0), (88, 56, 96, 64))
    assert picture_key(encode(other, kind), None) != picture_key(files[kind], None)


def test_an_edit_of_metadata_is_read_and_keeps_the_key(files, write, exiftool):
    names = {f"a.{kind.lower().replace('heif', 'heic')}": files[kind] for kind in (*WITH_EXIF, "GIF")}
    folder = write(names)
    exiftool(
        "-XMP:Description=Æbler på træet",
        "-XMP:Subject=fruit",
        "-DateTimeOriginal=2019:07:14 10:15:00",
        folder,
    )
    for name, before in names.items():
        after = (folder / name).read_bytes()
        assert after != before
        assert picture_key(after, None) == picture_key(before, None), name
        if name != "a.gif":  # exiv2 reads no metadata from GIF
            description = describe(folder, name, [])
            assert [caption.text for caption in description.captions] == ["Æbler på træet"], name
            assert (description.keywords, description.taken) == (("fruit",), "2019-07-14T10:15:00")


@pytest.mark.parametrize("kind", ALL)
def test_half_a_file_is_reported_as_cut_off(encode, kind):
    data = encode(Image.fromarray(np.random.default_rng(0).integers(0, 256, (96, 128, 3), np.uint8)), kind)
    with pytest.raises(PhotobrowserError, match="cut off"):
        decode(data[: len(data) // 2], None, 64)


@pytest.mark.parametrize("kind", ALL)
@settings(derandomize=True, max_examples=30, deadline=None, database=None)
@given(
    changes=st.lists(st.tuples(st.integers(0, 600), st.integers(0, 255)), max_size=4), keep=st.floats(0.1, 2)
)
def test_damage_gives_a_picture_or_a_cause(files, kind, changes, keep):
    damaged = bytearray(files[kind])
    for at, value in changes:
        damaged[at % len(damaged)] = value
    data = bytes(damaged[: int(keep * len(damaged))])
    assert len(picture_key(data, None)) == 32
    assert read_embedded(data).orientation in (None, *SHOWN)
    try:
        assert decode(data, None, 16).image.mode == "RGB"
    except PhotobrowserError as error:
        assert any(cause in str(error) for cause in ("damaged", "cut off", "not a picture", "limit"))
