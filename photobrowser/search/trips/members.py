"""Which photos make up each trip: absences from home, and without positions event folders and bursts."""

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.trips import absences, bursts, folder_names, homes
from photobrowser.search.trips.event_folders import EventFolders, Folders
from photobrowser.search.trips.timeline import Spans, Timeline, covered, runs

# These were all chosen.
MIN_POSITIONS = 2  # a single one may be somebody else's photo
MIN_PHOTOS = 4  # over several days
MIN_PHOTOS_OF_A_DAY = 8
MIN_PHOTOS_OF_A_FAR_DAY = 5
MAX_GAP_TO_CAMERA = 2  # days from an absence to a busy day on which only a camera without positions was used
MIN_OF_FOLDER = 0.8  # of a folder's dated photos in one trip, for the undated ones to follow


def find(timeline: Timeline, events: EventFolders) -> list[Integers]:
    """Each trip as indexes of the timeline, the oldest first."""
    if not len(timeline):
        return []
    where = homes.whereabouts(timeline)
    away, homecomings = absences.find(timeline, where)
    is_unknown = ~timeline.has_position & ~np.isin(timeline.days, timeline.days[where.is_home])
    busy, photos = bursts.busy_days(timeline, is_unknown & ~events.in_occasion[timeline.rows])
    unplaced = _mostly(is_unknown, events.journeys + bursts.find(timeline, busy, photos), timeline)
    camera_days = _beside(away, busy)
    spans = away + unplaced + camera_days
    # The photos from home are left out, so those that someone sent during a trip are not in it.
    indexes = np.flatnonzero(~where.is_home & spans.hold(timeline.minutes))
    if not len(indexes):
        return []
    minutes = timeline.minutes[indexes]
    starts, stops = spans.slices(minutes)
    goes_on = covered(len(indexes), starts, stops - 1)[:-1]
    is_unplaced = unplaced.hold(minutes)
    reach = np.where(camera_days.hold(minutes), MAX_GAP_TO_CAMERA, np.where(is_unplaced, 1, -1))
    is_in_reach = np.diff(timeline.days[indexes]) <= np.maximum(reach[:-1], reach[1:])
    goes_on |= is_in_reach & (np.diff(np.cumsum(where.is_home)[indexes]) == 0)
    goes_on &= np.diff(np.searchsorted(homecomings, minutes)) == 0
    firsts, lasts = runs(~goes_on)

    is_one_day = timeline.days[indexes[firsts]] == timeline.days[indexes[lasts]]
    is_far = np.logical_or.reduceat(where.from_home[indexes] > absences.NEAR_KM, firsts)
    needed = np.where(is_one_day, np.where(is_far, MIN_PHOTOS_OF_A_FAR_DAY, MIN_PHOTOS_OF_A_DAY), MIN_PHOTOS)
    is_trip = np.add.reduceat(where.is_away[indexes], firsts) >= MIN_POSITIONS
    is_trip &= lasts - firsts + 1 >= needed
    is_trip |= np.add.reduceat(is_unplaced & ~timeline.has_position[indexes], firsts) >= MIN_PHOTOS
    return [indexes[first : last + 1] for first, last in zip(firsts[is_trip], lasts[is_trip], strict=True)]


def undated(trips: list[Integers], folders: Folders, is_dated: Flags) -> list[Integers]:
    """For each trip, given by its rows, the undated rows in folders that are plainly its own."""
    trip_of_row = np.full(len(is_dated), -1)
    for number, rows in enumerate(trips):
        trip_of_row[rows] = number
    joining: list[Integers] = [np.zeros(0, np.int64) for _ in trips]
    for folder in np.unique(folders.numbers[~is_dated[folders.rows]]).tolist():
        rows = np.unique(folders.rows[slice(*np.searchsorted(folders.numbers, [folder, folder + 1]))])
        of_dated = trip_of_row[rows[is_dated[rows]]]
        counts = np.bincount(of_dated[of_dated >= 0], minlength=1)
        is_named = folder_names.read(folders.paths[folder].rpartition("/")[2]) is not None
        needed = MIN_OF_FOLDER * (len(of_dated) if is_named else len(rows))
        if counts.max() >= max(needed, MIN_PHOTOS):
            free = rows[~is_dated[rows] & (trip_of_row[rows] < 0)]
            number = int(counts.argmax())
            trip_of_row[free] = number
            joining[number] = np.append(joining[number], free)
    return joining


def _beside(away: Spans, busy: Integers) -> Spans:
    """The runs of busy days that an absence may extend to."""
    if not len(busy):
        return Spans(busy, busy)
    firsts, lasts = (busy[each] for each in runs(np.diff(busy) > MAX_GAP_TO_CAMERA))
    reach = Spans.of_days(firsts - MAX_GAP_TO_CAMERA, lasts + MAX_GAP_TO_CAMERA)
    begun = np.searchsorted(away.starts, reach.ends, side="right")
    is_beside = begun > np.searchsorted(away.ends, reach.starts)
    return Spans.of_days(firsts[is_beside], lasts[is_beside])


def _mostly(is_unknown: Flags, spans: Spans, timeline: Timeline) -> Spans:
    """The event folders and bursts of which positions do not say otherwise."""
    starts, stops = spans.slices(timeline.minutes)
    unknown_before = np.append(0, np.cumsum(is_unknown))
    is_mostly_unknown = 2 * (unknown_before[stops] - unknown_before[starts]) > stops - starts
    return Spans(spans.starts[is_mostly_unknown], spans.ends[is_mostly_unknown])
