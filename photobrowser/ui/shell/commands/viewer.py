"""The viewer's commands."""

from photobrowser.ui.shell.commands.command import Command, Entry, shows_photos

PHOTO: list[Entry] = [
    Command(
        "&View full screen",
        "F11",
        lambda w: w.photo_actions.open_viewer(),
        shows_photos,
        in_context=True,
    ),
    Command(
        "S&lideshow",
        "Shift+F5",
        lambda w: w.photo_actions.open_viewer(as_slideshow=True),
        shows_photos,
    ),
]
VIEW: list[Entry] = []
