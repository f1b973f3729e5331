"""Which of a snapshot's stacks have a word in a picture. Text in any file of a stack counts for the stack."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.language import joined_words
from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.in_pictures import finding
from photobrowser.search.in_pictures.finding import Fit
from photobrowser.search.recent import Recent
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.substrings import Trigrams
from photobrowser.store import picture_words
from photobrowser.store.database import Database
from photobrowser.store.picture_words import PictureWords

MAX_REMEMBERED = 256  # words; each takes a byte for every picture with text
Fits = NDArray[np.uint8]  # a `Fit` by row


class _Pages:
    """The pictures that have text, numbered as in `stored`. It serves until more text is read."""

    def __init__(self, stored: PictureWords, trigrams: Trigrams | None) -> None:
        self.stored = stored
        self.trigrams = trigrams
        self._fits = Recent[Fits](MAX_REMEMBERED)

    def fits(self, typed: str) -> Fits:
        return self._fits.get(typed, lambda: self._best_fits(typed))

    def _best_fits(self, typed: str) -> Fits:
        ranges = finding.find(self.stored.letters, typed, self.trigrams)
        best = np.zeros(len(self.stored.pictures), np.uint8)
        pages = np.searchsorted(self.stored.starts, ranges.starts, "right") - 1
        np.maximum.at(best, pages, ranges.fits.astype(np.uint8))
        return best


@dataclass(frozen=True)
class _Texts:
    pages: _Pages
    size: int  # of the catalogue
    rows: Integers  # of each file with text
    owners: Integers  # and its page

    @cached_property
    def lengths(self) -> Integers:
        stored = self.pages.stored
        return self.by_row(np.diff(stored.starts, append=len(stored.letters)).astype(np.int32))

    def by_row(self, by_page: NDArray[Any]) -> NDArray[Any]:
        best = np.zeros(self.size, by_page.dtype)
        np.maximum.at(best, self.rows, by_page[self.owners])
        return best


def has_text(snapshot: Snapshot) -> bool:
    return snapshot.version.has_text and bool(len(_texts(snapshot).rows))


def warm_up(snapshot: Snapshot) -> None:
    """The trigrams take as long as a few sentences' scans, so a single search does without them."""
    if has_text(snapshot):
        joined_words.load()
        pages = _texts(snapshot).pages
        text = np.frombuffer(pages.stored.letters.text, np.uint8)
        if pages.trigrams is None or pages.trigrams.is_outgrown(text):
            pages.trigrams = Trigrams(text)


def lengths(snapshot: Snapshot) -> Integers:
    """How much text each has: a letter counts 1, and a Chinese character 3."""
    return _texts(snapshot).lengths


def fits(snapshot: Snapshot, typed: str) -> Fits:
    """By row, the best `Fit` that the typed text has in any of its pictures."""
    if not has_text(snapshot):
        return np.zeros(len(snapshot), np.uint8)
    texts = _texts(snapshot)
    return texts.by_row(texts.pages.fits(typed))


def has_whole(snapshot: Snapshot, typed: str) -> Flags:
    """As a word or phrase of its own, if perhaps without its spaces."""
    # numpy would widen the bytes to compare them with an enum.
    return fits(snapshot, typed) == Fit.WHOLE.value


def _texts(snapshot: Snapshot) -> _Texts:
    pictures = snapshot.catalogue.columns.picture
    row_of_photo = snapshot.catalogue.row_of_photo

    def by_file(pages: _Pages) -> _Texts:
        page_of_picture = np.full(pages.stored.pictures.max(initial=0) + 2, -1, np.int32)
        page_of_picture[pages.stored.pictures] = np.arange(len(pages.stored.pictures))
        owners = page_of_picture.take(pictures[: len(row_of_photo)], mode="clip")
        photos = np.flatnonzero((owners >= 0) & (row_of_photo >= 0))
        return _Texts(pages, len(snapshot), row_of_photo[photos], owners[photos])

    def load(db: Database) -> _Texts:
        pages = snapshot.carried["pages"] = _pages(db, snapshot.carried.get("pages"))
        return snapshot.kept("text in pictures", (pages, pictures, row_of_photo), lambda: by_file(pages))

    return snapshot.loaded("text in pictures", load)


def _pages(db: Database, earlier: _Pages | None) -> _Pages:
    if earlier and (stored := picture_words.continued(db, earlier.stored)):
        return earlier if stored is earlier.stored else _Pages(stored, earlier.trigrams)
    return _Pages(picture_words.load(db), None)
