"""Colours, light and dark, and the icons drawn in them."""

import json
from functools import cache
from string import Template

from PySide6.QtCore import QByteArray, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from photobrowser import locations

# Picture is blue and caption orange, from Okabe and Ito's set for colour-blind readers.
_COLOURS = {
    "ground": ("#ffffff", "#17181b"),
    "panel": ("#f5f5f7", "#1f2125"),
    "hover": ("#e9e9ed", "#2c2f35"),
    "pressed": ("#dcdde2", "#3a3e46"),
    "line": ("#e2e3e7", "#2e3137"),
    "border": ("#c9cbd2", "#484c55"),
    "faint": ("#9a9da6", "#6d727d"),
    "muted": ("#5f636d", "#a3a8b3"),
    "ink": ("#1b1d22", "#eceef2"),
    "picture": ("#0072b2", "#56b4e9"),
    "caption": ("#e69f00", "#f0a92e"),
    "picture_ink": ("#00659e", "#6fc0ee"),
    "caption_ink": ("#9a6200", "#f0b04a"),
}
SCHEMES = ("system", "light", "dark")
_current = {name: QColor(pair[0]) for name, pair in _COLOURS.items()}


def colour(name: str) -> QColor:
    return _current[name]


def apply(scheme: str) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    is_dark = scheme == "dark" or (scheme != "light" and system_is_dark)
    names = {name: pair[is_dark] for name, pair in _COLOURS.items()}
    _current.update({name: QColor(value) for name, value in names.items()})
    style = Template(locations.shipped("resources/style.qss").read_text(encoding="utf-8")).substitute(names)
    if style == application.styleSheet():
        return
    palette = QPalette(colour("panel"), colour("ground"))
    role = QPalette.ColorRole
    for name, roles in {
        "ground": (role.Window, role.Base, role.HighlightedText),
        "ink": (role.WindowText, role.Text, role.ButtonText),
        "muted": (role.Highlight, role.PlaceholderText, role.Accent),
    }.items():
        for each in roles:
            palette.setColor(each, colour(name))
    application.setPalette(palette)
    application.setStyleSheet(style)


def icon(name: str, ink: str = "muted") -> QIcon:
    """`ink` is the name of a theme colour, or a colour."""
    return QIcon(_Outline(name, ink))


def logo() -> QIcon:
    return QIcon(str(locations.shipped("resources/photobrowser.svg")))


def draw_icon(painter: QPainter, name: str, rect: QRect, ink: QColor) -> None:
    _renderer(name, ink.name()).render(painter, rect)


class _Outline(QIconEngine):
    """Drawn when needed, and so sharp at any scale and in the theme of the moment."""

    def __init__(self, name: str, ink: str) -> None:
        super().__init__()
        self._name = name
        self._ink = ink

    def clone(self) -> QIconEngine:
        return _Outline(self._name, self._ink)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        ink = "border" if mode == QIcon.Mode.Disabled else self._ink
        draw_icon(painter, self._name, rect, _current.get(ink) or QColor(ink))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap


@cache
def _renderer(name: str, ink: str) -> QSvgRenderer:
    outline = json.loads(locations.shipped("resources/icons.json").read_bytes())[name]
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{outline}" fill="none" '
        f'stroke="{ink}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    return QSvgRenderer(QByteArray(svg.encode()))
