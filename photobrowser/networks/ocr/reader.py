"""From a picture's pixels to its lines of text.

The detector's cost goes with the pixels that it is given. So it first sees the whole picture small, which is
enough for large print and for a picture without text. Wherever it finds small print, or something that cannot
be read, it looks again at twice the scale. It goes on while the print is small and has more detail.
"""

import math
from collections.abc import Sequence
from itertools import chain

from photobrowser.learning.arrays import Floats
from photobrowser.networks.ocr import detecting, ordering, recognising, regions
from photobrowser.networks.ocr.boxes import Reading, overlapping, size_of
from photobrowser.networks.ocr.lines import TextLine
from photobrowser.networks.runtime import Pixels

MIN_SIDE = 8  # a picture that is narrower holds no legible letter
MAX_ASPECT = 2.2  # one that is longer than a phone's screen gets more pixels in proportion
MAX_PIXELS = 24_000_000  # of the whole picture at any scale

# The rest were chosen on the even-numbered pictures of tests/benchmarks/reading.py.
FIRST_PIXELS = 520_000
ENOUGH_SCALE = 1.4  # a picture that has been enlarged so far shows all its detail
MAX_SCALE = 2.0
LARGE_PRINT = 16  # the height, in the detector's pixels, from which a line is read without a closer look
BLOCK_LINES = 3  # so many small lines together may have more beside them,
BLOCK_MARGIN = 160  # up to so many of the detector's pixels away
MAX_SHEET_PIXELS = 80_000  # the detector's, at the first look
WELL_READ = 0.9  # the confidence from which a line gets no closer look. Below, it may be several small ones.
# Leaves, windows and railings are read as a few characters, and mostly with little confidence.
MIN_CONFIDENCE = 0.65
MIN_SHORT_CONFIDENCE = 0.85
MIN_BEST_CONFIDENCE = 0.8  # of one line at least
SHORT_WORD = 3  # letters and digits


def read(pixels: Pixels) -> list[TextLine]:
    """In reading order. A picture that gives only scraps has no text."""
    readings = _readings(pixels) if min(pixels.shape[:2]) >= MIN_SIDE else []
    if not any(map(_stands_alone, readings)):
        return []
    rows = [row for row in ordering.rows(readings) if any(map(_carries_a_row, row))]
    return [_line(each, pixels, each is not row[0]) for row in rows for each in row]


def _readings(pixels: Pixels) -> list[Reading]:
    height, width, _ = pixels.shape
    scales = _scales(*sorted((height, width)))
    whole = 0, 0, width, height
    waiting = [whole]
    readings: list[Reading] = []
    done: list[Floats] = []
    sheets: list[Floats] = []
    for step, scale in enumerate(scales):
        detections = [detecting.detect(pixels, region, scale) for region in waiting]
        boxes = [[box for box in each.boxes if not overlapping(box, done)] for each in detections]
        min_height = LARGE_PRINT / scale if scale < scales[-1] else 0
        large = [box for box in chain(*boxes) if min(size_of(box)) >= min_height]
        small = [[box for box in each if min(size_of(box)) < min_height] for each in boxes]
        found = [each for each in recognising.read(pixels, large) if _is_text(each)]
        readings = _merged(readings, found)
        done += [each.box for each in found if _is_word(each) and each.confidence >= WELL_READ]
        if scale == scales[-1]:
            break
        # Where a closer look has found no word, what is left is mostly fur or leaves.
        is_promising = step == 0 or any(map(_is_word, found))
        closer = []
        for detection, lines in zip(detections, small, strict=True):
            closer += detection.around(lines, detection.spots(done) if is_promising else None)
        if step == 0:
            sheets = [box for box in large if _may_be_sheet(box, scale)]
        elif step == 1:
            # The first look sees only some of a distant receipt's lines, or only its paper.
            blocks = [lines for lines in small if len(lines) >= BLOCK_LINES]
            closer += [regions.around(lines, BLOCK_MARGIN / scale, whole) for lines in blocks]
            seen = [*done, *chain(*blocks)]
            closer += [regions.around(box, 0, whole) for box in sheets if not overlapping(box, seen)]
        waiting = regions.joined(closer)
    return readings


def _may_be_sheet(box: Floats, scale: float) -> bool:
    """It is high enough for several lines, and small enough for their print to be too fine to see."""
    length, height = (side * scale for side in size_of(box))
    return min(length, height) >= 2 * LARGE_PRINT and length * height <= MAX_SHEET_PIXELS


def _scales(short: int, long: int) -> list[float]:
    most = min(math.sqrt(MAX_PIXELS / (short * long)), MAX_SCALE)
    first_pixels = FIRST_PIXELS * max(long / short / MAX_ASPECT, 1)
    scales = [min(math.sqrt(first_pixels / (short * long)), ENOUGH_SCALE, most)]
    while scales[-1] < min(ENOUGH_SCALE, most / ENOUGH_SCALE):
        scales.append(min(2 * scales[-1], most))
    return scales


def _merged(earlier: Sequence[Reading], later: Sequence[Reading]) -> list[Reading]:
    """Where two looks have read the same spot, the one that made more of it stays."""
    kept = []
    rest = list(later)
    for each in earlier:
        rivals = overlapping(each.box, [other.box for other in rest])
        if _worth(each) >= sum(_worth(rest[number]) for number in rivals):
            kept.append(each)
            rest = [other for number, other in enumerate(rest) if number not in rivals]
    return kept + rest


def _worth(reading: Reading) -> float:
    """About how many characters it has in words of four that are right."""
    return len(_letters(reading)) * reading.confidence**4


def _is_text(reading: Reading) -> bool:
    return bool(_letters(reading)) and reading.confidence >= MIN_CONFIDENCE


def _is_word(reading: Reading) -> bool:
    letters = _letters(reading)
    return len(set(letters)) > 1 and (len(letters) > SHORT_WORD or reading.confidence >= MIN_SHORT_CONFIDENCE)


def _carries_a_row(reading: Reading) -> bool:
    """Anything less is kept only beside one that does, as the count is beside a receipt's item."""
    return _is_word(reading) or (reading.text.isdecimal() and reading.confidence >= MIN_SHORT_CONFIDENCE)


def _stands_alone(reading: Reading) -> bool:
    """Two digits or two Chinese characters mean something. Two Latin letters are as often a pair of eyes."""
    letters = _letters(reading)
    is_scrap = len(letters) <= 2 and all(each.isascii() and each.isalpha() for each in letters)
    return _is_word(reading) and not is_scrap and reading.confidence >= MIN_BEST_CONFIDENCE


def _letters(reading: Reading) -> list[str]:
    return [each for each in reading.text if each.isalnum()]


def _line(reading: Reading, pixels: Pixels, continues_row: bool) -> TextLine:
    height, width, _ = pixels.shape
    a, b, c, d = ((round(x / width, 5), round(y / height, 5)) for x, y in reading.box.tolist())
    edges = tuple(round(each, 3) for each in reading.edges.tolist())
    return TextLine(reading.text, (a, b, c, d), round(reading.confidence, 3), edges, continues_row)
