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


def of_photo(typed: Typed, db: Database, target: Target, marking: Marking) -> Iterator[Annotation]:
    """All but its albums. Hiding a cover hides its stack, and hiding a file under one hides only that."""
    others = others_in_stack(db, target)
    for kind, value in ((RATING, marking.rating), (FAVOURITE, marking.is_favourite)):
        if value is not None:
            higher = [each for each in others if standing(typed, db, each, kind) > value]
            yield from setting(typed, db, [target, *higher], kind, int(value))
    if marking.is_hidden is not None:
        record = targets.record_of(db, target)
        is_cover = record is not None and stacks.members(db, record.id)[0] == record.id
        yield from hiding(typed, db, [target, *others] if is_cover else [target], marking.is_hidden)


def hiding(
    typed: Typed, db: Database, files: Sequence[Target], is_hidden: bool = True
) -> Iterator[Annotation]:
    """Exactly these files."""
    return setting(typed, db, files, HIDDEN, 1 if is_hidden else None)


def setting(
    typed: Typed, db: Database, files: Sequence[Target], kind: str, value: Value, subject: str = ""
) -> Iterator[Annotation]:
    """Only where it is not so already. A rating is repeated, as another program may just have changed it."""
    for target in files:
        anchor = targets.anchor_for(typed, db, target).id
        if kind == RATING or annotations.value(typed, anchor, kind, subject) != value:
            yield Annotation(anchor, kind, subject, value)


def others_in_stack(db: Database, target: Target) -> list[Target]:
    record = targets.record_of(db, target)
    ids = [each for each in stacks.members(db, record.id) if each != record.id] if record else []
    return [Target.of(each) for each in photos.records_with_ids(db, ids)] if ids else []


def standing(typed: Typed, db: Database, target: Target, kind: str) -> int:
    anchor = targets.find(typed, target)
    value = annotations.value(typed, anchor.id, kind) if anchor else None
    if value is not None:
        return int(value)
    record = targets.record_of(db, target)
    assert record
    rating, is_favourite = metadata_values.of_photo(db, record.id)
    return rating if kind == RATING else is_favourite
