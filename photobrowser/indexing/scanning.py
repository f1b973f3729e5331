"""Walking a library's folders, and telling photos that are gone from those that are only out of sight."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from posixpath import basename
from typing import Any

from photobrowser import extras
from photobrowser.errors import Failure, Offline
from photobrowser.photos.finding import ONLY_IN_CLOUD, FolderContents, Part, PhotoFile, Stamp, walk
from photobrowser.phrases import counted
from photobrowser.store import database, photos, problems, roots, videos
from photobrowser.store.database import Database
from photobrowser.store.settings import Root, Settings, root_holding
from photobrowser.system.files import without_links

MIN_OFFLINE_PHOTOS = 2  # deleting a folder's only photo is an everyday thing
States = Mapping[str, Sequence[Any]]  # by path; each is a `photos.State`
Trace = tuple[object, ...]


@dataclass
class Scanned:
    """How the folders differ from the index. The photos that are as it has them are not kept in memory."""

    contents: dict[Root, FolderContents] = field(default_factory=dict)  # empty for an offline root
    stored: dict[str, Sequence[Any]] = field(default_factory=dict)  # of the changed and the missing photos
    missing: set[str] = field(default_factory=set)
    out_of_sight: set[str] = field(default_factory=set)  # those of them whose folders cannot be read now
    with_photos: set[Root] = field(default_factory=set)
    in_cloud: set[str] = field(default_factory=set)  # never read, so the index keeps what it has of them
    unread_in_cloud: Counter[Root] = field(default_factory=Counter)  # how many of those it lacks

    @property
    def changed(self) -> list[PhotoFile]:
        """The files that are new or have changed."""
        return [file for contents in self.contents.values() for file in contents.photos]

    @property
    def arrived(self) -> list[PhotoFile]:
        """The files that are new, or have another size or time than the one that had their name."""
        return [
            file
            for file in self.changed
            if photos.size_and_mtime(photos.state(file))
            != photos.size_and_mtime(self.stored.get(file.stamp.path, ()))
        ]

    @property
    def departed(self) -> set[str]:
        """The stored photos that are gone, or whose name such a file has taken."""
        replaced = self.stored.keys() & {file.stamp.path for file in self.arrived}
        return (self.missing | replaced) - self.out_of_sight

    @property
    def tables(self) -> list[Stamp]:
        return [table for contents in self.contents.values() for table in contents.tables]

    @property
    def left_out(self) -> list[str]:
        """The videos that are not among the photos."""
        return [path for contents in self.contents.values() for path in contents.left_out]


def scan_roots(db: Database, chosen: Settings) -> Scanned:
    """Records what is offline. Raises `Offline` if everything is."""
    scanned = Scanned()
    offline = {}
    library_roots = chosen.roots
    for root in library_roots:
        roots.put(db, root)
    database.commit(db)  # an edit must not wait for the walk
    claims = Claims(library_roots)
    listed: dict[str, int] = {}
    for root in library_roots:
        try:
            listed |= compare(db, chosen, root, claims, scanned)
        except Offline as error:
            offline[root] = str(error)
    if sum(listed.values()) != photos.count_files(db):
        _note_unlisted(db, scanned, [root.prefix for root in library_roots], listed)
    unseen_videos = set() if chosen.sees_videos else set(videos.paths(db))
    # A folder that had only these has not lost its photos.
    stored = {path: state for path, state in scanned.stored.items() if path not in unseen_videos}
    for root in library_roots:
        if root not in offline and _has_lost_its_photos(root, chosen, scanned, stored):
            scanned.contents[root] = FolderContents()
            offline[root] = (
                f"{root.folder} has no photos any more. Is its drive connected? "
                "The library is kept as it was."
            )
        roots.set_offline(db, root, offline.get(root))
    if len(offline) == len(library_roots):
        database.commit(db)
        raise Offline(" ".join(offline.values()))
    unreadable = [each for contents in scanned.contents.values() for each in contents.unreadable]
    problems.note(db, problems.Kind.UNREADABLE_FOLDERS, unreadable)
    warnings = [Failure(root.folder, reason) for root, reason in offline.items()]
    if offline:
        scanned.out_of_sight |= {path for path in stored if root_of(library_roots, path) in offline}
    scanned.out_of_sight |= {
        path for each in _by_folder(stored, [f.path for f in unreadable]).values() for path in each
    }
    warnings += _note_emptied(scanned, stored)
    warnings += _left_in_cloud(scanned)
    problems.note(db, problems.Kind.OFFLINE_FOLDERS, warnings)
    _note_unread_videos(db, chosen, scanned, unseen_videos)
    return scanned


def compare(
    db: Database, chosen: Settings, root: Root, claims: "Claims", scanned: Scanned, part: Part | None = None
) -> dict[str, int]:
    """Adds the differences, folder by folder. Returns how many stored photos each listed folder has."""
    scanned.contents[root] = differing = FolderContents()
    listed = {}
    claim = partial(claims.claim, root)
    for prefix, found in walk(
        Path(root.folder), chosen.excluded, root.prefix, claim, with_videos=chosen.sees_videos, part=part
    ):
        if part is None or part.holds(prefix):
            stored = photos.states_in(db, prefix)
            listed[prefix] = len(stored)
            if found.photos:
                scanned.with_photos.add(root)
            missing = stored.keys() - {file.stamp.path for file in found.photos}
            in_cloud = {file.stamp.path for file in found.photos if file.stamp.is_in_cloud}
            scanned.in_cloud |= in_cloud
            scanned.unread_in_cloud[root] += len(in_cloud - stored.keys())
            found.photos[:] = [
                file
                for file in found.photos
                if not file.stamp.is_in_cloud and not photos.is_as_stored(file, stored.get(file.stamp.path))
            ]
            for path in (*missing, *(file.stamp.path for file in found.photos)):
                if path in stored:
                    scanned.stored[path] = stored[path]
            scanned.missing |= missing
        differing.add(found)
    differing.sort()
    if part:
        _note_unlisted(db, scanned, part.trees | (part.folders - listed.keys()), listed)
    return listed


def _note_unlisted(db: Database, scanned: Scanned, trees: Iterable[str], listed: Container[str]) -> None:
    """The stored photos of the folders that the walk did not come to."""
    for tree in trees:
        for path, state in photos.states_below(db, tree):
            if path[: path.rfind("/") + 1] not in listed:
                scanned.stored[path] = state
                scanned.missing.add(path)


def root_of(library_roots: Iterable[Root], path: str) -> Root:
    """The main root has the empty prefix."""
    return max((root for root in library_roots if path.startswith(root.prefix)), key=lambda root: root.prefix)


class Claims:
    """Gives each folder to one root, however the roots lie in each other and wherever links lead."""

    def __init__(self, library_roots: Sequence[Root]) -> None:
        self._real_roots = [Root(each.id, str(without_links(each.folder))) for each in library_roots]
        self._outside: dict[Path, int] = {}  # behind links; the first root to come there has it

    def claim(self, root: Root, real: Path) -> bool:
        if len(self._real_roots) == 1:
            return True
        owner = root_holding(self._real_roots, real)
        return root.id == (owner.id if owner else self._outside.setdefault(real, root.id))


def _note_unread_videos(db: Database, chosen: Settings, scanned: Scanned, stored: Set[str]) -> None:
    """While videos are turned off they are counted. Without their extra, those that are stored stay."""
    count = len(scanned.left_out)
    warnings = []
    if chosen.videos and (count or stored):
        scanned.out_of_sight |= stored
        advice = extras.VIDEOS.advice.removesuffix(".")
        warnings.append(Failure(chosen.folder, f"its videos were not looked at. {advice}"))
    problems.note(db, problems.Kind.VIDEOS, warnings)
    videos.put_left_out(db, 0 if chosen.videos else count)


def _left_in_cloud(scanned: Scanned) -> list[Failure]:
    return [
        Failure(root.folder, f"{counted(count, 'photo')} left out: {ONLY_IN_CLOUD}")
        for root, count in scanned.unread_in_cloud.items()
        if count
    ]


def _has_lost_its_photos(root: Root, chosen: Settings, scanned: Scanned, stored: States) -> bool:
    """A drive that is not mounted leaves an empty folder. So does moving the photos to another root."""
    if root in scanned.with_photos or scanned.contents[root].unreadable:
        return False
    excluded = tuple(f"{each}/" for each in chosen.excluded if root_of(scanned.contents, each) == root)
    held = [
        path for path in stored if root_of(scanned.contents, path) == root and not path.startswith(excluded)
    ]
    return bool(held) and bool(_not_moved(held, _arrivals(scanned), stored))


def _note_emptied(scanned: Scanned, stored: States) -> list[Failure]:
    """A drive that was mounted inside the library leaves an empty folder, as does moving all photos away."""
    emptied = _by_folder(
        stored, [folder for contents in scanned.contents.values() for folder in contents.empty]
    )
    if not emptied:
        return []
    arrivals = _arrivals(scanned)
    warnings = []
    for folder, held in emptied.items():
        if not (paths := _not_moved(held, arrivals, stored)):
            continue
        if len(paths) >= MIN_OFFLINE_PHOTOS:
            scanned.out_of_sight.update(paths)
            reason = (
                f"it is suddenly empty, so its {counted(len(paths), 'photo')} are kept as offline. "
                "Connect its drive, or delete the empty folder if they are gone for good"
            )
        else:
            reason = f"it is empty now, so {basename(paths[0])} has left the library"
        warnings.append(Failure(folder, reason))
    return warnings


def may_have_left(db: Database, scanned: Scanned, prefixes: Iterable[str]) -> bool:
    """Whether a file that has arrived may be one of the photos of these folders, which are out of sight."""
    arrivals = _arrivals(scanned)
    held = (each for prefix in prefixes for each in photos.states_below(db, prefix))
    return bool(arrivals) and any(not arrivals.isdisjoint(_traces(*each)) for each in held)


def _arrivals(scanned: Scanned) -> set[Trace]:
    return {trace for file in scanned.arrived for trace in _traces(file.stamp.path, photos.state(file))}


def _not_moved(held: Sequence[str], arrivals: set[Trace], stored: States) -> list[str]:
    """The photos of an emptied folder that have not turned up elsewhere.

    It is empty where most of them have: the user has then moved those, and deleted the rest.
    """
    paths = [path for path in held if arrivals.isdisjoint(_traces(path, stored[path]))]
    return [] if 2 * len(paths) < len(held) else paths


def _traces(path: str, state: Sequence[Any]) -> list[Trace]:
    """A move keeps a file's size, and its time or its name."""
    size, mtime_ns = state[:2]
    return [(size, mtime_ns), (size, basename(path))]


def _by_folder(paths: Iterable[str], folders: Collection[str]) -> dict[str, list[str]]:
    """The paths in and below each of these folders that has any."""
    wanted = set(folders)
    found: dict[str, list[str]] = {}
    for path in paths if wanted else ():
        folder = path
        while folder := folder.rpartition("/")[0]:
            if folder in wanted:
                found.setdefault(folder, []).append(path)
    return found
