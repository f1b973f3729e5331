"""`is:video` and `is:photo`. A Live Photo is a photo."""

import numpy as np

from photobrowser.learning.arrays import Flags
from photobrowser.search.facets.facet import Choice, Facet, Filter, Value, beginnings, one_of
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.videos import videos_of

VIDEO = "video"
PHOTO = "photo"
_KINDS = VIDEO, PHOTO


def _rows(snapshot: Snapshot, kind: str) -> Flags:
    is_video = videos_of(snapshot).is_video
    return is_video if kind == VIDEO else ~is_video


def _values(snapshot: Snapshot) -> list[Value]:
    """None in a library without videos, where they would tell nothing apart."""
    counts = {kind: int(np.count_nonzero(_rows(snapshot, kind))) for kind in _KINDS}
    return [Value(kind, kind, count) for kind, count in counts.items() if count and counts[VIDEO]]


FACET: Facet = Facet(
    key="is",
    rows=_rows,
    values=_values,
    label=lambda kind: f"{kind}s",
    negated_label=lambda kind: f"no {kind}s",
    read=lambda typed: one_of(_KINDS, typed),
    unfinished=f"is:{beginnings(*_KINDS)}",
)
CHOICE = Choice(FACET, VIDEO)


def asks_for_videos(filter: Filter) -> bool:
    return filter.facet is FACET and filter.value == VIDEO and not filter.is_negated
