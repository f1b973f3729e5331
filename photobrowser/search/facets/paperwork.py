"""`is:screenshot` and `is:document`. No photo is both."""

import numpy as np

from photobrowser.learning.arrays import Flags
from photobrowser.search.facets.facet import Choice, Facet, Value, beginnings, one_of
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import paperwork
from photobrowser.store.database import Database

SCREENSHOT = "screenshot"
DOCUMENT = "document"
EITHER = "either"  # can be chosen, but not typed
_KINDS = SCREENSHOT, DOCUMENT
_LABELS = {SCREENSHOT: "screenshots", DOCUMENT: "documents", EITHER: "screenshots and documents"}


def _rows(snapshot: Snapshot, kind: str) -> Flags:
    def load(db: Database) -> dict[str, Flags]:
        found = paperwork.load(db)
        screenshots = snapshot.catalogue.with_photos(found.screenshots)
        either = screenshots | snapshot.catalogue.with_photos(found.documents)
        return {SCREENSHOT: screenshots, DOCUMENT: either & ~screenshots, EITHER: either}

    return snapshot.loaded("paperwork", load)[kind]


def count(snapshot: Snapshot, kind: str = EITHER) -> int:
    return int(np.count_nonzero(_rows(snapshot, kind)))


FACET: Facet = Facet(
    key="is",
    rows=_rows,
    values=lambda snapshot: [Value(kind, kind, found) for kind in _KINDS if (found := count(snapshot, kind))],
    label=lambda kind: _LABELS[kind],
    negated_label=lambda kind: f"no {_LABELS[kind]}",
    read=lambda typed: one_of(_KINDS, typed),
    unfinished=f"is:{beginnings(*_KINDS)}",
)
CHOICE = Choice(FACET, EITHER)
