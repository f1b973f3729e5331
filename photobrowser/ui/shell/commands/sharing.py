"""The commands that take photos to other programs and folders."""

from photobrowser.ui.shell.actions import exporting
from photobrowser.ui.shell.commands.command import Command, Entry, shows_photos, some_chosen

FILE: list[Entry] = [
    Command(
        "E&xport photos…",
        f"{exporting.KEYS} Ctrl+Shift+C",  # the second is what "Copy to folder" had
        lambda w: w.sharing_actions.exports.export(),
        shows_photos,
        in_context=True,
        on_bar="export",
        repeats=False,
    ),
]
PHOTO: list[Entry] = [
    Command(
        "Open &with…",
        "Ctrl+Shift+O",
        lambda w: w.sharing_actions.programs.show_menu(),
        some_chosen,
        in_context=True,
        repeats=False,
    ),
    Command(
        "Show in file &manager",
        "Ctrl+Shift+R",
        lambda w: w.sharing_actions.show_in_file_manager(),
        some_chosen,
        in_context=True,
    ),
]
