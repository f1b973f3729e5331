"""Bringing back ticks that were cleared."""

from photobrowser.phrases import counted
from photobrowser.ui.shell.browser import Browser


class TickActions:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._pages = browser.pages
        for grid in self._pages.grids:
            grid.cleared.connect(self._cleared)

    def select_again(self) -> None:
        """Adds the ticks that were last cleared to those of now."""
        ticks = self._pages.ticks
        known = self._browser.result.snapshot.catalogue.rows if self._browser.result else {}
        earlier = {path for path in ticks.last_ticks if path in known}
        self._pages.grid.select(earlier | ticks.paths if ticks.is_ticking else earlier, as_ticks=True)

    def _cleared(self) -> None:
        photos = counted(len(self._pages.ticks.last_ticks), "photo")
        self._browser.status.flash(f"{photos} no longer selected. Edit › Select again brings them back")
