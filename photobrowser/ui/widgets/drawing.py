"""Shapes and text that many widgets paint."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from photobrowser.ui.widgets.text import readable


def fill_rounded(painter: QPainter, rect: QRect | QRectF, colour: QColor, radius: float) -> None:
    """It leaves the painter without a pen."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(rect, radius, radius)


def fill_pill(painter: QPainter, rect: QRect | QRectF, colour: QColor) -> None:
    fill_rounded(painter, rect, colour, rect.height() / 2)


def bold(font: QFont) -> QFont:
    made = QFont(font)
    made.setWeight(QFont.Weight.DemiBold)
    return made


def write_line(
    painter: QPainter, rect: QRect, text: str, cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight
) -> None:
    """As much of the text as fits."""
    elided = painter.fontMetrics().elidedText(readable(text), cut, rect.width())
    painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, elided)
