import time

import pytest

from photobrowser.photos.stacks import File, covers


def stacked(taken):
    """From each path's date, the path that lies on top of each."""
    paths = list(taken)
    files = [File(number, path, None, taken[path]) for number, path in enumerate(paths)]
    return {paths[under]: paths[top] for under, top in covers(files).items()}


@pytest.mark.parametrize(
    ("taken", "expected"),
    [
        ({"a.NEF": "2020-05-01T10:00:00", "A.jpg": "2020-05-01T10:00:01"}, {"a.NEF": "A.jpg"}),
        ({"a.dng": None, "a.jpg": "2020-05-01"}, {"a.dng": "a.jpg"}),
        ({"a.dng": "2019-01-01", "a.jpg": "2020-05-01"}, {}),
        ({"raw/a.dng": None, "a.jpg": None}, {}),
        ({"a.png": None, "a.jpg": None}, {}),
        ({"a.png": None, "a.jpg": None, "a-edited.jpg": None}, {"a.jpg": "a-edited.jpg"}),
        ({"a.cr2": None, "a.jpg": None, "a-edit.jpg": None}, {"a.cr2": "a-edit.jpg", "a.jpg": "a-edit.jpg"}),
        ({"a.dng": "2020-05-01", "a.png": "2001-01-01", "a.jpg": "2020-05-01"}, {"a.dng": "a.jpg"}),
    ],
)
def test_a_raw_file_or_an_edit_joins_its_namesake_of_the_same_day(taken, expected):
    assert stacked(taken) == expected


PXL, BURST = "PXL_20240302_101112345", "BURST20180101120000123"
UUID = "0B6C1F0E-5D1A-4C57-9A3B-7E2F4D8C9A10"


@pytest.mark.parametrize(
    "names",
    [
        [f"{PXL}.RAW-01.COVER.jpg", f"{PXL}.RAW-02.ORIGINAL.dng"],
        [f"{PXL}.RAW-01.MP.COVER~2.jpg", f"{PXL}.RAW-01.MP.COVER.jpg", f"{PXL}.RAW-02.ORIGINAL.dng"],
        [f"{PXL}.NIGHT.RAW-01.COVER-edited.jpg", f"{PXL}.NIGHT.RAW-02.ORIGINAL.dng"],
        [f"{PXL}.LONG_EXPOSURE-01.COVER.jpg", f"{PXL}.LONG_EXPOSURE-02.ORIGIN.jpg"],
        [f"{PXL}.PORTRAIT.jpg", f"{PXL}.PORTRAIT.ORIGINAL.jpg"],
        [f"{PXL}.MP.jpg", f"{PXL}.dng"],
        ["AGC_20240302_101112345.RAW-01.COVER.jpg", "AGC_20240302_101112345.RAW-02.ORIGINAL.dng"],
        [f"00100lrPORTRAIT_00100_{BURST}_COVER.jpg", f"00000IMG_00000_{BURST}.jpg"],
        [f"00100dPORTRAIT_00100_{BURST}_COVER.jpg", f"00000PORTRAIT_00000_{BURST}.jpg"],
        ["IMG_E1234.JPG", "IMG_1234.HEIC", "IMG_1234.DNG"],
        ["IMG_E1234 (1).HEIC", "IMG_1234 (1).HEIC"],
        ["IMG_20200101_120000~2.jpg", "IMG_20200101_120000.jpg"],
        ["IMG_1234-01.jpeg", "IMG_1234.JPG"],
        ["DSC_1-Enhanced-NR-Edit.tif", "DSC_1-Enhanced-NR.dng", "DSC_1.NEF"],
        ["DSC_1-NEF_DxO_DeepPRIME.jpg", "DSC_1.NEF.jpg", "DSC_1.NEF"],
        ["iPhoto Library/Modified/2009/Roll/a.jpg", "iPhoto Library/Originals/2009/Roll/a.JPG"],
        ["Modified/2009/Roll/a.jpg", "Originals/2009/Roll/a.CR2"],
        [f"{UUID}.jpeg", f"{UUID}_4.cr2"],
    ],
    ids=lambda names: names[0],
)
def test_the_files_of_one_shot_lie_under_the_first(names):
    assert stacked(dict.fromkeys(reversed(names), "2024-03-02")) == dict.fromkeys(names[1:], names[0])


def test_a_pixels_pair_is_one_stack_across_midnight():
    taken = {f"{PXL}.RAW-01.COVER.jpg": "2024-03-01T23:11:12", f"{PXL}.RAW-02.ORIGINAL.dng": "2024-03-02"}
    assert len(stacked(taken)) == 1


@pytest.mark.parametrize(("camera_time", "expected"), [("2000-01-01T10:00:00.5", {0: 1}), ("2001-01-01", {})])
def test_a_date_that_is_corrected_for_one_file_splits_no_pair(camera_time, expected):
    raw = File(0, "a.nef", None, "2020-05-01T10:00:00", camera_time)
    assert covers([raw, File(1, "a.jpg", None, "2000-01-01T10:00:00", "2000-01-01T10:00:00")]) == expected


def test_different_shots_with_like_names_stay_apart():
    names = [
        *(f"{PXL}.RAW-01.COVER.jpg", "PXL_20240302_101112346.RAW-02.ORIGINAL.dng"),
        *(f"{PXL}.BURST-01.COVER.jpg", f"{PXL}.BURST-02.jpg"),
        *(f"00000IMG_00000_{BURST}_COVER.jpg", f"00001IMG_00001_{BURST}.jpg"),
        *("IMG_20200101_120000_BURST001_COVER.jpg", "IMG_20200101_120000_BURST002.jpg"),
        *("20200101_120000.jpg", "20200101_120000(0).jpg", "20200101_120000_1.jpg"),
        *("HOLIDA~1.JPG", "HOLIDA~2.JPG", "201907~1.JPG", "201907~2.JPG"),
        *("scan-01.jpeg", "scan-02.jpeg", "IMG_1234-01.jpg", "IMG_1234-02.jpg", "logo_v1.png", "logo_v2.png"),
        *("Modified/2009/One/a.jpg", "Originals/2009/Two/a.jpg", "Modified/b.jpg", "Originals/b.jpg"),
        *("book.cover.jpg", "book.original.jpg", "DSC_1.NEF", "DSC_1-Pano.dng"),
    ]
    assert stacked(dict.fromkeys(names, "2024-03-02")) == {}


def test_a_raw_file_and_its_jpeg_are_one_result(library, folder, quarters, encode):
    for name, kind in (("quarters.dng", "DNG"), ("quarters.jpg", "JPEG")):
        (folder / name).write_bytes(encode(quarters(), kind))
    assert library.index().failed == ()
    results = library.search("quarters", all=True).results
    assert [(each.path, each.copies) for each in results if "quarters" in each.path] == [
        ("quarters.jpg", ("quarters.dng",))
    ]


@pytest.mark.parametrize(
    "file",
    [
        lambda n: File(n, f"{99_999 - n}.jpg", 1, None),
        lambda n: File(n, f"a-edit-{99_999 - n}.jpg", None, "2020"),
    ],
    ids=["copies", "namesakes"],
)
def test_a_huge_stack_takes_no_quadratic_time(file):
    files = [file(number) for number in range(20_000)]
    start = time.process_time()
    assert covers(files) == dict.fromkeys(range(19_999), 19_999)
    assert time.process_time() - start < 3  # a tenth of that is usual
