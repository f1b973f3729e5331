import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from photobrowser.photos.metadata.boilerplate import is_boilerplate, is_boilerplate_title
from photobrowser.photos.metadata.describing import describe
from photobrowser.photos.metadata.description import Caption
from photobrowser.photos.text import decode_text, tidy
from tests.photos.packets import bag, properties, xmp

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)


def texts(description):
    return [caption.text for caption in description.captions]


@pytest.mark.parametrize("winner", range(8))
def test_the_description_is_the_first_that_is_not_boilerplate(described, jpeg, winner):
    sources = ["XMP sidecar", "Google Takeout", "EXIF", "XMP", "Windows comment", "EXIF comment"]
    sources += ["Picasa", "JPEG comment"]
    said = ["SONY DSC" if at < winner else f"From {source}" for at, source in enumerate(sources)]
    photo = jpeg(
        {270: said[2], 0x9C9C: said[4].encode("utf-16-le")},
        {0x9286: b"ASCII\0\0\0" + said[5].encode()},
        xmp=xmp(said[3]).encode(),
        comment=said[7],
    )
    takeout = json.dumps({"title": "a.jpg", "description": said[1]})
    files = {
        "a.jpg": photo,
        "a.xmp": xmp(said[0]),
        "a.jpg.json": takeout,
        ".picasa.ini": f"[a.jpg]\ncaption={said[6]}",
        "a.txt": "One\r\n\r\nTwo\nOne\ndav",
    }
    description = described(files)
    expected = (Caption(said[winner], sources[winner]), Caption("One", "a.txt"), Caption("Two", "a.txt"))
    assert (description.captions, description.title) == (expected, None)
    assert list(description.remarks) == (said[winner + 1 :] if winner else [])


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
    acdsee = """<acdsee-rs:Regions xmlns:acdsee-rs="http://ns.acdsee.com/regions/" rdf:parseType="Resource">
        <acdsee-rs:RegionList><rdf:Bag><rdf:li acdsee-rs:Name="Flo" acdsee-rs:Type="Face"/></rdf:Bag>
        </acdsee-rs:RegionList></acdsee-rs:Regions>"""
    folder = write({"a.jpg": jpeg(), "a.json": takeout, "a.xmp": xmp(more=acdsee)})
    exiftool(
        "-XMP-mwg-rs:RegionInfo={RegionList=[{Name=Ann,Type=Face},{Name=Centre,Type=Focus}]}",
        "-XMP-MP:RegionInfoMP={Regions=[{PersonDisplayName=Bo}]}",
        "-PersonInImage=Cy",
        "-PersonInImageWDetails={PersonName=Eve}",
        folder / "a.jpg",
    )
    description = describe(folder, "a.jpg", ["a.json", "a.xmp"])
    assert (sorted(description.people), description.keywords) == (
        ["Ann", "Bo", "Cy", "Dee", "Eve", "Flo"],
        (),
    )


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
    r"|Digital StillCamera|Exif JPEG|DIGITAL CAMERA PICTURE"
    r"|binary comment|dav|hdr|hdrpl|oznor|oznorWO|---|a: 0; b: 1; c: 0.0; d: auto; e: 1; f: 2; g: off; h: 9"
    r"|_cuva|smart|HELLOMOTO|DCF 1.0|EPSON DSC picture|Oplus_4|My beautiful picture|bsh|ICM107B"
    r"|oplus_131072|btfmdn|fshbty|sdr_HDRB|DVC 10.1 HDMI|KYOCERA DIGITAL CAMERA|SAMSUNG CAMERA PICTURES"
)
CAPTIONS = (
    "Dav and me|Dave|My Nikon D90|Screenshot of the map|Summer 2019|猫|😀|I <3 you|decade"
    "|Who: Ann. Where: Rome. When: 10:15|My first digital camera|Smart|smart dog|Hello Mum|A380|Norway|bbq"
)


def test_boilerplate_is_told_from_captions():
    def kept(candidates):
        camera = "NIKON CORPORATION", "NIKON D90"
        return [text for text in candidates.split("|") if not is_boilerplate(text, "trip_7.jpg", *camera)]

    assert kept(BOILERPLATE) == []
    assert kept(CAPTIONS) == CAPTIONS.split("|")


@pytest.mark.parametrize("text", ["XJ450B", "vivo_1", "_night", "mtkhdr"])
def test_a_code_in_exif_alone_is_searched_and_not_shown(described, jpeg, text):
    alone = described({"a.jpg": jpeg({270: text})})
    assert (texts(alone), alone.remarks) == ([], (text,))
    assert texts(described({"a.jpg": jpeg({270: text}, xmp=xmp(text).encode())})) == [text]


def test_a_jpeg_comment_counts_unless_a_program_wrote_it_about_itself(described, jpeg):
    by_programs = [
        "CREATOR: gd-jpeg v1.0 (using IJG JPEG v62), quality = 90\n",
        "Lavc58.54.100\0",
        "Compressed by jpeg-recompress",
        "Handmade Software, Inc. Image Alchemy v1.11",
        "File source: https://example.org/a",
        "AppleMark\n",
        "Acme Shrinker 2.1.7",
        "ISO=100 WB=auto",
        b"\x01\x02AE\xfe",
    ]
    by_people = [
        "Grandma's garden, 12.5.1974",
        "Created a monster",
        "Große Düne",
        "東京の桜" * 10,
        "Paris2019",
        "Scanned from Gran's album",
    ]
    found = [texts(described({"a.jpg": jpeg(comment=text)})) for text in by_programs + by_people]
    assert found == [[]] * len(by_programs) + [[text] for text in by_people]
    in_doubt = described({"a.jpg": jpeg(comment="Edited by hand in the garden")})
    assert (in_doubt.captions, in_doubt.remarks) == ((), ("Edited by hand in the garden",))
    assert texts(described({"a.jpg": jpeg(comment="Été".encode("cp1252"))})) == ["Été"]


def test_a_sidecar_that_copies_the_files_description_replaces_nothing(described, jpeg):
    photo = jpeg({270: "Somewhere north"}, xmp=xmp("Evening at Tarnwick").encode())
    assert described({"a.jpg": photo, "a.xmp": xmp("Evening at Tarnwick")}).remarks == ("Somewhere north",)


def test_a_translation_does_not_stand_in_for_a_cleared_description(described):
    sidecar = xmp().replace("</rdf:Alt>", '<rdf:li xml:lang="de">Ein Hafen</rdf:li></rdf:Alt>')
    assert described({"a.jpg": "", "a.xmp": sidecar}).lines == ()


def test_the_headline_is_the_title_or_else_is_searched(described, jpeg):
    headline = xmp(more="<photoshop:Headline>Falcon flies</photoshop:Headline>")
    alone = described({"a.jpg": jpeg(xmp=headline.encode())})
    assert (alone.title, alone.remarks) == ("Falcon flies", ())
    titled = described({"a.jpg": jpeg({0x9C9B: "Nest".encode("utf-16-le")}), "a.xmp": headline})
    assert (titled.title, titled.remarks) == ("Nest", ("Falcon flies",))


FLAT, LIGHTROOM, DIGIKAM = "dc:subject", "lr:hierarchicalSubject", "digiKam:TagsList"
DARKTABLE = bag(FLAT, "changed", "darktable", "jpg") + bag(
    LIGHTROOM, "darktable|changed", "darktable|format|jpg"
)


@pytest.mark.parametrize(
    ("in_file", "in_sidecar", "keywords", "parents"),
    [
        (bag(FLAT, "Tarnwick"), DARKTABLE, "Tarnwick", ""),
        (DARKTABLE, "", "", ""),
        (bag(FLAT, "darktable|exported", "exported", "fjord"), "", "fjord", ""),
        (bag(FLAT, "old"), bag(FLAT, "new", "changed") + bag(LIGHTROOM, "darktable|changed"), "new", ""),
        ("", bag(FLAT, "changed", "darktable"), "changed darktable", ""),
        (bag(LIGHTROOM, "Places|Norway|Tarnwick"), "", "Tarnwick", "Places Norway"),
        (bag(FLAT, "Norway") + bag(LIGHTROOM, "Places|Norway|Tarnwick"), "", "Norway Tarnwick", "Places"),
        (
            bag(FLAT, "old"),
            bag(DIGIKAM, "Pets/Rex", "_Digikam_Internal_Tags_/Color Label Red"),
            "Rex",
            "Pets",
        ),
        ("", bag(LIGHTROOM, "Bands|AC/DC") + bag(DIGIKAM, "Bands/AC/DC"), "AC/DC", "Bands"),
    ],
)
def test_keywords(described, jpeg, in_file, in_sidecar, keywords, parents):
    found = described({"a.jpg": jpeg(xmp=xmp(more=in_file).encode()), "a.xmp": xmp(more=in_sidecar)})
    assert (list(found.keywords), list(found.remarks)) == (keywords.split(), parents.split())


PICASA = """a stray line
[Contacts2]
b8e4117cf1d6615b=Zoë Berg;;
[b.png]
caption=Another
[A.PNG]
caption=100% = [all]; of us
keywords=fjord, boat
star=yes
geotag=-33.85,151.2
faces=rect64(3f845bcb59418507),b8e4117cf1d6615b;rect64(9eb15e89b6b584c1),ffffffffffffffff
"""


@pytest.mark.parametrize("name", [".picasa.ini", "Picasa.ini"])
def test_picasa(described, name):
    found = described({"a.png": "", name: PICASA.replace("\n", "\r\n")})
    assert (texts(found), found.keywords) == (["100% = [all]; of us"], ("fjord", "boat"))
    assert (found.people, found.position, found.is_favourite) == (("Zoë Berg",), (-33.85, 151.2), True)
    changed = described({name: "[a.png]\ncaption=Changed"})
    assert (texts(changed), changed.is_favourite) == (["Changed"], False)


@pytest.mark.parametrize(("extension", "is_its_own"), [("HEIC", False), ("jpg", True), ("JPEG", True)])
def test_a_sidecar_for_another_extension_says_nothing(described, jpeg, extension, is_its_own):
    more = f"""<photoshop:SidecarForExtension>{extension}</photoshop:SidecarForExtension>
        <photoshop:DateCreated>2004-04-04</photoshop:DateCreated><xmp:Rating>5</xmp:Rating>"""
    alone = described({"IMG_1445.JPG": jpeg()})
    found = described({"IMG_1445.xmp": xmp("A harbour", more + bag(FLAT, "boat"))})
    assert (found == alone, texts(found) == ["A harbour"]) == (not is_its_own, is_its_own)


def test_a_sidecar_with_the_whole_name_is_read_but_turns_no_export(described, jpeg):
    fields = {"photoshop:SidecarForExtension": "NEF", "xmp:Rating": 5, "tiff:Orientation": 6}
    found = described({"a.jpg": jpeg(), "a.jpg.xmp": properties(fields)})
    assert (found.rating, found.orientation) == (5, None)


def test_a_position_has_no_noise_in_its_last_digits(described, jpeg):
    fields = {"exif:GPSLatitude": "53,33.066N", "exif:GPSLongitude": "9,59,37.32E"}
    assert described({"a.jpg": jpeg(), "a.xmp": properties(fields)}).position == (53.5511, 9.9937)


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
