import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin

from photobrowser.photos.metadata.dates import date_in_field, date_in_name, date_in_prose
from tests.photos.packets import properties

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
TAKEN, DIGITISED, OFFSET, MAKE, SOFTWARE, CHANGED = 0x9003, 0x9004, 0x9011, 271, 305, 306
IN_EXIF, BY_CAMERA = {TAKEN: "2018:06:01 12:00:30"}, "2018-06-01T12:00:30"
GPS_TIME = {29: "2021:07:01", 7: (22, 30, 5)}
IN_SYDNEY = {1: "S", 2: (33, 51, 0), 3: "E", 4: (151, 12, 0)}


def takeout(utc, latitude=0, longitude=0):
    seconds = int(datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp())
    position = {"latitude": latitude, "longitude": longitude}
    return json.dumps({"photoTakenTime": {"timestamp": str(seconds)}, "geoData": position})


@pytest.mark.parametrize(
    ("field", "taken"),
    [("1975", "1975-01-01"), ("1975-06", "1975-06-01"), ("1975-00-00 ", "1975-01-01"), ("0000", None)],
)
def test_a_year_or_a_month_counts_from_its_first_day(field, taken):
    assert date_in_field(field) == taken


def test_dates_in_order_of_trust(described, jpeg):
    name = "IMG_20010101_101500"
    photo = f"{name}.jpg"
    camera = {MAKE: "Acme", CHANGED: "2002:02:02 02:02:02"}
    in_xmp = properties({"photoshop:DateCreated": "2004-04-04"}).encode()
    steps = [
        {
            photo: jpeg(photo={TAKEN: "0000:00:00 00:00:00"}),
            f"{name}.xmp": properties({"xmp:CreateDate": "2024"}),
        },
        {photo: jpeg(camera)},
        {f"{name}.json": takeout("2003-03-03T12:00", 51.5, 0)},
        {photo: jpeg(camera, xmp=in_xmp)},
        {photo: jpeg(camera, {TAKEN: "2005:05:05 05:05:05"}, xmp=in_xmp), f"{name}.json": "{}"},
        {f"{name}.xmp": properties({"photoshop:DateCreated": "2006-06-06T06:06+02:00"})},
    ]
    assert [described(files).taken[:4] for files in steps] == [str(year) for year in range(2001, 2007)]


@pytest.mark.parametrize(
    ("key", "value", "offset", "taken"),
    [
        ("xmp:CreateDate", "2024-01-01T10:00:00", "", BY_CAMERA),
        ("exif:DateTimeOriginal", "1985-03-02T09:00:00", "", "1985-03-02T09:00:00"),
        ("exif:DateTimeOriginal", "2018-06-01T10:00:30Z", "", BY_CAMERA),
        ("exif:DateTimeOriginal", "2018-06-01T10:00:30.000+00:00", "+02:00", BY_CAMERA),
        ("photoshop:DateCreated", "2018-06-01T17:45+05:45", "", BY_CAMERA),
        ("photoshop:DateCreated", "2018-06-02T02:00:30+14:00", "", BY_CAMERA),
        ("photoshop:DateCreated", "2018-06-02T02:15:30+14:00", "", "2018-06-02T02:15:30"),
        ("photoshop:DateCreated", "2018-06-01T13:00:30", "", "2018-06-01T13:00:30"),
        ("photoshop:DateCreated", "2018-06-01T13:07:30+02:00", "", "2018-06-01T13:07:30"),
        ("photoshop:DateCreated", "2018-06-01T13:00:30+02:00", "+02:00", "2018-06-01T13:00:30"),
        ("photoshop:DateCreated", "2018-06-01", "", BY_CAMERA),
        ("photoshop:DateCreated", "1975", "", "1975-01-01"),
        ("photoshop:DateCreated", "2018", "", BY_CAMERA),
        ("photoshop:DateCreated", "2018-06", "", BY_CAMERA),
        ("photoshop:DateCreated", "2018-05", "", "2018-05-01"),
        ("exif:DateTimeOriginal", "0001-01-01T00:00:00", "", BY_CAMERA),
        ("exif:DateTimeOriginal", "1904-01-01T00:00:00", "", BY_CAMERA),
        ("exif:DateTimeOriginal", "1970-01-01T00:00:00Z", "", BY_CAMERA),
        ("exif:DateTimeOriginal", "1969-12-31T19:00:00-05:00", "", BY_CAMERA),
        ("exif:DateTimeOriginal", "1970-01-01T00:00:00", "", "1970-01-01T00:00:00"),
    ],
)
def test_a_sidecar_wins_only_with_a_correction(described, jpeg, key, value, offset, taken):
    found = described({"a.jpg": jpeg(photo=IN_EXIF | {OFFSET: offset}), "a.xmp": properties({key: value})})
    assert (found.taken, found.camera_time) == (taken, BY_CAMERA)


@pytest.mark.parametrize(
    ("exif", "record", "taken"),
    [
        (IN_EXIF, takeout("1985-03-02T09:00", 53.5, 10), "1985-03-02T10:00:00"),
        (IN_EXIF, takeout("2018-06-02T11:00"), BY_CAMERA),
        (IN_EXIF, takeout("2018-06-02T08:00", 35.7, 139.7), "2018-06-02T17:00:00"),
        ({DIGITISED: "2020:01:01 10:00:00"}, takeout("1962-07-01T12:00", 40.7, -74), "1962-07-01T08:00:00"),
        ({}, takeout("2019-12-31T20:00", 27.7, 85.3), "2020-01-01T01:45:00"),
        ({}, takeout("2019-07-14T10:00", 42.24, -8.72), "2019-07-14T12:00:00"),  # Vigo keeps Madrid's time
        ({OFFSET: "-07:00"}, takeout("2019-07-14T03:00"), "2019-07-13T20:00:00"),
        (
            {},
            json.dumps({"photoTakenTime": {"timestamp": 1020000000}}),
            datetime.fromtimestamp(1020000000).isoformat(),
        ),
        ({}, json.dumps({"photoTakenTime": {"timestamp": "9" * 30}}), None),
    ],
)
def test_takeouts_time_is_local_and_wins_where_it_was_corrected(described, jpeg, exif, record, taken):
    assert described({"a.jpg": jpeg(photo=exif), "a.jpg.json": record}).taken == taken


def test_a_name_tells_the_zone_of_a_time_in_utc(described):
    files = {"IMG_20190714_011500.jpg": "", "IMG_20190714_011500.json": takeout("2019-07-13T19:45")}
    assert described(files).taken == "2019-07-14T01:15:00"


@pytest.mark.parametrize(
    ("main", "gps", "taken"),
    [
        ({MAKE: "Acme", CHANGED: "2021:07:02 08:30:09"}, {}, "2021-07-02T08:30:09"),
        ({CHANGED: "2021:07:02 08:30:09"}, GPS_TIME, "2021-07-02T08:30:09"),
        ({CHANGED: "2021:07:02 08:30:09"}, {}, None),
        ({MAKE: "Acme", CHANGED: "2024:01:01 10:00:00", SOFTWARE: "GIMP 2.10"}, {}, None),
        ({CHANGED: "2024:01:01 10:00:00"}, GPS_TIME | IN_SYDNEY, "2021-07-02T08:30:05"),
        ({}, GPS_TIME | {29: "1970:01:01"}, None),
    ],
)
def test_a_cameras_clock_and_gps_time(described, encode, quarters, main, gps, taken):
    exif = Image.Exif()
    exif.update(main)
    exif.get_ifd(0x8825).update(gps)
    found = described({"a.heic": encode(quarters(), "HEIF", exif=exif.tobytes())})
    assert (found.taken, found.camera_time) == (taken, None)  # saving an edit may change DateTime


@pytest.mark.parametrize("add", [PngImagePlugin.PngInfo.add_text, PngImagePlugin.PngInfo.add_itxt])
@pytest.mark.parametrize("is_compressed", [False, True])
def test_a_pngs_creation_time(described, encode, quarters, add, is_compressed):
    chunks = PngImagePlugin.PngInfo()
    add(chunks, "Creation Time", "Wed, 05 Apr 2023 10:11:12 +0200", zip=is_compressed)
    assert described({"a.png": encode(quarters(), "PNG", pnginfo=chunks)}).taken == "2023-04-05T10:11:12"


@pytest.mark.parametrize(
    ("text", "taken"),
    [
        ("2023:04:05 10:11:12", "2023-04-05T10:11:12"),
        ("Wed 05 Apr 2023 01:11:12 PM CEST", "2023-04-05T13:11:12"),
        ("Wed Apr  5 10:11:12 2023", "2023-04-05T10:11:12"),
        ("April 5, 2023", "2023-04-05"),
        ("05/04/2023", None),
        ("31 Feb 2023", None),
    ],
)
def test_dates_in_prose(text, taken):
    assert date_in_prose(text) == taken


@pytest.mark.parametrize(
    ("name", "taken"),
    [
        ("PXL_20190714_101500123.MP.jpg", "2019-07-14T10:15:00"),
        ("20190714_101500(1).jpg", "2019-07-14T10:15:00"),
        ("IMG-20190714-WA0001.jpg", "2019-07-14"),
        ("2019-07-14 Beach.jpg", "2019-07-14"),
        ("2019-07-14 10.15.00.jpg", "2019-07-14T10:15:00"),
        ("Screenshot 2019-07-14 at 1.15.00 PM.png", "2019-07-14T13:15:00"),
        ("IMG20230405101112.jpg", "2023-04-05T10:11:12"),
        ("IMG20230405101112_01.jpg", "2023-04-05T10:11:12"),
        ("00000IMG_00000_BURST20190714101500123_COVER.jpg", "2019-07-14T10:15:00"),
        ("FB_IMG_1563099300000.jpg", datetime.fromtimestamp(1563099300).isoformat()),
        ("mmexport1563099300123.jpg", datetime.fromtimestamp(1563099300).isoformat()),
        ("1563099300000.jpg", None),
        ("received_1563099300123456.jpeg", None),
        ("Snapchat-1563099300.jpg", None),
        ("20190714.jpg", None),
        ("20190714101500.jpg", None),
        ("20190714_693b08cb0e.jpg", None),
        ("20190714_101500cb0e.jpg", None),
        ("IMG_20191399_101500.jpg", None),
    ],
)
def test_dates_in_names(name, taken):
    assert date_in_name(name) == taken


@seeded
@given(
    st.datetimes(datetime(1000, 1, 1)), st.sampled_from(["%Y:%m:%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S.%f-08:00"])
)
def test_any_date_is_read_back(moment, form):
    assert date_in_field(moment.strftime(form)) == moment.isoformat(timespec="seconds")


def test_takeouts_minus_one_is_no_date(described, jpeg):
    found = described({"a.jpg": jpeg(photo=IN_EXIF), "a.jpg.json": takeout("1969-12-31T23:59:59")})
    assert found.taken == BY_CAMERA
