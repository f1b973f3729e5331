"""Small buttons in a flowing block, or on one line."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from photobrowser.phrases import counted
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.popups import pop_up_menu

GAP = 6


class Chips(QWidget):
    """Buttons that flow into as many lines as they need. Hidden while there are none."""

    def __init__(self, chips: Sequence[QPushButton] = ()) -> None:
        super().__init__()
        self.chips: list[QPushButton] = []
        self._spare: Sequence[QPushButton] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if chips:
            self._replace(chips, ())  # shown before it has a parent, it would flash up as a window
        else:
            self.hide()

    def show_chips(self, chips: Sequence[QPushButton], spare: Sequence[QPushButton] = ()) -> None:
        """The spare ones follow, as far as they need no further line."""
        self._replace(chips, spare)
        self.setVisible(bool(self.chips))

    def _replace(self, chips: Sequence[QPushButton], spare: Sequence[QPushButton]) -> None:
        for old in self.chips:
            old.hide()
            old.deleteLater()
        self.chips = [*chips, *spare]
        self._spare = spare
        for chip in self.chips:
            chip.setParent(self)
            chip.show()
        self._flow()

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


class ChipLine(Chips):
    """They keep to one line. Spare ones that lack room are left out, and the others go into a menu."""

    def __init__(self) -> None:
        self.more: QPushButton | None = None
        super().__init__()
        self.more = button("", self._list_others, "chip")
        self.more.setParent(self)
        self.more.hide()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("00 filters") + 4 * GAP if self._needed else 0, 0)

    @property
    def _needed(self) -> list[QPushButton]:
        return self.chips[: len(self.chips) - len(self._spare)]

    def _flow(self) -> None:
        if self.more is None:
            return
        self.updateGeometry()
        needed = self._needed
        is_short = sum(chip.sizeHint().width() + GAP for chip in needed) - GAP > self.width()
        room = self.width() - (self.minimumSizeHint().width() + GAP if is_short else 0)
        x = 0
        is_full = False
        for chip in self.chips:
            is_full = is_full or x + chip.sizeHint().width() > room
            chip.setHidden(is_full)
            if not is_full:
                x = self._put(chip, x)
        left = sum(chip.isHidden() for chip in needed)
        self.more.setVisible(left > 0)
        self.more.setText(f"{left} more" if x else counted(left, "filter"))
        self.more.setAccessibleName(f"Show {counted(left, 'more filter')}")
        self._put(self.more, x)

    def _put(self, chip: QPushButton, x: int) -> int:
        size = chip.sizeHint()
        chip.setGeometry(x, (self.height() - size.height()) // 2, size.width(), size.height())
        return x + size.width() + GAP

    def _list_others(self) -> None:
        assert self.more
        choices = [(chip.accessibleName(), chip.click) for chip in self._needed if chip.isHidden()]
        pop_up_menu(self, self.mapToGlobal(self.more.geometry().bottomLeft()), choices)
