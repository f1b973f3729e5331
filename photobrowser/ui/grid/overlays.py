"""What lies over a tile's picture: its tick, its marks, and the ring that shows where the keyboard is."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPainter, QPainterPath, QPen

from photobrowser.ui.grid import tiles
from photobrowser.ui.tasks.pixels import corner_radius
from photobrowser.ui.widgets import icons, theme

# In pixels:
DISC = 22  # of a tick or a heart
INSET = 6
REACH = DISC + 2 * INSET  # of the corner in which a click counts
MIN_SIDE = 2 * DISC  # of a picture that has room for them
MAT = 7  # over the edge of a ticked picture
STAR = 11
HEART = 14
PADDING = 6  # at each end of the stars
_SHADE = QColor(0, 0, 0, 140)  # under white, which then has a contrast of 4.7 to 1 on a white photo
_LIGHT_SHADE = QColor(0, 0, 0, 70)
_POINTED = QColor(0, 0, 0, 220)
_CHECK = (QPointF(6.6, 11.4), QPointF(9.7, 14.4), QPointF(15.4, 8.0))


class Part(Enum):
    PICTURE = auto()
    TICK = auto()
    HEART = auto()
    YES = auto()
    NO = auto()
    HEADING = auto()  # the tick of the group that begins with this photo


class Spot(NamedTuple):
    position: int
    part: Part


@dataclass(frozen=True)
class Look:
    """The state of one tile."""

    is_selected: bool
    is_ticked: bool
    is_focused: bool
    is_guess: bool
    can_be_hearted: bool
    stars: int
    is_favourite: bool
    pointed: Part | None

    @property
    def has_tick(self) -> bool:
        return self.is_selected or self.is_focused or self.pointed is not None


def part_at(point: QPoint, picture: QRect, look: Look, metrics: QFontMetrics) -> Part:
    if look.is_guess:
        for is_yes, area in tiles.answer_rects(picture, metrics).items():
            if area.contains(point):
                return Part.YES if is_yes else Part.NO
    if min(picture.width(), picture.height()) >= MIN_SIDE:
        reach = min(REACH, picture.width() // 2 - 1, picture.height() // 2 - 1)  # the middle stays free
        if QRect(picture.topLeft(), QSize(reach, reach)).contains(point):
            return Part.TICK
        corner = QRect(picture.bottomRight() - QPoint(reach - 1, reach - 1), picture.bottomRight())
        if look.can_be_hearted and corner.contains(point):
            return Part.HEART
    return Part.PICTURE


def tick_rect(picture: QRect) -> QRect:
    return QRect(picture.x() + INSET, picture.y() + INSET, DISC, DISC)


def heart_rect(picture: QRect) -> QRect:
    return QRect(picture.right() + 1 - INSET - DISC, picture.bottom() + 1 - INSET - DISC, DISC, DISC)


def paint(painter: QPainter, picture: QRect, look: Look) -> None:
    if look.is_ticked:
        _paint_mat(painter, picture)
    if look.is_focused or (look.is_selected and not look.is_ticked):
        _paint_frame(painter, picture, look)
    has_room = min(picture.width(), picture.height()) >= MIN_SIDE
    if look.is_guess:
        tiles.paint_guess(painter, picture.adjusted(DISC + 4 if look.has_tick and has_room else 0, 0, 0, 0))
    if not has_room:
        return
    if look.has_tick:
        paint_tick(painter, tick_rect(picture), look.is_ticked, is_pointed=look.pointed is Part.TICK)
    if look.is_guess and look.pointed:
        pointed = {Part.YES: True, Part.NO: False}.get(look.pointed)
        tiles.paint_answers(painter, picture, pointed)
    else:
        _paint_marks(painter, _inside_mat(picture) if look.is_ticked else picture, look)


def paint_tick(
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


def _inside_mat(picture: QRect) -> QRect:
    width = min(MAT, min(picture.width(), picture.height()) // 12)
    return picture.adjusted(width, width, -width, -width)


def _paint_mat(painter: QPainter, picture: QRect) -> None:
    """A ticked photo looks mounted, which shows from afar and needs no other thumbnail."""
    radius = corner_radius(min(picture.width(), picture.height()))
    mat = QPainterPath()
    mat.addRoundedRect(picture, radius, radius)
    mat.addRoundedRect(_inside_mat(picture), radius / 2, radius / 2)
    painter.fillPath(mat, theme.colour("border"))


def _paint_frame(painter: QPainter, picture: QRect, look: Look) -> None:
    """Around the photo that the user is at. It is dotted where that is not selected."""
    radius = corner_radius(min(picture.width(), picture.height()))
    style = Qt.PenStyle.SolidLine if look.is_selected else Qt.PenStyle.DotLine
    painter.setPen(QPen(theme.colour("ink"), 2.5, style, Qt.PenCapStyle.RoundCap))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(picture).adjusted(-2.5, -2.5, 2.5, 2.5), radius + 2, radius + 2)
    if look.is_focused and not look.is_ticked:  # a wider gap, while the keyboard is there
        painter.setPen(QPen(theme.colour("ground"), 3))
        painter.drawRoundedRect(QRectF(picture).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def _paint_marks(painter: QPainter, picture: QRect, look: Look) -> None:
    """The heart at the right of the foot, and the stars at its left."""
    ratio = painter.device().devicePixelRatioF()
    heart = heart_rect(picture)
    if look.is_favourite or (look.pointed and look.can_be_hearted):
        painter.drawImage(heart.topLeft(), _heart(look.is_favourite, look.pointed is Part.HEART, ratio))
    if look.stars:
        is_short = look.stars * STAR + 2 * PADDING > picture.width() - DISC - 3 * INSET
        stars = _stars(look.stars, is_short, ratio)
        top = heart.bottom() + 1 - round(stars.height() / ratio)
        painter.drawImage(QPoint(picture.x() + INSET, top), stars)


# Badges are drawn once and then copied, as a library may have one on every tile.
@lru_cache(maxsize=16)
def _heart(is_on: bool, is_pointed: bool, ratio: float) -> QImage:
    image = _pill(DISC, DISC, _POINTED if is_pointed else _SHADE, ratio)
    margin = (DISC - HEART) // 2
    with QPainter(image) as painter:
        icon = icons.icon("favourite on" if is_on else "favourite", is_white=True)
        icon.paint(painter, QRect(margin, margin, HEART, HEART))
    return image


@lru_cache(maxsize=32)
def _stars(count: int, is_short: bool, ratio: float) -> QImage:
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


def _pill(width: int, height: int, colour: QColor, ratio: float) -> QImage:
    image = QImage(round(width * ratio), round(height * ratio), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawRoundedRect(QRectF(0, 0, width, height), height / 2, height / 2)
    return image
