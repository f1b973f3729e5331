import json
from datetime import datetime
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from photobrowser.photos.metadata.boilerplate import is_boilerplate, is_boilerplate_title
from photobrowser.photos.metadata.dates import date_in_field, date_in_name
from photobrowser.photos.metadata.describing import describe
from photobrowser.photos.metadata.description import Caption
from photobrowser.photos.text import decode_text, tidy

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)


def xmp(description="", more=""):
    return f"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
      xmlns:tiff="http://ns.adobe.com/tiff/1.0/" xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/">
    <dc:description><rdf:Alt><rdf:li xml:lang="x-default">{escape(description)}</rdf:li></rdf:Alt>
    </dc:description>{more}</rdf:Description></rdf:RDF></x:xmpmeta>"""


def texts(description):
    return [caption.text for caption in description.captions]


@pytest.fixture
def jpeg(encode, quarters):
    def make(main=None, photo=None, **options):
        exif = Image.Exif()
        exif.update(main or {})
        exif.get_ifd(0x8769).update(photo or {})
        return encode(quarters(), exif=exif, **options)

    return make


@pytest.mark.parametrize("winner", range(6))
def test_the_description_is_the_first_that_is_not_boilerplate(described, jpeg, winner):
    sources = ["XMP sidecar", "Google Takeout", "EXIF", "XMP", "Windows comment", "EXIF comment"]
    said = ["SONY DSC" if at < winner else f"From {source}" for at, source in enumerate(sources)]
    photo = jpeg(
        {270: said[2], 0x9C9C: said[4].encode("utf-16-le")},
        {0x9286: b"ASCII\0\0\0" + said[5].encode()},
        xmp=xmp(said[3]).encode(),
    )
    takeout = json.dumps({"title": "a.jpg", "description": said[1]})
    files = {
        "a.jpg": photo,
        "a.xmp": xmp(said[0]),
        "a.jpg.json": takeout,
        "a.txt": "One\r\n\r\nTwo\nOne\ndav",
    }
    description = described(files)
    expected = (Caption(said[winner], sources[winner]), Caption("One", "a.txt"), Caption("Two", "a.txt"))
    assert (description.captions, description.title) == (expected, None)


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        (b"UNICODE\0" + "Blåbær".encode("utf-16-le"), ["Blåbær"]),
        (b"UNICODE\0" + "Blåbær".encode("utf-16-be"), ["Blåbær"]),
        (b"UNICODE\0" + "Привет, мир".encode("utf-16-le"), ["Привет, мир"]),
        (b"UNICODE\0" + "東京の桜".encode("utf-16-be"), ["東京の桜"]),
        (b"UNICODE\0" + "東京の桜".encode("utf-16"), ["東京の桜"]),
        (b"JIS\0\0\0\0\0" + "東京の桜".encode("iso2022_jp"), ["東京の桜"]),
        (b"\0" * 8 + "Blåbær".encode(), ["Blåbær"]),
        (b"ASCII\0\0\0" + "Blåbær".encode("cp1252"), ["Blåbær"]),
        (b"Written without a header", ["Written without a header"]),
        (b"ASCII\0\0\0JK\x03\xab\x1b\x0e", []),
        (b"\0" * 40, []),
    ],
)
def test_user_comments(described, jpeg, field, expected):
    assert texts(described({"a.jpg": jpeg(photo={0x9286: field})})) == expected


def test_iptc_in_a_legacy_encoding(write, jpeg, exiftool):
    folder = write({"a.jpg": jpeg()})
    fields = ("Caption-Abstract=Große Düne", "ObjectName=Été", "Keywords=Zoë", "DateCreated=2004:02:20")
    exiftool(*(f"-IPTC:{field}" for field in fields), folder)
    found = describe(folder, "a.jpg", [])
    assert (texts(found), found.title, found.keywords, found.taken) == (
        ["Große Düne"],
        "Été",
        ("Zoë",),
        "2004-02-20",
    )


def test_people_are_faces_and_not_keywords(write, jpeg, exiftool):
    takeout = json.dumps({"people": [{"name": "Dee"}, {"name": "Ann"}, 7]})
    folder = write({"a.jpg": jpeg(), "a.json": takeout})
    exiftool(
        "-XMP-mwg-rs:RegionInfo={RegionList=[{Name=Ann,Type=Face},{Name=Centre,Type=Focus}]}",
        "-XMP-MP:RegionInfoMP={Regions=[{PersonDisplayName=Bo}]}",
        "-PersonInImage=Cy",
        folder / "a.jpg",
    )
    description = describe(folder, "a.jpg", ["a.json"])
    assert (sorted(description.people), description.keywords) == (["Ann", "Bo", "Cy", "Dee"], ())


@pytest.mark.parametrize(
    ("field", "taken"),
    [("1975", "1975-01-01"), ("1975-06", "1975-06-01"), ("1975-00-00 ", "1975-01-01"), ("0000", None)],
)
def test_a_year_or_a_month_counts_from_its_first_day(field, taken):
    assert date_in_field(field) == taken


def test_dates_in_order_of_trust(described, jpeg):
    name = "IMG_20010101_101500"
    assert (
        described({f"{name}.jpg": jpeg(photo={0x9003: "0000:00:00 00:00:00"})}).taken == "2001-01-01T10:15:00"
    )
    takeout = json.dumps({"photoTakenTime": {"timestamp": "1020000000"}})
    assert described({f"{name}.json": takeout}).taken == datetime.fromtimestamp(1020000000).isoformat()
    assert (
        described({f"{name}.jpg": jpeg(photo={0x9003: "2003:03:03 03:03:03"})}).taken == "2003-03-03T03:03:03"
    )
    sidecar = xmp(more="<photoshop:DateCreated>2004-04-04T04:04+02:00</photoshop:DateCreated>")
    assert described({f"{name}.xmp": sidecar}).taken == "2004-04-04T04:04:00"


@pytest.mark.parametrize(
    ("name", "taken"),
    [
        ("PXL_20190714_101500123.MP.jpg", "2019-07-14T10:15:00"),
        ("20190714_101500(1).jpg", "2019-07-14T10:15:00"),
        ("IMG-20190714-WA0001.jpg", "2019-07-14"),
        ("2019-07-14 Beach.jpg", "2019-07-14"),
        ("2019-07-14 10.15.00.jpg", "2019-07-14T10:15:00"),
        ("Screenshot 2019-07-14 at 1.15.00 PM.png", "2019-07-14T13:15:00"),
        ("20190714.jpg", None),
        ("20190714101500.jpg", None),
        ("20190714_693b08cb0e.jpg", None),
        ("20190714_101500cb0e.jpg", None),
        ("IMG_20191399_101500.jpg", None),
    ],
)
def test_dates_in_names(name, taken):
    assert date_in_name(name) == taken


@pytest.mark.parametrize(
    ("kind", "own", "sidecar", "written_for", "override"),
    [
        ("JPEG", None, 6, "", 6),
        ("JPEG", 6, 6, "", None),
        ("JPEG", 6, 1, "", 1),
        ("JPEG", 6, 0, "", None),
        ("JPEG", 1, 6, "NEF", None),
        ("HEIF", 6, 1, "", None),
        ("HEIF", 6, 3, "", 3),
    ],
)
def test_sidecar_orientation(described, encode, quarters, kind, own, sidecar, written_for, override):
    more = f"<tiff:Orientation>{sidecar}</tiff:Orientation>"
    more += f"<photoshop:SidecarForExtension>{written_for}</photoshop:SidecarForExtension>"
    assert (
        described({"a.jpg": encode(quarters(), kind, own), "a.xmp": xmp(more=more)}).orientation == override
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_companions_in_each_encoding(described, encoding):
    sidecar = f'\n<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>{xmp("<b>Zoë</b> & co")}'
    files = {"a.jpg": "", "a.xmp": sidecar.encode(encoding), "a.txt": "5 €\n½ km".encode(encoding)}
    assert texts(described(files)) == ["<b>Zoë</b> & co", "5 €", "½ km"]


BAD_COMPANIONS = {
    "half a sidecar": ("a.xmp", xmp("Lost")[:200], "not valid XMP"),
    "deep sidecar": ("a.xmp", xmp(more="<dc:a>" * 5000 + "</dc:a>" * 5000), "not valid XMP"),
    "large sidecar": ("a.xmp", " " * 10_000_001, "limit of 10 MB"),
    "long caption": ("a.xmp", xmp("word " * 3000), "limit of 10,000 characters"),
    "half a JSON file": ("a.json", '{"description": ', "not valid JSON"),
    "deep JSON": ("a.json", "[" * 100_000, "nested too deeply"),
    "many lines": ("a.txt", "word\n" * 1001, "limit of 1,000 captions"),
    "binary text file": ("a.txt", "a\0b\0c", "not plain text"),
}


@pytest.mark.parametrize("case", BAD_COMPANIONS)
def test_a_bad_companion_is_reported_and_the_rest_is_read(described, jpeg, case):
    name, content, cause = BAD_COMPANIONS[case]
    description = described({"a.jpg": jpeg({270: "A harbour"}), name: content})
    assert texts(description) == ["A harbour"]
    assert [cause in warning.reason for warning in description.warnings] == [True]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_an_odd_colour_profile_does_not_cost_the_metadata(described, encode, quarters, kind):
    exif = Image.Exif()
    exif[270] = "A harbour"
    photo = encode(quarters(), kind, exif=exif.tobytes(), icc_profile=b"\xff" * 200)
    assert texts(described({"a.jpg": photo})) == ["A harbour"]


def test_an_album_file_describes_no_photo(described):
    album = json.dumps({"title": "Trip", "description": "Our trip", "access": "protected"})
    assert texts(described({"metadata.jpg": "", "metadata.json": album})) == []


def test_a_photo_that_is_gone_keeps_its_text_file(write):
    assert texts(describe(write({"a.txt": "A harbour"}), "a.jpg", ["a.txt"])) == ["A harbour"]


BOILERPLATE = (
    r"OLYMPUS DIGITAL CAMERA|SONY DSC|NIKON|Nikon D90|D90|<Digimax S500 / Kenox S500>|DCIM\100GOPRO"
    r"|DCIM\101MEDIA\DJI_0042.JPG|trip_7|TRIP_7.JPG|20190714|a5cb01550dbb9a6bf732f87e413f6e23|Screenshot"
    r"|binary comment|dav|hdr|hdrpl|oznor|oznorWO|---|a: 0; b: 1; c: 0.0; d: auto; e: 1; f: 2; g: off; h: 9"
)
CAPTIONS = (
    "Dav and me|Dave|My Nikon D90|Screenshot of the map|Summer 2019|猫|😀|I <3 you|decade"
    "|Who: Ann. Where: Rome. When: 10:15|My first digital camera"
)


def test_boilerplate_is_told_from_captions():
    def kept(candidates):
        camera = "NIKON CORPORATION", "NIKON D90"
        return [text for text in candidates.split("|") if not is_boilerplate(text, "trip_7.jpg", *camera)]

    assert kept(BOILERPLATE) == []
    assert kept(CAPTIONS) == CAPTIONS.split("|")


def test_a_file_may_be_named_after_its_title():
    assert not is_boilerplate_title("Red kite", "Red kite.jpg")
    assert is_boilerplate_title("Red kite.jpg", "Red kite.jpg")
    assert is_boilerplate_title("_MG_0042", "_MG_0042.jpg")


@seeded
@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])), st.sampled_from(["utf-8", "utf-16"]))
def test_unicode_text_is_never_misread(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@seeded
@given(st.text(st.characters() | st.sampled_from("\0\ud800\udce9\n")))
def test_tidy_text_can_be_stored(text):
    tidied = tidy(text)
    assert b"\0" not in tidied.encode()
    assert tidy(tidied) == tidied


@seeded
@given(
    st.datetimes(datetime(1000, 1, 1)), st.sampled_from(["%Y:%m:%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S.%f-08:00"])
)
def test_any_date_is_read_back(moment, form):
    assert date_in_field(moment.strftime(form)) == moment.isoformat(timespec="seconds")
