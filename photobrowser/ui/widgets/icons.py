"""Icons, from the Phosphor font that qtawesome ships."""

from functools import cache
from pathlib import Path
from typing import Any

from PySide6.QtGui import QColor, QIcon

from photobrowser import locations
from photobrowser.ui.widgets import theme

_PREFIX = "ph"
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
SCALE = 1.1  # qtawesome leaves a margin around a glyph, and these glyphs have one of their own


@cache
def icon(name: str, *, is_white: bool = False, colour: str = "muted") -> QIcon:
    """Drawn whenever it is needed, and so sharp at any scale and in the theme of the moment."""
    return _font().icon(
        f"{_PREFIX}.{GLYPHS[name]}",
        color=QColor("white") if is_white else theme.colour(colour),
        color_disabled=theme.colour("border"),
        scale_factor=SCALE,
    )


def logo() -> QIcon:
    return QIcon(str(locations.shipped("resources/photobrowser.svg")))


@cache
def _font() -> Any:
    """`qtawesome.icon` would load all twelve of its fonts, and on Windows install them for the user."""
    import qtawesome  # late, as it has PySide build every one of its classes

    folder = Path(qtawesome.get_fonts_info()[0])
    font = max(folder.glob("phosphor-*.ttf"))
    glyph_names = max(folder.glob("phosphor-charmap-*.json"))
    return qtawesome.IconicFont((_PREFIX, font.name, glyph_names.name, str(folder)))
