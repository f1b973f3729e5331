"""Going to a month with the keyboard, as the scrubber does with the mouse."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from photobrowser.ui.grid import timeline
from photobrowser.ui.grid.grid import Grid


def can_pop_up(grid: Grid) -> bool:
    return grid.isVisible() and grid.arrangement is not None and grid.arrangement.is_by_date


def pop_up(grid: Grid) -> None:
    arrangement = grid.arrangement
    assert arrangement
    menu = QMenu(grid)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    months = timeline.months_of(arrangement)
    years: dict[int, QMenu] = {0: menu}
    for start, month in zip(months.starts.tolist(), months.numbers.tolist(), strict=True):
        year = month // 100
        if year not in years:
            years[year] = menu.addMenu(timeline.year_name(year))
        years[year].addAction(timeline.month_name(month), partial(_go_to, grid, arrangement.path(start)))
    corner = grid.viewport().rect().topRight()
    corner.setX(corner.x() - menu.sizeHint().width())
    menu.popup(grid.viewport().mapToGlobal(corner))


def _go_to(grid: Grid, path: str) -> None:
    """By path, as indexing may move the photos while the menu is open."""
    if grid.arrangement and (position := grid.arrangement.position_of(path)) is not None:
        grid.reveal(position, at_top=True)
        grid.setFocus()
        grid.go_to(position)
