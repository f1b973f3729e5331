"""Which photos are selected. The grids of a window share one selection."""

import operator
from collections.abc import Mapping, Sequence, Set
from functools import reduce

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.ui.grid import path_sets
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.path_sets import ManyPaths


class Selection:
    """One photo that the user is looking at, or else ticks, which clicks add to and new searches keep."""

    def __init__(self) -> None:
        self.paths: Set[str] = set()  # replaced at each change, so that its identity can key a cache
        self.last_ticks: Set[str] = set()  # that were cleared, for the user to bring back
        # Also while the ticked photos are missing: among the hidden ones, or until they are analysed again.
        self.is_ticking = False
        self.was_amended = False  # the last change only added or removed ticks
        self.awaits_view = False  # the photos on show are about to be replaced
        self.wants_all = False  # of those that will come
        self._is_used = False
        self._earlier: Sequence[str] = []  # the ticks of earlier views, in the order shown there
        self._shown: Integers = np.zeros(0, int)
        self._shown_for: tuple[object, object] = None, None

    @property
    def outlives_view(self) -> bool:
        return self.is_ticking and not self._is_used

    def put(self, paths: Set[str], *, as_ticks: bool = False) -> None:
        """Several photos are always ticks."""
        if self.is_ticking and not as_ticks:
            self.last_ticks = self.paths or self.last_ticks
            self._earlier = []
        self._is_used = self._is_used and self.is_ticking and paths <= self.paths
        self.was_amended = self.is_ticking and as_ticks and bool(paths)
        self.is_ticking = len(paths) > 1 or (as_ticks and bool(paths))
        self.paths = paths

    def rename(self, paths: Set[str], names: Mapping[str, str]) -> None:
        """`paths` are selected from now on. `names` leads from the old names of some to their new ones."""
        self.paths = paths
        if any(old != new for old, new in names.items()):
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
        """Before another view is shown. Many ticks keep the order of the last view that showed them all."""
        if not self.is_ticking:
            self._earlier = []
        elif not isinstance(self.paths, ManyPaths) or (arrangement and not self.count_outside([arrangement])):
            self._earlier = self.in_order(arrangement)

    def in_order(self, arrangement: Arrangement | None) -> Sequence[str]:
        """Those from earlier views, those shown here, and then those that the slider has moved out."""
        if len(self.paths) <= 1:
            return list(self.paths)
        shown: Sequence[str] = []
        if arrangement:
            shown = path_sets.paths_at(arrangement.catalogue, self._rows_in(arrangement))
        if len(shown) == len(self.paths):
            return shown if isinstance(self.paths, ManyPaths) else list(shown)
        others = set(self.paths - self.shown_in(arrangement))
        earlier = list(dict.fromkeys(path for path in self._earlier if path in others))
        return [*earlier, *shown, *sorted(others.difference(earlier))]

    def shown_in(self, arrangement: Arrangement | None) -> Set[str]:
        return path_sets.of_rows(arrangement.catalogue, self._rows_in(arrangement)) if arrangement else set()

    def count_outside(self, shown: Sequence[Arrangement]) -> int:
        if len(shown) == 1:
            return len(self.paths) - len(self._rows_in(shown[0]))
        return len(reduce(operator.sub, map(self.shown_in, shown), self.paths))

    def positions_in(self, arrangement: Arrangement) -> Integers:
        if not self.paths:
            return np.zeros(0, int)
        is_selected = np.zeros(len(arrangement.catalogue), bool)
        is_selected[path_sets.rows_of(arrangement.catalogue, self.paths)] = True
        return np.flatnonzero(is_selected[arrangement.rows])

    def _rows_in(self, arrangement: Arrangement) -> Integers:
        """The last answer is kept, as each change has the bar, the details and the menus ask for it."""
        if self._shown_for[0] is not self.paths or self._shown_for[1] is not arrangement.rows:
            self._shown_for = self.paths, arrangement.rows
            has_cover = path_sets.by_row(arrangement.catalogue, self.paths).has_cover
            self._shown = arrangement.rows[has_cover[arrangement.rows]]
        return self._shown
