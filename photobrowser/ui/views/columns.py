"""Up to three grids side by side: what each side of the slider finds, or a photo's main topics."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtWidgets import QWidget

from photobrowser.search.overview import SIDE_BY_SIDE
from photobrowser.ui.grid.arrangement import NO_HEADINGS, Arrangement, Section
from photobrowser.ui.grid.grid import Grid
from photobrowser.ui.grid.selection import Selection
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views import arranging
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, row

MAX_COLUMNS = max(3, SIDE_BY_SIDE)  # picture, both and caption, or a photo's topics
TILE_SIDE = 110  # two across each column of a window of the usual size
TOGETHER = "A bit of each"  # over the photos that neither side finds alone


@dataclass(frozen=True)
class Column:
    title: str
    role: str  # of its label
    arrangement: Arrangement
    if_empty: str = ""


def columns_of(result: ViewResult, blend: float) -> list[Column]:
    """Figures 10 and 8 of Boon, Sood and Syamkumar. Empty for a view that is one grid."""
    if result.view.mode == "compare" and result.is_ranked:
        return _compared(result, blend)
    if result.view.mode != "topics of photo":
        return []
    return [
        Column(each.title, "strong", arranging.in_order(result, each.topic.rows)) for each in result.topics
    ]


def _compared(result: ViewResult, blend: float) -> list[Column]:
    """Each outer column is in its own side's order, and the middle one in the slider's."""
    sides = result.sides
    picture = arranging.among(result, 0, sides.picture_only)
    caption = arranging.among(result, 1, sides.caption_only)
    both = arranging.among(result, blend, sides.both)
    if both.matches:
        no_picture = "The pictures find nothing that the captions miss."
        no_caption = "The captions find nothing that the pictures miss."
    else:
        no_picture = "No picture looks like it."
        no_caption = "No caption describes it."
    middle_title = _with_count("Both", both)
    together = arranging.among(result, blend, sides.only_together)
    if together.matches and both.matches:
        rows = np.concatenate([both.rows, together.rows])
        sections = [*NO_HEADINGS, Section(TOGETHER, both.matches)]
        both = replace(both, rows=rows, sections=sections, matches=len(rows))
    elif together.matches:
        middle_title = _with_count(TOGETHER, together)
        both = together
    return [
        Column(_with_count("Picture only", picture), "picture", picture, no_picture),
        Column(middle_title, "strong", both, "No photo both looks like it and is described so."),
        Column(_with_count("Caption only", caption), "caption", caption, no_caption),
    ]


def _with_count(title: str, photos: Arrangement) -> str:
    return f"{title} · {photos.matches:,}" if photos.matches else title


class Columns(QWidget):
    def __init__(self, thumbnails: Thumbnails, ticks: Selection) -> None:
        super().__init__()
        self.grids = [Grid(thumbnails, TILE_SIDE, "", ticks) for _ in range(MAX_COLUMNS)]
        self.titles = [Label() for _ in self.grids]
        self._columns = [
            holding(column(row(title, margins=(16, 6, 8, 0)), grid, spacing=4))
            for title, grid in zip(self.titles, self.grids, strict=True)
        ]
        self._notes = [Label(role="muted", wraps=True) for _ in self.grids]
        for grid, note in zip(self.grids, self._notes, strict=True):
            grid.viewport().setLayout(column(note, None, margins=(16, 8, 8, 0)))
        layout = row(spacing=0)
        for each in self._columns:
            layout.addWidget(each, 1)
        self.setLayout(layout)

    @property
    def first_filled(self) -> Grid:
        filled = (grid for grid in self.grids if grid.arrangement and len(grid.arrangement.rows))
        return next(filled, self.grids[0])

    def show_columns(self, columns: Sequence[Column], *, is_new: bool) -> None:
        for number, each in enumerate(self._columns):
            each.setVisible(number < len(columns))
        for shown, label, note, grid in zip(columns, self.titles, self._notes, self.grids, strict=False):
            note.say("" if len(shown.arrangement.rows) else shown.if_empty)
            grid.setAccessibleDescription(note.text())
            label.setText(shown.title)
            label.setProperty("role", shown.role)
            label.style().polish(label)
            grid.setAccessibleName(shown.title)
            grid.show_arrangement(shown.arrangement, scroll_to=0 if is_new else None, glide=not is_new)
