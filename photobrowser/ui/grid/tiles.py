"""Painting one tile: the picture, its badges, the bar of its two scores, and its caption."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QStaticText

from photobrowser.search.scores import shown
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.tasks.pixels import corner_radius
from photobrowser.ui.tasks.thumbnails import TileContent
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.drawing import fill_pill, fill_rounded

# Heights under the picture, in pixels:
BAR = 9
TEXT = 22
STROKE = 4  # of the bar itself, at the bottom of its room
MAX_CAPTION_CHARACTERS = 200  # more than fit, and quick to measure
UNSEEN_STRETCH = 4  # pixels by which a thumbnail's shape may differ from its tile's
GUESS = "guess"
ANSWERS = {True: "Yes", False: "Not this"}
SHORT_ANSWERS = {True: "Yes", False: "No"}  # on a narrow tile
_BADGE = QColor(0, 0, 0, 150)
_POINTED = QColor(0, 0, 0, 230)
_INSET = 6  # pixels around badges and answers
_ANSWER_PADDING = 20
_BADGE_PADDING = 14


class Bar(NamedTuple):
    score: float  # from 0 to 1
    by_picture: float  # the picture's share of it


def paint_picture(painter: QPainter, rect: QRect, thumbnail: TileContent | None) -> None:
    """A thumbnail of another shape, which stands in until the right one is loaded, is cut to fit."""
    if thumbnail is None or thumbnail.image.isNull():
        fill_rounded(painter, QRectF(rect), theme.colour("hover"), _radius(rect))
        return
    image = thumbnail.image
    size = image.size()
    part = rect.size().scaled(size, Qt.AspectRatioMode.KeepAspectRatio)
    if part == size or (size.width() - part.width()) + (size.height() - part.height()) <= UNSEEN_STRETCH:
        painter.drawImage(rect, image)
    else:
        source = QRect(QPoint(), part)
        source.moveCenter(image.rect().center())
        painter.drawImage(rect, image, source)


def bars(arrangement: Arrangement, positions: range) -> dict[int, Bar]:
    if arrangement.found is None or arrangement.mixed is None:
        return {}
    rows = arrangement.rows[positions.start : positions.stop]
    scores = arrangement.found.scores
    a, b = scores.weights(arrangement.blend)
    picture = a * shown(scores.picture[rows]) + 1e-9
    caption = b * shown(scores.caption[rows]) * scores.written[rows]
    found = map(Bar, shown(arrangement.mixed[rows]).tolist(), (picture / (picture + caption)).tolist())
    return dict(zip(positions, found, strict=True))


def paint(
    painter: QPainter, picture: QRect, thumbnail: TileContent | None, bar: Bar | None, has_text: bool
) -> None:
    paint_picture(painter, picture, thumbnail)
    y = picture.bottom() + 1
    if bar:
        left, width = picture.x(), picture.width()
        length = max(width * bar.score, STROKE)
        by_picture = length * bar.by_picture
        parts = (("line", 0, width), ("picture", 0, by_picture), ("caption", by_picture, length))
        for colour, start, end in parts:
            if end > start:
                part = QRectF(left + start, y + BAR - STROKE, end - start, STROKE)
                fill_pill(painter, part, theme.colour(colour))
        y += BAR
    if has_text and thumbnail and thumbnail.caption:
        painter.setPen(theme.colour("muted"))
        text, top = _shaped(thumbnail.caption, painter.font(), picture.width())
        painter.drawStaticText(picture.x(), y + top, text)


@lru_cache(maxsize=512)  # more than are on screen at once
def _shaped(caption: str, font: QFont, width: int) -> tuple[QStaticText, int]:
    """As much as fits, and its top within its room. Shaping it anew would take a sixth of each frame."""
    line = " ".join(caption[:MAX_CAPTION_CHARACTERS].splitlines())
    text = QStaticText(QFontMetrics(font).elidedText(line, Qt.TextElideMode.ElideRight, width))
    text.setTextFormat(Qt.TextFormat.PlainText)
    text.prepare(font=font)
    return text, round((TEXT - text.size().height()) / 2)


def paint_guess(painter: QPainter, picture: QRect) -> None:
    _badge(painter, picture, GUESS, at_right=False)


def paint_file_count(painter: QPainter, room: QRect, count: int, *, must_fit: bool) -> None:
    text = f"{count} files"
    if not must_fit or badge_width(painter, text) + 2 * _INSET <= room.width():
        _badge(painter, room, text, at_right=True)


def badge_width(painter: QPainter, text: str) -> int:
    return painter.fontMetrics().horizontalAdvance(text) + _BADGE_PADDING


def paint_arrival(painter: QPainter, rect: QRect, side: str, strength: float) -> None:
    """At the foot of the picture, the side that has brought it in: in words, and in its colour."""
    metrics = painter.fontMetrics()
    room = rect.width() - 2 * _INSET
    texts = (f"new by {side}", "new")
    text = next((each for each in texts if badge_width(painter, each) <= room), texts[-1])
    height = metrics.height() + 4
    top = rect.y() + rect.height() - _INSET - height
    pill = QRectF(rect.x() + _INSET, top, badge_width(painter, text), height)
    painter.save()
    painter.setOpacity(painter.opacity() * strength)
    fill_pill(painter, pill, theme.colour("ground"))
    painter.setPen(theme.colour(f"{side}_ink"))
    painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


def answer_rects(rect: QRect, metrics: QFontMetrics) -> dict[bool, QRect]:
    """Along the foot of a guess's picture. A small tile has no room for them."""
    height = metrics.height() + 10
    top = rect.y() + rect.height() - _INSET - height
    yes, no = (metrics.horizontalAdvance(text) + _ANSWER_PADDING for text in ANSWERS.values())
    if yes + no + 3 * _INSET > rect.width():
        yes = no = min(yes, (rect.width() - 3 * _INSET) // 2)
        if yes < metrics.horizontalAdvance(ANSWERS[True]) + _INSET:
            return {}
    return {
        True: QRect(rect.x() + _INSET, top, yes, height),
        False: QRect(rect.x() + rect.width() - _INSET - no, top, no, height),
    }


def paint_answers(painter: QPainter, rect: QRect, pointed: bool | None) -> None:
    for is_yes, area in answer_rects(rect, painter.fontMetrics()).items():
        has_room = painter.fontMetrics().horizontalAdvance(ANSWERS[is_yes]) + _ANSWER_PADDING <= area.width()
        text = (ANSWERS if has_room else SHORT_ANSWERS)[is_yes]
        _pill(painter, QRectF(area), text, _POINTED if is_yes == pointed else _BADGE)
        painter.setBrush(Qt.BrushStyle.NoBrush)  # the outline keeps it a button on a dark photo
        painter.drawRoundedRect(
            QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), area.height() / 2, area.height() / 2
        )


def _radius(picture: QRect) -> float:
    return corner_radius(min(picture.width(), picture.height()))


def _badge(painter: QPainter, picture: QRect, text: str, *, at_right: bool) -> None:
    width = badge_width(painter, text)
    height = painter.fontMetrics().height() + 4
    left = picture.right() + 1 - _INSET - width if at_right else picture.x() + _INSET
    _pill(painter, QRectF(left, picture.y() + _INSET, width, height), text, _BADGE)


def _pill(painter: QPainter, rect: QRectF, text: str, colour: QColor) -> None:
    fill_pill(painter, rect, colour)
    painter.setPen(Qt.GlobalColor.white)
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)
