"""Favourites, stars and hiding, for the photos in hand."""

from collections.abc import Callable, Collection, Set
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from photobrowser.annotations.marking import Marking
from photobrowser.annotations.targets import Shown
from photobrowser.phrases import counted
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.facets import favourite
from photobrowser.ui.details.marks import Marked
from photobrowser.ui.grid import path_sets
from photobrowser.ui.shell.actions.moving_on import select_next
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.tasks.queues import Call, ignore
from photobrowser.ui.views import counts
from photobrowser.ui.views.following import as_shown
from photobrowser.ui.views.in_hand import as_set
from photobrowser.ui.widgets.popups import ask

if TYPE_CHECKING:
    from photobrowser.annotations.editing import Edit

_Unsaved = list[tuple[Set[str], int]]


class MarkActions:
    """A mark counts from the moment it is given, so the next key need not wait for it to be saved."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._in_hand = browser.details.marks
        self._saving = 0
        # What was given and no result shows yet, the latest last:
        self._favourites: _Unsaved = []
        self._stars: _Unsaved = []
        self._leaving: Set[str] = set()  # the view
        self._sent_away: list[Set[str]] = []  # from this view, by each command that can be undone
        self._in_hand.favourite_wanted.connect(self.toggle_favourite)
        self._in_hand.rating_wanted.connect(self.rate)
        self._in_hand.hiding_wanted.connect(self.toggle_hidden)
        for grid in browser.pages.grids:
            grid.hearted.connect(self._hearted)
        browser.changed.connect(self._show)
        browser.navigator.found.connect(self._caught_up)
        browser.navigator.arrived.connect(self._sent_away.clear)

    def toggle_favourite(self) -> None:
        """Where only some are favourites, all become so."""
        self.set_favourite(self._browser.in_hand, not self._marked().is_favourite)

    def set_favourite(self, shown: Shown, is_favourite: bool) -> None:
        self._favourites.append((as_set(shown), is_favourite))
        photos = counts.of_paths(shown)
        if is_favourite:
            self._mark(shown, Marking(is_favourite=True), "favourite", f"{photos} added to Favourites")
            return
        self._mark(shown, Marking(is_favourite=False), "unfavourite", f"{photos} removed from Favourites")
        if self._browser.view.chosen == favourite.CHOICE:
            self.move_on_from(shown)

    def rate(self, stars: int) -> None:
        shown = self._browser.in_hand
        self._stars.append((as_set(shown), stars))
        photos = counts.of_paths(shown)
        outcome = f"{photos} rated {counted(stars, 'star')}" if stars else f"Rating removed from {photos}"
        self._mark(shown, Marking(rating=stars), "rating", outcome)

    def toggle_hidden(self) -> None:
        shown = self._browser.in_hand
        photos = counts.of_paths(shown)
        if self._marked().is_hidden:
            self._mark(shown, Marking(is_hidden=False), "unhiding", f"{photos} back in the library")
        else:
            outcome = f"{photos} hidden. Undo, or find {'it' if len(shown) == 1 else 'them'} under Hidden"
            if not self._may_hide(shown):
                return
            if self._browser.view.mode == "duplicates":  # where each file of a stack stands for itself
                self.save("hiding", outcome, partial(self._browser.library.marks.hide_files, shown))
            else:
                self._mark(shown, Marking(is_hidden=True), "hiding", outcome)
        self.move_on_from(shown)

    def move_on_from(self, leaving: Collection[str]) -> None:
        """Where they are the selection. The viewer finds its own next photo."""
        paths = as_set(leaving)
        self._leaving = paths | self._leaving
        grid = self._browser.pages.grid
        self._sent_away.append(paths)
        is_all_here = grid.isVisible() and not self._browser.pages.count_ticked_elsewhere()
        if is_all_here and grid.selected == paths:
            select_next(grid, self._leaving)
        elif grid.ticks.is_ticking:
            grid.select(grid.selected - paths, as_ticks=True)

    def save(
        self, step: str, outcome: str, work: Callable[[], "Edit"], done: Call = ignore, unchanged: str = ""
    ) -> None:
        browser = self._browser
        browser.leave_search_box()
        browser.details.editor.commit()
        self._saving += 1
        browser.saver.change_marks(step, outcome, work, done, unchanged)
        browser.saver.when_saved(self._saved)

    def _may_hide(self, shown: Shown) -> bool:
        """It asks where the user cannot see all that would go."""
        elsewhere = 0 if self._browser.is_viewing else self._browser.pages.count_ticked_elsewhere()
        text = f"Hide {counts.of_paths(shown, 'selected')}? This view does not show {elsewhere:,} of them."
        return not elsewhere or ask(self._browser, "Hide photos from other views?", text, "Hide")

    def _hearted(self, path: str, is_favourite: bool) -> None:
        """For that tile alone, whatever is selected."""
        if result := self._browser.result:
            self.set_favourite(as_shown(result.snapshot.catalogue, [path]), is_favourite)

    def _mark(self, shown: Shown, marking: Marking, step: str, outcome: str) -> None:
        self._show()
        if shown:
            work = partial(self._browser.library.marks.mark, shown, marking)
            self.save(step, outcome, work, unchanged=outcome)

    def _saved(self) -> None:
        self._saving -= 1

    def _caught_up(self) -> None:
        """Each save, and each failure, makes the results under way obsolete. So this one has them all."""
        if not self._saving and not self._leaving:
            self._select_returned()
        if not self._saving and (self._favourites or self._stars or self._leaving):
            self._favourites = []
            self._stars = []
            self._leaving = set()
            self._browser.changed.emit()

    def _select_returned(self) -> None:
        """Undo selects the photos that it brings back, unless the user has ticked others since."""
        grid = self._browser.pages.grid
        if not self._sent_away or grid.arrangement is None:
            return
        some = islice(self._sent_away[-1], path_sets.MANY)
        position = grid.arrangement.position_of(min(some, default=None))
        if position is None:
            return
        returned = self._sent_away.pop()
        if grid.isVisible() and not grid.ticks.is_ticking:
            grid.choose(position)
            grid.select(returned)

    def _show(self) -> None:
        self._in_hand.show(self._marked())

    def _marked(self) -> Marked:
        """A selection of several is taken as it is, since `in_hand` is slow to order a whole library."""
        browser = self._browser
        is_several = browser.details.path is None and not browser.is_viewing
        paths = browser.pages.grid.selected if is_several else browser.in_hand
        result = browser.result
        if result is None:
            return Marked()
        catalogue = result.snapshot.catalogue
        rows = path_sets.rows_of(catalogue, paths)
        if not len(rows):
            return Marked()
        stars = _with_unsaved(result.marks.stars, self._stars, catalogue)[rows]
        is_favourite = _with_unsaved(result.marks.is_favourite, self._favourites, catalogue)[rows].all()
        common = int(stars[0]) if (stars == stars[0]).all() else None
        return Marked(len(rows), common, bool(is_favourite), result.snapshot.is_of_hidden)


def _with_unsaved(by_row: NDArray[Any], unsaved: _Unsaved, catalogue: Catalogue) -> NDArray[Any]:
    marks = by_row.copy() if unsaved else by_row
    for paths, value in unsaved:
        marks[path_sets.rows_of(catalogue, paths)] = value
    return marks
