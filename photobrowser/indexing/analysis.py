"""The pass over pixels: for each picture, run those of an engine's analysers that it lacks."""

import time
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import ExitStack
from dataclasses import replace
from itertools import accumulate, islice

import numpy as np
from threadpoolctl import threadpool_limits

from photobrowser.errors import Failure
from photobrowser.indexing import files
from photobrowser.indexing.accelerator import BATCH, Accelerator
from photobrowser.indexing.job import FILE_TIMEOUT, TASKS, Job, batches, pool_size
from photobrowser.indexing.recolouring import forget_wrong_pictures
from photobrowser.indexing.results import Analysed
from photobrowser.indexing.storing import store
from photobrowser.indexing.visible import visible_first
from photobrowser.jobs import Progress
from photobrowser.networks import engines
from photobrowser.networks.engines import Engine
from photobrowser.photos.names import is_video_name
from photobrowser.photos.videos import frame_count
from photobrowser.store import analyses, hung_videos, kept_pixels, problems, settings, stacks, texts
from photobrowser.store.analyses import Pending
from photobrowser.workers import TaskFailed, TimedOut, Worker

SCREENFUL = 48  # photos
MANY = 32  # photos; with fewer, a pass is over before getting ahead would pay
LAST_PER_WORKER = 16  # photos, which take about as long as the topics' worker does to load
KEEP_OPEN = "photobrowser.store.database:keep_open"
LOAD_TOPICS = "photobrowser.indexing.topics.tasks:load"


def analyse(job: Job, engine: Engine, out_of_sight: Set[str]) -> set[int]:
    """Returns the pictures that went through a network. The first engine's pass also reads the new files."""
    if engine == engines.DEFAULT:
        forget_wrong_pictures(job, out_of_sight)
    pending = analyses.pending(job.db, engine.makers, with_unread=engine == engines.DEFAULT, since=job.since)
    pending = {path: each for path, each in pending.items() if path not in out_of_sight}
    left = _without_hung_videos(job, engine, pending)
    left = _store_first_thumbnails(job, engine, left)
    analysed = _run(job, engine, left)
    if uncovered := _uncovered_videos(job, engine, pending):
        analysed |= _run(job, engine, uncovered)
    for analyser in engine.analysers:
        if analyser.replaces and analyses.covers_library(job.db, analyser.space):
            analyses.remove(job.db, analyser.replaces.space)
    _remove_kept_pixels(job, _later_makers(job, engine))
    return analysed


def note_failures(job: Job, engine: Engine) -> None:
    """A picture on which a later pass failed keeps what it has, and is tried again at the next run."""
    failures = analyses.failures(job.db, engine.makers)
    found = [Failure(each.path, f"a part of its analysis failed: {each.reason}") for each in failures]
    problems.note(job.db, problems.Kind.ANALYSES, found)


def _run(job: Job, engine: Engine, pending: Mapping[str, Pending]) -> set[int]:
    analysed = set()
    for results in _rounds(job, engine, pending):
        for path, result in results:
            if result.failure == hung_videos.REASON:
                hung_videos.note(job.db, path, pending[path].stamp, time.time())
        stored = store(job.db, engine.makers, [(pending[path], result) for path, result in results])
        for picture, (_, result) in zip(stored, results, strict=True):
            if picture and result.shown.vectors:
                analysed.add(picture)
    return analysed


def _store_first_thumbnails(job: Job, engine: Engine, pending: Mapping[str, Pending]) -> dict[str, Pending]:
    """Store a screenful of thumbnails before any network is loaded. Returns what is then left to do.

    The networks' inputs are kept, so no photo is decoded twice.
    """

    def work(worker: Worker, path: str) -> Analysed:
        return _read(job, worker, path, pending[path], [], [], keep_for)

    left = dict(pending)
    unread = [path for path, each in left.items() if each.picture is None and not is_video_name(path)]
    keep_for = engine.makers + _later_makers(job, engine)
    if len(unread) < MANY or kept_pixels.room(job.directory) < SCREENFUL * len(keep_for):
        return left
    job.pool.begin(KEEP_OPEN, job.directory)
    paths = islice(visible_first(unread, job.directory), SCREENFUL)
    unanalysed = replace(job, report=lambda _: job.report(Progress(engine.stage, 0, len(pending))))
    for path, result in unanalysed.each(engine.stage, work, paths, min(SCREENFUL, len(unread)), lambda _: 1):
        if picture := store(job.db, engine.makers, [(pending[path], result)])[0]:
            left[path] = replace(pending[path], picture=picture)
        else:
            del left[path]
    return left


def _without_hung_videos(job: Job, engine: Engine, pending: Mapping[str, Pending]) -> dict[str, Pending]:
    """A video that hung its decoder lately is not read again. It is stored as failed, as it was then."""
    left = dict(pending)
    for path, stamp in hung_videos.recent(job.db, time.time()).items():
        if path in left and left[path].stamp == stamp:
            store(job.db, engine.makers, [(left.pop(path), Analysed(failure=hung_videos.REASON))])
    return left


def _is_only_read(pending: Pending) -> bool:
    """Nothing searches a video that lies under another file, such as a Live Photo's."""
    return pending.duration is not None and pending.is_covered


def _uncovered_videos(job: Job, engine: Engine, pending: Mapping[str, Pending]) -> dict[str, Pending]:
    """The videos that were only read, and have come to the top because the file above them has failed."""
    only_read = [path for path, each in pending.items() if _is_only_read(each)]
    if not only_read or not stacks.has_failed_cover(job.db):
        return {}
    files.stack(job)
    now = analyses.pending(job.db, engine.makers, with_unread=False)
    return {path: now[path] for path in only_read if path in now}


def _to_keep(pending: Mapping[str, Pending], room: int) -> set[str]:
    """The first files whose pictures or frames fit among the kept pixels."""
    counts = (1 if each.duration is None else frame_count(each.duration) for each in pending.values())
    return {path for path, total in zip(pending, accumulate(counts), strict=True) if total <= room}


def _later_makers(job: Job, engine: Engine) -> list[str]:
    """The analysers that will run after this engine's. The user may choose a better engine during a pass."""
    chosen = engines.named(settings.read(job.directory).engine)
    return [maker for maker in chosen.makers if maker not in engine.makers]


def _remove_kept_pixels(job: Job, later: Sequence[str]) -> None:
    """All but those that one of these analysers is still to have."""
    if later and job.since is not None:  # telling which those are would take a look at every photo
        return
    wanted = set()
    if kept_pixels.names(job.directory):
        wanted = {kept_pixels.name(key, maker) for maker in later for key in analyses.lacking(job.db, maker)}
    kept_pixels.remove_others(job.directory, wanted)


def _read(
    job: Job,
    worker: Worker,
    path: str,
    pending: Pending,
    makers: list[str],
    on_device: list[str],
    later: list[str],
) -> Analysed:
    file = job.folder / path
    arguments = file, pending.orientation, makers, job.directory, pending.picture, on_device, later
    try:
        return worker.call(f"{TASKS}:analyse", *arguments, timeout=FILE_TIMEOUT)
    except TaskFailed as error:
        is_hung_video = isinstance(error, TimedOut) and pending.duration is not None
        return Analysed(failure=hung_videos.REASON if is_hung_video else str(error))


def _rounds(job: Job, engine: Engine, pending: Mapping[str, Pending]) -> Iterator[list[tuple[str, Analysed]]]:
    def read(worker: Worker, path: str) -> Analysed:
        if _is_only_read(pending[path]):
            return _read(job, worker, path, pending[path], [], [], [])
        on_device = [maker for maker, accelerator in accelerators.items() if accelerator.is_on]
        kept = _later_makers(job, engine) if path in to_keep else []
        return _read(job, worker, path, pending[path], engine.makers, on_device, kept)

    def work(worker: Worker, paths: list[str]) -> list[Analysed]:
        results = [read(worker, path) for path in paths]
        for maker, accelerator in accelerators.items():
            seen = [each for result in results for each in (result, *result.frames.values())]
            for batch in batches([each for each in seen if maker in each.pixels], BATCH):
                _run_deferred(worker, accelerator, maker, batch)
        return results

    if not pending:
        return
    if len(pending) >= MANY:
        job.pool.begin(KEEP_OPEN, job.directory)
    to_keep = _to_keep(pending, kept_pixels.room(job.directory))
    # After each small product here, the threads of BLAS would spin on the cores that the workers need.
    with ExitStack() as stack, threadpool_limits(1):
        accelerators = {
            analyser.space.maker: stack.enter_context(Accelerator(job, analyser, len(pending)))
            for analyser in engine.analysers
            if analyser.on_device
        }
        paths = visible_first(list(pending), job.directory)

        def next_batch() -> list[str]:
            return list(islice(paths, max((each.batch for each in accelerators.values()), default=1)))

        left = len(pending)
        near_end = min(LAST_PER_WORKER * pool_size(), left) if left >= MANY else 0
        for finished in job.rounds(engine.stage, work, iter(next_batch, []), left, len):
            done = [pair for batch, results in finished for pair in zip(batch, results, strict=True)]
            if left >= near_end > left - len(done):  # or the topics would load while the other cores idle
                job.pool.spare.begin(LOAD_TOPICS, texts.newest(job.db) is not None)
            left -= len(done)
            yield done
        failures = [failure for each in accelerators.values() for failure in each.failures]
        problems.note(job.db, problems.Kind.DEVICE, failures)


def _run_deferred(worker: Worker, accelerator: Accelerator, maker: str, results: Sequence[Analysed]) -> None:
    rows = accelerator.encode(np.stack([each.pixels[maker] for each in results]))
    for number, each in enumerate(results):
        pixels = each.pixels.pop(maker)
        each.vectors[maker] = (
            worker.call(f"{TASKS}:run_analyser", maker, pixels) if rows is None else rows[number]
        )
