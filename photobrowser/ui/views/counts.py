"""How many of a library's stacks these are, in words that are true with videos among them."""

from collections.abc import Collection, Sequence

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.photos.names import is_video_name
from photobrowser.phrases import photos_and_videos
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.videos import videos_of
from photobrowser.ui.grid.path_sets import ManyPaths
from photobrowser.ui.views.in_hand import ManyInHand


def of_rows(snapshot: Snapshot, rows: Integers | Sequence[int] | None = None) -> str:
    """Such as "120 photos and 3 videos". Without rows, it is of all."""
    return photos_and_videos(*_counts(snapshot, rows))


def of_paths(paths: Collection[str], adjective: str = "") -> str:
    """By their names, so also of files that lie under another or have left the library."""
    return photos_and_videos(len(paths), _videos_among(paths), adjective)


def total_of_rows(snapshot: Snapshot, rows: Integers | None = None) -> str:
    """One number, such as "123 photos and videos", which can follow "45 of"."""
    return _total(*_counts(snapshot, rows))


def total_of_paths(paths: Collection[str]) -> str:
    return _total(len(paths), _videos_among(paths))


def _videos_among(paths: Collection[str]) -> int:
    if isinstance(paths, ManyInHand):
        paths = paths.paths
    if not isinstance(paths, ManyPaths):
        return sum(map(is_video_name, paths))
    durations = paths.catalogue.columns.duration[paths.catalogue.covers[paths.rows]]
    return int(np.count_nonzero(~np.isnan(durations))) + _videos_among(paths.others)


def _counts(snapshot: Snapshot, rows: Integers | Sequence[int] | None) -> tuple[int, int]:
    """How many there are, and how many of them are videos."""
    is_video = videos_of(snapshot).is_video
    if rows is not None:
        is_video = is_video[np.asarray(rows, int)]
    return len(is_video), int(np.count_nonzero(is_video))


def _total(count: int, videos: int) -> str:
    return f"{count:,} photos and videos" if 0 < videos < count else photos_and_videos(count, videos)
