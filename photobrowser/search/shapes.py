"""How wide each stack's picture is for its height."""

from photobrowser.learning.arrays import Floats
from photobrowser.search.snapshot import Snapshot

USUAL_SHAPE = 4 / 3  # stands in until a photo is analysed


def shapes(snapshot: Snapshot) -> Floats:
    """By row: the upright width divided by the height."""
    covers = snapshot.catalogue.covers
    known = snapshot.catalogue.columns.shape

    def make() -> Floats:
        found = known[covers]
        found[found == 0] = USUAL_SHAPE
        return found

    return snapshot.kept("shapes", (covers, known), make)
