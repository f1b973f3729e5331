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


def store(db: Database, makers: Sequence[str], pending: Pending, result: Analysed) -> int | None:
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
        _store_frames(db, picture, result.frames, result.poster)
    _store_vectors(db, picture, result.shown.vectors)
    return picture


def project(job: Job) -> None:
    """After a change of model, derive its vectors from the stored features. No photo is read."""
    space = spaces.projections(kcca_model.current())
    pending = vectors.lacking(job.db, space) + videos.frames_lacking(job.db, space)
    for number, batch in enumerate(batches(pending, PROJECTED_AT_ONCE)):
        job.control.check()
        job.report(Progress(Stage.APPLYING_MODEL, PROJECTED_AT_ONCE * number, len(pending)))
        features = {picture: vectors.one(job.db, spaces.FEATURES, picture) for picture in batch}
        if found := {picture: row for picture, row in features.items() if row is not None}:
            _derive(job.db, list(found), np.stack(list(found.values())))
        database.commit(job.db)


def _has_frames(db: Database, key: str) -> bool:
    return bool(videos.frames_of(db, pictures.find(db, key)))


def _store_frames(db: Database, video: int, frames: Mapping[float, Analysed], poster: float) -> None:
    """In one transaction with the video's own analyses, which so stand for those of its frames."""
    videos.put_poster(db, video, poster)
    for second, frame in frames.items():
        if thumbnail := frame.thumbnail:
            videos.put_frame(db, video, second, thumbnail.width, thumbnail.height, thumbnail.jpeg)
    ids = videos.frames_of(db, video)
    for second, frame in frames.items():
        _store_vectors(db, ids[second], frame.vectors)


def _store_vectors(db: Database, picture: int, by_maker: Mapping[str, Floats | None]) -> None:
    for maker, vector in by_maker.items():
        space = engines.analyser_of(maker).space
        analyses.put(db, picture, space, vector)
        if space == spaces.FEATURES and vector is not None:
            _derive(db, [picture], vector[np.newaxis].astype(np.float32))


def _derive(db: Database, ids: Sequence[int], features: Floats) -> None:
    model = kcca_model.current()
    vectors.put(db, spaces.projections(model), ids, model.space.project_pictures(features))
    vectors.put(db, spaces.codes(model), ids, model.encode(features))
