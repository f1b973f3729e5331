"""Remembering where the user is in a library, and going back there when it is next opened."""

import math
from typing import Any, TypeGuard

from PySide6.QtCore import QObject, QTimer

from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.preferences import LAST_VISIT
from photobrowser.ui.views import stored_view
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import View

SAVE_INTERVAL = 20_000  # milliseconds; the window may never get to close
PHOTOS_KEPT = 20  # from the top of the grid on, of which the first that is still there marks the place


class LastVisit(QObject):
    def __init__(self, browser: Browser) -> None:
        super().__init__(browser)
        self._browser = browser
        self._preference = LAST_VISIT.of(browser.library)
        self._stored = browser.preferences.get(self._preference)
        self._visit: dict[str, Any] = {}
        self._awaited: View | None = None  # as it was stored, until it is shown
        self._saving = QTimer(self, interval=SAVE_INTERVAL)
        self._saving.timeout.connect(self.save)
        self._saving.start()
        browser.navigator.found.connect(self._found)
        browser.navigator.arrived.connect(self._note)  # of the view that is being left, still on show
        if self._stored:
            browser.navigator.begin_at(self._stored_view)

    def save(self) -> None:
        self._note()
        if self._visit and self._visit != self._browser.preferences.get(self._preference):
            self._browser.preferences.put(self._preference, self._visit)

    def close(self) -> None:
        self._saving.stop()
        self.save()

    def _stored_view(self) -> View:
        """In the background."""
        with self._browser.library.reading() as snapshot:
            self._awaited = stored_view.view_in(self._stored, snapshot)
        return self._awaited or View()

    def _position(self, result: ViewResult) -> dict[str, Any]:
        pages = self._browser.pages
        grid = pages.main
        position: dict[str, Any] = {"blend": self._browser.blend}
        if result.view.is_searchable and grid.arrangement:
            position["current"] = pages.grid.current if pages.grid.selected else None
            if grid.scrolled:
                whole = (each for each in grid.in_sight() if grid.picture_of(each).top() >= 0)
                top = next(whole, grid.in_sight().start)
                position["top"] = grid.arrangement.paths(slice(top, top + PHOTOS_KEPT))
        if pages.map.isVisibleTo(pages):
            position["camera"] = list(pages.map.page.camera)
        for page in pages.card_pages:
            if page.isVisibleTo(pages):
                position["cards"] = page.verticalScrollBar().value()
        return position

    def _note(self) -> None:
        """Nothing is kept of the hidden photos, so the visit before them stays."""
        result = self._browser.result
        if result and not result.snapshot.is_of_hidden:
            self._visit = stored_view.as_stored(result) | self._position(result)

    def _found(self, result: ViewResult) -> None:
        awaited, self._awaited = self._awaited, None
        if result.view != awaited:
            return
        stored = self._stored
        browser = self._browser
        if _is_number(blend := stored.get("blend")) and browser.search.slider.isEnabled():
            browser.search.slider.set_blend(min(max(blend, 0), 1))
        if result.view.is_searchable:
            self._return_to_photos(stored.get("current"), stored.get("top"))
        camera = stored.get("camera")
        if browser.pages.map.isVisibleTo(browser.pages) and isinstance(camera, list):
            self._return_to_camera(camera)
        for page in browser.pages.card_pages:
            if page.isVisibleTo(browser.pages) and _is_number(scrolled := stored.get("cards")):
                page.doItemsLayout()
                page.verticalScrollBar().setValue(int(scrolled))

    def _return_to_photos(self, current: object, top: object) -> None:
        grid = self._browser.pages.main
        if (arrangement := grid.arrangement) is None:
            return
        if isinstance(current, str) and arrangement.position_of(current) is not None:
            self._browser.select(current)
        paths = [each for each in top[:PHOTOS_KEPT] if isinstance(each, str)] if isinstance(top, list) else []
        positions = (each for each in map(arrangement.position_of, paths) if each is not None)
        if (position := next(positions, None)) is not None:
            grid.reveal(position, at_top=True)
        elif not paths:
            grid.verticalScrollBar().setValue(0)

    def _return_to_camera(self, camera: list[Any]) -> None:
        from photobrowser.ui.map.projection import Camera  # late, as the map costs other launches nothing

        if len(camera) == len(Camera._fields) and all(map(_is_number, camera)):
            self._browser.pages.map.page.camera = Camera(*camera)


def _is_number(value: Any) -> TypeGuard[float]:
    return type(value) in (int, float) and math.isfinite(value) and abs(value) < 2**31
