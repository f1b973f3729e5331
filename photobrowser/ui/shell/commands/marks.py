"""The commands for marks and albums."""

from photobrowser.ui.shell.commands.command import Entry

MENU: list[Entry] = []
GO: list[Entry] = []
