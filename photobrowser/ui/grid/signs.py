"""What marks a picture as a video or a Live Photo: a sign in its corner, and a line while it is skimmed."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QColor, QPainter

from photobrowser.phrases import clock_time
from photobrowser.search.videos import Frame
from photobrowser.ui.grid import badges
from photobrowser.ui.grid.videos import ShownVideo
from photobrowser.ui.widgets.drawing import fill_pill, fill_rounded

# In pixels:
INSET = 6
GAP = 4  # to the next badge
LINE = 3
LINE_INSET = 2  # so that it passes under the heart and the stars

_TRACK = QColor(0, 0, 0, 110)


class Sign(NamedTuple):
    icon: str
    text: str = ""


PLAY = Sign("play on")
LIVE = (Sign("live photo", "Live"), Sign("live photo"))


def of_video(video: ShownVideo, frame: Frame | None) -> list[Sign]:
    """From the fullest to the shortest. `frame` is the one on show, if its time is to be told."""
    time = f"at {clock_time(frame.second)}" if frame else video.length  # or it would pass for the length
    if not time:
        return [PLAY]
    return [Sign(PLAY.icon, video.label_of(frame)), Sign(PLAY.icon, time), Sign("", time), PLAY]


def paint(painter: QPainter, room: QRect, signs: Sequence[Sign], inset: int = INSET) -> int:
    """The first that fits, in the upper right corner. Returns the width that it takes."""
    ratio = painter.device().devicePixelRatioF()
    for sign in signs:
        image = badges.sign(sign.icon, sign.text, ratio)
        width = round(image.width() / ratio)
        if width + 2 * inset <= room.width():
            painter.drawImage(QPoint(room.right() + 1 - inset - width, room.top() + inset), image)
            return width + GAP
    return 0


def paint_video(painter: QPainter, room: QRect, picture: QRect, signs: Sequence[Sign]) -> int:
    """As `paint`. On an upright tile, a time that has no room beside the tick goes under it."""
    if taken := paint(painter, room, signs[:-1]):
        return taken
    is_high = picture.height() >= 3 * badges.DISC + 2 * INSET  # the tick, this and the heart
    if is_high and paint(painter, picture.adjusted(0, badges.DISC + GAP, 0, 0), signs[:-1]):
        return 0
    return paint(painter, room, signs[-1:])


def paint_position(painter: QPainter, picture: QRect, share: float) -> None:
    """How far into the video its frame lies, along the foot of the picture."""
    top = picture.bottom() + 1 - LINE_INSET - LINE
    line = QRectF(picture.x() + INSET, top, picture.width() - 2 * INSET, LINE)
    fill_rounded(painter, line.adjusted(-0.5, -0.5, 0.5, 0.5), _TRACK, LINE / 2)
    line.setWidth(max(line.width() * min(share, 1), LINE))
    fill_pill(painter, line, QColor("white"))
