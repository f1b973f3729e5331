"""Which of a snapshot's stacks have a word in a picture. Text in any file of a stack counts for the stack."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from photobrowser.language import runs
from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.in_pictures import finding
from photobrowser.search.in_pictures.finding import Fit
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import picture_words
from photobrowser.store.database import Database

MAX_REMEMBERED = 64  # words; each takes a byte for every photo
Fits = NDArray[np.uint8]  # a `Fit` by row


@dataclass(frozen=True)
class _Texts:
    lengths: Integers  # by row, in bytes
    fits: Callable[[str], Fits]


def has_text(snapshot: Snapshot) -> bool:
    return snapshot.version.has_text and bool(_texts(snapshot).lengths.any())


def warm_up(snapshot: Snapshot) -> None:
    if has_text(snapshot):
        runs.load()


def lengths(snapshot: Snapshot) -> Integers:
    """How much text each has: a letter counts 1, and a Chinese character 3."""
    return _texts(snapshot).lengths


def fits(snapshot: Snapshot, typed: str) -> Fits:
    """The best that each has. Callers must not change it."""
    return _texts(snapshot).fits(typed) if has_text(snapshot) else np.zeros(len(snapshot), np.uint8)


def has_whole(snapshot: Snapshot, typed: str) -> Flags:
    """As a word or phrase of its own, if perhaps without its spaces."""
    return fits(snapshot, typed) == Fit.WHOLE


def _texts(snapshot: Snapshot) -> _Texts:
    # Nothing that the snapshot keeps may refer back to it, or its memory would wait for the collector.
    size = len(snapshot)
    row_of_photo = snapshot.catalogue.row_of_photo

    def load(db: Database) -> _Texts:
        stored = picture_words.load(db)
        photos, pictures = picture_words.photos(db)
        is_known = photos < len(row_of_photo)
        rows = row_of_photo[photos[is_known]]
        owners = np.searchsorted(stored.pictures, pictures[is_known][rows >= 0])
        rows = rows[rows >= 0]

        def by_row(values: Integers) -> Integers:
            best = np.zeros(size, np.int64)
            np.maximum.at(best, rows, values[owners])
            return best

        @lru_cache(MAX_REMEMBERED)
        def fits(typed: str) -> Fits:
            places = finding.find(stored.letters, typed)
            best = np.zeros(len(stored.pictures), np.int64)
            np.maximum.at(best, np.searchsorted(stored.starts, places.starts, "right") - 1, places.fits)
            return by_row(best).astype(np.uint8)

        return _Texts(by_row(np.diff(stored.starts, append=len(stored.letters))), fits)

    return snapshot.loaded("text in pictures", load)
