"""The map's own colours. They are quiet, so that the photos stand out."""

from typing import NamedTuple

from photobrowser.ui.widgets import theme


class Colours(NamedTuple):
    water: str
    land: str
    border: str
    country: str
    town: str
    frame: str  # around a thumbnail


LIGHT = Colours("#c9dfec", "#f6f4ee", "#bdb6ad", "#857d74", "#5f636d", "#ffffff")
DARK = Colours("#111a24", "#2c3036", "#5a606b", "#8d929d", "#b0b5bf", "#d9dce2")


def current() -> Colours:
    return DARK if theme.colour("ground").lightnessF() < 0.5 else LIGHT
