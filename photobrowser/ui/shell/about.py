"""The version, where things are kept, and whose data the program holds."""

from PySide6.QtWidgets import QWidget

from photobrowser import locations, logs
from photobrowser.ui.shell.dialogs import show_help

_CREDITS = "Place names are from GeoNames (CC BY 4.0) and Unicode CLDR, and outlines from Natural Earth."


def show(parent: QWidget) -> None:
    from importlib.metadata import version  # slow to import

    rows = {
        "Version": version("photobrowser"),
        "Libraries, with what you typed": str(locations.home()),
        "Search engines": str(locations.cache()),
        "Log of errors": str(logs.file()),
    }
    show_help(parent, "About photobrowser", rows, _CREDITS)
