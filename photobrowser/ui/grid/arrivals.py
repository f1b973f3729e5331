"""The photos that the slider has just brought in. Each is marked for a moment, and then the mark fades."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from photobrowser.search.ordering import leading
from photobrowser.ui.grid.arrangement import Arrangement

# In seconds:
STAYS = 2.0
FADES = 0.8

Side = Literal["picture", "caption"]


@dataclass(frozen=True)
class Arrival:
    side: Side  # towards which the slider went
    time: float

    def strength(self, now: float) -> float:
        """1 while the mark stays, and 0 once it has faded."""
        return min(max((self.time + STAYS + FADES - now) / FADES, 0), 1)


def arrivals(before: Arrangement, after: Arrangement, sight: range, now: float) -> dict[str, Arrival]:
    """Those in sight that have become matches, or have risen from beyond where the user could see."""
    if before.catalogue is not after.catalogue or before.blend == after.blend:
        return {}
    positions = np.arange(sight.start, sight.stop)
    rows = after.rows[positions]
    is_new = (positions < after.matches) & ~np.isin(rows, before.rows[: before.matches], kind="table")
    if before.is_best_first:
        seen = before.rows[: sight.stop]
        if len(seen) < sight.stop and before.mixed is not None:
            seen = leading(before.mixed, sight.stop)
        is_new |= ~np.isin(rows, seen)
    arrival = Arrival("caption" if after.blend > before.blend else "picture", now)
    return {after.path(position): arrival for position in positions[is_new]}
