"""Keeping each anchor with its picture.

What was typed belongs to a picture, and goes wherever that picture goes. A name alone carries it to a new
picture only where that is plainly an edit of the old one. In doubt the anchor waits.
"""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from posixpath import basename

from photobrowser.annotations import likeness, targets
from photobrowser.annotations.originals import Originals
from photobrowser.photos.finding import PhotoFile, stamp_of
from photobrowser.photos.names import is_video_name
from photobrowser.store import photos, pictures, roots, videos
from photobrowser.store.database import Database
from photobrowser.store.photos import Record
from photobrowser.store.typed import anchors, annotations
from photobrowser.store.typed.anchors import Anchor, Owed
from photobrowser.store.typed.annotations import CAPTION
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.marks import HIDDEN, SPARE
from photobrowser.system.files import without_links


@dataclass(frozen=True)
class Anchored:
    """An anchor, and the photo that it has found."""

    anchor: Anchor
    record: Record
    has_moved: bool = False  # to this name, or back to it, just now


def follow(
    typed: Typed,
    db: Database,
    folder: Path,
    *,
    is_all_analysed: bool,
    sees_videos: bool = True,
    only: Sequence[Anchor] | None = None,
) -> dict[str, Anchored]:
    """Bring the anchors up to date, and return the one that each path has.

    Until every photo is analysed, only a plain rename can be told. Any other anchor whose photo is not where
    it was is then left as it is, and shows nowhere. So is that of a video, while videos are not looked at.
    `only` are those that `concerned` gives.
    """
    search = _Search(typed, db)
    followed = anchors.every(typed) if only is None else only
    away = search.find_unmoved(sorted(followed, key=lambda anchor: anchor.is_waiting))
    if not sees_videos:
        away = [anchor for anchor in away if not is_video_name(anchor.path)]
    if is_all_analysed:
        # A copy that was there all along is not where a photo went, if the photo was edited in its place.
        away = search.find_by_picture(away, only_new_files=True)
        away = search.find_edits(away)
        away = search.find_by_picture(away, only_new_files=False)
        away = search.find_by_stamp(away)
        away = search.find_originals(away, Originals(db, folder))
        for anchor in away:
            search.wait(anchor)
        if only is None:
            search.find_from_removed_folders(folder)
    else:
        renamed = [each for each in away if not each.is_waiting and photos.record(db, each.path) is None]
        search.find_by_picture(renamed, only_new_files=True)
    return search.save(folder, count_copies=is_all_analysed)


def is_edit(typed: Typed, db: Database, anchor: Anchor, record: Record) -> bool:
    """Whether the photo that now has the anchor's name is plainly an edit of the anchor's picture."""
    if anchor.camera_time and record.camera_time:
        second, _, fraction = anchor.camera_time.partition(".")
        its_second, _, its_fraction = record.camera_time.partition(".")
        if second != its_second or (fraction and its_fraction and fraction != its_fraction):
            return False
        # A bare date, or a time on the hour, is what scanners and cameras without a clock give every photo.
        is_exact = "T" in second and not second.endswith(":00:00")
        if is_exact and anchor.camera and anchor.camera == record.camera:
            return True
    old, new = _preview(typed, db, anchor), pictures.thumbnail(db, record.picture)
    with suppress(OSError):  # a damaged thumbnail shows nothing
        if old is not None and new is not None and likeness.looks_the_same(old, new):
            return _goes_on_alike(db, anchor, record)
    return False


def _is_still_there(folder: Path, record: Record) -> bool:
    stamp = stamp_of(folder / record.path)
    return stamp is not None and record.is_of(PhotoFile(stamp, ()))


def _goes_on_alike(db: Database, anchor: Anchor, record: Record) -> bool:
    """Videos may share their start, such as a title. The new one's middle must be in the old one too."""
    new = list(videos.frames_of(db, record.picture).values())
    if len(new) < 2:
        return True
    middle = pictures.thumbnail(db, new[len(new) // 2])
    old = videos.frames_of(db, pictures.find(db, anchor.key or "")).values()
    thumbnails = (pictures.thumbnail(db, each) for each in old)
    return any(likeness.looks_the_same(each, middle) for each in thumbnails if each and middle)


def _preview(typed: Typed, db: Database, anchor: Anchor) -> bytes | None:
    """The index keeps the thumbnail of a picture that has gone until the anchors have been followed."""
    if anchor.key and (thumbnail := pictures.thumbnail(db, pictures.find(db, anchor.key))):
        with suppress(OSError):
            return likeness.preview_of(thumbnail)
    return anchors.preview(typed, anchor.id)


class _Search:
    """Each `find` takes anchors that lack a photo, and returns those that still do."""

    def __init__(self, typed: Typed, db: Database) -> None:
        self._typed = typed
        self._db = db
        self._anchored: dict[str, Anchored] = {}
        self._files_with = cache(partial(photos.records_with_key, db))

    def find_unmoved(self, lacking: Iterable[Anchor]) -> list[Anchor]:
        left = []
        for anchor in lacking:
            record = targets.photo_of(self._db, anchor)
            if record and not record.has_failed and record.path not in self._anchored:
                self._attach(anchor, record)
            else:
                left.append(anchor)
        return left

    def find_by_picture(self, lacking: Iterable[Anchor], *, only_new_files: bool) -> list[Anchor]:
        """Find a file with the same picture. With `only_new_files`, the copies that it had do not count."""
        left = []
        by_key: dict[str, list[Anchor]] = {}
        for anchor in lacking:
            if anchor.key and len(self._files_with(anchor.key)) > (anchor.copies if only_new_files else 0):
                by_key.setdefault(anchor.key, []).append(anchor)
            else:
                left.append(anchor)
        for key, seeking in by_key.items():
            files = self._files_with(key)
            for anchor in self._pair(seeking, [each for each in files if each.path not in self._anchored]):
                if copy := next((each for each in files if self._has_room(each, anchor)), None):
                    self._join(anchor, copy)
                else:
                    left.append(anchor)
        return left

    def find_edits(self, lacking: Iterable[Anchor]) -> list[Anchor]:
        """Find a new picture under the anchor's own name that is plainly an edit of the old one."""
        left = []
        for anchor in lacking:
            record = photos.record(self._db, anchor.path)
            if (
                record is None
                or record.picture is None
                or record.key in (anchor.key, anchor.stranger)
                or (record.path in self._anchored and not self._was_typed_on(record))
                or pictures.was_in_library(self._db, record.picture)  # as another photo
                or not is_edit(self._typed, self._db, anchor, record)
            ):
                left.append(anchor)
            elif record.path in self._anchored:
                self._merge(anchor, record)
            else:
                self._attach(anchor, record)
        return left

    def find_by_stamp(self, lacking: list[Anchor]) -> list[Anchor]:
        """For a photo that could not be read when it was captioned, and has been renamed since."""
        stamps = {anchor.stamp for anchor in lacking if anchor.key is None and anchor.stamp}
        by_stamp: dict[str | None, list[Record]] = {}
        for record in photos.records_with_stamps(self._db, stamps) if stamps else ():
            by_stamp.setdefault(record.stamp, []).append(record)
        left = []
        for anchor in lacking:
            files = [] if anchor.key else by_stamp.get(anchor.stamp, [])
            if len(files) == 1 and not files[0].has_failed and files[0].path not in self._anchored:
                self._attach(anchor, files[0])
            else:
                left.append(anchor)
        return left

    def find_originals(self, lacking: Iterable[Anchor], originals: Originals) -> list[Anchor]:
        """For what was typed on another program's preview, which the first release listed as a photo."""
        left = []
        for anchor in lacking:
            record = None if anchor.is_waiting else originals.of(anchor.path)
            if record is None or not annotations.current(self._typed, anchor.id):
                left.append(anchor)
            elif record.path not in self._anchored:
                self._attach(anchor, record)
            elif self._has_room(record, anchor):
                self._join(anchor, record)
            else:
                left.append(anchor)
        return left

    def find_from_removed_folders(self, folder: Path) -> None:
        """An anchor stays with its folder, unless its photo has moved from there or a link leads to it."""

        def has_left(anchor: Anchor) -> bool:
            files = self._files_with(anchor.key) if anchor.key else []
            if not files or not os.path.lexists(anchor.path):
                return bool(files)
            return without_links(anchor.path) in {without_links(folder / each.path) for each in files}

        left = self.find_by_picture(
            filter(has_left, anchors.of_inactive_roots(self._typed)), only_new_files=True
        )
        in_sight = [each for each in left if not annotations.value(self._typed, each.id, HIDDEN)]
        self.find_by_picture(in_sight, only_new_files=False)

    def wait(self, anchor: Anchor) -> None:
        namesake = photos.record(self._db, anchor.path)
        stranger = None
        if namesake and namesake.picture and namesake.key != anchor.key:
            stranger = namesake.key
        waiting = replace(anchor, is_waiting=True, stranger=stranger)
        if waiting != anchor:
            anchors.put(self._typed, waiting)
        if not anchor.is_waiting and annotations.current(self._typed, anchor.id):
            anchors.put_preview(self._typed, anchor.id, _preview(self._typed, self._db, anchor))

    def save(self, folder: Path, *, count_copies: bool) -> dict[str, Anchored]:
        """Store where each anchor was found, and return them by path."""
        prefixes, offline = roots.prefixes(self._db), roots.offline(self._db)
        for path, anchored in self._anchored.items():
            before, record = anchored.anchor, anchored.record
            copies = before.copies
            is_offline = bool(offline) and roots.split(prefixes, path)[0] in offline
            if count_copies and record.key and record.picture and not is_offline:
                copies = len(self._files_with(record.key)) - 1
            # A new copy may be the photo itself, moved from a folder that is offline or was not looked at.
            if copies > before.copies and not _is_still_there(folder, record):
                copies = before.copies
            anchor = targets.moved_to(before, record, copies)
            if anchor != before:
                self._anchored[path] = replace(anchored, anchor=anchors.put(self._typed, anchor))
            if record.picture and (before.is_waiting or anchor.key != before.key):
                anchors.put_preview(self._typed, anchor.id, None)
        return self._anchored

    def _pair(self, seeking: list[Anchor], free: list[Record]) -> list[Anchor]:
        """Of identical files, each anchor prefers one that has kept its name. Returns those left over."""
        by_name: dict[str, list[Record]] = {}
        for record in reversed(free):
            by_name.setdefault(basename(record.path), []).append(record)
        unpaired = []
        for anchor in seeking:
            if namesakes := by_name.get(basename(anchor.path)):
                self._attach(anchor, namesakes.pop())
            else:
                unpaired.append(anchor)
        free = [record for record in free if record.path not in self._anchored]
        for anchor, record in zip(unpaired, free, strict=False):
            self._attach(anchor, record)
        return unpaired[len(free) :]

    def _attach(self, anchor: Anchor, record: Record) -> None:
        has_moved = anchor.is_waiting or anchor.path != record.path
        self._anchored[record.path] = Anchored(anchor, record, has_moved)

    def _was_typed_on(self, record: Record) -> bool:
        """Whether its anchor was there already, as opposed to arriving with its picture."""
        return not self._anchored[record.path].has_moved

    def _has_room(self, copy: Record, anchor: Anchor) -> bool:
        """Whether an identical file can take what the anchor holds, with no caption displacing another."""
        own = self._anchored[copy.path].anchor.id
        is_spare = self._was_typed_on(copy) and annotations.value(self._typed, own, HIDDEN) == SPARE
        if is_spare and not annotations.value(self._typed, anchor.id, HIDDEN):
            return False  # it would stay out of sight there when the file that was kept returns
        return not annotations.caption(self._typed, own) or self._has_only_marks(anchor)

    def _has_only_marks(self, anchor: Anchor) -> bool:
        """Whether something is typed on it, and no caption."""
        kinds = {each.kind for each in annotations.current(self._typed, anchor.id)}
        return bool(kinds) and CAPTION not in kinds

    def _join(self, anchor: Anchor, copy: Record) -> None:
        """Merge the anchor into that of an identical file, such that no blank displaces a value."""
        yielding = anchor if self._has_only_marks(anchor) else self._anchored[copy.path].anchor
        annotations.retire_blanks(self._typed, yielding.id)
        self._merge(anchor, copy)

    def _merge(self, anchor: Anchor, record: Record) -> None:
        anchored = self._anchored[record.path]
        annotations.merge(self._typed, anchor.id, anchored.anchor.id)
        anchors.remove(self._typed, anchor.id)
        owing = anchors.put(self._typed, replace(anchored.anchor, sidecar_owed=Owed.CAPTION))
        self._anchored[record.path] = replace(anchored, anchor=owing)
