import json
import shutil
from collections import Counter

import numpy as np
import pytest

from photobrowser.photos.finding import scan
from photobrowser.photos.formats.decoding import decode, read_photo
from photobrowser.photos.formats.keys import picture_key
from photobrowser.photos.metadata.describing import describe
from photobrowser.photos.tables.reading import read_table_for


@pytest.fixture(scope="module")
def folder(shared_data):
    return shared_data / "real-files"


def pixels(path):
    return np.asarray(decode(read_photo(path), None, 100).image.resize((60, 40)), float)


def test_every_file_comes_out_as_expected(folder):
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    found, keys = {}, set()
    for photo in scan(folder).photos:
        path = photo.stamp.path
        description = describe(folder, path, [stamp.path for stamp in photo.companions])
        data = read_photo(folder / path)
        picture = decode(data, description.orientation, 128)
        keys.add(picture_key(data, description.orientation))
        assert description.warnings == ()
        expected[path].pop("note", None)
        values = {
            "caption": description.captions[0].text if description.captions else None,
            "title": description.title,
            "keywords": list(description.keywords),
            "width": picture.width,
            "height": picture.height,
            "taken": (description.taken or "")[: len(expected[path].get("taken", ""))],
        }
        found[path] = {key: values[key] for key in expected[path]}
    assert found == expected
    assert len(keys) >= len(found) - 3  # ExifTool's test files share their stand-in pixels


def test_positions_cameras_and_ratings_agree_with_exiftool(folder, exiftool):
    photos = scan(folder).photos
    paths = [stamp.path for photo in photos for stamp in (photo.stamp, *photo.companions)]
    tags = "-GPSLatitude", "-GPSLongitude", "-Make", "-Model", "-Rating"
    records = json.loads(exiftool("-json", "-n", *tags, *(folder / path for path in paths)))
    reference = dict(zip(paths, records, strict=True))
    counts = Counter()
    for photo in photos:
        companions = [stamp.path for stamp in photo.companions]
        found = describe(folder, photo.stamp.path, companions)
        own = reference[photo.stamp.path]
        said = own | next((reference[path] for path in companions if path.endswith(".xmp")), {})
        position = (said["GPSLatitude"], said["GPSLongitude"]) if "GPSLatitude" in said else None
        assert found.position == pytest.approx(position, abs=1e-7), own
        assert found.rating == said.get("Rating"), own
        assert (found.camera is None) == ("Model" not in own), own
        if found.camera:
            assert found.camera.startswith(own["Make"].split()[0]) and found.camera.endswith(own["Model"]), (
                own
            )
        counts.update(position=bool(position), camera=bool(found.camera), rating=found.rating is not None)
    assert (len(photos), counts) == (51, {"position": 16, "camera": 26, "rating": 11})


def test_every_orientation_shows_the_same_scene(folder):
    upright = pixels(folder / "exif-orientation-examples/Landscape_1.jpg")
    paths = list(folder.glob("exif-orientation-examples/*.jpg"))
    assert len(paths) == 8
    assert max(np.abs(pixels(path) - upright).mean() for path in paths) < 3


def test_a_display_p3_profile_is_applied(folder):
    """The two files hold the same numbers, which stand for more saturated colours in P3."""
    wide, plain = (pixels(folder / f"photoprism/Iceland-{space}.jpg") for space in ("P3", "sRGB"))
    assert np.ptp(wide, axis=2).mean() > 1.1 * np.ptp(plain, axis=2).mean()
    assert wide.mean() == pytest.approx(plain.mean(), abs=2)


def test_a_raw_file_is_developed_when_its_preview_is_too_small(folder):
    data = read_photo(folder / "photoprism/canon_eos_6d.dng")
    assert decode(data, None, 600).image.size == (1024, 683)
    assert decode(data, None, 800).image.size == (1224, 816)


@pytest.mark.parametrize(
    ("sidecar", "captions"),
    [
        ("photoprism/apple-test-2.xmp", ["Tulpen am See"]),
        ("metadata-extractor-images/digikam-example.xmp", ["2014-Drachenfest-Waterfront-Bremen"]),
        ("darktable-tests/diffuse.xmp", []),
        ("photoprism/gphotos-1.json", []),
        ("photoprism/gphotos-3.json", ["In Hamburg"]),
    ],
)
def test_sidecars_of_other_programs(folder, described, sidecar, captions):
    description = described(
        {"a.jpg": b"", f"a.jpg{(folder / sidecar).suffix}": (folder / sidecar).read_bytes()}
    )
    assert [caption.text for caption in description.captions] == captions
    assert description.taken
    assert description.warnings == ()


def test_keys_of_camera_files_survive_an_edit(folder, tmp_path, exiftool):
    names = (
        "photoprism/iphone_15_pro.heic",
        "photoprism/iphone_7.heic",
        "photoprism/canon_eos_6d.dng",
        "photoprism/fox.profile0.8bpc.yuv420.avif",
        "metadata-extractor-images/Issue 437 (dotnet).heic",
        "metadata-extractor-images/Panasonic Lumix DMC-LX7.jpg",
        "metadata-extractor-images/Alpha Lossy (2).webp",
        "metadata-extractor-images/Issue 151.tif",
    )
    copies = [shutil.copyfile(folder / name, tmp_path / (folder / name).name) for name in names]
    before = {path.name: picture_key(path.read_bytes(), None) for path in copies}
    exiftool("-EXIF:ImageDescription=A new caption", "-XMP:Title=A new title", *copies)
    assert {path.name: picture_key(path.read_bytes(), None) for path in copies} == before
    for path in copies:
        description = describe(tmp_path, path.name, [])
        assert (description.captions[0].text, description.title) == ("A new caption", "A new title")


@pytest.mark.parametrize(
    ("table", "photos", "captions", "warnings"),
    [
        ("flickr8k/Flickr8k.token.txt", 8000, 40000, ["460 rows name no photo"]),
        ("coco/captions.tsv", 3380, 9128, []),
    ],
)
def test_training_tables(shared_data, table, photos, captions, warnings):
    path = shared_data / table
    found = read_table_for(path, [photo.stamp.path for photo in scan(path.parent).photos])
    assert (len(found.captions), sum(map(len, found.captions.values()))) == (photos, captions)
    assert [warning.reason.partition(" (")[0] for warning in found.warnings] == warnings
