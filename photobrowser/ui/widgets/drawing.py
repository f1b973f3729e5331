"""Shapes that many widgets paint."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter


def fill_rounded(painter: QPainter, rect: QRect | QRectF, colour: QColor, radius: float) -> None:
    """It leaves the painter without a pen."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(rect, radius, radius)


def fill_pill(painter: QPainter, rect: QRect | QRectF, colour: QColor) -> None:
    fill_rounded(painter, rect, colour, rect.height() / 2)
