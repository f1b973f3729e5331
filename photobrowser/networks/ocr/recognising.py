"""Reading the lines that were found, whichever way up each one is."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from photobrowser.learning.arrays import Floats
from photobrowser.networks.ocr import sessions
from photobrowser.networks.ocr.boxes import Reading, direction_of, size_of
from photobrowser.networks.runtime import Pixels

HEIGHT = 48  # of a line, as the network takes it
MIN_WIDTH = 160
MAX_WIDTH = 4800  # about 250 letters; a longer line is squeezed
STEP = 8  # pixels for each of the network's answers

# These were chosen on the even-numbered pictures of tests/benchmarks/reading.py.
OVERHANG = 0.25  # of a line's height, added at both ends, where the detector often cuts a letter
MIN_LINE_ASPECT = 2.0  # a box that is less than so many times as long as wide may hold a single letter
HIGH_CONFIDENCE = 0.95  # the confidence from which no other way of reading a line is tried
LOW_CONFIDENCE = 0.5  # below it, a sheared box does not help
TURN_PENALTY = 0.05  # what it takes off a reading's confidence in a comparison
SHEARED_HEIGHT = 1.2  # the height of the box at the last try


def read(pixels: Pixels, boxes: Sequence[Floats]) -> Iterator[Reading]:
    """The longest lines come first, and tell which way the others are likely to run."""
    usual = 1 + 0.01j  # to the right, or else down
    for box in sorted(boxes, key=lambda box: -_aspect(box)):
        reading = _best_reading(pixels, _rotations(box, usual))
        if reading.confidence >= HIGH_CONFIDENCE and _aspect(box) >= MIN_LINE_ASPECT:
            usual += direction_of(reading.box)
        yield reading


def _aspect(box: Floats) -> float:
    """Its longer side divided by its shorter."""
    return max(size_of(box)) / min(size_of(box))


def _rotations(box: Floats, usual: complex) -> list[Floats]:
    """The box from each corner at which its text may begin, the likeliest first."""

    def agreement(rotation: Floats) -> float:
        return (direction_of(rotation) / abs(direction_of(rotation)) * usual.conjugate()).real

    rotations = sorted((np.roll(box, turns, axis=0) for turns in range(4)), key=agreement, reverse=True)
    lengthwise = [rotation for rotation in rotations if size_of(rotation)[0] >= size_of(rotation)[1]]
    if _aspect(box) < MIN_LINE_ASPECT and lengthwise[0] is not rotations[0]:
        return [rotations[0], *lengthwise]
    return lengthwise


def _best_reading(pixels: Pixels, rotations: Sequence[Floats]) -> Reading:
    best = _recognised(pixels, rotations[0])
    to_beat = best.confidence + TURN_PENALTY
    for rotation in rotations[1:]:
        if (
            best.confidence < HIGH_CONFIDENCE
            and (other := _recognised(pixels, rotation)).confidence > to_beat
        ):
            best = other
            to_beat = other.confidence
    if LOW_CONFIDENCE < best.confidence < HIGH_CONFIDENCE and _aspect(best.box) >= MIN_LINE_ASPECT:
        other = _recognised(pixels, _sheared(best.box))
        if other.confidence > best.confidence:
            return Reading(other.text, best.box, other.confidence, other.edges)
    return best


def _sheared(box: Floats) -> Floats:
    """A looser box whose ends are plumb, as the letters of a sign are when it is seen from the side."""
    along = direction_of(box) / 2
    half_height = SHEARED_HEIGHT * size_of(box)[1] / 2
    across = (
        1j * half_height * (abs(along) / along.real if along.real > abs(along.imag) else along / abs(along))
    )
    corners = np.array([-along - across, along - across, along + across, across - along])
    return np.asarray(box.mean(axis=0) + np.c_[corners.real, corners.imag], np.float32)


def _recognised(pixels: Pixels, box: Floats) -> Reading:
    """Greedy CTC decoding, which also says where each character is."""
    networks = sessions.load()
    width, height = size_of(box)
    overhang = OVERHANG * height / width
    strip = _strip(pixels, box, overhang)
    probabilities = sessions.run(networks.recogniser, strip, MIN_WIDTH)
    best = probabilities.argmax(axis=1)
    steps = np.flatnonzero((best > 0) & (np.diff(best, prepend=0) != 0))
    text = "".join(networks.characters[each] for each in best[steps])
    steps = steps[len(text) - len(text.lstrip()) : len(text.rstrip())]
    if not len(steps):
        return Reading("", box, 0, np.zeros(0))
    middles = (steps + 0.5) * STEP / strip.shape[1] * (1 + 2 * overhang) - overhang
    edges = np.concatenate([[0], np.clip((middles[1:] + middles[:-1]) / 2, 0, 1), [1]])
    return Reading(text.strip(), box, float(probabilities[steps, best[steps]].mean()), edges)


def _strip(pixels: Pixels, box: Floats, overhang: float) -> Pixels:
    """The box made level, and longer at each end by this share of its length."""
    # OpenCV warps no picture with a side above 32,767 pixels, which a long screenshot may have.
    reach = size_of(box)[1]
    origin = np.maximum(box.min(axis=0) - reach, 0).astype(int)
    right, bottom = (box.max(axis=0) + reach).astype(int)
    stride = max(int(reach / (2 * HEIGHT)), 1)  # a box may be as large as the picture
    around = pixels[origin[1] : bottom : stride, origin[0] : right : stride]
    box = ((box - origin) / stride).astype(np.float32)
    width, height = (max(round(side), 1) for side in size_of(box))
    left = round(overhang * width)
    level = np.array([(left, 0), (left + width, 0), (left + width, height), (left, height)], np.float32)
    transform = cv2.getPerspectiveTransform(box, level)
    cut = cv2.warpPerspective(
        around, transform, (width + 2 * left, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    size = min(max(round(HEIGHT * cut.shape[1] / height), STEP), MAX_WIDTH), HEIGHT
    method = cv2.INTER_AREA if height > HEIGHT else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(cut, size, interpolation=method))
