"""Renaming trips. Each change is one edit, and so one step of undo."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from photobrowser.annotations.topic_matching import plain
from photobrowser.errors import PhotobrowserError
from photobrowser.library.topic_edits import MAX_NAME_CHARACTERS
from photobrowser.library.typed_data import TypedData
from photobrowser.photos.text import tidy
from photobrowser.search import trips
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.trips import Trip
from photobrowser.store import trips as stored
from photobrowser.store.database import Database
from photobrowser.store.typed import collections
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.trip_names import TripName

if TYPE_CHECKING:
    from photobrowser.annotations.editing import Change, Edit


def name_problem(name: str, trip: Trip, every: Iterable[Trip]) -> str:
    """Why the trip cannot have this name. Empty if it can."""
    name = tidy(name)
    if len(name) > MAX_NAME_CHARACTERS:
        return f"A trip's name can have {MAX_NAME_CHARACTERS} characters at most."
    if name and any(each.id != trip.id and plain(each.label) == plain(name) for each in every):
        return "Another trip has that name."
    return ""


def _is_same(seen: Trip, now: Trip) -> bool:
    """Another trip may have taken its days, or one of its photos."""
    shares_days = seen.first <= now.last and now.first <= seen.last
    return shares_days and (seen.id == now.id or seen.found_label == now.found_label)


class TripEdits:
    """Safe to use from several threads."""

    def __init__(
        self, directory: Path, typed: TypedData, reading: Callable[[], AbstractContextManager[Snapshot]]
    ) -> None:
        self._directory = directory
        self._typed = typed
        self._reading = reading

    def rename(self, trip: Trip, name: str) -> "Edit":
        """A blank gives it the found name back. The user may have seen the trip before the index changed."""
        with typed_database.locked(self._directory), self._reading() as snapshot:
            now = trips.with_id(snapshot, trip.id)
            if now is None or not _is_same(trip, now):
                raise PhotobrowserError(f"The trip “{trip.label}” is no longer there.")
            if problem := name_problem(name, now, trips.of_library(snapshot)):
                raise PhotobrowserError(problem)
            with snapshot.transaction() as db:
                keys = tuple(stored.keys_or_stamps(db, snapshot.catalogue.covers[now.rows].tolist()))

            def changes(typed: Typed, _: Database) -> list["Change"]:
                new = TripName(
                    collections.new_id(typed, "trip"),
                    tidy(name),
                    now.found_label,
                    now.first,
                    now.last,
                    keys,
                )
                replaced = [each.as_collection(is_removed=True) for each in now.names]
                return [*replaced, new.as_collection(is_removed=not new.name)]

            return self._typed.edit(changes)
