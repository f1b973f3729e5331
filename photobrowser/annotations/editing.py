"""Edits: each is saved durably in `typed.sqlite` first, then in the sidecars, and then shown in the index."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from photobrowser.annotations import showing, targets
from photobrowser.annotations.following import Held
from photobrowser.annotations.sidecar_sync import SidecarSync
from photobrowser.annotations.targets import Target
from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.photos.limits import MAX_CAPTION_CHARACTERS
from photobrowser.photos.text import tidy
from photobrowser.store import database, settings
from photobrowser.store.database import Database
from photobrowser.store.typed import anchors, annotations
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.annotations import CAPTION, Annotation
from photobrowser.store.typed.database import Typed


@dataclass(frozen=True)
class Edit:
    id: int  # by which it is undone
    photos: int  # how many it changed
    warnings: tuple[Failure, ...]  # sidecars that were not written
    text_ids: tuple[int, ...]  # the texts of those photos now


def save_captions(
    directory: Path, captions: Mapping[Target, str], previews: Mapping[Target, bytes | None] | None = None
) -> Edit:
    """A blank takes a caption back. `previews` are of those photos of which the index has no thumbnail."""
    # With sidecars on, a blank clears their description too. It must not do so when they are turned on later.
    blank = "" if settings.read(directory).sidecars else None
    texts = {target: checked(target.path, text) or blank for target, text in captions.items()}

    def changes(typed: Typed, db: Database) -> Iterable[Annotation]:
        for target, text in texts.items():
            anchor = targets.anchor_for(typed, db, target)
            if previews and previews.get(target):
                anchors.put_preview(typed, anchor.id, previews[target])
            yield Annotation(anchor.id, CAPTION, "", text)

    return _edit(directory, changes)


def undo(directory: Path, edit: int) -> Edit:
    """This is an edit too, so undoing it is the redo."""
    return _edit(directory, lambda typed, _: annotations.before(typed, edit))


def attach(directory: Path, waiting: int, target: Target) -> Edit:
    """Give a photo all that a waiting anchor holds."""

    def changes(typed: Typed, db: Database) -> Iterable[Annotation]:
        anchor = targets.anchor_for(typed, db, target)
        for each in annotations.current(typed, waiting):
            yield replace(each, value=None)
            yield replace(each, anchor=anchor.id)

    return _edit(directory, changes)


def discard(directory: Path, waiting: Iterable[int]) -> Edit:
    """What these anchors hold becomes history."""

    def changes(typed: Typed, _: Database) -> Iterable[Annotation]:
        return [replace(each, value=None) for one in waiting for each in annotations.current(typed, one)]

    return _edit(directory, changes)


def checked(path: str, caption: str) -> str:
    if len(caption := tidy(caption)) > MAX_CAPTION_CHARACTERS:
        raise PhotobrowserError(
            f"The caption for {path} is above the limit of {MAX_CAPTION_CHARACTERS:,} characters."
        )
    return caption


def _edit(directory: Path, changes: Callable[[Typed, Database], Iterable[Annotation]]) -> Edit:
    chosen = settings.read(directory)
    with typed_database.write_transaction(directory) as typed:
        with database.read_transaction(directory) as db:
            sync = SidecarSync(typed, db, Path(chosen.folder))
            edit = annotations.begin_edit(typed)
            made = list(changes(typed, db))
            held = {each.anchor: _put(typed, db, sync, edit, each) for each in made}
            in_sight = [each for each in held.values() if each]
            typed.commit()
            if chosen.sidecars:
                sync.write_owed(in_sight)
        with database.write_transaction(directory) as db:
            text_ids = showing.show_edit(typed, db, in_sight, sync.rewritten)
    return Edit(edit, len(held), tuple(sync.warnings), tuple(text_ids))


def _put(typed: Typed, db: Database, sync: SidecarSync, edit: int, change: Annotation) -> Held | None:
    anchor = anchors.get(typed, change.anchor)
    record = None if anchor.is_waiting else targets.holder(db, anchor)
    if change.kind == CAPTION:
        if record and change.value is not None:
            anchor = sync.supersede(anchor, record)
        anchor = anchors.put(typed, replace(anchor, sidecar_owed=True))
    annotations.put(typed, edit, change)
    return Held(anchor, record) if record else None
