"""The trips that a library's photos show, before the user has named any."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import numpy as np

from photobrowser.learning.arrays import Doubles, Flags, Integers
from photobrowser.search import folder_tree, places
from photobrowser.search.folder_tree import FolderTree
from photobrowser.search.places import Addresses
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.trips import event_folders, folder_names, labels, members, written_places
from photobrowser.search.trips.event_folders import Folders
from photobrowser.search.trips.timeline import DAY
from photobrowser.store import settings

NOON = DAY // 2  # stands in for an unknown time of day


@dataclass(frozen=True, eq=False)
class Clues:
    """All that trips are found from, by row."""

    minutes: Integers  # since 1970, in local time
    is_dated: Flags
    positions: Doubles
    addresses: Addresses
    folders: Mapping[str, Integers]
    library_name: str = ""  # of its own folder


@dataclass(frozen=True)
class FoundTrip:
    label: str
    first: str
    last: str
    rows: Integers  # oldest first, and then the undated ones


def clues_of(snapshot: Snapshot) -> Clues:
    """The same object for as long as no photo's row, time, place or folder changes."""
    catalogue = snapshot.catalogue
    columns = catalogue.columns
    positions = places.positions(snapshot)
    addresses = places.addresses(snapshot)
    tree = folder_tree.of(snapshot)
    name = Path(settings.read(snapshot.directory).folder).name

    def make() -> Clues:
        minutes, _ = catalogue.minutes(NOON)
        return Clues(minutes, catalogue.is_dated, positions, addresses, _named(catalogue.folders, tree), name)

    rows = catalogue.covers, catalogue.row_of_photo
    inputs = *rows, columns.time, columns.is_dated, columns.folder, columns.folders, positions, addresses
    return snapshot.kept("trips' clues", (*inputs, tree, name), make)


def _named(folders: Mapping[str, Integers], tree: FolderTree) -> Mapping[str, Integers]:
    """Of several roots, each one's own name counts as a folder's, and the way to it does not."""
    if not tree.names:
        return folders
    named = {}
    for path, rows in folders.items():
        root, rest = tree.split(path)
        named[f"{root}/{Path(tree.names[root]).name}/{rest}".removesuffix("/")] = rows
    return named


def find(clues: Clues, known: dict[Hashable, str] | None = None) -> list[FoundTrip]:
    """Oldest first. `known` passes the trips' subjects on to the next call, as a new photo changes few."""
    known = {} if known is None else known
    earlier = known.copy()
    known.clear()
    timeline = written_places.timeline(
        np.flatnonzero(clues.is_dated), clues.minutes, clues.positions, clues.addresses
    )
    size = len(clues.minutes)
    folders = Folders.of(clues.folders)
    named = event_folders.find(folders, timeline, size)
    indexes = members.find(timeline, named)
    rows = [timeline.rows[each] for each in indexes]
    days = [timeline.days[each] for each in indexes]
    own = folder_names.read(clues.library_name)
    subjects = []
    for of_trip, on_days, title in zip(rows, days, labels.titles(rows, named, size), strict=True):
        if own and not title and len(of_trip) >= labels.MAJORITY * len(timeline):
            title = own.title
        key = sha256(clues.addresses.ids[of_trip].tobytes() + on_days.tobytes()).digest(), title
        subject = earlier[key] if key in earlier else labels.subject(of_trip, on_days, clues.addresses, title)
        known[key] = subject
        subjects.append(subject)
    undated = members.undated(rows, folders, clues.is_dated)
    return [
        FoundTrip(label, iso(days[at][0]), iso(days[at][-1]), np.concatenate([rows[at], undated[at]]))
        for at, label in enumerate(labels.with_dates(subjects, days))
    ]


def iso(day: int) -> str:
    return labels.day_of(day).isoformat()
