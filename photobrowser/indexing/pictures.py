"""The passes over pixels. Each returns the pictures that it ran through a network."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

import numpy as np

from photobrowser.errors import Failure
from photobrowser.indexing.job import PATIENCE, TASKS, Job, batches
from photobrowser.indexing.visible import visible_first
from photobrowser.jobs import Progress
from photobrowser.learning.arrays import Floats
from photobrowser.networks import kcca_model
from photobrowser.store import facts, photos, pictures, problems, spaces, vectors
from photobrowser.workers import Worker, WorkerLost


def analyse(job: Job) -> set[int]:
    """The fast engine's pass: thumbnail, features, and what the KCCA model derives from them."""

    def work(worker: Worker, photo: tuple[str, int | None]) -> Any:
        path, orientation = photo
        return worker.call(
            f"{TASKS}:analyse", str(job.folder / path), orientation, str(job.directory), timeout=PATIENCE
        )

    waiting = pictures.waiting(job.db, spaces.FEATURES)
    items = ((path, photos.orientation(job.db, path)) for path in visible_first(waiting, job.directory))
    analysed = set()
    for (path, _), future in job.each("Analysing photos", work, items, len(waiting)):
        result = _outcome(future)
        picture = result.get("picture")
        if "thumbnail" in result:
            width, height = result["size"]
            picture = pictures.put(job.db, result["key"], width, height, result["thumbnail"])
        if picture and "features" in result:
            features = result["features"][np.newaxis]
            vectors.put(job.db, spaces.FEATURES, [picture], features)
            _derive(job, [picture], features.astype(np.float32))
            analysed.add(picture)
        pictures.link(job.db, path, picture, result.get("failure"))
    return analysed


def project(job: Job) -> None:
    """After a change of model, derive its vectors from the stored features. No photo is read."""
    waiting = vectors.lacking(job.db, spaces.projections(kcca_model.current()))
    for number, batch in enumerate(batches(waiting, 512)):
        job.control.check()
        job.report(Progress("Applying the model", 512 * number, len(waiting)))
        features = {picture: vectors.one(job.db, spaces.FEATURES, picture) for picture in batch}
        if found := {picture: row for picture, row in features.items() if row is not None}:
            _derive(job, list(found), np.stack(list(found.values())))
        facts.commit(job.db)


def analyse_in_detail(job: Job) -> set[int]:
    """The detailed engine's pass. A photo that fails here keeps its fast analysis, and is tried again."""

    def work(worker: Worker, photo: tuple[int, str, int | None]) -> Any:
        return worker.call(
            f"{TASKS}:analyse_in_detail", str(job.folder / photo[1]), photo[2], timeout=PATIENCE
        )

    waiting = vectors.lacking(job.db, spaces.DETAILED)
    paths = ((picture, pictures.path_of(job.db, picture)) for picture in waiting)
    items = ((picture, path, photos.orientation(job.db, path)) for picture, path in paths)
    analysed, missed = set(), []
    for (picture, path, _), future in job.each("Analysing in detail", work, items, len(waiting)):
        result = _outcome(future)
        if "vector" in result:
            vectors.put(job.db, spaces.DETAILED, [picture], result["vector"][np.newaxis])
            analysed.add(picture)
        else:
            missed.append(Failure(path, f"it has had the fast analysis only: {result['failure']}"))
    problems.note(job.db, "missed in detail", missed)
    return analysed


def _outcome(future: "Future[Any]") -> dict[str, Any]:
    try:
        return dict(future.result())
    except WorkerLost as error:
        return {"failure": str(error)}


def _derive(job: Job, ids: Sequence[int], features: Floats) -> None:
    model = kcca_model.current()
    vectors.put(job.db, spaces.projections(model), ids, model.space.project_pictures(features))
    vectors.put(job.db, spaces.codes(model), ids, model.encode(features))
