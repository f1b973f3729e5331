"""The commands for duplicates. Those for one group are the list's own, as they need the keyboard there."""

from photobrowser.ui.shell.commands.command import Command, Entry
from photobrowser.ui.views.view import View

GO: list[Entry] = [
    Command("D&uplicates", "Ctrl+Shift+U", lambda w: w.browser.navigator.go(View("duplicates")))
]
