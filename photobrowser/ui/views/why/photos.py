"""Painting one photo of the page: lit or dimmed, with its number and the part of its caption that counts."""

import re
from collections.abc import Sequence
from itertools import cycle

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen

from photobrowser.ui.grid import tiles
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.text import readable

DIMMED_OPACITY = 0.4
DIMMED_INSET = 0.08  # of its side, all round
NUMBER_SHARE = 0.25  # of its side, for the disc with its number
# In pixels:
NUMBER_SIDES = 18, 26
NUMBER_OVERHANG = 3

MAX_ENDING = 4  # letters, as in "swimming"


def square_in(tile: QRect, light: float) -> QRect:
    """`light` runs from 0, dimmed, to 1."""
    inset = round(tile.width() * DIMMED_INSET * (1 - light))
    return QRect(tile.x(), tile.y(), tile.width(), tile.width()).adjusted(inset, inset, -inset, -inset)


def opacity(light: float) -> float:
    return DIMMED_OPACITY + (1 - DIMMED_OPACITY) * light


def number_width(square: QRect) -> int:
    return min(max(round(square.width() * NUMBER_SHARE), NUMBER_SIDES[0]), NUMBER_SIDES[1])


def paint_number(painter: QPainter, square: QRect, number: int) -> None:
    side = number_width(square)
    disc = QRectF(0, 0, side, side)
    disc.moveTo(square.right() + NUMBER_OVERHANG - side, square.top() - NUMBER_OVERHANG)
    painter.save()
    painter.setPen(QPen(theme.colour("ground"), 1.5))
    painter.setBrush(theme.colour("ink"))
    painter.drawEllipse(disc)
    font = painter.font()
    font.setPixelSize(side // 2 + 1)
    font.setWeight(QFont.Weight.Bold)
    painter.setFont(font)
    painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, str(number))
    painter.restore()


def paint_caption(painter: QPainter, line: QRect, caption: str, words: Sequence[str], ink: str) -> None:
    """The words that it has stand out, and the first of them is brought into sight."""
    metrics = painter.fontMetrics()
    parts = split_at_words(readable(" ".join(caption.split())), words)
    if len(parts) > 1:
        word = parts[1] + "".join(parts[2:])[:1] + ("…" if any(parts[2:]) else "")
        before = parts[0][-tiles.MAX_CAPTION_CHARACTERS :]
        while before and metrics.horizontalAdvance(before + word) >= line.width():
            before = "" if before == "…" else "…" + before.partition(" ")[2]
        parts[0] = before
    whole = "".join(parts)[: 2 * tiles.MAX_CAPTION_CHARACTERS]
    text = metrics.elidedText(whole, Qt.TextElideMode.ElideRight, line.width())
    start = 0
    for part, colour in zip(parts, cycle((ink, "caption_ink"))):
        x = metrics.horizontalAdvance(text[:start])
        painter.setPen(theme.colour(colour))
        painter.drawText(
            line.adjusted(x, 0, 1, 0), Qt.AlignmentFlag.AlignVCenter, text[start : start + len(part)]
        )
        start += len(part)
        if start >= len(text):
            break


def telling_text(caption: str, path: str, words: Sequence[str]) -> str:
    """The caption, unless it is the name of the file or folder that has the words."""
    return path if not caption or (not has_any(caption, words) and has_any(path, words)) else caption


def has_any(text: str, words: Sequence[str]) -> bool:
    return len(split_at_words(text, words)) > 1


def split_at_words(text: str, words: Sequence[str]) -> list[str]:
    """Every second part is one of the words, perhaps with an ending."""
    stems = "|".join(re.escape(word) for word in sorted(filter(None, words), key=len, reverse=True))
    if not stems:
        return [text]
    return re.split(rf"(?<![a-z])((?:{stems})[a-z]{{0,{MAX_ENDING}}})(?![a-z])", text, flags=re.IGNORECASE)
