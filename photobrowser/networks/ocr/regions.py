"""Upright rectangles of a picture, at which the detector looks."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

Region = tuple[int, int, int, int]  # left, top, right and bottom, in the picture's pixels


def around(points: ArrayLike, margin: float, within: Region) -> Region:
    """The smallest that holds these pairs of x and y with a margin, as far as they lie `within`."""
    pairs = np.reshape(points, (-1, 2))
    left, top = np.maximum(pairs.min(axis=0) - margin, within[:2])
    right, bottom = np.minimum(pairs.max(axis=0) + margin, within[2:])
    return int(left), int(top), round(right), round(bottom)


def joined(regions: Iterable[Region]) -> list[Region]:
    """Those that overlap become one, so that no line is found twice."""
    kept: list[Region] = []
    for region in regions:
        while others := [each for each in kept if _overlap(each, region)]:
            kept = [each for each in kept if each not in others]
            lefts, tops, rights, bottoms = zip(region, *others, strict=True)
            region = min(lefts), min(tops), max(rights), max(bottoms)
        kept.append(region)
    return kept


def _overlap(one: Region, other: Region) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
