"""Telling whether another program has rated a photo since the user did here.

A rating is later if it differs from what the same file said when we last looked. So a file that is only saved
again decides nothing, and nor does one from which a rating is dropped.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from photobrowser.annotations.following import Anchored
from photobrowser.errors import PhotobrowserError
from photobrowser.photos.metadata import sidecars
from photobrowser.photos.metadata.sidecar_reading import Sidecar
from photobrowser.photos.metadata.sidecars import Sidecars
from photobrowser.photos.names import is_video_name
from photobrowser.store import ratings
from photobrowser.store.database import Database
from photobrowser.store.photos import Record
from photobrowser.store.typed import annotations, rating_states
from photobrowser.store.typed.annotations import Annotation
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.marks import RATING
from photobrowser.store.typed.rating_states import RatingState


@dataclass(frozen=True)
class FileRating:
    """The rating in one file."""

    stars: int | None = None
    modified_ns: int = 0
    is_ours: bool = False

    def is_new(self, seen: int | None, *copied: int | None) -> bool:
        """Whether another program has changed it since we saw `seen` there.

        Where the file had no rating, a program that saves it may fill in one of `copied` by itself.
        """
        known = copied if seen is None else (seen,)
        return self.stars is not None and not self.is_ours and self.stars not in known


class RatingConflicts:
    """For one batch of work, in which no sidecar is made."""

    def __init__(self, typed: Typed, db: Database, folder: Path) -> None:
        self._typed = typed
        self._db = db
        self._folder = folder
        self._sidecars = Sidecars()

    def note(self, anchored: Anchored) -> None:
        """Record what the photo's files say now, which its typed rating replaces."""
        rating, record = rating_states.of(self._typed, anchored.anchor.id), anchored.record
        assert rating
        indexed = ratings.of(self._db, record.id)
        state = RatingState(
            record.path, record.key, time.time_ns(), False, indexed.in_file, indexed.in_sidecar
        )
        with suppress(PhotobrowserError):  # offline, or not valid: what was last read must do
            state = _with_sidecars(state, self._in_first_sidecar(record), self.in_second_sidecar(record))
        rating_states.put(self._typed, rating.annotation, state)

    def resolve(
        self, anchored: Iterable[Anchored], last_run_ns: int, *, checks_second_sidecars: bool
    ) -> None:
        """Give way to every later rating.

        The index does not know an `a.xmp` beside an `a.jpg.xmp`, so checking those costs a look at the disk.
        """
        for each in anchored:
            rating, record = rating_states.of(self._typed, each.anchor.id), each.record
            if rating is None or (rating.state and rating.stars is None):
                continue
            if rating.state is None or rating.stars is None:
                self.note(each)
                continue
            state, indexed = rating.state, ratings.of(self._db, record.id)
            has_moved = each.has_moved or state.path != record.path
            if (
                has_moved
                or state.key != record.key
                or indexed.in_file not in (None, state.in_file)
                or indexed.in_sidecar not in (None, state.in_sidecar)
                or (checks_second_sidecars and self._second_ns(record) != state.second_ns)
            ):
                if has_moved:  # what lay at its new name before the last run was not written about it
                    state = replace(state, since_ns=max(state.since_ns, last_run_ns), is_written=False)
                now, later = self._compare(record, state, indexed.in_file, rating.stars, has_moved)
                if later is not None:
                    self._give_way(each, now, later)
                elif now != rating.state:
                    rating_states.put(self._typed, rating.annotation, now)

    def in_sidecar(self, sidecar: Sidecar | None, record: Record) -> FileRating:
        """A sidecar's rating. One that we wrote for another picture counts as none."""
        if sidecar is None:
            return FileRating()
        said = sidecar.ratings
        is_ours = rating_states.was_written(self._typed, said.typed_for, said.in_sidecar)
        stars = None if is_ours and said.typed_for != record.key else said.in_sidecar
        return FileRating(stars, sidecar.modified_ns, is_ours)

    def in_second_sidecar(self, record: Record) -> FileRating:
        """In `a.xmp`, which Lightroom and digiKam go on using when we have made an `a.jpg.xmp`."""
        photo = self._folder / record.path
        found = FileRating(modified_ns=self._second_ns(record))
        if found.modified_ns:
            with suppress(PhotobrowserError):
                return replace(
                    self.in_sidecar(sidecars.second_of(photo), record), modified_ns=found.modified_ns
                )
        return found

    def _second_ns(self, record: Record) -> int:
        """The time of the `a.xmp`. Beside a video it is 0, as such a file belongs to a photo."""
        return 0 if is_video_name(record.path) else sidecars.second_ns(self._folder / record.path)

    def _in_first_sidecar(self, record: Record) -> FileRating:
        photo = self._folder / record.path
        if sidecars.has_any(photo) or ratings.of(self._db, record.id).in_sidecar is not None:
            return self.in_sidecar(self._sidecars.first(photo), record)
        return FileRating()

    def _compare(
        self, record: Record, state: RatingState, in_file: int | None, stars: int, has_moved: bool
    ) -> tuple[RatingState, int | None]:
        """Returns the state now, and the latest rating since the typed one. The index may be behind."""
        first = FileRating()
        with suppress(PhotobrowserError):
            first = self._in_first_sidecar(record)
        second = self.in_second_sidecar(record)
        changed_ns = max(record.state.mtime_ns, record.state.ctime_ns)  # programs may keep the first
        own = FileRating(in_file, changed_ns)
        since_ns = 0 if state.is_written else state.since_ns
        changes = (
            (own, own.is_new(state.in_file, 0, state.in_sidecar), state.since_ns),
            (first, first.is_new(state.in_sidecar, state.in_file or 0), since_ns),
            (second, second.is_new(state.in_second, state.in_file or 0, state.in_sidecar), since_ns),
        )
        later = [found for found, is_new, since in changes if is_new and found.modified_ns > since]
        latest = max(later, key=lambda found: found.modified_ns, default=FileRating()).stars
        if has_moved:
            state = replace(state, in_sidecar=None, in_second=None)
        now = replace(
            _with_sidecars(state, first, second),
            path=record.path,
            key=record.key,
            is_written=state.is_written and state.key == record.key,
            in_file=state.in_file if in_file is None else in_file,
        )
        return now, None if latest == stars else latest

    def _give_way(self, anchored: Anchored, now: RatingState, later: int) -> None:
        """Where another of the photo's files would hide the later rating, that is kept as if typed here."""
        indexed = ratings.of(self._db, anchored.record.id)
        is_shown = indexed.stars == max(later, 0) and indexed.typed_for is None
        change = Annotation(anchored.anchor.id, RATING, "", None if is_shown else max(later, 0))
        annotations.put(self._typed, annotations.begin_edit(self._typed), change)
        rating = rating_states.of(self._typed, anchored.anchor.id)
        assert rating
        rating_states.put(self._typed, rating.annotation, replace(now, is_written=is_shown))
        if is_shown and anchored.record.key:  # if those stars are given again, that is not our doing
            rating_states.remove_writes(self._typed, anchored.record.path, anchored.record.key)


def _with_sidecars(state: RatingState, first: FileRating, second: FileRating) -> RatingState:
    """A rating that is not there now may only be out of reach, and is not forgotten."""
    return replace(
        state,
        in_sidecar=state.in_sidecar if first.stars is None else first.stars,
        in_second=state.in_second if second.stars is None else second.stars,
        second_ns=second.modified_ns,
    )
