"""Videos: their lengths, and their frames, each of which is a picture."""

from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.store.database import Database


@dataclass(frozen=True)
class Frames:
    """Ordered by video, and within one by time."""

    videos: Integers  # the picture of the video that each is a frame of
    pictures: Integers
    seconds: Floats


def durations(db: Database) -> dict[int, float]:
    """By photo id."""
    return dict(db.execute("SELECT photo, duration FROM metadata WHERE duration NOT NULL"))


def frames(db: Database) -> Frames:
    sql = "SELECT frame_of, id, second FROM pictures WHERE frame_of NOT NULL ORDER BY frame_of, second"
    videos, pictures, seconds = np.array(db.execute(sql).fetchall(), np.float64).reshape(-1, 3).T
    return Frames(videos.astype(np.int64), pictures.astype(np.int64), seconds)


def poster_seconds(db: Database) -> dict[int, float]:
    """By the video's picture."""
    sql = (
        "SELECT id, second FROM pictures WHERE id IN (SELECT frame_of FROM pictures WHERE frame_of NOT NULL)"
    )
    return dict(db.execute(sql))
