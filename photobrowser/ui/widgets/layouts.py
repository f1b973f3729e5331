"""Rows and columns of widgets, written as expressions."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import (
    QBoxLayout,
    QLayout,
    QWidget,
)

from photobrowser.ui.widgets.label import Label


def row(
    *items: QWidget | QLayout | None, spacing: int = 8, margins: tuple[int, ...] = (0,) * 4
) -> QBoxLayout:
    """None is a stretch."""
    return _box(QBoxLayout.Direction.LeftToRight, items, spacing, margins)


def column(
    *items: QWidget | QLayout | None, spacing: int = 8, margins: tuple[int, ...] = (0,) * 4
) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, spacing, margins)


def holding(layout: QLayout, name: str = "") -> QWidget:
    widget = QWidget()
    widget.setObjectName(name)
    widget.setLayout(layout)
    return widget


def refill(layout: QLayout, widgets: Iterable[QWidget]) -> None:
    while (item := layout.takeAt(0)) is not None:
        if old := item.widget():
            old.hide()
            old.deleteLater()
    for widget in widgets:
        layout.addWidget(widget)


def refill_section(layout: QLayout, title: str, widgets: Sequence[QWidget]) -> None:
    """Without widgets there is no title either."""
    refill(layout, [Label(title, "section"), *widgets] if widgets else [])


def _box(
    direction: QBoxLayout.Direction,
    items: Iterable[QWidget | QLayout | None],
    spacing: int,
    margins: tuple[int, ...],
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(spacing)
    box.setContentsMargins(*margins)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box
