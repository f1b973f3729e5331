"""The commands for duplicates."""

from photobrowser.ui.shell.commands.command import Entry

GO: list[Entry] = []
