"""Copying the analysis and the typed data from the libraries that added folders have of their own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from photobrowser.annotations import hiding, recovery
from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.indexing import recolouring, upgrading
from photobrowser.indexing.job import Job, batches
from photobrowser.jobs import Progress
from photobrowser.store import analyses, database, photos, pictures, problems, properties, settings
from photobrowser.store.copying import analysis, typed
from photobrowser.store.database import DamagedIndex, Database
from photobrowser.store.settings import Root, Settings, root_holding
from photobrowser.store.typed import backups, hidden
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.root_map import RootMap

STAGE = "Copying from the folder's own library"
BATCH = 500  # pictures in one transaction


def copy_typed(job: Job) -> list[Path]:
    """Runs before the scan, which must know the anchors and sidecars. Returns the libraries that it read.

    One that cannot be read gets a warning, and is tried again at the next run.
    """
    copied = []
    warnings = []
    for name in settings.read(job.directory).to_copy:
        source = job.directory.with_name(name)
        if not source.exists():  # it was forgotten meanwhile
            _note_done(job, source)
            continue
        job.report(Progress(STAGE))
        database.commit(job.db)  # an edit that holds the lock may be waiting for this connection
        try:
            upgrading.upgrade(source, job.report, job.control)
            recovery.repair(source)
            if typed_database.exists(source):
                _copy_typed(job, source)
            copied.append(source)
        except PhotobrowserError as error:
            warnings.append(Failure(str(source), f"an added folder's own library was not copied: {error}"))
    problems.note(job.db, problems.Kind.UNCOPIED_LIBRARIES, warnings)
    return copied


def copy_analysis(job: Job, sources: Sequence[Path]) -> None:
    """Runs after the scan. A file that is as the other library saw it is not even read."""
    for source in sources:
        database.commit(job.db)
        try:
            with database.read_transaction(source) as theirs:
                _copy_analysis(job, theirs, settings.read(source))
        except DamagedIndex:  # the photos that are left are analysed as any others are
            job.db.rollback()
        _note_done(job, source)


def _copy_typed(job: Job, source: Path) -> None:
    directory = job.directory
    theirs = settings.read(source)
    settings.update(directory, lambda chosen: _with_roots_for(theirs, chosen))
    with (
        typed_database.read_transaction(source) as original,
        typed_database.write_transaction(directory) as db,
    ):
        were_hidden = hidden.anchors(db)
        typed.copy(original, RootMap(theirs), db, RootMap(settings.read(directory)))
        hiding.keep_in_sight(db, job.db, were_hidden)
        db.commit()
        backups.update(directory)


def _with_roots_for(theirs: Settings, chosen: Settings) -> Settings:
    """The other library's further folders count as removed ones here, which keeps what was typed in them."""
    for root in (*theirs.roots, *theirs.inactive_roots):
        known = *chosen.roots, *chosen.inactive_roots
        if root_holding(known, root.folder) is None:
            removed = Root(max(each.id for each in known) + 1, root.folder)
            chosen = replace(chosen, removed_roots=(*chosen.removed_roots, removed))
    return chosen


def _copy_analysis(job: Job, theirs: Database, chosen: Settings) -> None:
    _copy_pictures(job, theirs, _soundly_analysed(theirs, analysis.files(theirs, Path(chosen.folder))))
    _link(job, theirs, chosen)
    texts = analysis.same_texts(theirs, job.db)
    for maker in analysis.makers(theirs, "text"):
        analysis.copy_vectors(theirs, job.db, "text", maker, texts)
        database.commit(job.db)


def _soundly_analysed(theirs: Database, files: Mapping[int, Sequence[Path]]) -> list[int]:
    if properties.get(theirs, recolouring.UNCHECKED, []) == []:
        return sorted(files)
    return sorted(picture for picture, held in files.items() if not recolouring.may_be_wrong(held[0]))


def _copy_pictures(job: Job, theirs: Database, ids: Sequence[int]) -> None:
    makers = analysis.makers(theirs, "picture")
    for number, batch in enumerate(batches(ids, BATCH)):
        job.control.check()
        job.report(Progress(STAGE, number * BATCH, len(ids)))
        copied = analysis.with_frames(theirs, batch)
        analysis.copy_pictures(theirs, job.db, copied)
        owners = analysis.same_pictures(theirs, job.db, copied)
        for maker in makers:
            analysis.copy_vectors(theirs, job.db, "picture", maker, owners)
        database.commit(job.db)


def _link(job: Job, theirs: Database, chosen: Settings) -> None:
    """Give each new photo its copied picture, if its file is as the other library saw it."""
    their_roots = chosen.roots
    unread = analyses.pending(job.db, [""], with_unread=True)  # no analyser matters here
    for batch in batches([path for path, each in unread.items() if each.picture is None], BATCH):
        job.control.check()
        for path in batch:
            file, pending = job.folder / path, unread[path]
            root = root_holding(their_roots, file)
            seen = photos.record(theirs, root.name_of(file)) if root else None
            if (
                seen
                and seen.key
                and (photos.size_and_times(seen.state), seen.orientation)
                == (pending.stamp, pending.orientation)
            ):
                picture = pictures.find(job.db, seen.key)
                if picture and pictures.thumbnail(job.db, picture):
                    pictures.link(job.db, pending.photo, pending.stamp, picture, seen.key)
        database.commit(job.db)


def _note_done(job: Job, source: Path) -> None:
    settings.update(
        job.directory,
        lambda chosen: replace(chosen, to_copy=tuple(each for each in chosen.to_copy if each != source.name)),
    )
