"""What the selection's commands do, and what a click on a tile's heart does."""

from photobrowser.annotations.marking import Marking
from photobrowser.phrases import counted
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.views.following import picture_of


class TickActions:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._pages = browser.pages
        for grid in self._pages.grids:
            grid.cleared.connect(self._cleared)
            grid.hearted.connect(self._hearted)

    def select_again(self) -> None:
        """Adds the ticks that were last cleared to those of now."""
        ticks = self._pages.ticks
        known = self._browser.result.snapshot.catalogue.rows if self._browser.result else {}
        earlier = {path for path in ticks.last_ticks if path in known}
        self._pages.grid.select(earlier | ticks.paths if ticks.is_ticking else earlier, as_ticks=True)

    def _hearted(self, path: str, is_favourite: bool) -> None:
        """For that photo alone, whatever is selected."""
        assert self._browser.result
        shown = {path: picture_of(self._browser.result.snapshot.catalogue, path)}
        name = "marking a favourite" if is_favourite else "unmarking a favourite"
        outcome = "Added to the favourites" if is_favourite else "Taken out of the favourites"
        self._browser.captioning.mark(shown, Marking(is_favourite=is_favourite), name, outcome)

    def _cleared(self) -> None:
        photos = counted(len(self._pages.ticks.last_ticks), "photo")
        self._browser.status.flash(f"{photos} no longer selected. Edit › Select again brings them back")
