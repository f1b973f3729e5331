"""Small widgets. Text given to any of them is shown as it is, never read as markup."""

import html
import re
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from photobrowser.ui import theme


def readable(text: str) -> str:
    """A file's name need not be valid text."""
    return re.sub("[\ud800-\udfff\x00-\x09\x0b-\x1f]", "\ufffd", text)


def tip(text: str) -> str:
    """Tooltips guess whether they are HTML, so they are always given as HTML."""
    return f'<p style="white-space: pre-wrap">{html.escape(readable(text[:600]))}</p>' if text else ""


def unmarked(text: str) -> str:
    """For buttons and menus, where & marks a shortcut."""
    return readable(text).replace("&", "&&")


class Label(QLabel):
    """It wraps, or else ends in an ellipsis where it has no room."""

    def __init__(self, text: str = "", role: str = "", *, wraps: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wraps)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(readable(text))

    def say(self, text: str) -> None:
        """Hidden while there is nothing to say."""
        self.setText(text)
        self.setVisible(bool(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(min(24, super().minimumSizeHint().width()), super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.wordWrap() or self.sizeHint().width() <= self.width():
            return super().paintEvent(event)
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), self.alignment(), text)
        return None


def button(
    text: str, action: Callable[[], object] | None = None, role: str = "", icon: str = "", name: str = ""
) -> QPushButton:
    """`name` is for the tooltip and for screen readers, where the text does not say it all."""
    made = QPushButton(unmarked(text))
    made.setProperty("role", role)
    made.setAccessibleName(readable(name or text))
    made.setToolTip(tip(name))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(False)
    if icon:
        made.setIcon(theme.icon(icon))
        made.setIconSize(QSize(18, 18))
    if role == "row":
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    if action:
        made.clicked.connect(lambda: action())
    return made


def shortened(text: str, most: int = 36) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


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


def ask(parent: QWidget, title: str, text: str, action: str, refusal: str = "Cancel") -> bool:
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, readable(text), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    agreed = box.addButton(action, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(refusal, QMessageBox.ButtonRole.RejectRole))
    box.exec()
    return box.clickedButton() is agreed


class Chips(QWidget):
    """Buttons that flow into as many lines as they need. Hidden while there are none."""

    GAP = 6

    def __init__(self) -> None:
        super().__init__()
        self.chips: list[QPushButton] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_chips(self, chips: list[QPushButton]) -> None:
        for old in self.chips:
            old.hide()
            old.deleteLater()
        self.chips = chips
        for chip in chips:
            chip.setParent(self)
            chip.show()
        self._flow()
        self.setVisible(bool(chips))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def changeEvent(self, event: QEvent) -> None:
        self._flow()

    def _flow(self) -> None:
        x = y = height = 0
        for chip in self.chips:
            size = chip.sizeHint()
            if x and x + size.width() > self.width():
                x, y = 0, y + size.height() + self.GAP
            chip.setGeometry(QRect(x, y, min(size.width(), self.width()), size.height()))
            x, height = x + size.width() + self.GAP, y + size.height()
        self.setFixedHeight(height)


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
