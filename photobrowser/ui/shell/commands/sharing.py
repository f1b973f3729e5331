"""The commands that take photos to other programs and folders."""

from photobrowser.ui.shell.commands.command import Command, Entry, shows_photos, some_chosen

FILE: list[Entry] = []
PHOTO: list[Entry] = [
    Command(
        "Show in file &manager",
        "Ctrl+Shift+R",
        lambda w: w.sharing_actions.show_in_file_manager(),
        some_chosen,
        in_context=True,
    ),
    Command(
        "&Copy to folder…",
        "Ctrl+Shift+C",
        lambda w: w.sharing_actions.copy_to_folder(),
        shows_photos,
        in_context=True,
    ),
]
