"""The anchors that a few changed photos concern, so that the others need not be followed."""

from dataclasses import dataclass

from photobrowser.photos.packages import original_stems
from photobrowser.store import changes, hidden, photos
from photobrowser.store.database import Database
from photobrowser.store.typed import anchors, annotations
from photobrowser.store.typed.anchors import Anchor
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.marks import HIDDEN


@dataclass(frozen=True)
class Concerned:
    """No other anchor has the name or the picture of one of these anchors or photos."""

    anchors: list[Anchor]  # newest first
    photos: set[int]
    has_hidden: bool  # one of them is, or a file that is stacked with one


def since(typed: Typed, db: Database, number: int) -> Concerned | None:
    """The anchors and photos that share a path or a picture with a photo that changed after this number.

    None where one of them may find its photo in some other way, so that all anchors must be followed.
    """
    found: dict[int, Anchor] = {}
    records: dict[int, photos.Record] = {}
    paths: set[str] = set()
    keys: set[str] = set()
    new_paths, new_keys = changes.paths(db, number), changes.keys(db, number)
    while new_paths or new_keys:
        paths |= new_paths
        keys |= new_keys
        named = [anchor for path in new_paths for anchor in anchors.at(typed, path)]
        files = [record for path in new_paths if (record := photos.record(db, path))]
        pictured = anchors.with_keys(typed, new_keys)
        files += [record for key in new_keys for record in photos.records_with_key(db, key)]
        found |= {anchor.id: anchor for anchor in named + pictured}
        records |= {record.id: record for record in files}
        reached: list[Anchor | photos.Record] = [*named, *pictured, *files]
        new_paths = {each.path for each in reached} - paths
        new_keys = {each.key for each in reached if each.key} - keys
    if anchors.has_any_without_key(typed, {record.stamp for record in records.values()}):
        return None
    for anchor in found.values():
        is_inactive = anchor not in anchors.at(typed, anchor.path)
        if is_inactive or anchor.key is None or original_stems(anchor.path):
            return None
    has_hidden = hidden.has_any(db, records) or any(annotations.value(typed, id, HIDDEN) for id in found)
    return Concerned([found[id] for id in sorted(found, reverse=True)], set(records), has_hidden)
