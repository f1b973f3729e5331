"""Starting a player in the middle of a video. There is no common way, so only some can be asked to."""

import shlex
from pathlib import Path

from photobrowser.ui.shell.programs import Program

# By the name of the executable. Each is followed by the seconds.
START_OPTIONS = {"mpv": "--start=", "vlc": "--start-time="}


def command_from(second: float, player: Program, file: Path) -> list[str | Path] | None:
    """None for a player that is not known to take a time. The options of its desktop entry are kept."""
    try:
        executable, *options = shlex.split(player.command) or [str(player.location)]
    except ValueError:  # an open quote, which is for gio to report
        return None
    if (start := START_OPTIONS.get(Path(executable).name)) is None:
        return None
    kept = [each for each in options if not each.startswith("%")]  # those stand for the files
    return [executable, f"{start}{second:.1f}", *kept, file]
