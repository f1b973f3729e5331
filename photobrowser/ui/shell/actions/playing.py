"""Playing a video in the system's player."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.library.export_sources import why_out_of_reach
from photobrowser.ui.grid.videos import file_to_play
from photobrowser.ui.shell import desktop, programs
from photobrowser.ui.shell.actions.open_with import RECENT_PLAYERS
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.programs import Program
from photobrowser.ui.tasks.scheduler import TaskKind


def video_in_hand(browser: Browser) -> str | None:
    """The one chosen video, or that of the one chosen Live Photo."""
    if browser.result is None or browser.details.path is None:
        return None
    return file_to_play(browser.result.snapshot.catalogue, browser.details.path)


class Player:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._say = partial(browser.banners.say, "action")
        self._launches = browser.tasks.queue(TaskKind.INTERACTIVE)
        self._starting: str | None = None

    def play(self, path: str) -> None:
        """An impatient second press starts no second player."""
        if path == self._starting:
            return
        self._starting = path
        file = self._browser.library.folder / path
        types = desktop.mime_types([file]) if sys.platform == "linux" else []
        recent = self._browser.preferences.get(RECENT_PLAYERS)
        self._browser.banners.dismiss("action")
        self._launches.add(
            partial(_start, self._browser.library, path, types, recent), self._started, self._failed
        )

    def _started(self, outcome: tuple[Path, Program | None]) -> None:
        self._starting = None
        file, player = outcome
        if player:
            self._browser.status.flash(f"Playing {file.name} in {player.name}")
        elif not desktop.open_with_default([file]):
            self._say(_no_player(file))

    def _failed(self, message: str) -> None:
        self._starting = None
        self._say(message)


def _start(
    library: OpenLibrary, path: str, mime_types: Sequence[str], recent: Sequence[str]
) -> tuple[Path, Program | None]:
    """The file and its player. Without a player, the system has yet to be asked, which only Qt can do."""
    record = library.record_at_hand(path)
    file = library.folder / (record.path if record else path)
    if cause := why_out_of_reach(file):
        raise PhotobrowserError(f"{file} cannot be played: {cause}.")
    if not (mime_types and programs.can_list()):
        return file, None
    players = [*programs.registered_for(mime_types), *filter(None, map(programs.at, map(Path, recent)))]
    if not players:
        raise PhotobrowserError(_no_player(file))
    try:
        programs.start(players[0], [file])
    except PhotobrowserError as error:
        raise PhotobrowserError(f"{file.name} cannot be played. {error}") from error
    return file, players[0]


def _no_player(file: Path) -> str:
    return (
        f"{file.name} cannot be played: the system has no player for it. "
        "Install one, such as VLC, or choose a program with Photo › Open with."
    )
