"""The slider, bent around the page: its lamp passes the corners of picture, both and caption."""

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from photobrowser.ui.views.why.backdrop import RADIUS
from photobrowser.ui.widgets import blend_slider, theme

# In pixels:
OFFSET = 12  # from the corners
LAMP_RADIUS = 8
HALO_RADIUS = 14
HALO_OPACITY = 0.3


def lamp_at(plane: QRect, blend: float) -> QPointF:
    half = _half(plane, is_caption=blend > 0.5)
    return half.pointAtPercent(half.percentAtLength(half.length() * (1 - abs(2 * blend - 1))))


def blend_at(plane: QRect, point: QPointF) -> float:
    """Of the nearest point on the rail."""
    blends = [step / blend_slider.STEPS for step in range(blend_slider.STEPS + 1)]
    return min(blends, key=lambda blend: QLineF(point, lamp_at(plane, blend)).length())


def holds(plane: QRect, point: QPointF) -> bool:
    return QLineF(point, lamp_at(plane, blend_at(plane, point))).length() <= HALO_RADIUS


def paint(painter: QPainter, plane: QRect, blend: float) -> None:
    for name, weight in (("picture", 1 - blend), ("caption", blend)):
        pen = QPen(theme.colour(name), 1.5 + 3 * weight, c=Qt.PenCapStyle.RoundCap)
        painter.strokePath(_half(plane, is_caption=name == "caption"), pen)
    lamp = lamp_at(plane, blend)
    light = _light(blend)
    halo = QColor(light)
    halo.setAlphaF(HALO_OPACITY)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(halo)
    painter.drawEllipse(lamp, HALO_RADIUS, HALO_RADIUS)
    painter.setPen(QPen(light, 2.5))
    painter.setBrush(Qt.GlobalColor.white)
    painter.drawEllipse(lamp, LAMP_RADIUS, LAMP_RADIUS)


def _half(plane: QRect, *, is_caption: bool) -> QPainterPath:
    """From its end of the slider to the middle of the bend."""
    outer = QRectF(plane).adjusted(RADIUS, -OFFSET, OFFSET, -RADIUS)
    diameter = 2 * (RADIUS + OFFSET)
    bend = QRectF(outer.right() - diameter, outer.top(), diameter, diameter)
    path = QPainterPath(outer.bottomRight() if is_caption else outer.topLeft())
    path.arcTo(bend, *((0, 45) if is_caption else (90, -45)))
    return path


def _light(blend: float) -> QColor:
    """By way of a third colour, as blue and orange mix to grey."""
    middle = theme.colour("both")
    end = theme.colour("picture" if blend < 0.5 else "caption")
    share = abs(2 * blend - 1)
    return QColor.fromRgbF(
        middle.redF() + share * (end.redF() - middle.redF()),
        middle.greenF() + share * (end.greenF() - middle.greenF()),
        middle.blueF() + share * (end.blueF() - middle.blueF()),
    )
