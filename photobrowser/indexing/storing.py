"""Putting what the analysers found into the index, with the vectors that the model derives from it."""

from collections.abc import Mapping, Sequence

import numpy as np

from photobrowser.indexing.job import Job, batches
from photobrowser.indexing.results import Analysed
from photobrowser.jobs import Progress, Stage
from photobrowser.learning.arrays import Floats
from photobrowser.networks import engines, kcca_model
from photobrowser.store import analyses, database, pictures, spaces, vectors, videos
from photobrowser.store.analyses import Pending
from photobrowser.store.database import Database

PROJECTED_AT_ONCE = 512


def store(
    db: Database, makers: Sequence[str], results: Sequence[tuple[Pending, Analysed]]
) -> list[int | None]:
    """Returns each one's picture, or None where it failed. Many at once cost less each."""
    features: dict[int, Floats] = {}
    stored = [_store(db, makers, pending, result, features) for pending, result in results]
    _derive(db, features)
    return stored


def _store(
    db: Database, makers: Sequence[str], pending: Pending, result: Analysed, features: dict[int, Floats]
) -> int | None:
    """Vectors go to the picture that was read, even if the file has become another since the scan."""
    picture = pending.picture
    if result.failure:
        if picture is None:
            pictures.fail(db, pending.photo, result.failure)
        else:
            for maker in set(makers) - analyses.done(db, picture):
                analyses.fail(db, picture, maker, result.failure)
        return None
    if result.poster is not None and result.key and not result.frames and _has_frames(db, result.key):
        result = Analysed(result.key)  # only its start was read, and a copy of it has been analysed meanwhile
    if result.key:
        if thumbnail := result.shown.thumbnail:
            pictures.put(db, result.key, thumbnail.width, thumbnail.height, thumbnail.jpeg)
        picture = pictures.find(db, result.key)
        assert picture
        pictures.link(db, pending.photo, pending.stamp, picture, result.key)
    assert picture
    if result.poster is not None:
        features |= _store_frames(db, picture, result.frames, result.poster)
    features |= _store_vectors(db, picture, result.shown.vectors)
    return picture


def project(job: Job) -> None:
    """After a change of model, derive its vectors from the stored features. No photo is read."""
    space = spaces.projections(kcca_model.current())
    pending = vectors.lacking(job.db, space) + videos.frames_lacking(job.db, space)
    for number, batch in enumerate(batches(pending, PROJECTED_AT_ONCE)):
        job.control.check()
        job.report(Progress(Stage.APPLYING_MODEL, PROJECTED_AT_ONCE * number, len(pending)))
        features = {picture: vectors.one(job.db, spaces.FEATURES, picture) for picture in batch}
        _derive(job.db, {picture: row for picture, row in features.items() if row is not None})
        database.commit(job.db)


def _has_frames(db: Database, key: str) -> bool:
    return bool(videos.frames_of(db, pictures.find(db, key)))


def _store_frames(
    db: Database, video: int, frames: Mapping[float, Analysed], poster: float
) -> dict[int, Floats]:
    """In one transaction with the video's own analyses, which so stand for those of its frames."""
    videos.put_poster(db, video, poster)
    for second, frame in frames.items():
        if thumbnail := frame.thumbnail:
            videos.put_frame(db, video, second, thumbnail.width, thumbnail.height, thumbnail.jpeg)
    ids = videos.frames_of(db, video)
    features: dict[int, Floats] = {}
    for second, frame in frames.items():
        features |= _store_vectors(db, ids[second], frame.vectors)
    return features


def _store_vectors(db: Database, picture: int, by_maker: Mapping[str, Floats | None]) -> dict[int, Floats]:
    """Returns the picture's features, if they are among them."""
    for maker, vector in by_maker.items():
        analyses.put(db, picture, engines.analyser_of(maker).space, vector)
    features = by_maker.get(spaces.FEATURES.maker)
    return {} if features is None else {picture: features}


def _derive(db: Database, features: Mapping[int, Floats]) -> None:
    if features:
        model = kcca_model.current()
        rows = np.array(list(features.values()), np.float32)
        vectors.put(db, spaces.projections(model), list(features), model.space.project_pictures(rows))
        vectors.put(db, spaces.codes(model), list(features), model.encode(rows))
