"""`is:screenshot` and `is:document`. No photo is both."""

import numpy as np

from photobrowser.learning.arrays import Flags
from photobrowser.search.facets.facet import Choice, Facet, Value
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import paperwork
from photobrowser.store.database import Database

SCREENSHOT = "screenshot"
DOCUMENT = "document"
EITHER = "either"  # can be chosen, but not typed
_KINDS = SCREENSHOT, DOCUMENT
_LABELS = {SCREENSHOT: "screenshots", DOCUMENT: "documents", EITHER: "screenshots and documents"}
_BEGINNINGS = sorted({kind[:length] for kind in _KINDS for length in range(len(kind))})


def _rows(snapshot: Snapshot, kind: str) -> Flags:
    def load(db: Database) -> dict[str, Flags]:
        found = paperwork.load(db)
        screenshots = snapshot.catalogue.with_photos(found.screenshots)
        either = screenshots | snapshot.catalogue.with_photos(found.documents)
        return {SCREENSHOT: screenshots, DOCUMENT: either & ~screenshots, EITHER: either}

    return snapshot.loaded("paperwork", load)[kind]


def count(snapshot: Snapshot, kind: str = EITHER) -> int:
    return int(np.count_nonzero(_rows(snapshot, kind)))


def _read(typed: str) -> str | None:
    kind = typed.lower().removesuffix("s")
    return kind if kind in _KINDS else None


FACET: Facet = Facet(
    key="is",
    rows=_rows,
    values=lambda snapshot: [Value(kind, kind, found) for kind in _KINDS if (found := count(snapshot, kind))],
    label=lambda kind: _LABELS[kind],
    negated_label=lambda kind: f"no {_LABELS[kind]}",
    read=_read,
    unfinished=rf"is:(?:{'|'.join(_BEGINNINGS)})",
)
CHOICE = Choice(FACET, EITHER)
