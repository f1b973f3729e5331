"""A flowing line of small buttons."""

from collections.abc import Sequence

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
        self._spare: Sequence[QPushButton] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_chips(self, chips: Sequence[QPushButton], spare: Sequence[QPushButton] = ()) -> None:
        """The spare ones follow, as far as they need no further line."""
        for old in self.chips:
            old.hide()
            old.deleteLater()
        self.chips = [*chips, *spare]
        self._spare = spare
        for chip in self.chips:
            chip.setParent(self)
            chip.show()
        self._flow()
        self.setVisible(bool(self.chips))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def changeEvent(self, event: QEvent) -> None:
        self._flow()

    def _flow(self) -> None:
        x = y = height = 0
        for chip in self.chips:
            size = chip.sizeHint()
            overflows = x > 0 and x + size.width() > self.width()
            chip.setHidden(overflows and chip in self._spare)
            if chip.isHidden():
                continue
            if overflows:
                x, y = 0, y + size.height() + GAP
            chip.setGeometry(QRect(x, y, min(size.width(), self.width()), size.height()))
            x = x + size.width() + GAP
            height = y + size.height()
        self.setFixedHeight(height)
