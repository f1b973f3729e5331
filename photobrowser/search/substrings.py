"""Every place at which some bytes stand among megabytes of others."""

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Integers

_CHUNK = 1 << 18  # bytes that are compared at a time, so that they stay in the processor's cache
_COMPARED = 4  # bytes of the part, in all of the text; the rest only where these fit

Bytes = NDArray[np.uint8]


def starts_of(part: bytes, text: Bytes) -> Integers:
    """Ascending, and those that overlap too."""
    count = len(text) - len(part) + 1
    compared = part[:_COMPARED]
    found = [np.zeros(0, np.int64)]
    for first in range(0, count, _CHUNK):
        last = min(first + _CHUNK, count)
        fits = text[first:last] == compared[0]
        for at in range(1, len(compared)):
            fits &= text[first + at : last + at] == compared[at]
        found.append(first + np.flatnonzero(fits))
    starts = np.concatenate(found)
    for at in range(len(compared), len(part)):
        if len(starts):
            starts = starts[text[starts + at] == part[at]]
    return starts
