"""Every offset at which some bytes stand among megabytes of others."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from photobrowser.learning.arrays import Integers

_CHUNK = 1 << 18  # bytes that are compared at a time, so that they stay in the processor's cache
_COMPARED = 4  # bytes of the part, in all of the text; the rest only where these fit
_BLOCK = 256  # bytes of the text that share a set of trigrams
_HEAD = 16  # bytes of a part by which its blocks are found; a block reaches so far into the next
_HASH_BITS = 11  # so that the sets take as much room as the text
_MAX_UNINDEXED = 1 << 19  # bytes
_MAX_GATHERED = 0.3  # of the blocks; with more, comparing all is quicker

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
    return _going_on(part, len(compared), text, np.concatenate(found))


class Trigrams:
    """Which blocks of a text may hold each run of three bytes. It still serves when the text has grown."""

    def __init__(self, text: Bytes) -> None:
        self._count = max(len(text) - _HEAD, 0) // _BLOCK
        packed = [np.zeros((1 << _HASH_BITS, 0), np.uint8)]
        for first in range(0, self._count, _CHUNK // _BLOCK):
            blocks = self._blocks(text)[first : first + _CHUNK // _BLOCK]
            has = np.zeros((1 << _HASH_BITS, len(blocks)), bool)
            cells = _hashes(blocks).astype(np.int64) * len(blocks) + np.arange(len(blocks))[:, np.newaxis]
            has.ravel()[cells] = True
            packed.append(np.packbits(has, axis=1))
        self._has = np.hstack(packed)

    def is_outgrown(self, text: Bytes) -> bool:
        return len(text) > self._count * _BLOCK + _MAX_UNINDEXED

    def starts_of(self, part: bytes, text: Bytes) -> Integers:
        if len(part) < 3 or not self._count:
            return starts_of(part, text)
        head = part[:_HEAD]
        have_all = np.bitwise_and.reduce(self._has[_hashes(np.frombuffer(head, np.uint8))])
        blocks = np.flatnonzero(np.unpackbits(have_all).view(bool))
        if len(blocks) > _MAX_GATHERED * self._count:
            return starts_of(part, text)
        numbers, offsets = np.divmod(starts_of(head, self._blocks(text)[blocks].ravel()), _BLOCK + _HEAD)
        starts = (blocks[numbers] * _BLOCK + offsets)[offsets < _BLOCK]
        found = _going_on(part, len(head), text, starts[starts + len(part) <= len(text)])
        end = self._count * _BLOCK
        return np.concatenate([found, end + starts_of(part, text[end:])])

    def _blocks(self, text: Bytes) -> Bytes:
        return sliding_window_view(text, _BLOCK + _HEAD)[::_BLOCK][: self._count]


def _hashes(text: Bytes) -> Integers:
    """Of each trigram along the last axis, by multiplication with the golden ratio."""
    wide = text.astype(np.uint32)
    joined = wide[..., :-2] << 16 | wide[..., 1:-1] << 8 | wide[..., 2:]
    return joined * np.uint32(0x9E3779B1) >> (32 - _HASH_BITS)


def _going_on(part: bytes, compared: int, text: Bytes, starts: Integers) -> Integers:
    """Those of the starts at which the rest of the part follows too."""
    for at in range(compared, len(part)):
        if len(starts):
            starts = starts[text[starts + at] == part[at]]
    return starts
