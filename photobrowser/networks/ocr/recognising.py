"""Reading one line, whichever way up it is."""

from dataclasses import dataclass

import cv2
import numpy as np

from photobrowser.learning.arrays import Floats
from photobrowser.networks.ocr import sessions
from photobrowser.networks.runtime import Pixels

HEIGHT = 48  # of a line, as the networks take it
MAX_WIDTH = 3200
MIN_WIDTH = 160
STEP = 8  # pixels for each of the recogniser's answers
CLASSIFIER_WIDTH = 192
TALL = 1.5  # a box that is so many times as high as wide holds a line that runs down or up
SURE = 0.95


@dataclass(frozen=True)
class Reading:
    text: str
    box: Floats  # four corners in the picture's pixels, clockwise from the text's own top left
    confidence: float
    edges: Floats  # as `TextLine.edges`


def read(pixels: Pixels, box: Floats) -> Reading:
    width, height = size_of(box)
    is_tall = height >= TALL * width
    if is_tall:
        box = np.roll(box, -1, axis=0)
    strip = _strip(pixels, box)
    ways = [(strip, box), (strip[::-1, ::-1], np.roll(box, 2, axis=0))]
    is_turned = _is_upside_down(strip)
    if is_turned:
        ways.reverse()
    first = _recognised(*ways[0])
    if first.confidence >= SURE or not (is_turned or is_tall):
        return first
    return max(first, _recognised(*ways[1]), key=lambda each: each.confidence)


def size_of(box: Floats) -> tuple[float, float]:
    """Along the line, and across it."""
    top, right, bottom, left = np.linalg.norm(box - np.roll(box, -1, axis=0), axis=1)
    return float(max(top, bottom)), float(max(left, right))


def _strip(pixels: Pixels, box: Floats) -> Pixels:
    width, height = (max(round(side), 1) for side in size_of(box))
    square = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    transform = cv2.getPerspectiveTransform(box, square)
    cut = cv2.warpPerspective(
        pixels, transform, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    size = min(max(round(HEIGHT * width / height), STEP), MAX_WIDTH), HEIGHT
    return np.asarray(
        cv2.resize(cut, size, interpolation=cv2.INTER_AREA if height > HEIGHT else cv2.INTER_LINEAR)
    )


def _is_upside_down(strip: Pixels) -> bool:
    chances = sessions.run(sessions.load().classifier, strip[:, :CLASSIFIER_WIDTH], CLASSIFIER_WIDTH)
    return bool(chances[1] > 0.5)


def _recognised(strip: Pixels, box: Floats) -> Reading:
    """Greedy CTC decoding, which also says where each character is."""
    networks = sessions.load()
    chances = sessions.run(networks.recogniser, strip, MIN_WIDTH)
    best = chances.argmax(axis=1)
    steps = np.flatnonzero((best > 0) & (np.diff(best, prepend=0) != 0))
    text = "".join(networks.characters[each] for each in best[steps])
    steps = steps[len(text) - len(text.lstrip()) : len(text.rstrip())]
    if not len(steps):
        return Reading("", box, 0, np.zeros(0))
    middles = np.minimum((steps + 0.5) * STEP / strip.shape[1], 1)
    edges = np.concatenate([[0], (middles[1:] + middles[:-1]) / 2, [1]])
    return Reading(text.strip(), box, float(chances[steps, best[steps]].mean()), edges)
