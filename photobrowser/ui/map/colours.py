"""The map's own colours. They are quiet, so that the photos stand out."""

from typing import NamedTuple


class Colours(NamedTuple):
    water: str
    land: str
    border: str
    country: str
    town: str
    frame: str  # around a thumbnail
    grid: str


LIGHT = Colours("#c9dfec", "#f6f4ee", "#bdb6ad", "#857d74", "#5f636d", "#ffffff", "#0c000000")
DARK = Colours("#0f1c2b", "#363a41", "#666c78", "#8d929d", "#b0b5bf", "#d9dce2", "#0affffff")
