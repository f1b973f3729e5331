"""Up to three rankings side by side: by picture, blend and caption, or a photo's main topics."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from photobrowser.search.overview import SIDE_BY_SIDE
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.grid import Grid
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views import arranging
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, row

MAX_COLUMNS = max(3, SIDE_BY_SIDE)  # picture, blend and caption, or a photo's topics
TILE_SIDE = 130  # two across each column of a window of the usual size


@dataclass(frozen=True)
class Column:
    title: str
    role: str  # of its label
    arrangement: Arrangement


def columns_of(result: ViewResult, blend: float) -> list[Column]:
    """Figures 10 and 8 of Boon, Sood and Syamkumar. None for a view that is one grid."""
    if result.view.mode == "compare" and result.is_ranked:
        return [
            Column("By picture", "picture", arranging.best(result, 0)),
            Column(f"Your blend: {blend:.0%} caption", "strong", arranging.best(result, blend)),
            Column("By caption", "caption", arranging.best(result, 1)),
        ]
    columns = []
    if result.view.mode == "topics of photo":
        for each in result.topics:
            topic = each.topic
            photos = Arrangement(result.snapshot.catalogue, topic.rows, matches=len(topic.rows))
            columns.append(Column(each.title, "strong", photos))
    return columns


class Columns(QWidget):
    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.grids = [Grid(thumbnails, TILE_SIDE, "") for _ in range(MAX_COLUMNS)]
        self.titles = [Label() for _ in self.grids]
        self._columns = [
            holding(column(row(title, margins=(16, 6, 8, 0)), grid, spacing=4))
            for title, grid in zip(self.titles, self.grids, strict=True)
        ]
        layout = row(spacing=0)
        for each in self._columns:
            layout.addWidget(each, 1)
        self.setLayout(layout)

    def show_columns(self, columns: Sequence[Column], *, is_new: bool) -> None:
        for number, each in enumerate(self._columns):
            each.setVisible(number < len(columns))
        for shown, label, grid in zip(columns, self.titles, self.grids, strict=False):
            label.setText(shown.title)
            label.setProperty("role", shown.role)
            label.style().polish(label)
            grid.setAccessibleName(shown.title)
            grid.show_arrangement(shown.arrangement, scroll_to=0 if is_new else None, glide=not is_new)
