import csv
import io
import json
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.finding import scan
from photobrowser.photos.limits import MAX_TABLE_BYTES
from photobrowser.photos.metadata.description import Caption
from photobrowser.photos.tables import exports
from photobrowser.photos.tables.reading import read_table_for, read_tables

PHOTOS = ["a.jpg", "trip/é.jpg"]
EXPECTED = {"a.jpg": ["Zoë, at sea"], "trip/é.jpg": ["A dog"]}


def texts(found):
    return {photo: [caption.text for caption in own] for photo, own in found.captions.items()}


@pytest.fixture
def read(write):
    def run(content, name="captions.csv", photos=PHOTOS):
        found = read_tables(write({name: content}), [name], photos)
        return texts(found), [warning.reason for warning in found.warnings]

    return run


@pytest.mark.parametrize(
    "content",
    [
        'file_name,caption\na.jpg,"Zoë, at sea"\ntrip/é.jpg,A dog\n',
        "image,caption\na.jpg,Zoë, at sea\ntrip/é.jpg,A dog",
        "a.jpg,Zoë, at sea\ré.jpg,A dog\r",
        "a.jpg;Zoë, at sea\r\n;\r\n\r\ntrip\\é.jpg;A dog\r\n".encode("cp1252"),
        "a.jpg#0\tZoë, at sea\né.jpg#1\tA dog\n".encode("utf-16"),
        "sep=;\nDatei;Beschreibung\nA.JPG;Zoë, at sea\nTrip/É.jpg;A dog\n".encode("utf-8-sig"),
        unicodedata.normalize("NFD", "./a.jpg;Zoë, at sea\n./trip/é.jpg;A dog"),
        "Our summer;;\nTitle;Holiday;\n;;\nPhoto;By;Caption\na.jpg;A long name;Zoë, at sea\né.jpg;Bo;A dog",
        "Caption;File Name\nZoë, at sea;a.jpg\nA dog;é.jpg",
        "Zoë, at sea;a.jpg\nA dog;é.jpg",
        "Kuva;Kuvateksti\na.jpg;Zoë, at sea\né.jpg;A dog",
        ',image,caption\n0,a.jpg,"Zoë, at sea"\n1,é.jpg,A dog',
        "image_name| comment_number| comment\na.jpg| 0| Zoë, at sea\né.jpg| 0| A dog",
        'a.jpg,2019-07-14,"Zoë, at sea",5\né.jpg,2019-07-15,A dog,4',
        '"a.jpg" , "Zoë, at sea" \n"é.jpg" , "A dog"',
        'a.jpg,"Zoë,\nat sea"\né.jpg,A dog',
        "id;text\na;Zoë, at sea\né;A dog",
        "a;Zoë, at sea\né;A dog",
        "C:\\Users\\Zoë\\a.jpg;Zoë, at sea\n/home/zoe/trip/é.jpg;A dog",
        "file;caption\na.jpg;Zoë, at sea\nfile;caption\né.jpg;A dog\né.jpg;\né.jpg;SONY DSC\né.jpg;A dog",
        "Photos of the trip, from a.jpg\nfile;caption\na.jpg;Zoë, at sea\né.jpg;A dog",
    ],
)
def test_tables_as_people_save_them(read, content):
    assert read(content) == (EXPECTED, [])


COCO = {
    "images": [{"id": 1, "file_name": "a.jpg"}, {"id": 2, "file_name": "é.jpg"}],
    "annotations": [{"image_id": 2, "caption": "A dog"}, {"image_id": 1, "caption": "Zoë, at sea"}],
}
RECORDS = [{"file_name": "a.jpg", "text": "Zoë, at sea"}, {"caption": ["A dog"], "file_name": "trip/é.jpg"}]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("captions_val.json", json.dumps(COCO)),
        ("captions.json", json.dumps(EXPECTED)),
        ("metadata.jsonl", "\n\n".join(map(json.dumps, RECORDS))),
        ("metadata.jsonl", json.dumps(RECORDS, indent=1)),
    ],
)
def test_json_tables(read, name, content):
    assert read(content, name) == (EXPECTED, [])


def test_stray_quotation_marks_are_text(read):
    found, _ = read('a.jpg\t"Stop" sign\na.jpg\t" Open quote\né.jpg\tA 12"\né.jpg\tA dog')
    assert found == {"a.jpg": ['"Stop" sign', '" Open quote'], "trip/é.jpg": ['A 12"', "A dog"]}


def test_every_caption_column_counts(read):
    found, _ = read("file,comment,title,caption 1,caption 2\na.jpg,Nice,Sea,Waves,'=Surf")
    assert found == {"a.jpg": ["Waves", "=Surf", "Sea", "Nice"]}


def test_a_caption_that_ends_in_a_file_name(read):
    assert read("a.jpg,Cropped from b.jpg")[0] == {"a.jpg": ["Cropped from b.jpg"]}


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("a.jpg,A cat\nx.jpg,Gone\ny.jpg,Gone", '2 rows name no photo (first: "x.jpg")'),
        ("a.jpg,A cat\none/a.jpg,Gone", '1 row names no photo (first: "one/a.jpg")'),
        ("a.jpg,A cat\nb.jpg,Which one", "1 row fits several photos"),
        ("a.jpg,A cat\none/b.jpg," + "word " * 3000, "1 row is above the limit of 10,000 characters"),
        ("a.jpg,A cat\none/b.jpg;A dog", "1 row has no comma"),
        ("a.jpg,Ann,A cat", "column 3 was used"),
    ],
    ids=range(6),
)
def test_what_is_left_out_or_guessed_is_reported(read, content, reason):
    found, reasons = read(content, photos=["a.jpg", "one/b.jpg", "two/b.jpg"])
    assert found == {"a.jpg": ["A cat"]}
    assert [reason in text for text in reasons] == [True]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("captions.csv", "", "holds no captions"),
        ("captions.csv", "a.jpg\né.jpg", "no column of captions"),
        ("captions.csv", b"PK\x03\x04\0\0\x08", "not plain text"),
        ("metadata.csv", "file_name,camera\na.jpg,Canon EOS", "no column of captions"),
        ("metadata.jsonl", '\n{"file_name": ', "line 2"),
        ("captions.json", "{}", "not COCO captions"),
    ],
)
def test_an_unusable_table_names_the_cause(read, name, content, reason):
    found, reasons = read(content, name)
    assert (found, [reason in text for text in reasons]) == ({}, [True])


def test_a_table_above_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MAX_TABLE_BYTES + 1)
    with pytest.raises(PhotobrowserError, match=r"big\.csv: the file is above the limit of 128 MB"):
        read_table_for(tmp_path / "big.csv", PHOTOS)


def test_notes_beside_a_title_are_read(read):
    assert read("Photo,Title,Notes\na.jpg,At sea,Zoë was sick") == ({"a.jpg": ["At sea", "Zoë was sick"]}, [])


def test_an_export_saved_again_with_semicolons(read):
    assert read("file_name;caption;caption_source\na.jpg;'0049;typed here") == ({"a.jpg": ["0049"]}, [])


def test_an_export_gives_no_caption_to_a_namesake(read):
    rows = [("a.jpg", "Here", ""), ("gone/a.jpg", "Gone", ""), ("trip/é.jpg", "Waits", exports.MISSING)]
    assert read(exports.format(rows)) == ({"a.jpg": ["Here"]}, ['1 row names no photo (first: "gone/a.jpg")'])


def test_a_table_covers_its_own_folder_and_the_nearest_comes_first(write):
    tables = {"captions.csv": "x/a.jpg,Far\nx/a.jpg,Near", "x/captions.tsv": "a.jpg\tNear\nb.jpg\tOutside"}
    found = read_tables(write(tables), list(tables), ["a.jpg", "x y/b.jpg", "x/a.jpg", "x0/b.jpg"])
    assert found.captions == {"x/a.jpg": [Caption("Near", "captions.tsv"), Caption("Far", "captions.csv")]}


def test_the_exact_name_wins_and_a_stem_covers_raw_and_jpeg(read):
    found, _ = read("A.jpg,Upper\nb,Both", photos=["A.jpg", "a.jpg", "b.jpg", "b.nef"])
    assert found == {"A.jpg": ["Upper"], "b.jpg": ["Both"], "b.nef": ["Both"]}


def test_the_sample_library_is_captioned_and_credited():
    folder = Path(__file__).resolve().parents[2] / "resources" / "sample"
    photos = [photo.stamp.path for photo in scan(folder).photos]
    found = read_tables(folder, ["captions.csv"], photos)
    assert (len(photos), len(found.captions), found.warnings) == (100, 83, [])
    credits = (folder / "CREDITS.md").read_text("utf-8")
    assert [photo for photo in photos if f"| {photo} |" not in credits] == []


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    captions=st.lists(
        st.text("ab é€,;|\t\"'\n", max_size=12).map(lambda text: text + "dog"), min_size=1, max_size=4
    ),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    heading=st.booleans(),
    order=st.sampled_from([1, -1]),
)
def test_what_a_spreadsheet_saves_is_read_back(
    tmp_path_factory, captions, separator, quoting, encoding, heading, order
):
    rows = [(f"{number}.jpg", caption) for number, caption in enumerate(captions)]
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=separator, quoting=quoting)
    writer.writerows(row[::order] for row in [("file", "caption")] * heading + rows)
    path = tmp_path_factory.getbasetemp() / "saved.csv"
    path.write_bytes(stream.getvalue().encode(encoding))
    found = read_table_for(path, [name for name, _ in rows])
    assert (texts(found), found.warnings) == ({name: [" ".join(text.split())] for name, text in rows}, [])


PIECES = ["a.jpg", "caption", "file", "dog", "\\ud800", '"file_name":', '"text":', *',;\t"\n {}[]1/#']


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20), st.sampled_from(["t.csv", "t.json", "t.jsonl"]))
def test_any_text_gives_captions_or_a_warning(tmp_path_factory, pieces, name):
    folder = tmp_path_factory.getbasetemp()
    (folder / name).write_text("".join(pieces))
    found = read_tables(folder, [name], PHOTOS)
    assert set(found.captions) <= {"a.jpg"}
    assert all(text.encode() for own in texts(found).values() for text in own)
    assert all(warning.reason.encode() for warning in found.warnings)
