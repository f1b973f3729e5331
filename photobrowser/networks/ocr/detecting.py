"""Finding where the lines of text are, in one region of a picture at one scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from rapidocr.ch_ppocr_det.utils import DBPostProcess

from photobrowser.learning.arrays import Floats
from photobrowser.networks.ocr import regions, sessions
from photobrowser.networks.ocr.regions import Region
from photobrowser.networks.runtime import Pixels

# Lengths are in the network's pixels. The first three were chosen on the even-numbered pictures of
# tests/benchmarks/reading.py.
MIN_SPOT_PROBABILITY = 0.15  # from which a spot may be text
MAX_SPOT_AREA = 40_000  # pixels; the network paints larger ones where it finds nothing
SURROUNDINGS = 24  # of a suspected spot, which a closer look takes in
MAX_LINES = 3000
STEP = 32  # the network takes sides that are multiples of this
TILE = 1024  # the longest side that it is given at once, which bounds its memory
MARGIN = 48  # of a tile, seen only as the surroundings of its inside

_OUTLINES = DBPostProcess(
    thresh=0.2, box_thresh=0.4, max_candidates=MAX_LINES, unclip_ratio=1.5, use_dilation=True
)


@dataclass(frozen=True)
class Detection:
    region: Region
    probabilities: Floats  # that each of the network's pixels lies in the core of a line
    boxes: list[Floats]  # four corners each, in the picture's pixels

    def around(self, boxes: Sequence[Floats], spots: Pixels | None = None) -> list[Region]:
        """The regions that hold these boxes and spots, with their surroundings. They may overlap."""
        marks = np.zeros(self.probabilities.shape, np.uint8) if spots is None else spots.copy()
        self._paint(marks, boxes, 1)
        widened = cv2.dilate(marks, np.ones((2 * SURROUNDINGS + 1,) * 2, np.uint8))
        found = cv2.connectedComponentsWithStats(widened)[2][1:].tolist()
        corners = (np.array([(x, y), (x + width, y + height)]) for x, y, width, height, _ in found)
        return [regions.around(each / self._scale + self.region[:2], 0, self.region) for each in corners]

    def spots(self, done: Sequence[Floats]) -> Pixels:
        """The network's pixels that may be text, outside the boxes that are `done`."""
        marks = (self.probabilities > MIN_SPOT_PROBABILITY).astype(np.uint8)
        self._paint(marks, done, 0)
        _, labels, statistics, _ = cv2.connectedComponentsWithStats(marks)
        marks[np.isin(labels, np.flatnonzero(statistics[:, cv2.CC_STAT_AREA] > MAX_SPOT_AREA))] = 0
        return marks

    @property
    def _scale(self) -> Floats:
        left, top, right, bottom = self.region
        return np.array(self.probabilities.shape[::-1]) / (right - left, bottom - top)

    def _paint(self, marks: Pixels, boxes: Sequence[Floats], value: int) -> None:
        for box in boxes:
            cv2.fillConvexPoly(marks, ((box - self.region[:2]) * self._scale).astype(np.int32), value)


def detect(pixels: Pixels, region: Region, scale: float) -> Detection:
    left, top, right, bottom = region
    probabilities = _probabilities(_scaled(pixels[top:bottom, left:right], scale))
    boxes, _ = _OUTLINES(probabilities[np.newaxis, np.newaxis], (bottom - top, right - left))
    return Detection(region, probabilities, [box + np.array([left, top], np.float32) for box in boxes])


def _scaled(pixels: Pixels, scale: float) -> Pixels:
    height, width = (max(round(side * scale / STEP), 1) * STEP for side in pixels.shape[:2])
    while pixels.shape[0] >= 2 * height and pixels.shape[1] >= 2 * width:  # halving is far quicker
        pixels = np.asarray(cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(pixels, (width, height), interpolation=method))


def _probabilities(pixels: Pixels) -> Floats:
    """The tiles' answers are joined before any line is outlined, so no line is cut in two."""
    probabilities = np.zeros(pixels.shape[:2], np.float32)
    for (rows, top), (columns, left) in product(*map(_spans, probabilities.shape)):
        found = sessions.run(sessions.load().detector, pixels[rows, columns])[0]
        probabilities[rows, columns][top:, left:] = found[top:, left:]
    return probabilities


def _spans(length: int) -> list[tuple[slice, int]]:
    """Overlapping stretches, each with how much of its beginning is left to the one before."""
    if length <= TILE:
        return [(slice(0, length), 0)]
    inside = length - 2 * MARGIN
    count = math.ceil(inside / (TILE - 2 * MARGIN))
    stride = math.ceil(inside / count / STEP) * STEP
    starts = range(0, inside, stride)
    return [(slice(start, start + stride + 2 * MARGIN), MARGIN if start else 0) for start in starts]
