"""Event folders: folders with a telling name, whose photos were taken on a few occasions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.trips import folder_names, place_names
from photobrowser.search.trips.folder_names import FolderName
from photobrowser.search.trips.timeline import Spans, Timeline, runs

# These were all chosen. A visit is a run of days on which a folder's photos were taken.
MAX_GAP = 4  # days from one photo of a visit to the next
MAX_DAYS = 100  # of a visit
MIN_PHOTOS = 5  # of a visit
MAX_VISITS = 5  # a folder with more is about a subject, such as the children
MIN_IN_VISITS = 0.7  # of an event folder's photos
MIN_DAYS_WITH_PHOTOS = 0.5  # of a visit's days, for it to be a trip,
MIN_PHOTOS_A_DAY = 2.0  # or else so many on average
MIN_IN_EVENTS = 0.8  # of the photos of a library that holds outings and little else


@dataclass(frozen=True)
class Folders:
    """Which rows lie in which folder, as pairs."""

    paths: Sequence[str]
    numbers: Integers
    rows: Integers

    @classmethod
    def of(cls, folders: Mapping[str, Integers]) -> "Folders":
        sizes = [len(rows) for rows in folders.values()]
        rows = np.concatenate([np.zeros(0, np.int64), *folders.values()])
        return cls(list(folders), np.repeat(np.arange(len(sizes)), sizes), rows)


@dataclass(frozen=True)
class EventFolders:
    names: Sequence[FolderName]  # of all folders with a telling name, a parent before its children
    numbers: Integers  # with `rows`, the dated photos in or below each event folder, as pairs
    rows: Integers
    journeys: Spans  # the visits that look like trips
    in_occasion: Flags  # by row: in a folder such as "Wedding" or "Scans"


def find(folders: Folders, timeline: Timeline, size: int) -> EventFolders:
    """`size` is the number of rows."""
    names, numbers, rows = _named(folders)
    index_of_row = np.full(size, -1)
    index_of_row[timeline.rows] = np.arange(len(timeline))
    is_dated = index_of_row[rows] >= 0
    pairs = np.sort(numbers[is_dated] * size + index_of_row[rows[is_dated]])
    in_occasion = np.zeros(size, bool)
    if not len(pairs):
        return EventFolders(names, pairs, pairs, Spans(pairs, pairs), in_occasion)
    numbers, indexes = np.divmod(pairs[runs(np.diff(pairs) != 0)[0]], size)
    rows = timeline.rows[indexes]
    days = timeline.days[indexes]

    firsts, lasts = runs((np.diff(numbers) != 0) | (np.diff(days) > MAX_GAP))
    owners = numbers[firsts]
    photos = lasts - firsts + 1
    lengths = days[lasts] - days[firsts] + 1
    changes_of_day = np.cumsum(np.append(0, np.diff(days) != 0))
    days_with_photos = changes_of_day[lasts] - changes_of_day[firsts] + 1
    is_visit = (photos >= MIN_PHOTOS) & (lengths <= MAX_DAYS)
    in_visits = np.bincount(owners, photos * is_visit, len(names))
    is_event = in_visits >= MIN_IN_VISITS * np.bincount(owners, photos, len(names))
    is_event &= np.bincount(owners, is_visit, len(names)) <= MAX_VISITS
    in_event = is_event[numbers]

    is_occasion = np.array([name.is_occasion for name in names])
    says_travel = np.array([name.says_travel for name in names])
    in_travel = np.zeros(size, bool)
    in_travel[rows[says_travel[numbers]]] = True
    in_occasion[rows[is_occasion[numbers]]] = True
    in_occasion &= ~in_travel  # "Holidays/Christmas in Lapland"
    is_dense = (days_with_photos >= MIN_DAYS_WITH_PHOTOS * lengths) | (photos >= MIN_PHOTOS_A_DAY * lengths)
    is_outing = np.bincount(rows[in_event], minlength=size).astype(bool) & ~in_occasion
    has_only_outings = is_outing.sum() >= MIN_IN_EVENTS * len(timeline)
    may_be = is_visit & is_event[owners] & ~in_occasion[rows[firsts]]
    is_journey = may_be & (in_travel[rows[firsts]] | (is_dense & ((lengths > 1) | has_only_outings)))
    lacks_positions = 2 * np.add.reduceat(timeline.has_position[indexes], firsts) < photos
    in_doubt = np.flatnonzero(may_be & ~is_journey & lacks_positions)  # only these cost the table's loading
    for visit in in_doubt:
        name = names[owners[visit]]
        is_journey[visit] = not name.is_vague and place_names.names_a_place(name.title)  # Spring is a town
    journeys = Spans.of_days(days[firsts[is_journey]], days[lasts[is_journey]])
    return EventFolders(names, numbers[in_event], rows[in_event], journeys, in_occasion)


def _named(folders: Folders) -> tuple[list[FolderName], Integers, Integers]:
    """The folders with a telling name, and as pairs the rows in or below each."""
    below: dict[str, list[int]] = defaultdict(list)
    for number, path in enumerate(folders.paths):
        while path:
            parent, _, name = path.rpartition("/")
            if folder_names.read(name):
                below[path].append(number)
            path = parent
    paths = sorted(below)
    limits = np.searchsorted(folders.numbers, np.arange(len(folders.paths) + 1)).tolist()
    parts = [folders.rows[limits[each] : limits[each + 1]] for path in paths for each in below[path]]
    owners = np.repeat(np.arange(len(paths)), [len(below[path]) for path in paths])
    names = [found for path in paths if (found := folder_names.read(path.rpartition("/")[2]))]
    return names, np.repeat(owners, [len(part) for part in parts]), np.concatenate([folders.rows[:0], *parts])
