"""The marks that the library's photos bear now."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from photobrowser.annotations.targets import Target, record_of
from photobrowser.store import photos
from photobrowser.store.database import Database
from photobrowser.store.listing import Photo
from photobrowser.store.typed import marks
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.marks import FAVOURITE, HIDDEN, IN_ALBUM, RATING, StoredMark

MAX_STARS = 5


@dataclass(frozen=True)
class TypedMarks:
    albums: Mapping[int, str]  # their names, oldest first
    marks: Sequence[StoredMark]  # oldest first


def read(typed: Typed) -> TypedMarks:
    return TypedMarks(marks.albums(typed), marks.current(typed))


def with_photos(db: Database, stored: Iterable[StoredMark]) -> Iterator[tuple[int, StoredMark]]:
    """Each with its photo's id, but for those whose photo is not where it was last seen."""
    stored = [each for each in stored if not each.is_waiting]
    analysed = photos.ids_by_path_and_key(db, {each.key for each in stored if each.key})
    for mark in stored:
        if photo := analysed.get((mark.path, mark.key or "")):
            yield photo, mark
        elif record := record_of(db, Target(mark.path, mark.key, mark.stamp)):
            yield record.id, mark


def hidden_photos(typed: Typed, db: Database) -> set[int]:
    return {photo for photo, mark in with_photos(db, marks.current(typed, [HIDDEN])) if mark.value}


def applied(db: Database, typed: TypedMarks, listed: Iterable[Photo]) -> Iterator[Photo]:
    """A typed rating or favourite takes the place of the file's own."""
    by_path = defaultdict(list)
    for _, mark in with_photos(db, typed.marks):
        by_path[mark.path].append(mark)
    for each in listed:
        yield _marked(each, by_path[each.path], typed.albums) if each.path in by_path else each


def _marked(photo: Photo, own: Sequence[StoredMark], albums: Mapping[int, str]) -> Photo:
    values = {mark.kind: mark.value for mark in own}
    ids = sorted({int(mark.subject) for mark in own if mark.kind == IN_ALBUM})
    return replace(
        photo,
        rating=values.get(RATING, photo.rating),
        favourite=bool(values.get(FAVOURITE, photo.favourite)),
        albums=tuple(albums[id] for id in ids if id in albums),
    )
