"""Captions and analyses hang on picture keys, so these must stay as the first release made them."""

import random
import re

import pytest

from photobrowser.photos.formats import jpeg
from photobrowser.photos.formats.keys import picture_key
from tests.folders import CAT, SAMPLE

REAL_KEYS = {
    "metadata-extractor-images/Panasonic Lumix DMC-LX7.jpg": "5e1ddb0cfc3e9aa2e51e620abcd5ebaa",
    "metadata-extractor-images/Alpha Lossy (2).webp": "ed8e021c060d9a2259c13ee9459ce77b",
    "photoprism/canon_eos_6d.dng": "9255451523b1581d72dde11cc45129e1",
    "photoprism/fox.profile0.8bpc.yuv420.avif": "79b8dfc391512c3137e2332e7f308173",
    "photoprism/iphone_15_pro.heic": "e95aa5ff1d4e60f12e8935ce729f27a2",
    "photoprism/ladybug.jpg": "65b3dee7173ef79fc75468b85faedaf2",
    "photoprism/orientation.jpg": "add00cfebfe928833a08f8ec085cc078",
}


def test_a_sample_photo_has_the_keys_of_the_first_release():
    data = (SAMPLE / CAT).read_bytes()
    assert picture_key(data, None) == "e6949927401bc1030b50878ca958b999"
    assert picture_key(data, 6) == "b279527f344547cb13ff9992a4e185e7"


@pytest.mark.parametrize("path", REAL_KEYS)
def test_real_files_have_the_keys_of_the_first_release(shared_data, path):
    assert picture_key((shared_data / "real-files" / path).read_bytes(), None) == REAL_KEYS[path]


def test_a_scan_ends_at_the_first_marker_wherever_its_parts_are_cut(monkeypatch):
    chance = random.Random(0)
    header = b"\xff\xd8\xff\xda\0\2"
    for _ in range(500):
        monkeypatch.setattr(jpeg, "_SEARCHED_AT_ONCE", chance.randint(1, 20))
        coded = bytes(
            chance.choices(b"\xff\0\1\xd0\xd8\xd9\xc4", [8, 8, 2, 2, 2, 1, 1], k=chance.randrange(60))
        )
        scan = re.split(rb"\xff[^\x00\x01\xd0-\xd8\xff]", coded)[0]
        assert next(jpeg.segments(header + coded))[1] == header[2:] + scan
