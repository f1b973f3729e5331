"""The user's corrections, by the rows of a snapshot."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from photobrowser.annotations import corrections
from photobrowser.annotations.corrections import Correction
from photobrowser.search.snapshot import Snapshot


@dataclass(frozen=True)
class Corrected:
    row: int
    correction: Correction


def with_rows(snapshot: Snapshot, given: Iterable[Correction]) -> list[Corrected]:
    """The corrections whose photo is in the snapshot. One for any file of a stack holds for the stack."""
    found = []
    row_of_photo = snapshot.catalogue.row_of_photo
    for each in given:
        photo = snapshot.loaded(each.target, partial(corrections.photo_of, correction=each))
        if photo is not None and photo < len(row_of_photo) and row_of_photo[photo] >= 0:
            found.append(Corrected(int(row_of_photo[photo]), each))
    return found
