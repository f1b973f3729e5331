"""Playing a video in the system's player."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.library.export.sources import why_out_of_reach
from photobrowser.phrases import clock_time
from photobrowser.ui.grid.videos import file_to_play
from photobrowser.ui.shell import desktop, players, programs
from photobrowser.ui.shell.actions.open_with import RECENT_PLAYERS
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.programs import Program
from photobrowser.ui.tasks.scheduler import TaskKind

MIN_START = 5  # seconds; chosen. An earlier moment comes soon enough, so the video is played whole.


@dataclass(frozen=True)
class _Started:
    file: Path
    player: Program | None = None  # without one, the system has yet to be asked, which only Qt can do
    second: float = 0  # from which it plays


def video_in_hand(browser: Browser) -> str | None:
    """The one chosen video, or that of the one chosen Live Photo."""
    if browser.result is None or browser.details.path is None:
        return None
    return file_to_play(browser.result.snapshot.catalogue, browser.details.path)


class Player:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._launches = browser.tasks.queue(TaskKind.INTERACTIVE)
        self._starting: str | None = None

    def play(self, path: str, second: float = 0) -> None:
        """From that second, if the player can. An impatient second press starts no second player."""
        if path == self._starting:
            return
        second = second if second >= MIN_START else 0
        self._starting = path
        file = self._browser.library.folder / path
        types = desktop.mime_types([file])
        recent = self._browser.preferences.get(RECENT_PLAYERS)
        self._browser.banners.dismiss("action")
        self._launches.add(
            partial(_start, self._browser.library, path, second, types, recent),
            partial(self._started, second),
            self._failed,
        )

    def _started(self, wanted: float, started: _Started) -> None:
        self._starting = None
        if not (started.player or desktop.open_with_default([started.file])):
            self._browser.say(_no_player(started.file))
            return
        what = started.file.name + (f" in {started.player.name}" if started.player else "")
        # The time comes first, as a narrow window cuts the end.
        if started.second:
            self._browser.status.flash(f"Playing from {clock_time(started.second)}: {what}")
        elif wanted:
            self._browser.status.flash(f"The frame is at {clock_time(wanted)}. Playing {what}")
        else:
            self._browser.status.flash(f"Playing {what}")

    def _failed(self, message: str) -> None:
        self._starting = None
        self._browser.say(message)


def _start(
    library: OpenLibrary, path: str, second: float, mime_types: Sequence[str], recent: Sequence[str]
) -> _Started:
    record = library.record_at_hand(path)
    file = library.folder / (record.path if record else path)
    if cause := why_out_of_reach(file):
        raise PhotobrowserError(f"{file} cannot be played: {cause}.")
    if not (mime_types and programs.can_list()):
        return _Started(file)
    offered = [*programs.registered_for(mime_types), *filter(None, map(programs.at, map(Path, recent)))]
    if not offered:
        raise PhotobrowserError(_no_player(file))
    player = offered[0]
    command = players.command_from(second, player, file) if second else None
    try:
        programs.start(player, [file], command)
    except PhotobrowserError as error:
        raise PhotobrowserError(f"{file.name} cannot be played. {error}") from error
    return _Started(file, player, second if command else 0)


def _no_player(file: Path) -> str:
    return (
        f"{file.name} cannot be played: the system has no player for it. "
        "Install one, such as VLC, or choose a program with Photo › Open with."
    )
