"""The order of the stacks by their files' names."""

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.search.snapshot import Snapshot
from photobrowser.store.values import decode_path


def name_ranks(snapshot: Snapshot) -> Integers:
    """By row: where it stands in that order, which ignores the letter case."""
    covers = snapshot.catalogue.covers
    columns = snapshot.catalogue.columns

    def make() -> Integers:
        every = decode_path(columns.names.tobytes()).replace("/", "").casefold().split("\0")
        positions = np.cumsum(np.diff(columns.name_end, prepend=0) > 0)[covers] - 1
        names = [every[at] for at in positions.data]
        ranks = np.empty(len(names), np.int64)
        ranks[sorted(range(len(names)), key=names.__getitem__)] = np.arange(len(names))
        return ranks

    return snapshot.kept("name ranks", [covers], make)
