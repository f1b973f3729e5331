"""Looking only at the folders in which the watcher saw something change.

Whatever only the whole library can judge is left to a walk: links, folders that are empty or out of reach,
caption tables, and a photo with typed data that has left for somewhere else.
"""

import os
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

from photobrowser.errors import Offline
from photobrowser.indexing import caption_tables, scanning
from photobrowser.indexing.scanning import Scanned
from photobrowser.photos.finding import Part
from photobrowser.photos.names import fold_name, is_video_name, split_extension
from photobrowser.store import photos, problems, roots
from photobrowser.store.database import Database
from photobrowser.store.settings import Root, Settings, root_holding
from photobrowser.store.typed import anchors
from photobrowser.store.typed import database as typed_database


def scan(db: Database, directory: Path, chosen: Settings, paths: Sequence[str]) -> Scanned | None:
    """`paths` are as `watching` reports them. Gives None where a walk is needed, and changes nothing."""
    parts = _parts(chosen.roots, paths)
    offline = roots.offline(db)
    if parts is None or roots.prefixes(db) != {root.id: root.prefix for root in chosen.roots}:
        return None
    troubled = _troubled_folders(db, chosen)
    if any(root.id in offline or any(map(part.touches, troubled)) for root, part in parts.items()):
        return None
    scanned = Scanned()
    claims = scanning.Claims(chosen.roots)
    for root, part in parts.items():
        try:
            scanning.compare(db, chosen, root, claims, scanned, part)
        except Offline:
            return None
        if _needs_walk(db, root, scanned):
            return None
    emptied = (root.prefix for root in chosen.roots if root.id in offline and os.path.isdir(root.folder))
    if scanning.may_have_left(db, scanned, chain(emptied, troubled)):
        return None
    if not chosen.sees_videos:
        scanned.out_of_sight |= set(filter(is_video_name, scanned.missing))
    return None if _has_lost_an_anchor(directory, scanned) else scanned


def beside_sidecars(db: Database, chosen: Settings, paths: Sequence[str]) -> list[int]:
    """The photos whose XMP sidecars are among the paths. The index has no stamp of one that is outranked."""
    parts = _parts(chosen.roots, [path for path in paths if path.lower().endswith(".xmp")]) or {}
    subjects = {fold_name(split_extension(tree[:-1])[0]) for part in parts.values() for tree in part.trees}
    return [
        photo
        for part in parts.values()
        for prefix in part.folders
        for path, photo in photos.ids_in(db, prefix).items()
        if fold_name(path) in subjects or fold_name(split_extension(path)[0]) in subjects
    ]


def _troubled_folders(db: Database, chosen: Settings) -> list[str]:
    """The prefixes of the sub-folders that the last walk found emptied or unreadable."""
    kinds = problems.Kind.OFFLINE_FOLDERS, problems.Kind.UNREADABLE_FOLDERS
    noted = {each.path for kind in kinds for each in problems.noted(db, kind)}
    return [f"{path}/" for path in noted - {root.folder for root in chosen.roots}]


def _parts(library_roots: Sequence[Root], paths: Iterable[str]) -> dict[Root, Part] | None:
    """Each path's folder, and all below the path, as it may be a folder that has come or gone."""
    parts: dict[Root, tuple[set[str], set[str]]] = {}
    for path in paths:
        folder, name = os.path.split(path)
        root = root_holding(library_roots, folder)
        if root is None or (name and any(Path(each.folder).is_relative_to(path) for each in library_roots)):
            return None
        prefix = root.prefix if Path(folder) == Path(root.folder) else f"{root.name_of(Path(folder))}/"
        folders, trees = parts.setdefault(root, (set(), set()))
        folders.add(prefix)
        if name:
            trees.add(f"{prefix}{name}/")
    return {root: Part(frozenset(folders), frozenset(trees)) for root, (folders, trees) in parts.items()}


def _needs_walk(db: Database, root: Root, scanned: Scanned) -> bool:
    found = scanned.contents[root]
    return bool(
        found.links
        or found.unreadable
        or (found.tables and not caption_tables.has_any(db))
        or any(next(photos.states_below(db, f"{each}/"), None) for each in found.empty)
        or (scanned.missing and not _has_other_photos(db, root, scanned))
    )


def _has_other_photos(db: Database, root: Root, scanned: Scanned) -> bool:
    """Whether another of the root's photos is still there. An unplugged drive may leave an empty folder."""
    others = (path for path, _ in photos.states_below(db, root.prefix) if path not in scanned.missing)
    return any(os.path.exists(Path(root.folder, path)) for path in islice(others, 1))


def _has_lost_an_anchor(directory: Path, scanned: Scanned) -> bool:
    """Whether a photo with typed data has left, and has not turned up in this scan.

    Its file may be in a folder whose event is late or lost, and must be seen before the anchor moves.
    """
    arrived = {photos.size_and_mtime(photos.state(file)) for file in scanned.arrived}
    left = [path for path in scanned.departed if photos.size_and_mtime(scanned.stored[path]) not in arrived]
    with typed_database.read_transaction(directory) as typed:
        return bool(anchors.anchored_paths(typed, left))
