"""The passes over pixels. Each returns the pictures that it ran through a network."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from photobrowser.errors import Failure
from photobrowser.indexing.accelerator import Accelerator
from photobrowser.indexing.job import FILE_TIMEOUT, TASKS, Job, batches
from photobrowser.indexing.visible import visible_first
from photobrowser.jobs import Progress
from photobrowser.learning.arrays import Floats
from photobrowser.networks import engines, kcca_model
from photobrowser.store import photos, pictures, problems, properties, spaces, vectors
from photobrowser.workers import Worker, WorkerLost

Result = dict[str, Any]


def analyse(job: Job) -> set[int]:
    """The fast engine's pass: thumbnail, features, and what the KCCA model derives from them."""
    waiting = pictures.waiting(job.db, spaces.FEATURES)
    analysed = set()
    for path, result in _results(job, "fast", visible_first(waiting, job.directory), len(waiting)):
        picture = result.get("picture")
        if "thumbnail" in result:
            width, height = result["size"]
            picture = pictures.put(job.db, result["key"], width, height, result["thumbnail"])
        if picture and "vector" in result:
            features = result["vector"][np.newaxis]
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
        properties.commit(job.db)


def analyse_in_detail(job: Job) -> set[int]:
    """The detailed engine's pass. A photo that fails here keeps its fast analysis, and is tried again."""
    waiting = {pictures.path_of(job.db, each): each for each in vectors.lacking(job.db, spaces.DETAILED)}
    analysed, missed = set(), []
    for path, result in _results(job, "detailed", visible_first(list(waiting), job.directory), len(waiting)):
        if "vector" in result:
            vectors.put(job.db, spaces.DETAILED, [waiting[path]], result["vector"][np.newaxis])
            analysed.add(waiting[path])
        else:
            missed.append(Failure(path, f"it has had the fast analysis only: {result['failure']}"))
    problems.note(job.db, "missed in detail", missed)
    return analysed


def _results(job: Job, engine: str, paths: Iterator[str], total: int) -> Iterator[tuple[str, Result]]:
    task, extra = ("analyse", [str(job.directory)]) if engine == "fast" else ("analyse_in_detail", [])

    def read(worker: Worker, path: str, orientation: int | None) -> Result:
        arguments = str(job.folder / path), orientation, *extra, accelerator.is_on
        try:
            return worker.call(f"{TASKS}:{task}", *arguments, timeout=FILE_TIMEOUT)
        except WorkerLost as error:
            return {"failure": str(error)}

    def work(worker: Worker, batch: list[tuple[str, int | None]]) -> list[Result]:
        results = [read(worker, *photo) for photo in batch]
        if deferred := [each for each in results if "pixels" in each]:
            pixels = np.stack([each.pop("pixels") for each in deferred])
            rows = accelerator.encode(pixels)
            rows = worker.call(f"{TASKS}:encode_pixels", engine, pixels) if rows is None else rows
            for each, row in zip(deferred, rows, strict=True):
                each["vector"] = row
        return results

    # After each small product here, the threads of BLAS would spin on the cores that the workers need.
    with Accelerator(engines.named(engine).analysers[-1], total) as accelerator, threadpool_limits(1):
        items = ((path, photos.orientation(job.db, path)) for path in paths)
        groups = iter(lambda: list(islice(items, accelerator.batch)), [])
        for batch, future in job.each(engines.named(engine).stage, work, groups, total, len):
            yield from zip((path for path, _ in batch), future.result(), strict=True)
        if total:
            problems.note(job.db, "device", accelerator.failures)


def _derive(job: Job, ids: Sequence[int], features: Floats) -> None:
    model = kcca_model.current()
    vectors.put(job.db, spaces.projections(model), ids, model.space.project_pictures(features))
    vectors.put(job.db, spaces.codes(model), ids, model.encode(features))
