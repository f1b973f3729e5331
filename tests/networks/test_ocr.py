"""The reader of text in pictures, with its real networks."""

import cmath
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st
from PIL import Image, ImageFont

from photobrowser.networks.ocr import ANALYSER, plain_text
from tests.folders import SAMPLE
from tests.signs import sign
from tests.wine import IS_WINE

pytest.importorskip("rapidocr", reason="needs the extra “text”")

from photobrowser.networks.ocr import detecting, ordering, reader, recognising, regions, sessions
from photobrowser.networks.ocr.boxes import Reading

GOODS = "BREAD BUTTER CHEESE HONEY LEMONS PEPPER".split()
RECEIPT = {(8, 6): "Green tea", (150, 6): "1", (205, 6): "4.50", (8, 36): "Total due", (205, 36): "12.75"}


def read(image):
    return ANALYSER.find(ANALYSER.pixels_of(image))


@pytest.mark.parametrize("degrees", [0, 6, 90, 180, 270])
def test_a_receipt_is_read_row_by_row_whichever_way_up_it_lies(degrees):
    image = sign(RECEIPT, (272, 72)).rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    assert plain_text(read(image)) == "Green tea 1 4.50\nTotal due 12.75"


@pytest.mark.parametrize("is_upside_down", [False, True])
def test_a_word_is_located_within_its_line(is_upside_down):
    image = sign({(10, 18): "illicit WOMBAT mill"})
    (line,) = read(image.rotate(180 * is_upside_down))
    corners = np.array(line.corners_of(8, 14))
    corners = (1 - corners if is_upside_down else corners) * image.size
    left, right = (10 + ImageFont.load_default(22).getlength(text) for text in ("illicit ", "illicit WOMBAT"))
    assert line.text[8:14] == "WOMBAT"
    assert corners == pytest.approx(np.array([(left, 20), (right, 20), (right, 43), (left, 43)]), abs=8)


@pytest.mark.parametrize("size", [(1, 1), (8, 8), (9, 200), (1_000_000, 2)])
def test_a_picture_too_small_for_text_has_none(size):
    assert read(Image.new("RGB", size, "grey")) == []


def test_a_line_is_read_at_the_foot_of_a_very_long_screenshot():
    image = sign({(10, 39_960): "The end"}, (120, 40_000))
    box = np.array([(8, 0), (96, 0), (96, 28), (8, 28)], np.float32) + np.float32([0, 39_960])
    assert [each.text for each in recognising.read(np.asarray(image), [box])] == ["The end"]


@pytest.mark.parametrize("name", ["plants/fallen-leaves.jpg", "animals/cat.jpg"])
def test_leaves_and_eyes_are_no_text(name):
    image = Image.open(SAMPLE / name)
    image.thumbnail((320, 320))
    assert read(image) == []


@pytest.fixture
def detected_sizes(monkeypatch):
    sizes, run = [], sessions.run

    def noting(session, pixels, *arguments):
        if session is sessions.load().detector:
            sizes.append(pixels.shape[:2])
        return run(session, pixels, *arguments)

    monkeypatch.setattr(sessions, "run", noting)
    return sizes


def test_a_line_across_several_tiles_stays_whole(monkeypatch, detected_sizes):
    monkeypatch.setattr(detecting, "TILE", 256)
    text = "The ferry leaves the harbour at noon"
    assert plain_text(read(sign({(10, 8): text}, (400, 44)))) == text
    assert len(detected_sizes) > 2
    assert max(map(max, detected_sizes)) <= 256


def test_only_small_print_gets_a_closer_look(monkeypatch, detected_sizes):
    monkeypatch.setattr(reader, "FIRST_PIXELS", 50_000)
    image = sign({(20, 10): "BAKERY"}, (640, 320), height=80)
    assert plain_text(read(image)) == "BAKERY"
    assert len(detected_sizes) == 1
    image.paste(sign({(4, 4): "closed on Mondays"}, (160, 24), height=14), (440, 270))
    assert plain_text(read(image)) == "BAKERY\nclosed on Mondays"
    closer = [height * width for height, width in detected_sizes[2:]]
    assert 0 < sum(closer) < 640 * 320 / 2


def test_several_small_lines_that_first_look_like_one_are_read(monkeypatch):
    monkeypatch.setattr(reader, "FIRST_PIXELS", 16_000)
    lines = ["Keep this ticket", "until you leave", "the car park"]
    image = Image.new("RGB", (480, 480), "grey")
    image.paste(sign({(6, 4 + 16 * row): text for row, text in enumerate(lines)}, (120, 58), 14), (180, 200))
    assert plain_text(read(image)).splitlines() == lines


@pytest.mark.parametrize("height", [9, 12], ids=["only its paper is seen", "only some lines are seen"])
def test_a_distant_receipt_is_read_in_full(monkeypatch, height):
    monkeypatch.setattr(reader, "FIRST_PIXELS", 60_000)  # it is scaled as a 12-megapixel photo is
    receipt = sign({(14, 40 + 87 * row): word for row, word in enumerate(GOODS)}, (220, 700), height)
    image = Image.new("RGB", (1024, 1344), "steelblue")
    image.paste(receipt.rotate(3, Image.Resampling.BICUBIC, True, fillcolor="steelblue"), (380, 330))
    assert plain_text(read(image)).split() == GOODS


@examples(max_examples=30)
@given(st.lists(st.tuples(*[st.integers(0, 40)] * 2, *[st.integers(1, 20)] * 2), max_size=8))
def test_joined_regions_cover_each_one_s_pixels_once(rectangles):
    covered = np.zeros((60, 60), int)
    for left, top, right, bottom in regions.joined((x, y, x + w, y + h) for x, y, w, h in rectangles):
        covered[top:bottom, left:right] += 1
    assert covered.max() <= 1
    assert all(covered[y : y + h, x : x + w].all() for x, y, w, h in rectangles)


@examples(max_examples=30)
@given(st.integers(1, 800))
def test_tiles_cover_a_side_with_sizes_that_the_network_takes(steps):
    length, covered = steps * detecting.STEP, 0
    for span, margin in detecting._spans(length):
        size = len(range(length)[span])
        assert size % detecting.STEP == 0 and margin < size <= detecting.TILE
        assert span.start + margin <= covered
        covered = span.start + size
    assert covered == length


def laid_out(rows, turn=1):
    """Of rows of pairs of a left edge and a text, in letters that are 10 wide and 20 high."""
    for number, row in enumerate(rows):
        for left, text in row:
            right, top = left + 10 * len(text), 24 * number
            corners = np.array([left, right, right + 20j, left + 20j]) + top * 1j
            yield Reading(text, np.c_[(corners * turn).real, (corners * turn).imag], 1, np.zeros(0))


@examples(max_examples=30)
@given(st.floats(-3.2, 3.2), st.randoms())
def test_prose_is_read_by_columns_and_a_table_by_rows_at_any_angle(angle, chance):
    title = "A title that runs across both of the columns"
    left, right = (
        [f"line {number} of the {side} column" for number in range(4)] for side in ("first", "other")
    )
    table = [[f"a long description of item {number}", "2", f"{number}.50"] for number in range(4)]
    page = [[(50, title)], [], *([(0, one), (300, other)] for one, other in zip(left, right, strict=True))]
    receipt = [list(zip((0, 320, 400), row, strict=True)) for row in table]
    for rows, expected in ((page, [[line] for line in (title, *left, *right)]), (receipt, table)):
        readings = list(laid_out(rows, cmath.rect(1, angle)))
        chance.shuffle(readings)
        assert [[each.text for each in row] for row in ordering.rows(readings)] == expected


# Python's audit events stand in for the network and the disk: each use is refused, and noted.
WATCHED = """
import os, sys
from unittest import mock

used = []

def watch(event, arguments):
    is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) and arguments[0] != os.devnull
    if is_write or event in ("os.mkdir", "socket.connect", "socket.getaddrinfo", "socket.sendto"):
        used.append((event, arguments))
        raise OSError("refused")
    if event == "import" and arguments[0] == "onnxruntime":
        assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"

os.environ.pop("ORT_DISABLE_TELEMETRY", None)
sys.addaudithook(watch)
import numpy as np
from photobrowser.errors import PhotobrowserError
from photobrowser.indexing.picture_text import reading_text
from photobrowser.networks.ocr import ANALYSER, load
assert not {"cv2", "rapidocr"} & set(sys.modules)
from photobrowser.networks.ocr import sessions
from tests.signs import sign

with mock.patch.object(sessions, "files", lambda _: sys.argv[1]):
    try:
        load()
        sys.exit("it loaded networks that are not there")
    except PhotobrowserError as error:
        assert sys.argv[1] in str(error) and "pip install" in str(error)
assert [line.text for line in ANALYSER.find(np.asarray(sign({(12, 18): "Harbour"})))] == ["Harbour"]
assert not ANALYSER.find(np.asarray(sign({})))
networks = sessions.load()
for session in (networks.detector, networks.recogniser):
    assert session.get_session_options().intra_op_num_threads == 1
assert sys.modules["cv2"].getNumThreads() == 1
assert not used, used
"""


def test_it_downloads_writes_and_prints_nothing_even_where_its_networks_are_missing(tmp_path, request):
    command = [sys.executable, "-B", "-c", WATCHED, str(tmp_path)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=request.config.rootpath)
    # ONNX Runtime looks for graphics cards, which Wine cannot list without a screen.
    said = done.stderr.replace("Failed to create DXGI factory.\n", "") if IS_WINE else done.stderr
    assert (done.stdout, said, done.returncode) == ("", "", 0)
    assert not list(tmp_path.iterdir())
