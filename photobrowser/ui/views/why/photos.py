"""Painting one photo of the page: lit or dimmed, with its number and the part of its caption that counts."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen

from photobrowser.ui.grid import tiles
from photobrowser.ui.tasks.thumbnails import TileContent
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.text import readable

DIMMED_OPACITY = 0.45
DIMMED_INSET = 0.06  # of its side, all round
NUMBER_SIDE = 22  # pixels
NUMBER_OVERHANG = 3


def paint_picture(painter: QPainter, square: QRect, thumbnail: TileContent | None, light: float) -> None:
    """`light` runs from 0, dimmed, to 1."""
    inset = round(square.width() * DIMMED_INSET * (1 - light))
    painter.setOpacity(DIMMED_OPACITY + (1 - DIMMED_OPACITY) * light)
    tiles.paint_picture(painter, square.adjusted(inset, inset, -inset, -inset), thumbnail)
    painter.setOpacity(1)


def paint_number(painter: QPainter, square: QRect, number: int) -> None:
    disc = QRectF(0, 0, NUMBER_SIDE, NUMBER_SIDE)
    disc.moveTo(square.right() + NUMBER_OVERHANG - NUMBER_SIDE, square.top() - NUMBER_OVERHANG)
    painter.save()
    painter.setPen(QPen(theme.colour("ground"), 1.5))
    painter.setBrush(theme.colour("ink"))
    painter.drawEllipse(disc)
    font = painter.font()
    font.setPixelSize(NUMBER_SIDE // 2)
    font.setWeight(QFont.Weight.Bold)
    painter.setFont(font)
    painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, str(number))
    painter.restore()


def paint_caption(painter: QPainter, line: QRect, caption: str, words: Sequence[str], ink: str) -> None:
    """The first of the words that it has stands out, and is brought into sight."""
    metrics = painter.fontMetrics()
    before, word, after = split_at_word(readable(" ".join(caption.split())), words)
    room = line.width() - metrics.horizontalAdvance(f"{word}…" if after else word)
    while word and before not in ("", "…") and metrics.horizontalAdvance(before) > room:
        before = "…" + before.partition(" ")[2]
    x = line.x()
    for text, colour in ((before, ink), (word, "caption_ink"), (after, ink)):
        room = line.right() + 1 - x
        if metrics.horizontalAdvance(text) > room:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
        painter.setPen(theme.colour(colour))
        painter.drawText(QRect(x, line.y(), room, line.height()), Qt.AlignmentFlag.AlignVCenter, text)
        x += metrics.horizontalAdvance(text)


def split_at_word(caption: str, words: Sequence[str]) -> tuple[str, str, str]:
    """Before the first word that begins as one of these does, that word, and after it."""
    limit = tiles.MAX_CAPTION_CHARACTERS
    beginnings = "|".join(re.escape(word) for word in words)
    found = re.search(rf"(?<![a-z])(?:{beginnings})[a-z]*", caption, re.IGNORECASE) if words else None
    if found is None:
        return caption[:limit], "", ""
    return caption[: found.start()][-limit:], found[0], caption[found.end() :][:limit]
