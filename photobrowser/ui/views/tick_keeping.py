"""Keeping the selection with its photos from one result to the next."""

from collections.abc import Set

from photobrowser.search.snapshot import Snapshot
from photobrowser.ui.views.following import SelectionFollower
from photobrowser.ui.views.pages import Pages


class TickKeeper:
    """Hidden photos and others are never ticked together, so a visit to Hidden puts the ticks aside."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._ticks = pages.ticks
        self._follower = SelectionFollower()
        self._cleared_follower = SelectionFollower()
        self._cleared: Set[str] = set()  # the cleared ticks as they were last followed
        self._aside: tuple[Set[str], Set[str], Snapshot] | None = None  # the ticks, and the cleared ones

    def forget_missing(self) -> None:
        """The user has selected something else."""
        self._follower.forget()

    def follow(self, before: Snapshot, now: Snapshot) -> None:
        ticks = self._ticks
        if now.is_of_hidden and not before.is_of_hidden:
            gathered = ticks.paths if ticks.outlives_view else set()
            was_cleared = ticks.is_ticking and not gathered
            self._aside = gathered, ticks.paths if was_cleared else ticks.last_ticks, before
            self._replace(set(), set())
            return
        if before.is_of_hidden and not now.is_of_hidden:
            paths, cleared, before = self._aside or (set(), set(), now)
            self._aside = None
            self._replace(paths, cleared)
        paths, names = self._follower.follow_set(ticks.paths, before, now)
        ticks.rename(paths, names)
        for grid in self._pages.grids:
            grid.rename_current(names)
        if ticks.last_ticks is not self._cleared:
            self._cleared_follower.forget()
        self._cleared = self._cleared_follower.follow_set(ticks.last_ticks, before, now)[0]
        ticks.last_ticks = self._cleared

    def _replace(self, paths: Set[str], cleared: Set[str]) -> None:
        self._follower.forget()
        self._ticks.put(set())
        self._ticks.put(paths, as_ticks=True)
        self._ticks.last_ticks = cleared
