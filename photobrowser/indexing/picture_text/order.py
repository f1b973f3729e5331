"""The order in which the text in pictures is read, and how long each picture is likely to take."""

from collections.abc import Iterable, Sequence

import numpy as np

from photobrowser.indexing.paperwork import scores_of
from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.networks import lettering
from photobrowser.store import paperwork
from photobrowser.store.database import Database
from photobrowser.store.picture_texts import Unread

# On one core, from the costs that tests/benchmarks/reading.py and paperwork.py measure.
SECONDS_BY_MEGAPIXELS = {0.2: 0.085, 1: 0.22, 12: 0.4}  # without text
SECONDS_PER_WORD = 0.045  # that is guessed; the guesses are low
SECONDS_PER_DOCUMENT = 1.0  # or screenshot, beyond those


def likeliest_first(db: Database, pictures: Iterable[int]) -> list[int]:
    """Screenshots and documents, and then the others. Each part begins with those that look most wordy."""
    ids = np.fromiter(pictures, np.int64)
    words, is_paperwork = _guesses(db, ids)
    order: list[int] = ids[np.lexsort((-words, ~is_paperwork))].tolist()
    return order


def likely_seconds(db: Database, unread: Sequence[Unread]) -> Floats:
    words, is_paperwork = _guesses(db, np.array([each.picture for each in unread], np.int64))
    megapixels = [each.pixels / 1e6 for each in unread]
    seconds = np.interp(megapixels, list(SECONDS_BY_MEGAPIXELS), list(SECONDS_BY_MEGAPIXELS.values()))
    return np.asarray(seconds + SECONDS_PER_WORD * words.clip(0) + SECONDS_PER_DOCUMENT * is_paperwork)


def _guesses(db: Database, ids: Integers) -> tuple[Floats, Flags]:
    """How many words each picture has, and whether it is a screenshot or a document."""
    words = np.expm1(scores_of(db, ids)[0].values[ids, lettering.WORDS].astype(np.float32))
    found = paperwork.load(db)
    return words, np.isin(ids, paperwork.pictures_of(db, np.r_[found.screenshots, found.documents]))
