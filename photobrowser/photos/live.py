"""Which still a short video belongs to: Apple's Live Photos, and the motion photos of other phones."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from photobrowser.photos.names import PHOTO_EXTENSIONS, fold_name, split_extension
from photobrowser.photos.versions import read_name

# All chosen. A phone films for about a second and a half before the still, and as long after it.
MAX_SECONDS = 5
MAX_GAP = 10  # seconds between the two files' times
_ZONE_STEP, _MAX_ZONE = 15 * 60, 14 * 3600  # seconds
# IMG_1_HEVC.MOV from iCloud, IMG_1.HEIC.mov, and the 3 with which Apple's Photos marks the video.
_VIDEO_ENDING = re.compile(
    rf"(?<=.)(?:[-_]hevc|\.(?:{'|'.join(PHOTO_EXTENSIONS)})|(?<=-[0-9a-f]{{12}})_3)(?=(?: ?\(\d+\))?$)"
)


class File(NamedTuple):
    id: int
    path: str
    picture: int | None
    taken: str | None
    camera_time: str | None = None  # a sidecar may correct the date of only one file of a shot
    original: int | None = None  # the picture of which it certainly is a smaller copy
    duration: float | None = None  # only a video has one
    live_id: str | None = None  # Apple's content identifier
    neighbours: int = 0  # files of its day in its folder, where its picture is in another folder too


def pairs(videos: Sequence[File], stills: Sequence[File]) -> Iterator[tuple[File, File]]:
    """Each video that has a still, with that. One in its own folder comes first."""
    folders = {_folder(video) for video in videos if _is_short(video.duration)}
    wanted = {video.live_id for video in videos if video.live_id}
    by_id = defaultdict(list)
    by_name = defaultdict(list)
    for still in sorted(stills, key=lambda still: still.path):
        if still.live_id and still.live_id in wanted:
            by_id[still.live_id].append(still)
        if _folder(still) in folders:
            by_name[_folder(still), read_name(_name(still)).shot].append(still)
    for video in videos:
        found = by_id[video.live_id] if video.live_id else []
        found = [each for each in found if _folder(each) == _folder(video)] or found
        if not found and _is_short(video.duration):
            found = [
                each
                for each in by_name.get((_folder(video), shot_of_video(_name(video))), ())
                if _fits(video, each)
            ]
        if found:
            yield video, found[0]


def may_have_a_still(duration: float | None, live_id: str | None) -> bool:
    return duration is not None and (bool(live_id) or _is_short(duration))


def _folder(file: File) -> str:
    return file.path.rpartition("/")[0]


def _name(file: File) -> str:
    return file.path.rpartition("/")[2]


def _is_short(duration: float | None) -> bool:
    return 0 < (duration or 0) <= MAX_SECONDS


def shot_of_video(name: str) -> str:
    """That of the still which it may belong to."""
    stem, extension = split_extension(fold_name(name))
    return read_name(f"{_VIDEO_ENDING.sub('', stem)}.{extension}").shot


def _fits(video: File, still: File) -> bool:
    """A file without a date suits any."""
    if video.live_id and still.live_id:  # they differ
        return False
    ours, theirs = ([each for each in (file.taken, file.camera_time) if each] for file in (video, still))
    return not (ours and theirs) or any(_is_near(one, other) for one in ours for other in theirs)


def _is_near(one: str, other: str) -> bool:
    """A video's time may be in UTC, so the two may be any time zone apart."""
    if "T" not in one or "T" not in other:
        return one[:10] == other[:10]
    with suppress(ValueError):
        gap = abs((datetime.fromisoformat(one[:19]) - datetime.fromisoformat(other[:19])).total_seconds())
        return gap <= _MAX_ZONE + MAX_GAP and min(gap % _ZONE_STEP, -gap % _ZONE_STEP) <= MAX_GAP
    return False
