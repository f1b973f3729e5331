"""Colours, light and dark."""

from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontInfo, QPalette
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
    "raised": ("#ffffff", "#2c2f35"),
    "chosen": ("#1a6fe8", "#2f7cf0"),
    "focus": ("#1a6fe8", "#6aa9ff"),
    "picture": ("#0072b2", "#56b4e9"),
    "caption": ("#e69f00", "#f0a92e"),
    "both": ("#b072c4", "#b98be0"),
    "both_ink": ("#7d3f98", "#cfa8ef"),
    "picture_ink": ("#00659e", "#6fc0ee"),
    "caption_ink": ("#9a6200", "#f0b04a"),
}
_FONT_SIZES = {"search_size": 15, "title_size": 19, "hero_size": 28}  # pixels, beside the usual font
USUAL_FONT_SIZE = 13  # pixels; the layout was made for it
SCHEMES = ("system", "light", "dark")
_current = {name: QColor(light) for name, (light, _) in _COLOURS.items()}


def colour(name: str) -> QColor:
    """Always the same object, which changes with the theme. That is how icons follow it."""
    return _current[name]


def scaled(pixels: int) -> int:
    """A length that holds text, for a user who has chosen a larger font."""
    return round(pixels * max(QFontInfo(QApplication.font()).pixelSize() / USUAL_FONT_SIZE, 1))


def apply(scheme: str) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    is_dark = scheme == "dark" or (scheme != "light" and system_is_dark)
    names = {name: dark if is_dark else light for name, (light, dark) in _COLOURS.items()}
    for name, value in names.items():
        _current[name].setRgba(QColor(value).rgba())
    sizes = {name: f"{scaled(size)}px" for name, size in _FONT_SIZES.items()}
    template = Template(locations.shipped("resources/style.qss").read_text(encoding="utf-8"))
    style = template.substitute(names | sizes, controls=locations.shipped("resources/controls").as_posix())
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
