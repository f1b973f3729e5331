"""How many of a library's stacks these are, in words that are true with videos among them."""

from collections.abc import Collection, Sequence

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.photos.names import is_video_name
from photobrowser.phrases import photos_and_videos
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.videos import videos_of


def of_rows(snapshot: Snapshot, rows: Integers | Sequence[int] | None = None) -> str:
    """Such as "120 photos and 3 videos". Without rows, it is of all."""
    is_video = videos_of(snapshot).is_video
    if rows is not None:
        is_video = is_video[np.asarray(rows, int)]
    return photos_and_videos(len(is_video), int(np.count_nonzero(is_video)))


def of_paths(paths: Collection[str], adjective: str = "") -> str:
    """By their names, so also of files that lie under another or have left the library."""
    return photos_and_videos(len(paths), sum(map(is_video_name, paths)), adjective)
