"""Showing the ticked photos together, and bringing back ticks that were cleared."""

from collections.abc import Set

from photobrowser.search.facets import listed
from photobrowser.ui.grid import path_sets
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.views import counts
from photobrowser.ui.views.view import View


class TickActions:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._pages = browser.pages
        for grid in self._pages.grids:
            grid.cleared.connect(self._cleared)
        self._pages.bar.all_wanted.connect(self.show_all)

    def show_all(self) -> None:
        """They stay in that view when they are unticked, so a slip can be put right."""
        if (result := self._browser.result) and not result.snapshot.is_of_hidden:
            chosen = listed.choice(result.snapshot.catalogue, self._pages.ticks.paths)
            self._browser.navigator.go(View(chosen=chosen))
            self._pages.main.setFocus()

    def select_again(self) -> None:
        """Adds the ticks that were last cleared to those of now."""
        ticks = self._pages.ticks
        earlier: Set[str] = set()
        if result := self._browser.result:
            catalogue = result.snapshot.catalogue
            others = path_sets.by_row(catalogue, ticks.last_ticks).others
            earlier = ticks.last_ticks - {path for path in others if path not in catalogue.rows}
        self._pages.grid.select(earlier | ticks.paths if ticks.is_ticking else earlier, as_ticks=True)

    def _cleared(self) -> None:
        photos = counts.of_paths(self._pages.ticks.last_ticks)
        them = "it" if len(self._pages.ticks.last_ticks) == 1 else "them"
        self._browser.status.flash(f"{photos} no longer selected. Edit › Select again brings {them} back")
