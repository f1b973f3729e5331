"""Positions, written places, ratings and exposure."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL.TiffImagePlugin import IFDRational

from photobrowser.photos.metadata.dating import date_taken
from photobrowser.photos.metadata.describing import describe
from photobrowser.photos.metadata.description import Shot
from photobrowser.photos.metadata.fields import Fields
from photobrowser.photos.metadata.positions import position_in
from photobrowser.photos.metadata.ratings import stated_rating
from photobrowser.photos.metadata.shots import shot_in
from tests.photos.packets import properties

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
HAMBURG = {1: "N", 2: (53, 33, 0), 3: "E", 4: (10, 0, 0)}


def in_xmp(latitude, longitude):
    return properties({"exif:GPSLatitude": latitude, "exif:GPSLongitude": longitude})


def in_takeout(**positions):
    return json.dumps({key: {"latitude": at[0], "longitude": at[1]} for key, at in positions.items()})


@pytest.mark.parametrize(
    ("change", "position"),
    [
        ({}, (53.55, 10)),
        ({1: "S", 3: "W"}, (-53.55, -10)),
        ({2: (90, 0, 0), 3: "W", 4: (180, 0, 0)}, (90, -180)),
        ({2: (0, 0, 0)}, (0, 10)),
        ({2: (0, 0, 0), 4: (0, 0, 0)}, None),
        ({2: (90, 0, 1)}, None),
        ({4: (181, 0, 0)}, None),
        ({2: (53, 75, 0)}, None),
        ({2: (IFDRational(53, 0), 33, 0)}, None),
        ({1: ""}, None),
        ({3: "N"}, None),
        ({9: "V"}, None),
    ],
)
def test_a_position_in_exif(described, jpeg, change, position):
    assert described({"a.jpg": jpeg(gps=HAMBURG | change)}).position == pytest.approx(position)


@pytest.mark.parametrize(
    ("written", "latitude"),
    [
        ("53,33.0N", 53.55),
        ("53,33,36S", -53.56),
        ("53.55 s", -53.55),
        ("-0.5", -0.5),
        ("53 deg 33' 36.00\" N", 53.56),
        ("53,55", None),
        ("53,33E", None),
        ("NaN", None),
        ("N", None),
    ],
)
def test_a_position_in_xmp(described, written, latitude):
    found = described({"a.jpg": "", "a.xmp": in_xmp(written, "10,0W")}).position
    assert found == pytest.approx(latitude and (latitude, -10))


@pytest.mark.parametrize("bad", [0, float("nan"), float("inf"), 10**400, "north", None, True])
def test_takeouts_second_position_serves_where_the_first_is_none(described, bad):
    record = in_takeout(geoData=(bad, bad), geoDataExif=(1, 2))
    assert described({"a.jpg": "", "a.json": record}).position == (1, 2)


def test_positions_in_order_of_trust(described, jpeg):
    steps = [
        {"a.jpg": jpeg(), "a.json": in_takeout(geoData=(1, 1), geoDataExif=(9, 9)), "a.xmp": in_xmp(0, 0)},
        {"a.jpg": jpeg(xmp=in_xmp(2, 2).encode())},
        {"a.jpg": jpeg(gps=HAMBURG, xmp=in_xmp(2, 2).encode())},
        {"a.xmp": in_xmp(4, 4)},
    ]
    assert [described(files).position.longitude for files in steps] == [1, 2, 10, 4]


@pytest.mark.parametrize(
    ("key", "value", "rating"),
    [
        ("xmp:Rating", "5", 5),
        ("xmp:Rating", "0", 0),
        ("xmp:Rating", "-1", 0),
        ("xmp:Rating", "2.5", 3),
        ("xmp:Rating", "7", 4),
        ("xmp:Rating", "good", 4),
        ("MicrosoftPhoto:Rating", "1", 1),
        ("MicrosoftPhoto:Rating", "50", 3),
        ("MicrosoftPhoto:Rating", "99", 5),
    ],
)
def test_a_valid_rating_in_a_sidecar_wins(described, jpeg, key, value, rating):
    assert described({"a.jpg": jpeg({0x4746: 4}), "a.xmp": properties({key: value})}).rating == rating


def test_ratings_in_the_file_and_takeouts_favourite(described, jpeg):
    plain = described({"a.jpg": jpeg()})
    assert (plain.rating, plain.is_favourite) == (None, False)
    assert described({"a.jpg": jpeg({0x4749: 25})}).rating == 2
    photo = jpeg({0x4746: 4}, xmp=properties({"xmp:Rating": 1}).encode())
    found = described({"a.jpg": photo, "a.json": '{"favorited": true}'})
    assert (found.rating, found.is_favourite) == (1, True)


def test_exposure(described, jpeg):
    exact = {0x829A: IFDRational(1, 250), 0x829D: 2.8, 0x8827: 400, 0x920A: 50, 0xA434: "EF50mm f/1.8"}
    assert described({"a.jpg": jpeg(photo=exact)}).shot == Shot("EF50mm f/1.8", 1 / 250, 2.8, 400, 50)
    roundabout = {0x9201: 8, 0x829D: IFDRational(0, 0), 0x9202: 4, 0x8827: 65535, 0x8832: 102400, 0x920A: 0}
    roundabout |= {0xA434: "----", 0xA432: tuple(map(IFDRational, (18, 55, 3.5, 5.6)))}
    shot = described({"a.jpg": jpeg(photo=roundabout)}).shot
    assert shot == Shot("18-55 mm f/3.5-5.6", 1 / 256, pytest.approx(4), 102400, None)


def test_written_places(write, jpeg, exiftool):
    folder = write({"a.jpg": jpeg()})
    exiftool(
        "-IPTC:City=Tromsø",
        "-IPTC:Country-PrimaryLocationCode=NOR",
        "-XMP-iptcExt:LocationCreated={City=Tromsø,ProvinceState=Troms,Sublocation=Fløya}",
        "-XMP-iptcExt:LocationShown={City=Kvaløysletta,CountryCode=NO}",
        folder / "a.jpg",
    )
    found = describe(folder, "a.jpg", [])
    assert (found.written_place, found.remarks) == (("Fløya", "Tromsø", "Troms", "NOR"), ("Kvaløysletta",))
    assert (found.captions, found.keywords) == ((), ())
    write({"a.xmp": properties({"photoshop:City": "Bodø", "Iptc4xmpCore:Location": "Harbour"})})
    corrected = describe(folder, "a.jpg", ["a.xmp"])
    assert (corrected.written_place, corrected.remarks) == (("Harbour", "Bodø", "", ""), ())


def test_a_sidecars_city_takes_no_country_from_another_place_in_the_file(described, jpeg):
    in_file = properties({"Iptc4xmpCore:Location": "Elbphilharmonie", "photoshop:Country": "Germany"})
    found = described({"a.jpg": jpeg(xmp=in_file.encode()), "a.xmp": properties({"photoshop:City": "Rome"})})
    assert found.written_place == ("", "Rome", "", "")


@seeded
@given(st.floats(-90, 90), st.floats(-180, 180))
def test_any_position_is_read_back(latitude, longitude):
    def written(degrees, letters):
        return [f"{int(abs(degrees))},{abs(degrees) % 1 * 60:.8f}{letters[degrees < 0]}"]

    keys = {
        "Xmp.exif.GPSLatitude": written(latitude, "NS"),
        "Xmp.exif.GPSLongitude": written(longitude, "EW"),
    }
    assert (position_in(Fields(keys)) or (0, 0)) == pytest.approx((latitude, longitude), abs=1e-7)


KEYS = """Xmp.exif.GPSLatitude Xmp.exif.GPSLongitude Xmp.xmp.Rating Exif.Photo.ShutterSpeedValue
    Exif.Photo.LensSpecification Exif.Photo.OffsetTime Exif.GPSInfo.GPSTimeStamp Exif.GPSInfo.GPSDateStamp
    Exif.Image.DateTime Xmp.exif.DateTimeOriginal Png.CreationTime""".split()
PIECES = ["0", "1", "59", "9" * 20, *"/-+,.: NTZ", "0001:01:01", "9999:12:31", " 23:59:59", "1/1 ", "+14:59"]
odd_fields = st.fixed_dictionaries(
    dict.fromkeys(KEYS, st.lists(st.sampled_from(PIECES), max_size=3).map(lambda pieces: ["".join(pieces)]))
).map(Fields)


@seeded
@given(odd_fields, odd_fields)
def test_odd_fields_give_values_in_range_or_none(own, sidecar):
    position = position_in(own)
    assert position is None or (abs(position.latitude) <= 90 and abs(position.longitude) <= 180)
    assert stated_rating(own) in (None, -1, 0, 1, 2, 3, 4, 5)
    assert 0 < (shot_in(own).exposure_time or 1) < 2**32
    assert len(date_taken(own, sidecar, None, "a.jpg", position) or "") in (0, 10, 19)
