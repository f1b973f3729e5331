"""What the window remembers between runs, in `window.json` under the home."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, Self, TypeVar

from photobrowser import locations
from photobrowser.atomic import write_atomically
from photobrowser.errors import PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines
from photobrowser.ui.grid.layout import MAX_TILE_SIDE, MIN_TILE_SIDE
from photobrowser.ui.tasks.queues import TaskQueue
from photobrowser.ui.widgets.theme import SCHEMES

T = TypeVar("T")
Values = dict[str, Any]
Check = Callable[[Any], bool]
MAX_PANEL_WIDTH = 100_000  # pixels: wider than any screen, and far from overflowing Qt's sums
MAX_DIGITS = 18  # Python refuses a number of thousands of digits, and would refuse the whole file with it


@dataclass(frozen=True)
class Preference(Generic[T]):
    name: str
    default: T
    is_valid: Check

    def of(self, library: OpenLibrary) -> Self:
        """The same, kept apart for one library."""
        return replace(self, name=f"{self.name} {library.directory.name}")

    def read(self, values: Values) -> T:
        value: Any = values.get(self.name)
        return value if self.is_valid(value) else self.default


def _is_between(low: int, high: int) -> Check:
    return lambda value: type(value) is int and low <= value <= high


def _is_list_of(is_item: Check, length: int | None = None) -> Check:
    return lambda value: isinstance(value, list) and length in (None, len(value)) and all(map(is_item, value))


def _is_text(value: object) -> bool:
    """Not blank, and without half of a surrogate pair, which JSON allows and UTF-8 does not."""
    return isinstance(value, str) and bool(value.strip()) and value.encode(errors="ignore").decode() == value


def _is_folder(value: object) -> bool:
    try:
        return isinstance(value, str) and b"\0" not in os.fsencode(value) and os.path.isabs(value)
    except UnicodeError:
        return False


def switch(name: str, default: bool) -> Preference[bool]:
    return Preference(name, default, lambda value: isinstance(value, bool))


THEME = Preference("theme", "system", lambda value: value in SCHEMES)
GEOMETRY = Preference("geometry", "", lambda value: isinstance(value, str) and value.isascii())  # base64
TILE_SIDE = Preference("tile_side", 170, _is_between(MIN_TILE_SIDE, MAX_TILE_SIDE))
SQUARE_TILES = switch("squares", False)
PANEL_WIDTHS = Preference("panels", [230, 750, 300], _is_list_of(_is_between(0, MAX_PANEL_WIDTH), 3))
SHOWS_SIDEBAR = switch("sidebar", True)
SHOWS_DETAILS = switch("details", True)
# For libraries that have none chosen. Empty until the user has said.
ENGINE = Preference("engine", "", lambda value: value in engines.names())
OPEN_FOLDER = Preference("folder", "", _is_folder)
RECENT_FOLDERS = Preference[list[str]]("folders", [], _is_list_of(_is_folder))
# These four are used through `of`.
LAST_VISIT = Preference[Values]("visit", {}, lambda value: isinstance(value, dict))  # see last_visit.py
RECENT_SEARCHES = Preference[list[str]]("searches", [], _is_list_of(_is_text))
# Upgrading a library copies these into it, so they must stay until then.
FORMAT_1_SAVED_SEARCHES = Preference[list[str]]("saved", [], _is_list_of(_is_text))
# Not empty where the first release offered the detailed engine for a library, and was answered.
FORMAT_1_DECLINED_OFFERS = Preference[list[str]]("declined", [], _is_list_of(_is_text))


class Preferences:
    """A change holds at once. It is also made to what the file then has, so two windows keep each other's."""

    def __init__(self, writer: TaskQueue) -> None:
        self._file = locations.home() / "window.json"
        self._writer = writer
        self._values = self._read()

    def get(self, preference: Preference[T]) -> T:
        """Its default, where what is stored is not valid."""
        return preference.read(self._values)

    def put(self, preference: Preference[T], value: T) -> None:
        self._change(preference, lambda _: value)

    def remember(self, preference: Preference[list[str]], item: str, limit: int | None = None) -> None:
        """Put it first in a list."""
        self._change(preference, lambda items: [item, *(each for each in items if each != item)][:limit])

    def forget(self, preference: Preference[list[str]], item: str) -> None:
        self._change(preference, lambda items: [each for each in items if each != item])

    def finish(self) -> None:
        """Block until every change is written."""
        self._writer.finish()

    def _change(self, preference: Preference[T], changed: Callable[[T], T]) -> None:
        known = self._values
        self._values = known | {preference.name: changed(self.get(preference))}
        self._writer.add(partial(self._write, known, preference, changed), self._written)

    def _write(self, known: Values, preference: Preference[T], changed: Callable[[T], T]) -> Values:
        values = known | self._read()
        values[preference.name] = changed(preference.read(values))
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            write_atomically(self._file, json.dumps(values, indent=1).encode())
        except OSError as error:
            raise PhotobrowserError(f"{self._file} was not saved: {error}") from error
        return values

    def _written(self, values: Values) -> None:
        if not self._writer.is_busy:  # otherwise these lack the changes that are still to be written
            self._values = values

    def _read(self) -> Values:
        try:
            values = json.loads(
                self._file.read_bytes(), parse_int=lambda text: int(text) if len(text) <= MAX_DIGITS else None
            )
        except (OSError, ValueError, RecursionError):
            return {}
        return values if isinstance(values, dict) else {}
