"""Which stacks are videos, and their frames."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import videos
from photobrowser.store.database import Database


@dataclass(frozen=True)
class Frame:
    picture: int
    second: float


@dataclass(frozen=True)
class Videos:
    """By row. A still with a video under it is no video."""

    is_video: Flags
    durations: Floats  # seconds
    pictures: Integers
    all_frames: videos.Frames
    poster_seconds: Mapping[int, float]

    def frames(self, row: int) -> list[Frame]:
        """In order of time. A photo has none, nor has a video that is still to be analysed."""
        every = self.all_frames
        start, end = np.searchsorted(every.videos, [self.pictures[row], self.pictures[row] + 1])
        return list(map(Frame, every.pictures[start:end].tolist(), every.seconds[start:end].tolist()))

    def poster(self, row: int) -> Frame:
        picture = int(self.pictures[row])
        return Frame(picture, self.poster_seconds.get(picture, 0.0))


def all_frames(snapshot: Snapshot) -> videos.Frames:
    """Of every video in the index, whether or not it is on top of a stack."""
    return _frames_and_posters(snapshot)[0]


def videos_of(snapshot: Snapshot) -> Videos:
    def make() -> Videos:
        catalogue = snapshot.catalogue
        by_photo = catalogue.columns.duration
        is_video = ~np.isnan(by_photo)[catalogue.covers]
        durations = np.zeros(len(catalogue))
        durations[is_video] = by_photo[catalogue.covers[is_video]]
        return Videos(is_video, durations, catalogue.pictures, *_frames_and_posters(snapshot))

    return snapshot.remembered("videos", make)


def _frames_and_posters(snapshot: Snapshot) -> tuple[videos.Frames, Mapping[int, float]]:
    def load(db: Database) -> tuple[videos.Frames, Mapping[int, float]]:
        stamp = videos.frames_stamp(db)
        return snapshot.kept("frames", [stamp], lambda: (videos.frames(db), videos.poster_seconds(db)))

    return snapshot.loaded("frames", load)
