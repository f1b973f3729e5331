"""Icons, from the Phosphor font that qtawesome ships.

Only its files are used. Importing it has PySide build every one of its classes, which slows the launch.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

from photobrowser import locations
from photobrowser.ui.widgets import theme

GLYPHS = {
    "add": "plus-circle",
    "add folder": "folder-simple-plus",
    "album": "book-open",
    "albums": "books",
    "back": "caret-left",
    "close": "x",
    "compare": "columns",
    "copy": "copy",
    "date": "calendar-blank",
    "details": "info",
    "document": "file-text",
    "duplicates": "copy",
    "elsewhere": "arrow-square-out",
    "expanded": "caret-down",
    "export": "export",
    "favourite": "heart",
    "favourite on": "heart-fill",
    "fit": "arrows-in-simple",
    "folder": "folder-simple",
    "forward": "caret-right",
    "full screen": "arrows-out-simple",
    "hide": "eye-slash",
    "live photo": "record",
    "map": "map-trifold",
    "more": "dots-three",
    "offline": "cloud-slash",
    "on this day": "clock-counter-clockwise",
    "pause": "pause",
    "pencil": "pencil-simple",
    "person": "user",
    "photos": "image",
    "place": "map-pin",
    "play": "play",
    "play on": "play-fill",
    "saved search": "bookmark-simple",
    "saved search on": "bookmark-simple-fill",
    "screenshot": "device-mobile",
    "search": "magnifying-glass",
    "sidebar": "layout",
    "similar": "copy-simple",
    "slideshow": "projector-screen",
    "stack": "stack",
    "star": "star",
    "star on": "star-fill",
    "tag": "tag",
    "take out": "minus-circle",
    "text": "text-aa",
    "tick": "check-circle",
    "tick on": "check-circle-fill",
    "topics": "squares-four",
    "trip": "suitcase-simple",
    "unhide": "eye",
    "video": "video-camera",
    "waiting": "hourglass",
    "warning": "warning",
    "why": "flashlight",
    "zoom in": "plus",
    "zoom out": "minus",
    "zoom to all": "corners-out",
}
SCALE = 0.9625  # the font's size, as a share of an icon's height; these glyphs have a margin of their own


@cache
def icon(name: str, *, is_white: bool = False, colour: str = "muted") -> QIcon:
    """Drawn whenever it is needed, and so sharp at any scale and in the theme of the moment."""
    return QIcon(_Glyph(GLYPHS[name], QColor("white") if is_white else theme.colour(colour)))


def logo() -> QIcon:
    return QIcon(str(locations.shipped("resources/photobrowser.svg")))


class _Glyph(QIconEngine):
    def __init__(self, name: str, colour: QColor) -> None:
        super().__init__()
        self._name = name
        self._colour = colour

    def clone(self) -> QIconEngine:
        return _Glyph(self._name, self._colour)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        family, codes = _font()
        font = QFont(family)
        font.setPixelSize(max(round(SCALE * rect.height()), 1))
        painter.save()
        painter.setFont(font)
        painter.setPen(theme.colour("border") if mode == QIcon.Mode.Disabled else self._colour)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, chr(int(codes[self._name], 16)))
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap


@cache
def _font() -> tuple[str, dict[str, str]]:
    """Its family, and each glyph's code in hexadecimal."""
    spec = find_spec("qtawesome")
    assert spec and spec.submodule_search_locations
    folder = Path(spec.submodule_search_locations[0], "fonts")
    number = QFontDatabase.addApplicationFontFromData(max(folder.glob("phosphor-*.ttf")).read_bytes())
    codes = json.loads(max(folder.glob("phosphor-charmap-*.json")).read_bytes())
    return QFontDatabase.applicationFontFamilies(number)[0], codes
