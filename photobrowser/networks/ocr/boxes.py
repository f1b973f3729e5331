"""A line as it lies in the picture's pixels. Its box is four corners, clockwise from the text's top left."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from photobrowser.learning.arrays import Floats


@dataclass(frozen=True)
class Reading:
    text: str
    box: Floats
    confidence: float
    edges: Floats  # as `TextLine.edges`


def size_of(box: Floats) -> tuple[float, float]:
    """Along the line, and across it."""
    top, right, bottom, left = np.linalg.norm(box - np.roll(box, -1, axis=0), axis=1)
    return float(max(top, bottom)), float(max(left, right))


def direction_of(box: Floats) -> complex:
    """The way that the text runs, as x + iy. It is as long as the line."""
    top_left, top_right, bottom_right, bottom_left = box
    return complex(*(top_right - top_left + bottom_right - bottom_left) / 2)


def overlapping(box: Floats, others: Sequence[Floats]) -> list[int]:
    """The numbers of those with which it shares over half of the smaller one."""
    return [
        number
        for number, other in enumerate(others)
        if 2 * cv2.intersectConvexConvex(box, other)[0] > min(cv2.contourArea(box), cv2.contourArea(other))
    ]
