"""The order in which the text in pictures is read."""

from collections.abc import Iterable

import numpy as np

from photobrowser.indexing.paperwork import scores_of
from photobrowser.networks import lettering
from photobrowser.store import paperwork
from photobrowser.store.database import Database


def likeliest_first(db: Database, pictures: Iterable[int]) -> list[int]:
    """Screenshots and documents, and then the others. Each part begins with those that look most wordy."""
    ids = np.fromiter(pictures, np.int64)
    words = scores_of(db, ids)[0].values[ids, lettering.WORDS]
    found = paperwork.load(db)
    is_paperwork = np.isin(ids, paperwork.pictures_of(db, np.r_[found.screenshots, found.documents]))
    order: list[int] = ids[np.lexsort((-words, ~is_paperwork))].tolist()
    return order
