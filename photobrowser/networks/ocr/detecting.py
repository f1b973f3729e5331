"""Finding where the lines of text are, at a scale that suits the picture and its print."""

import math
from itertools import product

import cv2
import numpy as np
from rapidocr.ch_ppocr_det.utils import DBPostProcess

from photobrowser.learning.arrays import Floats
from photobrowser.networks.ocr import sessions
from photobrowser.networks.runtime import Pixels

FIRST_PIXELS = 900_000  # of the first look, which is all that a picture without text costs
MAX_ENLARGEMENT = 1.5
MAX_ASPECT = 2.2  # a longer picture gets more pixels in proportion
MAX_PIXELS = 24_000_000
STEP = 32  # the network takes sides that are multiples of this
TILE = 1280  # the longest side that it is given at once, which bounds its memory
MARGIN = 64  # of a tile, seen only as the surroundings of its inside
MAX_LINES = 3000

_OUTLINES = DBPostProcess(
    thresh=0.3, box_thresh=0.5, max_candidates=MAX_LINES, unclip_ratio=1.6, use_dilation=True
)


def boxes(pixels: Pixels) -> list[Floats]:
    """Each line's four corners in the picture's pixels, clockwise from the top left."""
    return _boxes_at(pixels, _scale(pixels, FIRST_PIXELS))


def _scale(pixels: Pixels, budget: int) -> float:
    short, long = sorted(pixels.shape[:2])
    allowed = min(budget * max(long / short / MAX_ASPECT, 1), MAX_PIXELS)
    return min(math.sqrt(allowed / (short * long)), MAX_ENLARGEMENT)


def _boxes_at(pixels: Pixels, scale: float) -> list[Floats]:
    height, width = (max(round(side * scale / STEP), 1) * STEP for side in pixels.shape[:2])
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    scaled = np.asarray(cv2.resize(pixels, (width, height), interpolation=method))
    found, _ = _OUTLINES(_chances(scaled)[np.newaxis, np.newaxis], pixels.shape[:2])
    return list(found)


def _chances(pixels: Pixels) -> Floats:
    """The tiles' answers are joined before any line is outlined, so no line is cut in two."""
    chances = np.zeros(pixels.shape[:2], np.float32)
    for (rows, top), (columns, left) in product(*map(_spans, chances.shape)):
        found = sessions.run(sessions.load().detector, pixels[rows, columns])[0]
        chances[rows, columns][top:, left:] = found[top:, left:]
    return chances


def _spans(length: int) -> list[tuple[slice, int]]:
    """Overlapping stretches, each with how much of its beginning is left to the one before."""
    inside = length - 2 * MARGIN
    if length <= TILE:
        return [(slice(0, length), 0)]
    count = math.ceil(inside / (TILE - 2 * MARGIN))
    stride = math.ceil(inside / count / STEP) * STEP
    starts = range(0, inside, stride)
    return [(slice(start, start + stride + 2 * MARGIN), MARGIN if start else 0) for start in starts]
