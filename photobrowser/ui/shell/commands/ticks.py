"""The commands that change the selection."""

from photobrowser.ui.shell.commands.command import Command, Entry

# Ctrl+A and Esc are the grid's own keys, as they mean something else wherever else the keyboard is.
EDIT: list[Entry] = [
    Command(
        "Se&lect all",
        "",
        lambda w: w.browser.pages.grid.tick_all(),
        lambda b: b.pages.grid.isVisible(),
    ),
    Command(
        "Select a&gain",
        "Ctrl+Shift+A",
        lambda w: w.tick_actions.select_again(),
        lambda b: b.pages.ticks.last_ticks,
    ),
    Command(
        "S&how all selected", "", lambda w: w.tick_actions.show_all(), lambda b: b.pages.ticks.is_ticking
    ),
]
