"""Which photos are selected. The grids of a window share one selection."""

from collections.abc import Mapping, Sequence

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.ui.grid.arrangement import Arrangement

FEW = 0.25  # of the photos shown; fewer are quicker to look up than to find among them


class Selection:
    """One photo that the user is looking at, or else ticks, which clicks add to and new searches keep."""

    def __init__(self) -> None:
        self.paths: set[str] = set()  # replaced at each change, so that its identity can key a cache
        self.last_ticks: set[str] = set()  # that were cleared, for the user to bring back
        # Also while the ticked photos are missing: among the hidden ones, or until they are analysed again.
        self.is_ticking = False
        self.was_amended = False  # the last change only added or removed ticks
        self.awaits_view = False  # the photos on show are about to be replaced
        self.wants_all = False  # of those that will come
        self._is_used = False
        self._earlier: list[str] = []  # the ticks of earlier views, in the order shown there
        self._shown: list[str] = []
        self._shown_for: tuple[object, object] = None, None

    @property
    def outlives_view(self) -> bool:
        return self.is_ticking and not self._is_used

    def put(self, paths: set[str], *, as_ticks: bool = False) -> None:
        """Several photos are always ticks."""
        if self.is_ticking and not as_ticks:
            self.last_ticks = self.paths or self.last_ticks
            self._earlier = []
        self._is_used = self._is_used and self.is_ticking and paths <= self.paths
        self.was_amended = self.is_ticking and as_ticks and bool(paths)
        self.is_ticking = len(paths) > 1 or (as_ticks and bool(paths))
        self.paths = paths

    def rename(self, names: Mapping[str, str]) -> None:
        """From old names to new, for all that are selected from now on."""
        self.paths = set(names.values())
        self._earlier = [names.get(path, path) for path in self._earlier]

    def end_waiting(self) -> bool:
        """Returns whether all of the new view's photos are to be ticked."""
        wants_all = self.wants_all
        self.awaits_view = self.wants_all = False
        return wants_all

    def mark_used(self) -> None:
        """The ticks have reached the album or folder that they were gathered for, and end with this view."""
        self._is_used = True

    def leave(self, arrangement: Arrangement | None) -> None:
        """Before another view is shown."""
        self._earlier = self.in_order(arrangement) if self.is_ticking else []

    def in_order(self, arrangement: Arrangement | None) -> list[str]:
        """Those from earlier views, those shown here, and then those that the slider has moved out."""
        if len(self.paths) <= 1:
            return list(self.paths)
        shown = self.shown_in(arrangement)
        if len(shown) == len(self.paths):
            return list(shown)
        others = self.paths.difference(shown)
        earlier = list(dict.fromkeys(path for path in self._earlier if path in others))
        return earlier + shown + sorted(others.difference(earlier))

    def shown_in(self, arrangement: Arrangement | None) -> list[str]:
        """The last answer is kept, as each change has the bar, the details and the menus ask for it."""
        if arrangement is None:
            return []
        if self._shown_for[0] is not self.paths or self._shown_for[1] is not arrangement.rows:
            self._shown_for = self.paths, arrangement.rows
            rows = arrangement.rows
            if len(self.paths) < len(rows) * FEW:
                rows = rows[self.positions_in(arrangement)]
            covers = map(arrangement.catalogue.paths.__getitem__, rows.tolist())
            self._shown = list(filter(self.paths.__contains__, covers))
        return self._shown

    def count_outside(self, shown: Sequence[Arrangement]) -> int:
        found = [self.shown_in(each) for each in shown]
        return len(self.paths) - (len(found[0]) if len(found) == 1 else len(set().union(*found)))

    def positions_in(self, arrangement: Arrangement) -> Integers:
        if not self.paths:
            return np.zeros(0, int)
        rows = arrangement.catalogue.rows
        is_selected = np.zeros(len(arrangement.catalogue) + 1, bool)  # the spare one is for missing photos
        is_selected[[rows.get(path, -1) for path in self.paths]] = True
        return np.flatnonzero(is_selected[arrangement.rows])
