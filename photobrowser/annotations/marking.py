"""The changes that mark photos.

A mark lies on one file, and a stack shows the best of its files' marks. So giving a mark changes the named
file alone, while lowering or taking one away also reaches the stack's other files that bear it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from photobrowser.annotations import targets
from photobrowser.annotations.targets import Target
from photobrowser.store import metadata_values, photos, stacks
from photobrowser.store.database import Database
from photobrowser.store.typed import annotations
from photobrowser.store.typed.annotations import Annotation, Value
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.marks import FAVOURITE, HIDDEN, RATING


@dataclass(frozen=True)
class Marking:
    """What is None stays as it is. Albums go by name, and one that does not exist yet is made."""

    rating: int | None = None
    is_favourite: bool | None = None
    is_hidden: bool | None = None
    albums: Sequence[str] = ()
    not_albums: Sequence[str] = ()


def of_photos(typed: Typed, db: Database, files: Sequence[Target], marking: Marking) -> Iterator[Annotation]:
    """The changes for a marking, apart from its albums.

    Hiding a cover hides its stack, and hiding a file under one hides only that.
    """
    others = others_in_stacks(db, files)
    for kind, value in ((RATING, marking.rating), (FAVOURITE, marking.is_favourite)):
        if value is not None:
            higher = [each for each in others if present_value(typed, db, each, kind) > value]
            yield from setting(typed, db, [*files, *higher], kind, int(value))
    if marking.is_hidden is not None:
        records = ((each, targets.record_of(db, each)) for each in files)
        covers = [each for each, record in records if record and stacks.cover_of(db, record.id) == record.id]
        yield from hiding(typed, db, [*files, *others_in_stacks(db, covers)], marking.is_hidden)


def hiding(
    typed: Typed, db: Database, files: Sequence[Target], is_hidden: bool = True
) -> Iterator[Annotation]:
    """Hide or show exactly these files, and not the rest of their stacks."""
    return setting(typed, db, files, HIDDEN, 1 if is_hidden else None)


def setting(
    typed: Typed, db: Database, files: Sequence[Target], kind: str, value: Value, subject: str = ""
) -> Iterator[Annotation]:
    """Give the value to the files that lack it.

    A rating is given to all of them, as another program may just have changed it.
    """
    for target in files:
        anchor = targets.anchor_for(typed, db, target).id
        if kind == RATING or annotations.value(typed, anchor, kind, subject) != value:
            yield Annotation(anchor, kind, subject, value)


def others_in_stacks(db: Database, files: Sequence[Target]) -> list[Target]:
    """The rest of these files' stacks. Each stack is read once, however many of the files lie in it."""
    own = {record.id for each in files if (record := targets.record_of(db, each))}
    covers = sorted({stacks.cover_of(db, each) for each in own})
    ids = [each for cover in covers for each in stacks.members(db, cover) if each not in own]
    return [Target.of(each) for each in photos.records_with_ids(db, ids)] if ids else []


def present_value(typed: Typed, db: Database, target: Target, kind: str) -> int:
    """A file's rating or favourite: the typed one, or else the file's own."""
    anchor = targets.find(typed, target)
    value = annotations.value(typed, anchor.id, kind) if anchor else None
    if value is not None:
        return int(value)
    record = targets.record_of(db, target)
    assert record
    rating, is_favourite = metadata_values.rating_and_favourite(db, record.id)
    return rating if kind == RATING else is_favourite
