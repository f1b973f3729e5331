"""Edits: each is saved durably in `typed.sqlite` first, then in the sidecars, and then shown in the index."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from photobrowser.annotations import corrections, duplicates, hiding, rating_sync, showing, targets
from photobrowser.annotations.corrections import Correction
from photobrowser.annotations.following import Anchored
from photobrowser.annotations.rating_conflicts import RatingConflicts
from photobrowser.annotations.rating_sync import RatingSync
from photobrowser.annotations.sidecar_sync import Rewritten, SidecarSync
from photobrowser.annotations.targets import Target
from photobrowser.annotations.waiting import listed_of
from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.photos.limits import MAX_CAPTION_CHARACTERS
from photobrowser.photos.metadata.stars import Ratings
from photobrowser.photos.text import tidy
from photobrowser.store import database, settings
from photobrowser.store.database import Database
from photobrowser.store.typed import anchors, annotations, backups, collections, mirroring
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.anchors import Owed
from photobrowser.store.typed.annotations import CAPTION, CORRECTION, Annotation
from photobrowser.store.typed.collections import UserCollection
from photobrowser.store.typed.database import DamagedTyped, Typed
from photobrowser.store.typed.marks import HIDDEN, IN_ALBUM, RATING

Change = Annotation | UserCollection
Changes = Callable[[Typed, Database], Iterable[Change]]  # called within the edit's transaction
MakeSearchable = Callable[[Database, Sequence[int]], None]


@dataclass(frozen=True)
class Edit:
    id: int  # by which it is undone
    photos: int  # how many it changed
    warnings: tuple[Failure, ...]  # sidecars that were not written
    is_empty: bool = False  # all was as it asked already
    needs_indexing: bool = False  # for the library's fits to follow it


def captioning(
    directory: Path, captions: Mapping[Target, str], previews: Mapping[Target, bytes | None]
) -> Changes:
    """A blank takes a caption back. `previews` are of those photos of which the index has no thumbnail."""
    # With sidecars on, a blank clears their description too. It must not do so when they are turned on later.
    blank = "" if settings.read(directory).sidecars else None
    texts = {target: checked(target.path, text) or blank for target, text in captions.items()}

    def changes(typed: Typed, db: Database) -> Iterable[Annotation]:
        for target, text in texts.items():
            anchor = targets.anchor_for(typed, db, target)
            if previews.get(target):
                anchors.put_preview(typed, anchor.id, previews[target])
            yield Annotation(anchor.id, CAPTION, "", text)

    return changes


def correcting(photos: Sequence[Target], word: str, is_yes: bool) -> Changes:
    value = corrections.YES if is_yes else corrections.NO

    def changes(typed: Typed, db: Database) -> Iterable[Annotation]:
        for target in photos:
            anchor = targets.anchor_for(typed, db, target).id
            earlier = [each.subject for each in annotations.current(typed, anchor) if each.kind == CORRECTION]
            subject = next((each for each in earlier if corrections.is_same_word(each, word)), word)
            yield Annotation(anchor, CORRECTION, subject, value)

    return changes


def taking_back(taken: Sequence[Correction]) -> Changes:
    def changes(typed: Typed, _: Database) -> Iterable[Annotation]:
        standing = [each for each in taken if annotations.value(typed, each.anchor, CORRECTION, each.word)]
        return [Annotation(each.anchor, CORRECTION, each.word, None) for each in standing]

    return changes


def undoing(edit: int) -> Changes:
    """This is an edit too, so undoing it is the redo."""

    def changes(typed: Typed, _: Database) -> Iterable[Change]:
        found: list[Change] = [*annotations.before(typed, edit), *collections.before(typed, edit)]
        if found:
            return found
        raise PhotobrowserError(
            "That cannot be undone: what you typed has been restored from a backup since."
        )

    return changes


def attaching(waiting: int, target: Target) -> Changes:
    """Give a photo the caption and marks of a waiting anchor. In an album, it keeps its own position."""

    def changes(typed: Typed, db: Database) -> Iterable[Annotation]:
        if waiting not in {each.id for each in anchors.waiting(typed)}:
            raise PhotobrowserError("That has found its own photo again, and stays with it.")
        anchor = targets.anchor_for(typed, db, target)
        for each in listed_of(typed, waiting):
            yield replace(each, value=None)
            if each.kind != IN_ALBUM or annotations.value(typed, anchor.id, IN_ALBUM, each.subject) is None:
                yield replace(each, anchor=anchor.id)

    return changes


def discarding(waiting: Sequence[int]) -> Changes:
    """What these anchors hold becomes history, unless they have found their photos meanwhile."""

    def changes(typed: Typed, _: Database) -> Iterable[Annotation]:
        still = sorted({each.id for each in anchors.waiting(typed)}.intersection(waiting))
        return [replace(each, value=None) for one in still for each in listed_of(typed, one)]

    return changes


def checked(path: str, caption: str) -> str:
    if len(caption := tidy(caption)) > MAX_CAPTION_CHARACTERS:
        raise PhotobrowserError(
            f"The caption for {path} is above the limit of {MAX_CAPTION_CHARACTERS:,} characters."
        )
    return caption


def apply(directory: Path, changes: Changes, make_searchable: MakeSearchable) -> Edit:
    """`make_searchable` gets the photos' new texts, in the transaction that shows them."""
    with typed_database.locked(directory):
        saved = _save(directory, changes)
        # An edit that changes nothing may repeat one that was cut short before it reached the index.
        if saved.edit.needs_indexing or saved.rewritten_ratings or saved.edit.is_empty:
            _show(directory, saved, make_searchable)
        with suppress(DamagedTyped):  # the edit is made, and must not be made again after a restore
            if saved.is_only_captions:
                backups.update_daily(directory)
            else:  # the index has a copy of captions only
                backups.update(directory)
    return saved.edit


@dataclass(frozen=True)
class _Saved:
    """An edit that is in `typed.sqlite` and in the sidecars, with what the index has yet to be told."""

    edit: Edit
    kinds: set[str]  # of its annotations
    is_only_captions: bool
    photos: list[int]
    captioned: list[Anchored]
    rewritten_captions: list[Rewritten]
    rewritten_ratings: dict[int, Ratings]


def _save(directory: Path, changes: Changes) -> _Saved:
    chosen = settings.read(directory)
    folder = Path(chosen.folder)
    with database.read_transaction(directory) as db, typed_database.write_transaction(directory) as typed:
        captions = SidecarSync(typed, db, folder)
        ratings = RatingSync(typed, db, folder)
        backup = mirroring.begin(typed, directory)
        made = _with_spares(typed, db, list(changes(typed, db)))
        is_empty = all(_repeats_a_rating(typed, each) for each in made)

        id = annotations.begin_edit(typed)
        for change in made:
            if isinstance(change, UserCollection):
                collections.put(typed, id, change)
        of_photos = [each for each in made if isinstance(each, Annotation)]
        anchored = {each.anchor: _put(typed, db, captions, id, each) for each in of_photos}
        captioned = _in_sight(anchored, of_photos, CAPTION)
        rated = _in_sight(anchored, of_photos, RATING)
        conflicts = RatingConflicts(typed, db, folder)
        for each in rated:
            conflicts.note(each)
        typed.commit()

        if chosen.sidecars:
            captions.write_owed(captioned)
            if rated:
                ratings.write_owed(rated)
        if backup:
            mirroring.finish(typed, directory, backup)
    kinds = {each.kind for each in of_photos}
    needs_indexing = bool(kinds & {CAPTION, HIDDEN, duplicates.NOT_SAME})
    warnings = tuple(dict.fromkeys([*captions.warnings, *ratings.warnings]))
    return _Saved(
        edit=Edit(id, len(anchored), warnings, is_empty, needs_indexing),
        kinds=kinds,
        is_only_captions=all(isinstance(each, Annotation) and each.kind == CAPTION for each in made),
        photos=[each.record.id for each in anchored.values() if each],
        captioned=captioned,
        rewritten_captions=captions.rewritten,
        rewritten_ratings=ratings.rewritten,
    )


def _show(directory: Path, saved: _Saved, make_searchable: MakeSearchable) -> None:
    with database.write_transaction(directory) as db, typed_database.read_transaction(directory) as typed:
        rating_sync.show(db, saved.rewritten_ratings)
        texts = showing.show_edit(typed, db, saved.captioned, saved.rewritten_captions)
        if HIDDEN in saved.kinds or saved.edit.is_empty:
            texts |= showing.show_hidden(typed, db)
        if duplicates.NOT_SAME in saved.kinds:
            texts |= duplicates.show_answers(typed, db, saved.photos)
        make_searchable(db, sorted(texts))


def _with_spares(typed: Typed, db: Database, made: Sequence[Change]) -> list[Change]:
    of_hiding = [each for each in made if isinstance(each, Annotation) and each.kind == HIDDEN]
    others = [each for each in made if not isinstance(each, Annotation) or each.kind != HIDDEN]
    return [*others, *hiding.with_spares(typed, db, of_hiding)]


def _repeats_a_rating(typed: Typed, change: Change) -> bool:
    """It is saved all the same, so that it is later than what another program has written meanwhile."""
    return (
        isinstance(change, Annotation)
        and change.kind == RATING
        and change.value == annotations.value(typed, change.anchor, RATING)
    )


def _in_sight(
    anchored: Mapping[int, Anchored | None], changes: Iterable[Annotation], kind: str
) -> list[Anchored]:
    """The photos that got a change of this kind, without those whose anchors wait."""
    changed = {each.anchor for each in changes if each.kind == kind}
    return [each for anchor, each in anchored.items() if each and anchor in changed]


def _put(typed: Typed, db: Database, sync: SidecarSync, edit: int, change: Annotation) -> Anchored | None:
    """Store one change. Returns its photo, unless that is not where it was last seen."""
    anchor = anchors.get(typed, change.anchor)
    record = None if anchor.is_waiting else targets.photo_of(db, anchor)
    if change.kind == CAPTION:
        if record and change.value is not None:
            anchor = sync.supersede(anchor, record)
        anchor = anchors.put(typed, replace(anchor, sidecar_owed=Owed.CAPTION))
    annotations.put(typed, edit, change)
    return Anchored(anchor, record) if record else None
