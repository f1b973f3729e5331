"""The first pass: which photos there are and what is written about them. It decodes no pixels."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import filterfalse

from photobrowser.annotations import duplicates, showing
from photobrowser.errors import Failure
from photobrowser.indexing import caption_tables, partial_scan, scanning
from photobrowser.indexing.job import FILE_TIMEOUT, TASKS, Job, batches
from photobrowser.indexing.results import Described
from photobrowser.indexing.scanning import Scanned, States
from photobrowser.jobs import Progress, Stage
from photobrowser.photos import live
from photobrowser.photos.finding import PhotoFile, is_only_in_cloud, stamp_of
from photobrowser.photos.metadata.description import Description
from photobrowser.photos.names import is_table_name, is_video_name
from photobrowser.store import (
    catching_up,
    changes,
    database,
    fillers,
    hidden,
    hung_videos,
    photos,
    pictures,
    properties,
    relatives,
    roots,
    stacks,
    texts,
)
from photobrowser.store.database import Database
from photobrowser.store.settings import Settings
from photobrowser.store.typed import anchors, sidecar_writes
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.database import Typed
from photobrowser.workers import TaskFailed, TimedOut, Worker

BATCH = 32  # photos for one task
LIVE_BATCH = 5000  # videos for one transaction
HEADER_TIMEOUT = 30  # seconds for what a video says of itself, since the analysis of all others waits
_IS_HALF_DONE = "photos left and others are to come"  # the property, while a move may be half stored


@dataclass(frozen=True)
class Walk:
    out_of_sight: set[str]  # the stored photos that cannot be read now
    seconds: float  # that finding the files took


def update(job: Job, chosen: Settings, paths: Sequence[str] | None = None) -> Walk | None:
    """Looks only at the folders of these `paths` where that will do. Otherwise it walks all, and says so."""
    job.report(Progress(Stage.FINDING))
    scanned = None if paths is None else _scan_part(job, chosen, paths)
    walk = None
    if scanned is None:
        began = time.monotonic()
        scanned = scanning.scan_roots(job.db, chosen)
        walk = Walk(scanned.out_of_sight | scanned.in_cloud, time.monotonic() - began)
    elif beside := partial_scan.beside_sidecars(job.db, chosen, paths or ()):
        changes.note(job.db, beside)
    stored, changed = scanned.stored, scanned.changed
    gone = scanned.missing - scanned.out_of_sight
    if hung := hung_videos.recent(job.db, time.time()):
        changed = [file for file in changed if not _is_still_hung(file, hung, stored)]
    unknown = _perhaps_captioned(job, changed, {path: stored[path] for path in gone})
    if scanned.departed and not properties.get(job.db, _IS_HALF_DONE):
        properties.put(job.db, _IS_HALF_DONE, True)
    texts.update(job.db, photos.remove(job.db, gone))
    _describe(job, sorted(changed, key=lambda file: -file.stamp.mtime_ns), unknown, stored)
    if properties.get(job.db, _IS_HALF_DONE):
        properties.put(job.db, _IS_HALF_DONE, False)
    if job.since is None or not catching_up.has_little_changed(job.db, job.since):
        texts.update(job.db, fillers.update(job.db))
    if walk:
        caption_tables.update(job, scanned)
    if gone and not photos.newest(job.db):  # the run ends here, so nothing else would drop the thumbnails
        pictures.purge(job.db, int(time.time()))
    database.commit(job.db)
    return walk


def out_of_reach(job: Job, chosen: Settings, paths: Iterable[str]) -> set[str]:
    """Those of these photos that a walk would have found to be out of sight."""
    offline = roots.offline(job.db)
    library_roots = chosen.roots
    sees_videos = chosen.sees_videos
    return {
        path
        for path in paths
        if scanning.root_of(library_roots, path).id in offline
        or (is_video_name(path) and not sees_videos)
        or stamp_of(job.folder / path) is None
        or is_only_in_cloud(job.folder / path)
    }


def stack(job: Job) -> None:
    """Make the stacks again, as far as the changed files concern them."""
    database.begin(job.db)  # so that a "Not the same" is either read here, or shown after this
    among = None if job.since is None else relatives.of(job.db, *changes.of_files(job.db, job.since))
    if among is None or among:
        with typed_database.read_transaction(job.directory) as typed:
            duplicates.update_originals(typed, job.db, among)
        stacks.update(job.db, among)
        if hidden.has_any(job.db, among):  # a video may have come to lie under one, or have left it
            with typed_database.read_transaction(job.directory) as typed:
                showing.show_hidden(typed, job.db)
    database.commit(job.db)


def typed_for(typed: Typed, found: Described) -> str | None:
    """If we wrote the description in the photo's sidecar, the key of the picture that it was for."""
    sidecar = found.description.sidecar
    ours = sidecar.description and sidecar_writes.matching(typed, found.file.stamp.path, sidecar)
    return ours.key if ours else None


def store(db: Database, found: Sequence[Described], sidecar_keys: Sequence[str | None]) -> None:
    changed = [
        photos.put(db, each.file, each.description, each.key, sidecar_key)
        for each, sidecar_key in zip(found, sidecar_keys, strict=True)
    ]
    texts.update(db, filter(None, changed))
    for each in found:
        picture = pictures.find(db, each.key) if each.key else None
        if each.key and picture and pictures.thumbnail(db, picture):
            record = photos.record(db, each.file.stamp.path)
            assert record
            pictures.link(db, record.id, photos.size_and_times(record.state), picture, each.key)


def _scan_part(job: Job, chosen: Settings, paths: Sequence[str]) -> Scanned | None:
    """None where a walk is needed. A table's rows are matched against all names, so a new name needs one."""
    offline = roots.offline(job.db)
    if properties.get(job.db, _IS_HALF_DONE) or all(root.id in offline for root in chosen.roots):
        return None
    scanned = partial_scan.scan(job.db, job.directory, chosen, paths)
    if scanned and caption_tables.has_any(job.db):
        has_new = any(file.stamp.path not in scanned.stored for file in scanned.changed)
        if has_new or scanned.missing or any(is_table_name(os.path.basename(path)) for path in paths):
            return None
    return scanned


def _is_still_hung(file: PhotoFile, hung: Mapping[str, hung_videos.Stamp], stored: States) -> bool:
    """Whether it has hung its decoder, and neither it nor its companions have changed since."""
    path, now = file.stamp.path, photos.state(file)
    if path not in stored or hung.get(path) != photos.size_and_times(now):
        return False
    return photos.State(*stored[path])._replace(reader=now.reader) == now


def _perhaps_captioned(job: Job, changed: Sequence[PhotoFile], gone: States) -> set[str]:
    """The files under a name that has a typed caption, or with the size and time of such a file that is gone.

    Their keys are read at once, so that the captions are not missed or misplaced until the analysis.
    """
    if not changed:
        return set()
    with typed_database.read_transaction(job.directory) as typed:
        anchored = anchors.anchored_paths(typed, [*gone, *(file.stamp.path for file in changed)])
    stamps = {photos.size_and_mtime(state) for path, state in gone.items() if path in anchored}
    return {
        file.stamp.path
        for file in changed
        if (file.stamp.path in anchored or photos.size_and_mtime(photos.state(file)) in stamps)
        and not _is_known(job.db, file)
    }


def _describe(job: Job, files: Sequence[PhotoFile], unknown: Set[str], stored: States) -> None:
    hung: set[PhotoFile] = set()

    def describe(worker: Worker, batch: Sequence[PhotoFile]) -> list[Described]:
        wanted = [
            (file.stamp.path, [each.path for each in file.companions], file.stamp.path in unknown)
            for file in batch
        ]
        is_video = is_video_name(batch[0].stamp.path)
        timeout = HEADER_TIMEOUT if is_video else FILE_TIMEOUT
        try:
            found = worker.call(f"{TASKS}:describe", job.folder, wanted, timeout=timeout)
        except TaskFailed as error:
            if len(batch) > 1:  # find the one file that did it
                return [describe(worker, [file])[0] for file in batch]
            if isinstance(error, TimedOut) and is_video:
                hung.add(batch[0])
            warning = Failure(batch[0].stamp.path, f"its metadata could not be read: {error}")
            found = [(Description(warnings=(warning,), is_complete=False), None)]
        return [Described(file, *each) for file, each in zip(batch, found, strict=True)]

    def must_wait(each: Described) -> bool:
        own = each.description
        return each.file.stamp.path not in stored and live.may_have_a_still(own.duration, own.live_id)

    waiting: list[Described] = []
    for results in job.rounds(Stage.READING_CAPTIONS, describe, _batches(files), len(files), len):
        found = [each for _, batch in results for each in batch]
        waiting += filter(must_wait, found)
        _store_described(job, list(filterfalse(must_wait, found)))
        for file in (each.file for each in found if hung and each.file in hung):
            hung_videos.note(job.db, file.stamp.path, photos.size_and_times(photos.state(file)), time.time())
    # A Live Photo's video arrives in one commit with its stack, so that it never shows beside its still.
    for found in batches(waiting, LIVE_BATCH):
        _store_described(job, found)
        stack(job)


def _store_described(job: Job, found: Sequence[Described]) -> None:
    with typed_database.read_transaction(job.directory) as typed:
        sidecar_keys = [typed_for(typed, each) for each in found]
    store(job.db, found, sidecar_keys)
    if any(each.key for each in found):  # a hidden photo that has moved must not show meanwhile
        with typed_database.read_transaction(job.directory) as typed:
            showing.show_hidden(typed, job.db)


def _batches(files: Sequence[PhotoFile]) -> Iterator[list[PhotoFile]]:
    """Each video is alone in its task, so that one that hangs is waited for only once."""
    batch = []
    for file in files:
        if is_video_name(file.stamp.path):
            yield [file]
            continue
        batch.append(file)
        if len(batch) == BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def _is_known(db: Database, file: PhotoFile) -> bool:
    record = photos.record(db, file.stamp.path)
    return record is not None and record.key is not None and record.is_of(file)
