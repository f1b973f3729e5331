"""The pass over pixels: for each picture, run those of an engine's analysers that it lacks."""

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import ExitStack, suppress
from itertools import islice

import numpy as np
from threadpoolctl import threadpool_limits

from photobrowser.errors import Failure
from photobrowser.indexing.accelerator import Accelerator
from photobrowser.indexing.job import FILE_TIMEOUT, TASKS, Job, batches
from photobrowser.indexing.recolouring import forget_wrong_pictures
from photobrowser.indexing.results import Analysed
from photobrowser.indexing.visible import visible_first
from photobrowser.jobs import Progress, Stage
from photobrowser.learning.arrays import Floats
from photobrowser.networks import engines, kcca_model
from photobrowser.networks.engines import Engine
from photobrowser.store import analyses, database, kept_pixels, pictures, problems, settings, spaces, vectors
from photobrowser.store.analyses import Pending
from photobrowser.workers import TaskFailed, Worker

PROJECTED_AT_ONCE = 512


def analyse(job: Job, engine: Engine, out_of_sight: Set[str]) -> set[int]:
    """Returns the pictures that went through a network. The first engine's pass also reads the new files."""
    if engine == engines.DEFAULT:
        forget_wrong_pictures(job, out_of_sight)
    pending = analyses.pending(job.db, _makers(engine), with_unread=engine == engines.DEFAULT)
    pending = {path: each for path, each in pending.items() if path not in out_of_sight}
    analysed = set()
    for path, result in _results(job, engine, pending):
        if (picture := _store(job, engine, pending[path], result)) and result.vectors:
            analysed.add(picture)
    for analyser in engine.analysers:
        if analyser.replaces and analyses.covers_library(job.db, analyser.space):
            analyses.remove(job.db, analyser.replaces.space)
    _remove_kept_pixels(job, _later(job, engine))
    return analysed


def note_failures(job: Job, engine: Engine) -> None:
    """A picture on which a later pass failed keeps what it has, and is tried again at the next run."""
    failures = analyses.failures(job.db, _makers(engine))
    found = [Failure(each.path, f"a part of its analysis failed: {each.reason}") for each in failures]
    problems.note(job.db, problems.Kind.ANALYSES, found)


def project(job: Job) -> None:
    """After a change of model, derive its vectors from the stored features. No photo is read."""
    pending = vectors.lacking(job.db, spaces.projections(kcca_model.current()))
    for number, batch in enumerate(batches(pending, PROJECTED_AT_ONCE)):
        job.control.check()
        job.report(Progress(Stage.APPLYING_MODEL, PROJECTED_AT_ONCE * number, len(pending)))
        features = {picture: vectors.one(job.db, spaces.FEATURES, picture) for picture in batch}
        if found := {picture: row for picture, row in features.items() if row is not None}:
            _derive(job, list(found), np.stack(list(found.values())))
        database.commit(job.db)


def _makers(engine: Engine) -> list[str]:
    return [analyser.space.maker for analyser in engine.analysers]


def _later(job: Job, engine: Engine) -> list[str]:
    """The analysers that will run after this engine's. The user may choose a better engine during a pass."""
    chosen = engines.named(settings.read(job.directory).engine)
    return [maker for maker in _makers(chosen) if maker not in _makers(engine)]


def _remove_kept_pixels(job: Job, later: Sequence[str]) -> None:
    """All but those that one of these analysers is still to have."""
    wanted = set()
    if kept_pixels.names(job.directory):
        wanted = {kept_pixels.name(key, maker) for maker in later for key in analyses.lacking(job.db, maker)}
    kept_pixels.remove_others(job.directory, wanted)


def _update_builds(job: Job, engine: Engine) -> None:
    for analyser in engine.analysers:
        if not analyser.is_newest_build():
            job.report(Progress(Stage.PREPARING))
            with suppress(TaskFailed):  # the older build goes on serving
                job.call_alone(f"{TASKS}:build_again", analyser.space.maker)


def _store(job: Job, engine: Engine, pending: Pending, result: Analysed) -> int | None:
    """Vectors go to the picture that was read, even if the file has become another since the scan."""
    db, picture = job.db, pending.picture
    if result.failure:
        if picture is None:
            pictures.fail(db, pending.photo, result.failure)
        else:
            for maker in set(_makers(engine)) - analyses.done(db, picture):
                analyses.fail(db, picture, maker, result.failure)
        return None
    if result.key:
        if thumbnail := result.thumbnail:
            pictures.put(db, result.key, thumbnail.width, thumbnail.height, thumbnail.jpeg)
        picture = pictures.find(db, result.key)
        assert picture
        pictures.link(db, pending.photo, pending.stamp, picture, result.key)
    assert picture
    for maker, vector in result.vectors.items():
        space = engines.analyser_of(maker).space
        analyses.put(db, picture, space, vector)
        if space == spaces.FEATURES and vector is not None:
            _derive(job, [picture], vector[np.newaxis].astype(np.float32))
    return picture


def _results(job: Job, engine: Engine, pending: Mapping[str, Pending]) -> Iterator[tuple[str, Analysed]]:
    def read(worker: Worker, path: str) -> Analysed:
        each = pending[path]
        on_device = [maker for maker, accelerator in accelerators.items() if accelerator.is_on]
        arguments = (
            job.folder / path,
            each.orientation,
            _makers(engine),
            job.directory,
            each.picture,
            on_device,
            _later(job, engine) if path in to_keep else [],
        )
        try:
            return worker.call(f"{TASKS}:analyse", *arguments, timeout=FILE_TIMEOUT)
        except TaskFailed as error:
            return Analysed(failure=str(error))

    def work(worker: Worker, paths: list[str]) -> list[Analysed]:
        results = [read(worker, path) for path in paths]
        for maker, accelerator in accelerators.items():
            _run_deferred(worker, accelerator, maker, [each for each in results if maker in each.pixels])
        return results

    if not pending:
        return
    _update_builds(job, engine)
    to_keep = set(islice(pending, kept_pixels.room(job.directory)))
    # After each small product here, the threads of BLAS would spin on the cores that the workers need.
    with ExitStack() as stack, threadpool_limits(1):
        accelerators = {
            analyser.space.maker: stack.enter_context(Accelerator(analyser, len(pending)))
            for analyser in engine.analysers
            if analyser.load_on_device
        }
        paths = visible_first(list(pending), job.directory)

        def next_batch() -> list[str]:
            return list(islice(paths, max((each.batch for each in accelerators.values()), default=1)))

        for batch, results in job.each(engine.stage, work, iter(next_batch, []), len(pending), len):
            yield from zip(batch, results, strict=True)
        failures = [failure for each in accelerators.values() for failure in each.failures]
        problems.note(job.db, problems.Kind.DEVICE, failures)


def _run_deferred(worker: Worker, accelerator: Accelerator, maker: str, results: Sequence[Analysed]) -> None:
    if results:
        rows = accelerator.encode(np.stack([each.pixels[maker] for each in results]))
        for number, each in enumerate(results):
            pixels = each.pixels.pop(maker)
            each.vectors[maker] = (
                worker.call(f"{TASKS}:run_analyser", maker, pixels) if rows is None else rows[number]
            )


def _derive(job: Job, ids: Sequence[int], features: Floats) -> None:
    model = kcca_model.current()
    vectors.put(job.db, spaces.projections(model), ids, model.space.project_pictures(features))
    vectors.put(job.db, spaces.codes(model), ids, model.encode(features))
