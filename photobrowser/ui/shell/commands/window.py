"""The commands that lay the window out."""

from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.commands.command import Command, Entry
from photobrowser.ui.shell.preferences import SQUARE_TILES

TILE_SIDE_STEP = 40  # pixels; less would often leave the number of columns as it is


def _grow_tiles(browser: Browser, by: int) -> None:
    browser.status.tile_side.setValue(browser.status.tile_side.value() + by)


def _switch_squares(browser: Browser) -> None:
    is_square = not browser.pages.main.is_square
    browser.preferences.put(SQUARE_TILES, is_square)
    browser.pages.set_square(is_square)


VIEW: list[Entry] = [
    Command("&Larger thumbnails", "Ctrl++ Ctrl+=", lambda w: _grow_tiles(w.browser, TILE_SIDE_STEP)),
    Command("&Smaller thumbnails", "Ctrl+-", lambda w: _grow_tiles(w.browser, -TILE_SIDE_STEP)),
    Command(
        "S&quare thumbnails",
        "",
        lambda w: _switch_squares(w.browser),
        is_on=lambda b: b.pages.main.is_square,
    ),
    Command("&Details panel", "Ctrl+I", lambda w: w.browser.panels.toggle_details()),
]
