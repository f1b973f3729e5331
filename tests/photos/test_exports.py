import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from photobrowser.photos.tables import exports
from photobrowser.photos.tables.reading import read_tables

PIECES = [
    *"aA \t\n\r\"'\\,;=-#1\u00a0\u200b\ufeffß\udc80",
    *("é", "e\u0301", "ss", "#1", "x/", "X/", ".jpg", "\\udc80", "\\u005c", "u005c", "udc80"),
]
NAMES = st.builds(
    lambda pieces, extension: "".join(pieces) + extension,
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=3),
    st.sampled_from([".jpg", ".JPG", ".png"]),
).filter(lambda name: "/." not in name and not name.startswith("."))


def read_back(folder, content, photos, table="captions.csv"):
    (folder / table).parent.mkdir(exist_ok=True)
    (folder / table).write_bytes(content)
    found = read_tables(folder, [table], photos)
    return {photo: [caption.text for caption in own] for photo, own in found.captions.items()}


@settings(max_examples=500)
@given(st.dictionaries(NAMES, st.booleans(), min_size=1, max_size=12), st.sampled_from(["", "trip/"]))
@example({" a.jpg": True, "a.jpg": True, '"d".jpg': True, "d.jpg": False}, "")
@example({"\udc80.jpg": True, "\\udc80.jpg": True, "\\u005cudc80.jpg": True, "\\\udc80.jpg": True}, "")
@example({"x\\a.jpg": True, "x/a.jpg": False, "é.jpg": True, "e\u0301.jpg": False, "É.jpg": True}, "")
def test_each_exported_caption_comes_back_to_its_own_photo(tmp_path_factory, is_captioned, prefix):
    rows = [
        (name, f"Caption {number}", "typed") for number, name in enumerate(is_captioned) if is_captioned[name]
    ]
    photos = [prefix + name for name in is_captioned]
    found = read_back(tmp_path_factory.getbasetemp(), exports.format(rows), photos, f"{prefix}captions.csv")
    assert found == {prefix + name: [caption] for name, caption, _ in rows}


@pytest.mark.parametrize(
    ("names", "photo"),
    [
        ([" a.jpg"], "a.jpg"),
        (['"a.jpg'], "a.jpg"),
        (["a.jpg"], "a.jpg.png"),
        (["a.jpg", "A.jpg"], "a.jpg"),
        (["é.jpg", "e\u0301.jpg"], "é.jpg"),
    ],
)
def test_the_caption_of_a_photo_that_is_gone_goes_to_no_twin(tmp_path, names, photo):
    found = read_back(tmp_path, exports.format((name, ascii(name), "") for name in names), [photo])
    assert found == ({photo: [ascii(photo)]} if photo in names else {})


@pytest.mark.parametrize("photo", ["Trip/e\u0301.JPG", "2020/trip/é.jpg", "é.jpg"])
def test_an_export_still_fits_on_another_drive_or_at_another_depth(tmp_path, photo):
    assert read_back(tmp_path, exports.format([("trip/é.jpg", "A dog", "")]), [photo]) == {photo: ["A dog"]}


def test_an_export_of_the_first_release_is_read(tmp_path):
    lines = [
        '"file_name","caption","caption_source"',
        '"caf\\udce9.jpg","\'=1+1","typed here"',
        '"\'-a\\\\b.jpg","Two backslashes","EXIF"',
        '" a.jpg","A space","EXIF"',
    ]
    expected = {"caf\udce9.jpg": ["=1+1"], "-a\\\\b.jpg": ["Two backslashes"], " a.jpg": ["A space"]}
    assert read_back(tmp_path, "\r\n".join(lines).encode("utf-8-sig"), [*expected, "a.jpg"]) == expected


@pytest.mark.parametrize(
    "heading", [b"My captions\r\nFile name,Caption,Source", b"file_name,caption,caption_source,"]
)
def test_an_export_with_other_headings_still_gives_no_caption_to_another_photo(tmp_path, heading):
    rows = [(" a.jpg", "A space", "EXIF"), ("a.jpg", "No space", "EXIF"), ("b.jpg", "Waits", exports.MISSING)]
    content = heading + b"\r\n" + exports.format(rows).partition(b"\n")[2]
    found = read_back(tmp_path, content, [" a.jpg", "a.jpg", "b.jpg"])
    assert found == {" a.jpg": ["A space"], "a.jpg": ["No space"]}


def test_an_export_that_was_rearranged_in_a_spreadsheet_reads_the_same(tmp_path):
    lines = [
        "Our captions",
        "Caption Source;Caption;File Name",
        "EXIF;'2019;a.jpg",
        f"typed here, {exports.MISSING};Waits;b.jpg",
        f"EXIF;Sadly {exports.MISSING};caf\\udce9.jpg",
    ]
    found = read_back(tmp_path, "\r\n".join(lines).encode(), ["a.jpg", "b.jpg", "caf\udce9.jpg"])
    assert found == {"a.jpg": ["2019"], "caf\udce9.jpg": [f"Sadly {exports.MISSING}"]}
