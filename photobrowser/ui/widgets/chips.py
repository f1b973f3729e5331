"""A flowing line of small buttons."""

from PySide6.QtCore import QEvent, QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QPushButton,
    QSizePolicy,
    QWidget,
)

GAP = 6


class Chips(QWidget):
    """Buttons that flow into as many lines as they need. Hidden while there are none."""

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
                x, y = 0, y + size.height() + GAP
            chip.setGeometry(QRect(x, y, min(size.width(), self.width()), size.height()))
            x = x + size.width() + GAP
            height = y + size.height()
        self.setFixedHeight(height)
