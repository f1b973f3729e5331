"""Finding where the lines of text are.

The detector's cost goes with the pixels that it is given. So it first sees the whole picture small, which is
enough for large print and for a picture without text. Wherever it suspects small print it looks again at
twice the scale, until the print is large enough or the picture has no more detail.
"""

import math
from itertools import product

import cv2
import numpy as np
from rapidocr.ch_ppocr_det.utils import DBPostProcess

from photobrowser.learning.arrays import Flags, Floats
from photobrowser.networks.ocr import sessions
from photobrowser.networks.ocr.boxes import size_of
from photobrowser.networks.runtime import Pixels

# These five were chosen on the even-numbered pictures of tests/benchmarks/reading.py.
FIRST_PIXELS = 520_000
ENOUGH_SCALE = 1.4  # a picture that has been enlarged so far holds no more detail
MAX_SCALE = 2.0
LARGE_PRINT = 16  # the height, in the detector's pixels, from which a line gains nothing by a closer look
SUSPICION = 0.15  # the chance from which a spot gets one

MAX_ASPECT = 2.2  # a picture that is longer than a phone's screen gets more pixels in proportion
MAX_PIXELS = 24_000_000  # of the whole picture at any scale
MAX_LINES = 3000
SURROUNDINGS = 32  # pixels around a suspected spot that the closer look takes in
STEP = 32  # the network takes sides that are multiples of this
TILE = 1024  # the longest side that it is given at once, which bounds its memory
MARGIN = 48  # of a tile, seen only as the surroundings of its inside

_OUTLINES = DBPostProcess(
    thresh=0.2, box_thresh=0.4, max_candidates=MAX_LINES, unclip_ratio=1.5, use_dilation=True
)


def boxes(pixels: Pixels) -> list[Floats]:
    """Each line's four corners in the picture's pixels, clockwise from the top left."""
    short, long = sorted(pixels.shape[:2])
    max_scale = min(math.sqrt(MAX_PIXELS / (short * long)), MAX_SCALE)
    first_pixels = FIRST_PIXELS * max(long / short / MAX_ASPECT, 1)
    scale = min(math.sqrt(first_pixels / (short * long)), ENOUGH_SCALE, max_scale)
    chances = _chances(_scaled(pixels, scale))
    while scale < min(ENOUGH_SCALE, max_scale / ENOUGH_SCALE) and (unsure := _unsure(chances)).any():
        scale = min(2 * scale, max_scale)
        chances = _looked_closer(_scaled(pixels, scale), chances, unsure)
    return _outlines(chances, pixels.shape[:2])


def _scaled(pixels: Pixels, scale: float) -> Pixels:
    height, width = (max(round(side * scale / STEP), 1) * STEP for side in pixels.shape[:2])
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(pixels, (width, height), interpolation=method))


def _outlines(chances: Floats, shape: tuple[int, ...]) -> list[Floats]:
    found, _ = _OUTLINES(chances[np.newaxis, np.newaxis], (shape[0], shape[1]))
    return list(found)


def _unsure(chances: Floats) -> Flags:
    """The surroundings of all that may be text, but for the lines in large print."""
    large = np.zeros(chances.shape, np.uint8)
    for box in _outlines(chances, chances.shape):
        if min(size_of(box)) >= LARGE_PRINT:
            cv2.fillConvexPoly(large, box.astype(np.int32), 1)
    suspected = ((chances > SUSPICION) & (large == 0)).astype(np.uint8)
    around = cv2.dilate(suspected, np.ones((SURROUNDINGS + 1, 2 * SURROUNDINGS + 1), np.uint8))
    return (around > 0) & (large == 0)


def _looked_closer(pixels: Pixels, before: Floats, unsure: Flags) -> Floats:
    """The chances at the size of these pixels: new where it was unsure, and elsewhere as they were."""
    size = pixels.shape[1], pixels.shape[0]
    chances = np.asarray(cv2.resize(before, size), np.float32)
    renewed = cv2.resize(unsure.astype(np.uint8), size, interpolation=cv2.INTER_NEAREST)
    for part in _rectangles(np.asarray(renewed, bool)):
        np.copyto(chances[part], _chances(pixels[part]), where=renewed[part] > 0)
    return chances


def _rectangles(marked: Flags) -> list[tuple[slice, slice]]:
    """They cover what is marked, do not overlap, and have sides that the network takes."""
    height, width = marked.shape
    cells = marked.reshape(height // STEP, STEP, width // STEP, STEP).any(axis=(1, 3)).astype(np.uint8)
    while True:
        found = cv2.connectedComponentsWithStats(cells)[2][1:].tolist()
        if all(area == columns * rows for _, _, columns, rows, area in found):
            break
        for left, top, columns, rows, _ in found:
            cells[top : top + rows, left : left + columns] = 1
    return [
        (slice(top * STEP, (top + rows) * STEP), slice(left * STEP, (left + columns) * STEP))
        for left, top, columns, rows, _ in found
    ]


def _chances(pixels: Pixels) -> Floats:
    """The tiles' answers are joined before any line is outlined, so no line is cut in two."""
    chances = np.zeros(pixels.shape[:2], np.float32)
    for (rows, top), (columns, left) in product(*map(_spans, chances.shape)):
        found = sessions.run(sessions.load().detector, pixels[rows, columns])[0]
        chances[rows, columns][top:, left:] = found[top:, left:]
    return chances


def _spans(length: int) -> list[tuple[slice, int]]:
    """Overlapping stretches, each with how much of its beginning is left to the one before."""
    if length <= TILE:
        return [(slice(0, length), 0)]
    inside = length - 2 * MARGIN
    count = math.ceil(inside / (TILE - 2 * MARGIN))
    stride = math.ceil(inside / count / STEP) * STEP
    starts = range(0, inside, stride)
    return [(slice(start, start + stride + 2 * MARGIN), MARGIN if start else 0) for start in starts]
