"""A label for text of any length and origin."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLabel,
)

from photobrowser.ui.widgets.text import readable

MIN_WIDTH = 24  # room for the ellipsis; Qt would widen the window for the whole text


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
        return QSize(min(MIN_WIDTH, super().minimumSizeHint().width()), super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.wordWrap() or self.sizeHint().width() <= self.width():
            return super().paintEvent(event)
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), self.alignment(), text)
        return None
