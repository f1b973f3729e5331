"""Keeping hidden what the user hid, and nothing else, while files move, multiply and go.

Hiding is of one file, but an anchor whose file goes moves to any identical one. So it matters whether the
user hid a picture, which is all of its files, or only a spare copy. A spare copy is noted as one, since
the file that was kept may leave the library for a while.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from photobrowser.annotations import marks, targets
from photobrowser.annotations.following import Anchored
from photobrowser.annotations.targets import Target
from photobrowser.store import hidden as hidden_files
from photobrowser.store import photos, pictures, stacks
from photobrowser.store.database import Database
from photobrowser.store.photos import Record
from photobrowser.store.typed import anchors, annotations, hidden
from photobrowser.store.typed.annotations import Annotation
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.hidden import HiddenAnchor
from photobrowser.store.typed.marks import HIDDEN, SPARE


def to_hide(typed: Typed, db: Database) -> set[int]:
    """The hidden photos, and those that may prove to be one once the anchors have been followed."""
    found = marks.hidden_photos(typed, db)
    every = hidden.anchors(typed)
    if len(found) == len(every):
        return found
    paths = hidden_files.paths(db, found)
    away = [each for each in every if each.is_waiting or each.path not in paths]
    namesakes = (photos.record(db, each.path) for each in away if not each.is_waiting)
    keys = _wholly_hidden(every).intersection(each.key for each in away)
    edits = {each.id for each in namesakes if each and not _is_another_photo(db, each)}
    return found | edits | hidden_files.with_keys(db, keys)


def with_spares(typed: Typed, db: Database, changes: Iterable[Annotation]) -> list[Annotation]:
    """An edit's changes to hiding. Where it leaves a file in sight, the hidden identical ones are spare."""
    values = {each.anchor: each.value for each in changes}
    for key in dict.fromkeys(filter(None, [anchors.get(typed, id).key for id in values])):
        files = [targets.find(typed, Target.of(each)) for each in photos.records_with_key(db, key)]
        ids = [each.id for each in files if each]
        out_of_sight = [id for id in ids if values.get(id, annotations.value(typed, id, HIDDEN))]
        if len(out_of_sight) < len(files):
            for id in out_of_sight:
                values[id] = SPARE
                if annotations.value(typed, id, HIDDEN) == SPARE:
                    del values[id]
    return [Annotation(id, HIDDEN, "", value) for id, value in values.items()]


def correct(
    typed: Typed, db: Database, before: Sequence[HiddenAnchor], anchored: Mapping[str, Anchored]
) -> None:
    """Hide or show files so that the same pictures are hidden as before the anchors moved.

    Every photo must be analysed, and the anchors followed. `before` are those that were hidden until then.
    """
    now = {each.id: each for each in hidden.anchors(typed)}
    by_id = {each.id: each for each in before}
    whole = _wholly_hidden(before)
    copies = {each.key: each.copies for each in before}
    counts = Counter(each.key for each in now.values() if not each.is_waiting)
    changes: dict[int, int | None] = {}
    for each in anchored.values():
        anchor, was = each.anchor, by_id.get(each.anchor.id)
        if was and was.path == anchor.path:
            if anchor.id not in now:  # the anchor of a copy that had been unhidden has joined it
                changes[anchor.id] = SPARE if was.is_spare else 1
        elif anchor.id in now and anchor.key and anchor.key not in whole:
            files = photos.count_with_key(db, anchor.key)
            is_one_fewer = files <= copies.get(anchor.key, 0)
            was_gone = now[anchor.id].is_spare and (was is None or was.is_waiting)
            # A spare copy was deleted, and this is the one that the user kept.
            if is_one_fewer or (was_gone and files <= counts[anchor.key]):
                changes[anchor.id] = None
    still = {each.record.id for each in anchored.values() if each.anchor.id in now}
    for record in photos.records_with_ids(db, hidden_files.with_keys(db, whole) - still):
        if not record.has_failed:
            changes[targets.anchor_for(typed, db, Target.of(record)).id] = 1
    _put(typed, changes)
    _hide_live_videos(typed, db)


def keep_in_sight(typed: Typed, db: Database, before: Sequence[HiddenAnchor]) -> None:
    """After copying another library's marks: a file that it hid is only a spare copy if one shows here."""
    known = {each.id for each in before}
    added = [each for each in hidden.anchors(typed) if each.id not in known and not each.is_spare]
    holders = hidden_files.with_keys(db, {each.key for each in added if each.key})
    shown = holders - {*hidden_files.ids(db), *marks.hidden_photos(typed, db)}
    keys = {each.key for each in photos.records_with_ids(db, shown)}
    _put(typed, {each.id: SPARE for each in added if each.key in keys})


def _hide_live_videos(typed: Typed, db: Database) -> None:
    """One that came after its still was hidden gets a mark of its own, or it would show once that is gone."""
    marked = marks.hidden_photos(typed, db)
    videos = photos.records_with_ids(db, stacks.videos_under(db, marked) - marked)
    _put(typed, {targets.anchor_for(typed, db, Target.of(each)).id: 1 for each in videos if each.key})


def _put(typed: Typed, values: Mapping[int, int | None]) -> None:
    """By anchor."""
    if values:
        edit = annotations.begin_edit(typed)
        for id, value in values.items():
            annotations.put(typed, edit, Annotation(id, HIDDEN, "", value))


def _is_another_photo(db: Database, record: Record) -> bool:
    """Whether a file that has taken a hidden photo's name holds a picture that the library had before."""
    return record.picture is not None and pictures.was_in_library(db, record.picture)


def _wholly_hidden(every: Iterable[HiddenAnchor]) -> set[str]:
    """The keys of the pictures of which no file was left in sight."""
    by_key = defaultdict(list)
    for each in every:
        if each.key:
            by_key[each.key].append(each)
    whole = set()
    for key, found in by_key.items():
        found = [each for each in found if not each.is_waiting] or found
        if len(found) > min(each.copies for each in found) and not all(each.is_spare for each in found):
            whole.add(key)
    return whole
