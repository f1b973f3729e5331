"""Markers and labels as small pictures, drawn once, so that a frame only has to copy them."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPixmap

from photobrowser.ui.map.colours import Colours
from photobrowser.ui.map.labels import LabelKind
from photobrowser.ui.map.scene import LABEL_HEIGHT, MARKER_SIDE
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.drawing import fill_pill, fill_rounded
from photobrowser.ui.widgets.text import readable, shortened

# In pixels:
FRAME = 2
PICTURE_SIDE = MARKER_SIDE - 2 * FRAME
RADIUS = 6
OVERHANG = 6  # of a marker's count and its shadow
SPRITE_SIDE = MARKER_SIDE + 2 * OVERHANG
COUNT_HEIGHT = 17
FONT_SIZE = 11
PILL_PADDING = 5
SHADOW_STEPS = 4
SHADOW = QColor(0, 0, 0, 14)  # of each step
MAX_LABEL_CHARACTERS = 28
MAX_KEPT = 1500  # of each kind; more than a large screen shows


def short_count(count: int) -> str:
    """Rounded down, to what fits on a marker."""
    return f"{count:,}" if count < 10_000 else f"{count // 1000}k"


class Sprites:
    """For one font, set of colours and kind of screen."""

    def __init__(self, font: QFont, colours: Colours, ratio: float) -> None:
        self.colours = colours
        self.ratio = ratio
        self._fonts = {kind: QFont(font) for kind in LabelKind}
        for kind, each in self._fonts.items():
            each.setPixelSize(FONT_SIZE + (kind in (LabelKind.COUNTRY, LabelKind.CITY)))
            each.setWeight(QFont.Weight.Normal if kind is LabelKind.TOWN else QFont.Weight.DemiBold)
        self._metrics = {kind: QFontMetricsF(each) for kind, each in self._fonts.items()}
        self._frames = {is_pointed: self._frame(is_pointed) for is_pointed in (False, True)}
        self.blank_marker = self._frames[False]
        self._markers: dict[tuple[int, int, bool], QPixmap] = {}
        self.width = lru_cache(MAX_KEPT)(self._width)
        self.label = lru_cache(MAX_KEPT)(self._label)
        self._count = lru_cache(MAX_KEPT)(self._draw_count)

    def has_marker(self, picture: QImage, count: int, is_pointed: bool) -> bool:
        return (picture.cacheKey(), count, is_pointed) in self._markers

    def marker(self, picture: QImage, count: int, is_pointed: bool) -> QPixmap:
        key = (picture.cacheKey(), count, is_pointed)
        if key not in self._markers:
            if len(self._markers) >= MAX_KEPT:
                del self._markers[next(iter(self._markers))]
            self._markers[key] = self._marker(picture, count, is_pointed)
        return self._markers[key]

    def _marker(self, picture: QImage, count: int, is_pointed: bool) -> QPixmap:
        sprite = self._frames[is_pointed].copy()
        with QPainter(sprite) as painter:
            if not picture.isNull():
                corner = OVERHANG + FRAME
                painter.drawImage(QRectF(corner, corner, PICTURE_SIDE, PICTURE_SIDE), picture)
            if count > 1:
                badge = self._count(short_count(count))
                painter.drawPixmap(QPointF(SPRITE_SIDE - badge.width() / self.ratio, 0), badge)
        return sprite

    def _frame(self, is_pointed: bool) -> QPixmap:
        sprite = self._blank(SPRITE_SIDE, SPRITE_SIDE)
        rect = QRectF(OVERHANG, OVERHANG, MARKER_SIDE, MARKER_SIDE)
        with QPainter(sprite) as painter:
            for step in range(1, SHADOW_STEPS + 1):
                fill_rounded(painter, rect.adjusted(-step, 1 - step, step, 1 + step), SHADOW, RADIUS + step)
            if is_pointed:
                fill_rounded(painter, rect.adjusted(-3, -3, 3, 3), theme.colour("picture"), RADIUS + 3)
            fill_rounded(painter, rect, QColor(self.colours.frame), RADIUS)
            fill_rounded(
                painter, rect.adjusted(FRAME, FRAME, -FRAME, -FRAME), theme.colour("pressed"), RADIUS - FRAME
            )
        return sprite

    def _draw_count(self, text: str) -> QPixmap:
        width = max(self._width(text, LabelKind.OWN_PLACE), COUNT_HEIGHT)
        return self._pill(text, width, COUNT_HEIGHT, theme.colour("picture"), theme.colour("ground"))

    def _width(self, text: str, kind: LabelKind) -> float:
        padding = PILL_PADDING if kind is LabelKind.OWN_PLACE else 1
        return math.ceil(self._metrics[kind].horizontalAdvance(_fitted(text))) + 2 * padding

    def _label(self, text: str, kind: LabelKind) -> QPixmap:
        width = self.width(text, kind)
        if kind is LabelKind.OWN_PLACE:
            return self._pill(_fitted(text), width, LABEL_HEIGHT, theme.colour("ground"), theme.colour("ink"))
        sprite = self._blank(width, LABEL_HEIGHT)
        with QPainter(sprite) as painter:
            painter.setFont(self._fonts[kind])
            painter.setPen(QColor(self.colours.country if kind is LabelKind.COUNTRY else self.colours.town))
            painter.drawText(QRectF(0, 0, width, LABEL_HEIGHT), Qt.AlignmentFlag.AlignCenter, _fitted(text))
        return sprite

    def _pill(self, text: str, width: float, height: float, ground: QColor, ink: QColor) -> QPixmap:
        sprite = self._blank(width, height)
        rect = QRectF(0, 0, width, height)
        with QPainter(sprite) as painter:
            fill_pill(painter, rect, ground)
            painter.setFont(self._fonts[LabelKind.OWN_PLACE])
            painter.setPen(ink)
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)
        return sprite

    def _blank(self, width: float, height: float) -> QPixmap:
        sprite = QPixmap(math.ceil(width * self.ratio), math.ceil(height * self.ratio))
        sprite.setDevicePixelRatio(self.ratio)
        sprite.fill(Qt.GlobalColor.transparent)
        return sprite


def _fitted(text: str) -> str:
    return shortened(readable(" ".join(text.split())), MAX_LABEL_CHARACTERS)
