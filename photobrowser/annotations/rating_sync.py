"""Copying typed ratings to XMP sidecars, and taking them out of those that lie beside another picture."""

from collections.abc import Collection, Iterable, Mapping, Set
from dataclasses import replace
from pathlib import Path

from photobrowser.annotations.following import Anchored
from photobrowser.annotations.marks import MAX_STARS
from photobrowser.annotations.rating_conflicts import RatingConflicts
from photobrowser.annotations.sidecar_sync import warning
from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.photos.metadata import sidecar_rating
from photobrowser.photos.metadata.sidecars import InPackage, Rewrite, Sidecars, check_folder
from photobrowser.photos.metadata.stars import REJECTED, Ratings
from photobrowser.store import photos, ratings
from photobrowser.store.database import Database
from photobrowser.store.photos import Record
from photobrowser.store.typed import rating_states
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.rating_states import RatingState

_SAVED = "The rating is saved in the library, and each scan tries the sidecar again"


class RatingSync:
    """For one batch of work, after the captions'. `rewritten` and `warnings` gather what came of it."""

    def __init__(self, typed: Typed, db: Database, folder: Path) -> None:
        self.rewritten: dict[int, Ratings] = {}  # what each photo's sidecar says now
        self.warnings: list[Failure] = []
        self._typed = typed
        self._db = db
        self._folder = folder
        self._sidecars = Sidecars()
        self._conflicts = RatingConflicts(typed, db, folder)

    def write_owed(self, anchored: Iterable[Anchored]) -> None:
        """Write the typed ratings of these photos that their sidecars do not have yet."""
        owed = []
        for each in anchored:
            rating = rating_states.of(self._typed, each.anchor.id)
            if rating and rating.state and not rating.state.is_written and each.record.key:
                owed.append((each.record, each.record.key, rating, rating.state))
        for record, key, rating, _ in owed:
            if rating.stars is not None:
                rating_states.add_write(self._typed, record.path, key, rating.stars)
        self._typed.commit()  # first, so that whatever a kill leaves in a sidecar is known as ours
        for record, key, rating, state in owed:
            written: RatingState | None = None
            try:
                written = self._write(record, key, rating.stars, state)
            except InPackage as error:  # it is owed again if the photo moves
                written = state
                self._warn(record, f"not written: {error}. The rating is saved in photobrowser's library")
            except PhotobrowserError as error:
                self._warn(record, f"left alone: {error}. {_SAVED}")
            if written:
                rating_states.put(self._typed, rating.annotation, replace(written, is_written=True))
        self._typed.commit()

    def take_back(self, misplaced: Set[int], anchored: Mapping[str, Anchored], *, may_write: bool) -> None:
        """Take our rating out of each sidecar that now lies beside another picture, or else warn of it.

        We do not show such a rating, but other programs would.
        """
        for record in photos.records_with_ids(self._db, misplaced - self.rewritten.keys()):
            own = (
                rating_states.of(self._typed, anchored[record.path].anchor.id)
                if record.path in anchored
                else None
            )
            if own and own.stars is not None:  # which is owed to the sidecar, or was there before an edit
                continue
            photo = self._folder / record.path
            try:
                sidecar = self._sidecars.first(photo)
                found = sidecar.ratings if sidecar else Ratings()
                key, stars = found.typed_for, found.in_sidecar
                is_misplaced = key != record.key and rating_states.was_written(self._typed, key, stars)
                if not is_misplaced or self._sidecars.is_shared(photo):
                    continue
                # One that the user has copied or moved there is theirs to change.
                if may_write and rating_states.was_written(self._typed, key, stars, record.path):
                    self._rewrite(record, self._sidecars.unrating(photo))
                else:
                    self._warn(record, "its rating was given to another picture, so it is not used")
            except PhotobrowserError as error:
                self._warn(record, f"left alone: {error}. Its rating was given to another picture")

    def _write(self, record: Record, key: str, stars: int | None, state: RatingState) -> RatingState | None:
        """Returns the state once the sidecar is as it should be."""
        photo = self._folder / record.path
        every_rating = range(MAX_STARS + 1)
        if stars is None and not any(rating_states.was_written(self._typed, key, n) for n in every_rating):
            return state
        sidecar = self._sidecars.first(photo)
        if not record.is_of(self._sidecars.photo_file(photo)):
            return None  # the name may be another picture's by now; the next run finds out
        found = self._conflicts.in_sidecar(sidecar, record)
        if stars is None:
            if found.is_ours:
                self._rewrite(record, self._sidecars.unrating(photo))
            return state
        if found.stars != stars and found.is_new(state.in_sidecar):
            return None  # changed by another program a moment ago; the next run reads it
        others = Ratings(state.in_file, found.stars)
        is_unrated = others.in_sidecar == REJECTED or not (others.stars or (state.in_second or 0) > 0)
        if stars == 0 and is_unrated and not found.is_ours:
            return state
        check_folder(photo)
        self._rewrite(record, self._sidecars.rating(photo, stars, key))
        second = self._conflicts.in_second_sidecar(record)
        return replace(state, in_sidecar=stars, in_second=second.stars, second_ns=second.modified_ns)

    def _rewrite(self, record: Record, rewrite: Rewrite) -> None:
        photo = self._folder / record.path
        self._sidecars.write_rating(photo, rewrite)
        if rewrite.first:
            self.rewritten[record.id] = sidecar_rating.ratings_in(rewrite.first.decode())

    def _warn(self, record: Record, reason: str) -> None:
        self.warnings.append(warning(self._sidecars, self._folder, record, reason))


def show(db: Database, rewritten: Mapping[int, Ratings]) -> None:
    """Tell the index what the sidecars that we rewrote say now."""
    for photo, said in rewritten.items():
        ratings.put_rewritten(db, photo, said.in_sidecar, said.typed_for)


def show_unknown(typed: Typed, db: Database, among: Collection[int] | None) -> None:
    """A rating that another library wrote counts as any program's: the picture may have been edited since."""
    for photo, said in ratings.misplaced(db, among).items():
        if not rating_states.was_written(typed, said.typed_for, said.in_sidecar):
            ratings.put_sidecar(db, photo, said.in_sidecar, None)
    ratings.choose_for_new_keys(db, among)
