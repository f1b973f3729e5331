"""The choices of an export that the window remembers."""

from dataclasses import replace
from pathlib import Path

from photobrowser.library.export.photos import ExportOptions
from photobrowser.ui.shell.preferences import OPEN_FOLDER, Preference, Preferences

MIN_SIDE, MAX_SIDE = 64, 20_000  # pixels


def _switch(name: str, default: bool) -> Preference[bool]:
    return Preference(name, default, lambda value: isinstance(value, bool))


def _is_side(value: object) -> bool:
    return type(value) is int and MIN_SIDE <= value <= MAX_SIDE


PARENT = replace(OPEN_FOLDER, name="export_folder")  # in which the last export made its own
AS_ORIGINALS = _switch("export_originals", False)
IS_NUMBERED = _switch("export_numbered", True)
KEEPS_POSITION = _switch("export_position", True)
WITH_COMPANIONS = _switch("export_companions", True)
LONGEST = Preference[int | None]("export_side", None, _is_side)


def last_parent(preferences: Preferences) -> Path | None:
    return Path(name) if (name := preferences.get(PARENT)) else None


def last_options(preferences: Preferences) -> ExportOptions:
    return ExportOptions(
        as_originals=preferences.get(AS_ORIGINALS),
        is_numbered=preferences.get(IS_NUMBERED),
        longest=preferences.get(LONGEST),
        keeps_position=preferences.get(KEEPS_POSITION),
        with_companions=preferences.get(WITH_COMPANIONS),
    )


def remember(preferences: Preferences, parent: Path, options: ExportOptions) -> None:
    preferences.put(PARENT, str(parent))
    preferences.put(AS_ORIGINALS, options.as_originals)
    preferences.put(IS_NUMBERED, options.is_numbered)
    preferences.put(LONGEST, options.longest)
    preferences.put(KEEPS_POSITION, options.keeps_position)
    preferences.put(WITH_COMPANIONS, options.with_companions)
