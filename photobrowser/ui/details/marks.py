"""The heart, the stars and the eye of the photos in hand, for the details panel and the viewer."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from photobrowser.annotations.marks import MAX_STARS
from photobrowser.phrases import counted
from photobrowser.ui.widgets.buttons import DoubleClickFilter, button, show_state
from photobrowser.ui.widgets.layouts import row

STAR_WIDTH = 24  # pixels; the five stand closer than other buttons, so that they read as one


@dataclass(frozen=True)
class Marked:
    """What some photos have in common."""

    count: int = 0
    stars: int | None = 0  # None where they differ
    is_favourite: bool = False
    is_hidden: bool = False


class MarksInHand(QObject):
    """Stands between the commands and every row that shows the marks, so that all rows agree."""

    changed = Signal()
    favourite_wanted = Signal()  # the other way round from now
    rating_wanted = Signal(int)
    hiding_wanted = Signal()  # likewise
    album_wanted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.marked = Marked()
        self.last_album = ""  # the name of the one that photos were last added to

    def show(self, marked: Marked) -> None:
        if marked != self.marked:
            self.marked = marked
            self.changed.emit()


class MarksRow(QWidget):
    """`MarksRow(browser.details.marks)` needs no other wiring."""

    def __init__(self, marks: MarksInHand) -> None:
        super().__init__()
        self._marks = marks
        self._pointed = 0  # the star under the pointer, up to which all are filled
        self.heart = button("", marks.favourite_wanted.emit, "quiet", "favourite")
        self.stars = [
            button("", partial(self._rate, number), "quiet", "star") for number in range(1, MAX_STARS + 1)
        ]
        self.album = button("", marks.album_wanted.emit, "quiet", "album")
        self.eye = button("", marks.hiding_wanted.emit, "quiet", "hide")
        # A second click would take the mark back, or hide the next photo.
        double_clicks = DoubleClickFilter(self)
        for each in (self.heart, *self.stars, self.eye):
            each.installEventFilter(double_clicks)
        for star in self.stars:
            star.setFixedWidth(STAR_WIDTH)
            star.installEventFilter(self)
        self.setAccessibleName("Marks")
        self.setLayout(row(self.heart, row(*self.stars, spacing=0), None, self.album, self.eye, spacing=2))
        marks.changed.connect(self._show)
        self._show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave) and isinstance(watched, QPushButton):
            self._pointed = self.stars.index(watched) + 1 if event.type() == QEvent.Type.Enter else 0
            self._show()
        return False

    def _rate(self, stars: int) -> None:
        """A click on the rating that is there takes it away."""
        self._pointed = 0
        self._marks.rating_wanted.emit(0 if stars == self._marks.marked.stars else stars)

    def _show(self) -> None:
        marked = self._marks.marked
        self.setEnabled(marked.count > 0)
        if marked.is_favourite:
            show_state(self.heart, "favourite on", "Remove from Favourites", "F", is_set=True)
        else:
            show_state(self.heart, "favourite", "Add to Favourites", "F")
        for number, star in enumerate(self.stars, 1):
            is_set = number <= (marked.stars or 0)
            is_filled = number <= self._pointed if self._pointed else is_set
            name, key = f"Rate {counted(number, 'star')}", str(number)
            if number == marked.stars:
                name, key = f"Remove the rating of {counted(number, 'star')}", "0"
            show_state(star, "star on" if is_filled else "star", name, key, is_set=is_set and is_filled)
        show_state(self.album, "album", "Add to an album", "A")
        show_state(self.eye, *(("unhide", "Unhide") if marked.is_hidden else ("hide", "Hide")), "H")
