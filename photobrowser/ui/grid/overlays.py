"""What lies over a tile's picture: its tick, its marks, and the ring that shows where the keyboard is."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen

from photobrowser.ui.grid import badges, tiles
from photobrowser.ui.tasks.pixels import corner_radius
from photobrowser.ui.widgets import theme

# In pixels:
DISC = badges.DISC
INSET = 6
REACH = DISC + 2 * INSET  # of the corner in which a click counts
MIN_SIDE = 2 * DISC  # of a picture that has room for them
MAT = 7  # over the edge of a ticked picture


class TilePart(Enum):
    PICTURE = auto()
    TICK = auto()
    HEART = auto()
    YES = auto()
    NO = auto()
    HEADING = auto()  # the tick of the group that begins with this photo


class Hit(NamedTuple):
    """What lies under the pointer."""

    position: int
    part: TilePart


@dataclass(frozen=True)
class TileState:
    is_selected: bool
    is_ticked: bool
    is_focused: bool
    is_guess: bool
    can_be_hearted: bool
    stars: int
    is_favourite: bool
    pointed: TilePart | None

    @property
    def has_tick(self) -> bool:
        return self.is_selected or self.is_focused or self.pointed is not None


def part_at(point: QPoint, picture: QRect, state: TileState, metrics: QFontMetrics) -> TilePart:
    if state.is_guess:
        for is_yes, area in tiles.answer_rects(picture, metrics).items():
            if area.contains(point):
                return TilePart.YES if is_yes else TilePart.NO
    if min(picture.width(), picture.height()) >= MIN_SIDE:
        reach = min(REACH, picture.width() // 2 - 1, picture.height() // 2 - 1)  # the middle stays free
        if QRect(picture.topLeft(), QSize(reach, reach)).contains(point):
            return TilePart.TICK
        corner = QRect(picture.bottomRight() - QPoint(reach - 1, reach - 1), picture.bottomRight())
        if state.can_be_hearted and corner.contains(point):
            return TilePart.HEART
    return TilePart.PICTURE


def tick_rect(picture: QRect) -> QRect:
    return QRect(picture.x() + INSET, picture.y() + INSET, DISC, DISC)


def heart_rect(picture: QRect) -> QRect:
    return QRect(picture.right() + 1 - INSET - DISC, picture.bottom() + 1 - INSET - DISC, DISC, DISC)


def paint(painter: QPainter, picture: QRect, state: TileState) -> None:
    if state.is_ticked:
        _paint_mat(painter, picture)
    if state.is_focused or (state.is_selected and not state.is_ticked):
        _paint_frame(painter, picture, state)
    has_room = min(picture.width(), picture.height()) >= MIN_SIDE
    if state.is_guess:
        tiles.paint_guess(painter, picture.adjusted(DISC + 4 if state.has_tick and has_room else 0, 0, 0, 0))
    if not has_room:
        return
    if state.has_tick:
        paint_tick(painter, tick_rect(picture), state.is_ticked, is_pointed=state.pointed is TilePart.TICK)
    if state.is_guess and state.pointed:
        pointed = {TilePart.YES: True, TilePart.NO: False}.get(state.pointed)
        tiles.paint_answers(painter, picture, pointed)
    else:
        _paint_marks(painter, inside_mat(picture) if state.is_ticked else picture, state)


def room_for_signs(painter: QPainter, picture: QRect, state: TileState) -> QRect:
    """The part of the picture whose top is free of the tick and of a guess's badge."""
    taken = DISC + 4 if state.has_tick and min(picture.width(), picture.height()) >= MIN_SIDE else 0
    if state.is_guess:
        taken += tiles.badge_width(painter, tiles.GUESS) + 4
    room = inside_mat(picture) if state.is_ticked else QRect(picture)
    room.setLeft(picture.left() + taken)
    return room


def paint_tick(painter: QPainter, rect: QRect, is_ticked: bool, *, is_pointed: bool) -> None:
    tick = badges.tick(is_ticked, is_pointed, painter.device().devicePixelRatioF())
    painter.drawImage(rect.topLeft() - QPoint(1, 1), tick)


def inside_mat(picture: QRect) -> QRect:
    width = min(MAT, min(picture.width(), picture.height()) // 12)
    return picture.adjusted(width, width, -width, -width)


def _paint_mat(painter: QPainter, picture: QRect) -> None:
    """A ticked photo looks mounted, which shows from afar and needs no other thumbnail."""
    colour = theme.colour("border")
    width = inside_mat(picture).x() - picture.x()
    radius = round(corner_radius(min(picture.width(), picture.height())))
    side = width + radius  # of a corner
    ratio = painter.device().devicePixelRatioF()
    corners = badges.mat_corners(width, radius, colour.rgba(), ratio)
    half = corners.width() / 2
    x, y, across, down = picture.x(), picture.y(), picture.width(), picture.height()
    for column, row in ((0, 0), (1, 0), (0, 1), (1, 1)):
        corner = QRectF(x + column * (across - side), y + row * (down - side), side, side)
        painter.drawImage(corner, corners, QRectF(column * half, row * half, half, half))
    for end in (0, 1):
        painter.fillRect(x + side, y + end * (down - width), across - 2 * side, width, colour)
        painter.fillRect(x + end * (across - width), y + side, width, down - 2 * side, colour)


def _paint_frame(painter: QPainter, picture: QRect, state: TileState) -> None:
    """Around the photo that the user is at. It is dotted where that is not selected."""
    radius = corner_radius(min(picture.width(), picture.height()))
    style = Qt.PenStyle.SolidLine if state.is_selected else Qt.PenStyle.DotLine
    painter.setPen(QPen(theme.colour("ink"), 2.5, style, Qt.PenCapStyle.RoundCap))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(picture).adjusted(-2.5, -2.5, 2.5, 2.5), radius + 2, radius + 2)
    if state.is_focused and not state.is_ticked:  # a wider gap, while the keyboard is there
        painter.setPen(QPen(theme.colour("ground"), 3))
        painter.drawRoundedRect(QRectF(picture).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def _paint_marks(painter: QPainter, picture: QRect, state: TileState) -> None:
    """The heart at the right of the foot, and the stars at its left."""
    ratio = painter.device().devicePixelRatioF()
    heart = heart_rect(picture)
    if state.is_favourite or (state.pointed and state.can_be_hearted):
        painter.drawImage(
            heart.topLeft(), badges.heart(state.is_favourite, state.pointed is TilePart.HEART, ratio)
        )
    if state.stars:
        is_short = state.stars * badges.STAR + 2 * badges.PADDING > picture.width() - DISC - 3 * INSET
        stars = badges.stars(state.stars, is_short, ratio)
        top = heart.bottom() + 1 - round(stars.height() / ratio)
        painter.drawImage(QPoint(picture.x() + INSET, top), stars)
