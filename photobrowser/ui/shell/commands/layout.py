"""The commands that lay the window out."""

from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.commands.command import Command, Entry
from photobrowser.ui.shell.preferences import SQUARE_TILES
from photobrowser.ui.widgets import focus

TILE_SIDE_STEP = 40  # pixels; less would often leave the number of columns as it is


def _grow_tiles(browser: Browser, by: int) -> None:
    browser.status.tile_side.setValue(browser.status.tile_side.value() + by)


def _switch_squares(browser: Browser) -> None:
    is_square = not browser.pages.main.is_square
    browser.preferences.put(SQUARE_TILES, is_square)
    browser.pages.set_square(is_square)


def _to_pane(browser: Browser, by: int) -> None:
    focus.step_among([*browser.panels.panes(), browser.status], by)


VIEW: list[Entry] = [
    Command("&Larger thumbnails", "Ctrl++ Ctrl+=", lambda w: _grow_tiles(w.browser, TILE_SIDE_STEP)),
    Command("&Smaller thumbnails", "Ctrl+-", lambda w: _grow_tiles(w.browser, -TILE_SIDE_STEP)),
    Command(
        "S&quare thumbnails",
        "",
        lambda w: _switch_squares(w.browser),
        is_on=lambda b: b.pages.main.is_square,
    ),
    None,
    Command(
        "Side&bar",
        "F9",
        lambda w: w.browser.panels.toggle_sidebar(),
        needs=lambda b: b.panels.instead is None,
        is_on=lambda b: b.panels.shows_sidebar,
    ),
    Command(
        "&Details panel",
        "Ctrl+I",
        lambda w: w.browser.panels.toggle_details(),
        is_on=lambda b: b.panels.shows_details,
    ),
    Command("Next pane", "F6", lambda w: _to_pane(w.browser, 1)),
    Command("Previous pane", "Shift+F6", lambda w: _to_pane(w.browser, -1)),
    None,
]
