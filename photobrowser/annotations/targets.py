"""Naming the photo that an edit is meant for, so that it is found even if it moves in the meantime."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from photobrowser.store import photos, pictures
from photobrowser.store.database import Database
from photobrowser.store.photos import Record
from photobrowser.store.typed import anchors, annotations
from photobrowser.store.typed.anchors import Anchor, Owed
from photobrowser.store.typed.database import Typed

Shown = Mapping[str, int | None]  # photos' paths, each with the picture that the user saw there, if any


@dataclass(frozen=True, eq=False)
class Target:
    """A path, and the picture that was there."""

    path: str
    key: str | None = None  # None until the file has been read whole
    stamp: str | None = None  # stands in for a missing key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Target) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> tuple[str, str | None]:
        return self.path, self.key or self.stamp

    @classmethod
    def of(cls, photo: Record | Anchor) -> Self:
        return cls(photo.path, photo.key, photo.stamp)

    def is_same_photo(self, other: "Target | Record | Anchor") -> bool:
        """Whether the other has this name and this picture."""
        if self.path != other.path:
            return False
        return self.key == other.key if self.key else self.stamp is not None and self.stamp == other.stamp


def of_picture(db: Database, path: str, picture: int | None) -> tuple[Target, str | None]:
    """The photo that was seen with this name and picture, and the name that it has now, if any."""
    record = photos.record(db, path)
    key = pictures.key_of(db, picture)
    if key is None or (record and record.key == key):
        return (Target.of(record), path) if record else (Target(path), None)
    return Target(path, key), next((each.path for each in photos.records_with_key(db, key)), None)


def seen(db: Database, shown: Shown) -> list[Target]:
    """The photos that the user saw, without those of which the index knows nothing."""
    found = (of_picture(db, path, picture)[0] for path, picture in shown.items())
    return [target for target in found if target.key or target.stamp]


def anchor_for(typed: Typed, db: Database, target: Target) -> Anchor:
    """The photo's anchor, which is made if it has none. If the photo is out of sight, its anchor waits."""
    record = photos.record(db, target.path)
    if record is None or not target.is_same_photo(record):
        moved = photos.records_with_key(db, target.key) if target.key else []
        # An anchor that is still under the old name is about to follow.
        record = None if find(typed, target) else next(iter(moved), None)
    if record is None:
        return find(typed, target) or _add_waiting(typed, target)
    anchor = find(typed, Target.of(record)) or anchors.add(typed, record.path)
    copies = photos.count_with_key(db, record.key) - 1 if record.picture else 0
    return anchors.put(typed, moved_to(anchor, record, copies))


def find(typed: Typed, target: Target) -> Anchor | None:
    """The target's anchor, if it has one. One that does not wait is preferred."""
    found = [each for each in anchors.at(typed, target.path) if Target.of(each).is_same_photo(target)]
    return min(found, key=lambda anchor: anchor.is_waiting, default=None)


def caption(typed: Typed, target: Target) -> str | None:
    anchor = find(typed, target)
    return annotations.caption(typed, anchor.id) if anchor else None


def photo_of(db: Database, anchor: Anchor) -> Record | None:
    """The anchor's photo, if it is where it was last seen."""
    return record_of(db, Target.of(anchor))


def record_of(db: Database, target: Target) -> Record | None:
    """The target's photo, if its path still holds that picture."""
    record = photos.record(db, target.path)
    return record if record and target.is_same_photo(record) else None


def moved_to(anchor: Anchor, record: Record, copies: int) -> Anchor:
    """The anchor as it is once it lies at this photo."""
    is_unchanged = (anchor.path, anchor.key) == (record.path, record.key)
    return replace(
        anchor,
        path=record.path,
        key=record.key,
        stamp=None if record.key else record.stamp,
        camera=record.camera,
        camera_time=record.camera_time,
        copies=copies,
        is_waiting=False,
        stranger=None,
        sidecar_owed=anchor.sidecar_owed if is_unchanged else Owed.CAPTION,
    )


def _add_waiting(typed: Typed, target: Target) -> Anchor:
    anchor = anchors.add(typed, target.path)
    return anchors.put(typed, replace(anchor, key=target.key, stamp=target.stamp, is_waiting=True))
