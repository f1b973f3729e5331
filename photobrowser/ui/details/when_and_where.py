"""When and where a photo was taken. Each line leads to the other photos of its day, place or trip."""

from functools import partial

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QPushButton, QWidget

from photobrowser.library import OpenLibrary
from photobrowser.ui.details.section import Section
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.views import occasion
from photobrowser.ui.views.links import Link
from photobrowser.ui.views.occasion import Occasion
from photobrowser.ui.widgets.buttons import button, relabel
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column

ABOUT_WEB_MAP = "Opens OpenStreetMap in your browser, which tells that site this position"


class WhenAndWhere(QWidget):
    view_chosen = Signal(object)
    map_wanted = Signal(object)  # at this position
    changed = Signal()

    def __init__(self, library: OpenLibrary, tasks: TaskGroup) -> None:
        super().__init__()
        self._library = library
        self._queue = tasks.queue(TaskKind.INTERACTIVE)
        self._path: str | None = None
        self.occasion = Occasion()  # empty until that of this very photo has come
        self.day = button("", lambda: self._go(self.occasion.day), "row", "date")
        self.place = button("", lambda: self._go(self.occasion.place), "row", "place")
        self.trip = button("", lambda: self._go(self.occasion.trip), "row", "trip")
        self.on_map = button("", self._show_on_map, "row", "map")
        self._web_map = button("Open in a web map", self._open_web_map, "row", "elsewhere", ABOUT_WEB_MAP)
        self._unknown = Label(role="muted", wraps=True)
        lines = self.day, self.place, self.trip, self.on_map, self._web_map, self._unknown
        self.setLayout(column(Section("When and where", *lines, spacing=0)))
        self._show(self.occasion)

    def show_photo(self, path: str | None, *, is_hidden: bool = False) -> None:
        """The last photo's lines stay for that moment, and do nothing, so that the panel does not flicker."""
        self.on_map.setEnabled(not is_hidden)
        if path != self._path:
            self._path = path
            self.occasion = Occasion()
        if path is None:
            self._queue.drop()
        else:
            self._queue.latest(partial(occasion.of, self._library, path), self._show)

    def _show(self, found: Occasion) -> None:
        self.occasion = found
        _show_link(self.day, found.day, "Show all photos of this day")
        _show_link(self.place, found.place, "Show all photos of this place")
        _show_link(self.trip, found.trip, "Show all photos of this trip")
        if found.position:
            relabel(self.on_map, occasion.spoken_position(found.position), "Show it on the map")
        for each in (self.on_map, self._web_map):
            each.setVisible(found.position is not None)
        self._unknown.say(found.note)
        self.changed.emit()

    def _go(self, link: Link | None) -> None:
        if link:
            self.view_chosen.emit(link.view)

    def _show_on_map(self) -> None:
        if self.occasion.position:
            self.map_wanted.emit(self.occasion.position)

    def _open_web_map(self) -> None:
        position = self.occasion.position
        if position and not QDesktopServices.openUrl(QUrl(occasion.web_map(position))):
            self._unknown.say("No web browser could be started.")


def _show_link(line: QPushButton, link: Link | None, purpose: str) -> None:
    line.setVisible(link is not None)
    if link:
        relabel(line, link.text, purpose)
