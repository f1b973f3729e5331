"""Ticks, hearts, stars and signs. Each is drawn once and then copied, as every tile may have one."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QPainterPath, QPen

from photobrowser.ui.widgets import icons, theme
from photobrowser.ui.widgets.drawing import fill_pill

# In pixels:
DISC = 22  # of a tick or a heart
STAR = 11
HEART = 14
PADDING = 6  # at each end of the stars
SIGN_TEXT = 11
SIGN_GAP = 3  # between its icon and its text
_SHADE = QColor(0, 0, 0, 140)  # under white, which then has a contrast of 4.7 to 1 on a white photo
_LIGHT_SHADE = QColor(0, 0, 0, 70)
_POINTED = QColor(0, 0, 0, 220)
_CHECK = (QPointF(6.6, 11.4), QPointF(9.7, 14.4), QPointF(15.4, 8.0))


def draw_tick(
    painter: QPainter, rect: QRect, is_ticked: bool, *, is_pointed: bool, is_on_photo: bool = True
) -> None:
    """A ring, which shows a check under the pointer, or a filled disc with a check."""
    ring = QColor("white") if is_on_photo else theme.colour("muted")
    fill = _LIGHT_SHADE if is_on_photo else theme.colour("ground")
    check = ring
    if is_ticked:
        fill = ring if is_on_photo else theme.colour("ink")
        check = QColor("black") if is_on_photo else theme.colour("ground")
        ring = fill
    disc = QRectF(rect).adjusted(1.5, 1.5, -1.5, -1.5)
    if is_on_photo:  # or it would be lost on a white sky
        painter.setPen(QPen(_LIGHT_SHADE, 3.6))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(disc)
    painter.setPen(QPen(ring, 1.6))
    painter.setBrush(fill)
    painter.drawEllipse(disc)
    if is_ticked or is_pointed:
        painter.setPen(
            QPen(check, 2, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
        )
        painter.drawPolyline([point + rect.topLeft() for point in _CHECK])


@lru_cache(maxsize=16)
def tick(is_ticked: bool, is_pointed: bool, ratio: float) -> QImage:
    image = _blank(DISC + 2, DISC + 2, ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_tick(painter, QRect(1, 1, DISC, DISC), is_ticked, is_pointed=is_pointed)
    return image


@lru_cache(maxsize=32)
def mat_corners(width: int, radius: int, rgba: int, ratio: float) -> QImage:
    """A mat that is nothing but its four corners."""
    side = 2 * (width + radius)
    image = _blank(side, side, ratio)
    mat = QPainterPath()
    mat.addRoundedRect(0, 0, side, side, radius, radius)
    mat.addRoundedRect(width, width, 2 * radius, 2 * radius, radius / 2, radius / 2)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(mat, QColor.fromRgba(rgba))
    return image


@lru_cache(maxsize=16)
def heart(is_on: bool, is_pointed: bool, ratio: float) -> QImage:
    image = _pill(DISC, DISC, _POINTED if is_pointed else _SHADE, ratio)
    margin = (DISC - HEART) // 2
    with QPainter(image) as painter:
        icon = icons.icon("favourite on" if is_on else "favourite", is_white=True)
        icon.paint(painter, QRect(margin, margin, HEART, HEART))
    return image


@lru_cache(maxsize=32)
def stars(count: int, is_short: bool, ratio: float) -> QImage:
    """On a narrow tile, a digit and one star."""
    height = STAR + 7
    digit = 8 if is_short else 0
    shown = 1 if is_short else count
    image = _pill(digit + shown * STAR + 2 * PADDING, height, _SHADE, ratio)
    with QPainter(image) as painter:
        for number in range(shown):
            star = QRect(PADDING + digit + number * STAR, (height - STAR) // 2, STAR, STAR)
            icons.icon("star on", is_white=True).paint(painter, star)
        if is_short:
            font = painter.font()
            font.setPixelSize(STAR)
            painter.setFont(font)
            painter.setPen(Qt.GlobalColor.white)
            painter.drawText(QRect(PADDING, 0, digit, height), Qt.AlignmentFlag.AlignVCenter, str(count))
    return image


@lru_cache(maxsize=512)  # more than are on screen at once
def sign(icon: str, text: str, ratio: float) -> QImage:
    """An icon, a text or both. Without text it is round."""
    side = theme.scaled(SIGN_TEXT)
    font = QFont()
    font.setPixelSize(side)
    font.setWeight(QFont.Weight.Medium)
    font.setFeature(QFont.Tag("tnum"), 1)  # digits of one width, or a running time would jitter
    height = side + 8
    margin = (height - side) // 2
    start = margin + 1 + side + SIGN_GAP if icon else margin
    width = (
        start + QFontMetrics(font).horizontalAdvance(text) + (PADDING + 1 if icon else margin)
        if text
        else height
    )
    image = _pill(width, height, _SHADE, ratio)
    with QPainter(image) as painter:
        if icon:
            icons.icon(icon, is_white=True).paint(
                painter, QRect(margin + (1 if text else 0), margin, side, side)
            )
        painter.setFont(font)
        painter.setPen(Qt.GlobalColor.white)
        painter.drawText(QRect(start, 0, width, height), Qt.AlignmentFlag.AlignVCenter, text)
    return image


def _blank(width: int, height: int, ratio: float) -> QImage:
    image = QImage(round(width * ratio), round(height * ratio), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image


def _pill(width: int, height: int, colour: QColor, ratio: float) -> QImage:
    image = _blank(width, height, ratio)
    with QPainter(image) as painter:
        fill_pill(painter, QRectF(0, 0, width, height), colour)
    return image
