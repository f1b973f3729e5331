"""Up to three rankings side by side: by picture, blend and caption, or a photo's main topics."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.grid import Grid
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, row

TILE_SIDE = 130


class Columns(QWidget):
    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.grids = [Grid(thumbnails, TILE_SIDE, "") for _ in range(3)]
        self.titles = [Label() for _ in self.grids]
        self._columns = [
            holding(column(row(title, margins=(16, 6, 8, 0)), grid, spacing=4))
            for title, grid in zip(self.titles, self.grids, strict=True)
        ]
        layout = row(spacing=0)
        for each in self._columns:
            layout.addWidget(each, 1)
        self.setLayout(layout)

    def show_columns(self, columns: Sequence[tuple[str, str, Arrangement]], *, is_new: bool) -> None:
        """Each with its title, the role of that label, and its photos."""
        for number, each in enumerate(self._columns):
            each.setVisible(number < len(columns))
        for (title, role, arrangement), label, grid in zip(columns, self.titles, self.grids, strict=False):
            label.setText(title)
            label.setProperty("role", role)
            label.style().polish(label)
            grid.setAccessibleName(title)
            grid.show_arrangement(arrangement, scroll_to=0 if is_new else None, glide=not is_new)
