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
