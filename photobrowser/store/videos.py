"""Videos: their lengths, and their frames, each of which is a picture."""

from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.networks.analyser import Space
from photobrowser.store import pictures, properties, roots
from photobrowser.store.database import Database
from photobrowser.store.values import decode_path

_LEFT_OUT = "videos left out"
_HAS_FRAMES = "id IN (SELECT frame_of FROM pictures WHERE frame_of NOT NULL)"


@dataclass(frozen=True)
class Frames:
    """Ordered by video, and within one by time."""

    videos: Integers  # the picture of the video that each is a frame of
    pictures: Integers
    seconds: Floats


def count(db: Database) -> int:
    sql = """SELECT count(*) FROM metadata JOIN photos ON id = photo
        WHERE duration NOT NULL AND failure IS NULL"""
    return int(db.execute(sql).fetchone()[0])


def paths(db: Database) -> list[str]:
    sql = f"SELECT {roots.PATH} FROM photos WHERE id IN (SELECT photo FROM metadata WHERE duration NOT NULL)"
    return [decode_path(path) for (path,) in db.execute(sql)]


def left_out(db: Database) -> int:
    """How many the last scan passed over because videos are turned off."""
    return int(properties.get(db, _LEFT_OUT, 0))


def put_left_out(db: Database, count: int) -> None:
    if count != left_out(db):
        properties.put(db, _LEFT_OUT, count)


def frames(db: Database) -> Frames:
    sql = "SELECT frame_of, id, second FROM pictures WHERE frame_of NOT NULL ORDER BY frame_of, second"
    videos, ids, seconds = np.array(db.execute(sql).fetchall(), np.float64).reshape(-1, 3).T
    return Frames(videos.astype(np.int64), ids.astype(np.int64), seconds)


def frames_stamp(db: Database) -> tuple[float, ...]:
    """It changes with `frames` and `poster_seconds`, and is quick to read. A frame keeps its second."""
    posters = f"SELECT total(second * id) FROM pictures WHERE {_HAS_FRAMES}"
    sql = f"SELECT count(*), total(id), ({posters}) FROM pictures WHERE frame_of NOT NULL"
    return tuple(db.execute(sql).fetchone())


def poster_seconds(db: Database) -> dict[int, float]:
    """By the video's picture."""
    return dict(db.execute(f"SELECT id, second FROM pictures WHERE {_HAS_FRAMES}"))


def frames_of(db: Database, video: int | None) -> dict[float, int]:
    """The picture at each second, in order."""
    return dict(db.execute("SELECT second, id FROM pictures WHERE frame_of = ? ORDER BY second", (video,)))


def poster_second(db: Database, video: int | None) -> float | None:
    """None for a photo's picture."""
    row = db.execute("SELECT second FROM pictures WHERE id = ?", (video,)).fetchone()
    return None if row is None else row[0]


def frame_key(video_key: str, second: float) -> str:
    return f"{video_key}@{second}"


def put_frame(db: Database, video: int, second: float, width: int, height: int, thumbnail: bytes) -> None:
    frame = pictures.put(db, frame_key(pictures.key_of(db, video) or "", second), width, height, thumbnail)
    db.execute("UPDATE pictures SET frame_of = ?, second = ? WHERE id = ?", (video, second, frame))


def put_poster(db: Database, video: int, second: float) -> None:
    db.execute("UPDATE pictures SET second = ? WHERE id = ?", (second, video))


def frames_lacking(db: Database, space: Space) -> list[int]:
    """The frames that have no vector in this space, of the videos that are on top of a stack."""
    found = db.execute(
        """SELECT id FROM pictures WHERE frame_of NOT NULL
            AND EXISTS (SELECT 1 FROM photos WHERE picture = frame_of AND cover IS NULL)
            AND NOT EXISTS (SELECT 1 FROM vectors WHERE kind = 'picture' AND maker = ? AND owner = id)
            ORDER BY id""",
        (space.maker,),
    )
    return [frame for (frame,) in found]
