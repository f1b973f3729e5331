"""The close look at two thumbnails: whether they differ by no more than resizing and saving again do."""

import io
import math
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from PIL import Image

from photobrowser.learning.arrays import Floats
from photobrowser.photos.duplicates.fingerprints import MAX_SHAPE_RATIO, Colours

BLOCK = 8  # compared pixels, each of which is two of the smaller thumbnail's
MIN_BLOCKS = 2  # along the shorter side; an icon resembles too much
DETAIL_FLOOR = 8  # grey levels; below it, what differs in a block is noise
TONE_FLOOR = 16
SPOT_FLOOR = 0.02
TYPICAL = 0.9  # the share of blocks that say how much the two differ all over
MIN_DETAIL = 2  # grey levels; two plain skies have less
MIN_UNTOUCHED = 0.75  # of the blocks with detail. Saving again touches them all, and a changed word does not.
PAPER_LEVELS = 10  # either side of the median
GREY = 128  # Cb and Cr
SATURATION_FLOOR = 2  # levels
MAX_SATURATION = 0.12
MAX_MOVED = 0.5  # thumbnail pixels
MIN_MARGIN = 0.15
SHIFT_GAIN = 1.6  # thumbnail pixels for one compared: under 2, as slopes between pixels read too low
ALIGNED = 0.7  # of the overall difference, at most, remains where a margin was its cause
MAX_PAPER = 0.5  # of the pixels; more is a document, a screenshot or a night sky
_AVERAGE = np.full(BLOCK * BLOCK, 1 / BLOCK**2, np.float32)


class Verdict(IntEnum):
    """The numbers are stored."""

    DIFFERENT = 0
    LIKELY = 1
    CERTAIN = 2


@dataclass(frozen=True)
class Differences:
    overall: float  # of the detail in all blocks, as a share of that detail
    local: float  # the same in the worst block: a moved camera, or a crop
    spot: float  # how far the worst block stands out from the others: a changed word, or a turned head
    tone: float  # of the brightness of the worst block: a change of exposure or contrast
    colour: float  # levels of Cb and Cr

    def are_within(self, limits: "Differences") -> bool:
        return all(value <= vars(limits)[name] for name, value in vars(self).items())


# Chosen on the even-numbered personal photos; tests/benchmarks/duplicates.py measures them.
LIKELY = Differences(overall=0.3, local=0.27, spot=2.2, tone=0.14, colour=1.8)
CERTAIN = Differences(overall=0.15, local=0.18, spot=1.6, tone=0.08, colour=1.0)
MISALIGNED = Differences(overall=0.5, local=0.8, spot=4, tone=0.35, colour=1.8)  # worth a second look


@dataclass(frozen=True)
class Decoded:
    greys: Image.Image  # the thumbnail
    colours: Colours  # its fingerprint


def greys_of(jpeg: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(jpeg))
    image.draft("L", None)  # the colours are then not decoded at all
    return image.convert("L")


def compare(one: Decoded, other: Decoded) -> tuple[Verdict, float]:
    """With the difference in the worst block, by which the closer of two partners is known."""
    turns = _turns(one, other)
    if turns is None:
        return Verdict.DIFFERENT, 1
    turned = other.greys.rotate(90 * turns, expand=True) if turns else other.greys
    across, down = (side // 2 // BLOCK for side in min(one.greys.size, turned.size))
    if min(across, down) < MIN_BLOCKS:
        return Verdict.DIFFERENT, 1
    size = across * BLOCK, down * BLOCK
    levels, others = _levels(one.greys, size), _levels(turned, size)
    colour = _root_mean_square(_apart(one, other, turns)[..., 1:])
    found = _differences(levels, others, colour)
    if found is None or not found.are_within(MISALIGNED) or _saturation_apart(one, other) > MAX_SATURATION:
        return Verdict.DIFFERENT, 1
    if not found.are_within(CERTAIN):
        moved, margins = _displacement(levels, others)
        if moved > MAX_MOVED:
            return Verdict.DIFFERENT, 1
        if margins.any():
            aligned = _differences(_levels(one.greys, size, margins), _levels(turned, size, -margins), colour)
            found = aligned if aligned and aligned.overall < ALIGNED * found.overall else found
    # A thumbnail cannot show one changed digit, and someone may have turned a photo on purpose.
    if found.are_within(CERTAIN) and not turns and not _is_mostly_paper(levels):
        return Verdict.CERTAIN, found.local
    return Verdict.LIKELY if found.are_within(LIKELY) else Verdict.DIFFERENT, found.local


def _differences(levels: Floats, others: Floats, colour: float) -> Differences | None:
    """None where they have nothing to be compared by, or one is the other with a part changed."""
    blocks = _blocks(levels), _blocks(others)
    means = [each @ _AVERAGE for each in blocks]
    one, other = (each - mean[:, np.newaxis] for each, mean in zip(blocks, means, strict=True))
    detail = np.maximum(_by_block(one), _by_block(other))
    residual = _by_block(one - other)
    if _root_mean_square(detail) < MIN_DETAIL or _is_retouched(residual[detail >= MIN_DETAIL]):
        return None
    relative = np.sort(residual / (detail + DETAIL_FLOOR))
    return Differences(
        overall=_root_mean_square(residual) / _root_mean_square(detail),
        local=float(relative[-1]),
        spot=float(relative[-1] / (relative[int(TYPICAL * len(relative))] + SPOT_FLOOR)),
        tone=float((np.abs(means[0] - means[1]) / (detail + TONE_FLOOR)).max()),
        colour=colour,
    )


def _displacement(levels: Floats, others: Floats) -> tuple[float, Floats]:
    """How far the whole picture has moved, and the margins that the one thumbnail has, or the other if < 0.

    Decoding at a reduced size rounds that up, which leaves a thumbnail a margin of up to a pixel on one side
    of each direction. A camera that moved shifts both sides. Least squares finds from the slopes how far each
    side is shifted. The margins are left, top, right and bottom, and all is in a thumbnail's pixels.
    """
    moved, margins = np.zeros(2), np.zeros(4)
    apart = others - levels
    for side, slopes in zip((1, 0), np.gradient((levels + others) / 2), strict=True):
        agreement, weight = (slopes * apart).sum(axis=side), np.square(slopes).sum(axis=side)
        ramp = np.linspace(0, 1, len(weight))
        ramps = np.stack([1 - ramp, -ramp])
        near, far = SHIFT_GAIN * np.linalg.solve(ramps * weight @ ramps.T + np.eye(2), ramps @ agreement)
        moved[side] = min(abs(near), abs(far)) if near * far < 0 else 0
        margins[side::2] = (near, 0) if abs(near) > abs(far) else (0, far)
    return float(np.hypot(*moved)), np.where(np.abs(margins) > MIN_MARGIN, margins.clip(-1, 1), 0)


def _saturation_apart(one: Decoded, other: Decoded) -> float:
    """As a logarithm of their ratio."""
    own, others = (_root_mean_square(each.colours[..., 1:] - np.float32(GREY)) for each in (one, other))
    return abs(math.log((own + SATURATION_FLOOR) / (others + SATURATION_FLOOR)))


def _turns(one: Decoded, other: Decoded) -> int | None:
    """The quarter turns that bring the other closest to the one. None where their shapes differ."""
    shape, other_shape = (math.log(each.greys.width / each.greys.height) for each in (one, other))
    # A thumbnail's sides are rounded once more than its picture's.
    fitting = [n for n in range(4) if abs(shape - (-1) ** n * other_shape) <= 2 * math.log(MAX_SHAPE_RATIO)]
    return min(fitting, key=lambda turns: np.abs(_apart(one, other, turns)).sum(), default=None)


def _apart(one: Decoded, other: Decoded, turns: int) -> Floats:
    return one.colours.astype(np.float32) - np.rot90(other.colours, turns)


def _levels(image: Image.Image, size: tuple[int, int], margins: Floats | None = None) -> Floats:
    left, top, right, bottom = [0] * 4 if margins is None else np.maximum(margins, 0).tolist()
    box = left, top, image.width - right, image.height - bottom
    return np.asarray(image.resize(size, Image.Resampling.BILINEAR, box), np.float32)


def _blocks(levels: Floats) -> Floats:
    return levels.reshape(len(levels) // BLOCK, BLOCK, -1, BLOCK).swapaxes(1, 2).reshape(-1, BLOCK * BLOCK)


def _by_block(blocks: Floats) -> Floats:
    """The root mean square of each."""
    return np.sqrt(np.square(blocks) @ _AVERAGE)


def _is_retouched(residual: Floats) -> bool:
    return bool(MIN_UNTOUCHED * len(residual) <= np.count_nonzero(residual == 0) < len(residual))


def _is_mostly_paper(levels: Floats) -> bool:
    sample = levels[::3, ::3]
    return bool(np.mean(np.abs(sample - np.median(sample)) <= PAPER_LEVELS) > MAX_PAPER)


def _root_mean_square(values: Floats) -> float:
    return float(np.linalg.norm(values.ravel()) / values.size**0.5)
