"""What is painted over the map besides markers and labels: the scale, a marked position, a dragged area."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from photobrowser.ui.map.colours import Colours
from photobrowser.ui.map.labels import LabelKind
from photobrowser.ui.map.projection import Viewport
from photobrowser.ui.map.scene import LABEL_HEIGHT
from photobrowser.ui.map.sprites import Sprites
from photobrowser.ui.widgets import theme

# In pixels:
MAX_SCALE_WIDTH = 110
INSET = 14
TICK = 4
MARK_RADIUS = 52  # so that it shows around a marker
DOT_RADIUS = 5
TINT = 45  # of 255
CREDIT = "Natural Earth, GeoNames"


def scale_bar(metres_per_pixel: float) -> tuple[str, float]:
    """A round distance, and its length in pixels."""
    most = metres_per_pixel * MAX_SCALE_WIDTH
    power = 10 ** math.floor(math.log10(most))
    metres = max(step * power for step in (1, 2, 5) if step == 1 or step * power <= most)
    return (f"{metres // 1000:,} km" if metres >= 1000 else f"{metres} m"), metres / metres_per_pixel


def paint_scale_and_credit(painter: QPainter, viewport: Viewport, sprites: Sprites) -> None:
    text, length = scale_bar(viewport.metres_per_pixel)
    width, height, _ = viewport.size
    y = height - INSET
    ink = QColor(sprites.colours.town)
    painter.fillRect(INSET, y, round(length), 1, ink)
    for x in (INSET, INSET + round(length) - 1):
        painter.fillRect(x, y - TICK, 1, TICK, ink)
    painter.drawPixmap(INSET + TICK, y - LABEL_HEIGHT, sprites.label(text, LabelKind.TOWN))
    left = width - TICK - sprites.width(CREDIT, LabelKind.TOWN)
    painter.setOpacity(0.85)
    painter.fillRect(QRectF(left - TICK, height - LABEL_HEIGHT, width, LABEL_HEIGHT), theme.colour("panel"))
    painter.setOpacity(0.7)
    painter.drawPixmap(QPointF(left, height - LABEL_HEIGHT), sprites.label(CREDIT, LabelKind.TOWN))
    painter.setOpacity(1)


def paint_halo(painter: QPainter, point: QPointF) -> None:
    painter.save()
    _tint(painter)
    painter.drawEllipse(point, MARK_RADIUS, MARK_RADIUS)
    painter.restore()


def paint_dot(painter: QPainter, point: QPointF, colours: Colours) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colours.frame), 2))
    painter.setBrush(theme.colour("picture"))
    painter.drawEllipse(point, DOT_RADIUS, DOT_RADIUS)
    painter.restore()


def paint_band(painter: QPainter, rect: QRectF) -> None:
    painter.save()
    _tint(painter)
    painter.drawRect(rect)
    painter.restore()


def _tint(painter: QPainter) -> None:
    tint = QColor(theme.colour("picture"))
    tint.setAlpha(TINT)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(theme.colour("picture"), 1.5))
    painter.setBrush(tint)
