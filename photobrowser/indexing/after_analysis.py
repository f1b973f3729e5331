"""The passes that follow an engine's analysis: duplicates, stacks, the word index and topics.

In a large library they look only at the photos that have changed. A **refit** runs them over all photos, and
also fits the topics, detects the library's languages and writes the mapped files.
"""

import time
from dataclasses import replace
from typing import Any

from photobrowser.annotations import topic_origins
from photobrowser.indexing import duplicates, files, paperwork, storing, text_index
from photobrowser.indexing.job import Job
from photobrowser.indexing.topics import passes as topic_passes
from photobrowser.networks import kcca_model
from photobrowser.networks.engines import Engine
from photobrowser.store import (
    catching_up,
    changes,
    database,
    picture_texts,
    pictures,
    problems,
    progress,
    properties,
    quiet_commits,
    spaces,
    texts,
    topics,
    vector_cache,
)
from photobrowser.store.catching_up import CaughtUp
from photobrowser.store.columns import files as column_files
from photobrowser.store.database import Database
from photobrowser.store.duplicates import METHOD as DUPLICATES_METHOD
from photobrowser.store.settings import Settings


def since(db: Database, chosen: Settings) -> int | None:
    """For `Job.since`: the last change that was dealt with. None where the passes should look at all."""
    state = catching_up.load(db)
    if state is None or state.methods != _methods(chosen) or chosen.to_copy:
        return None
    return state.change if catching_up.has_little_changed(db, state.change) else None


def widened(job: Job) -> Job:
    """The same job, or one over the whole library if much has changed by now."""
    return (
        job
        if job.since is None or catching_up.has_little_changed(job.db, job.since)
        else replace(job, since=None)
    )


def update_mapped_files(job: Job) -> None:
    database.commit(job.db)
    vector_cache.update(job.db, job.directory, spaces.scanned(kcca_model.current()))
    column_files.update(job.directory)


class Passes:
    """Runs them after each engine of one indexing run, and records how far they have followed the changes."""

    def __init__(self, db: Database, chosen: Settings) -> None:
        self._db = db
        self._chosen = chosen
        self._before = catching_up.load(db)
        self._followed = self._before.change if self._before else None
        self.begin()

    @property
    def had_left_out(self) -> bool:
        """Whether the last run left any stack unanalysed, such as one that was out of reach."""
        return self._before is not None and self._before.has_left_out

    def was_complete(self, engine: Engine) -> bool:
        """Whether this engine had analysed every stack when the last run ended."""
        return self._before is not None and set(engine.makers) <= set(self._before.makers)

    def are_up_to_date(self, job: Job) -> bool:
        """Whether `run` would find nothing to do."""
        database.commit(self._db)
        if job.since is not None and self._followed == changes.latest(self._db):
            return True
        return self._is_refitted()

    def begin(self) -> None:
        """An edit that comes after this may be missed by a pass, and so is left to the next run."""
        database.commit(self._db)
        self._others_commits = database.commits_by_others(self._db)
        self._first_change = changes.latest(self._db)

    def run(self, job: Job, engine: Engine) -> None:
        db = self._db
        has_work = not self.are_up_to_date(job)
        if has_work:
            self._run_passes(job)
        database.begin(db)
        is_undisturbed = self._others_commits == database.commits_by_others(db)
        if not job.failed:
            if has_work and job.since is None and is_undisturbed:
                properties.put(db, quiet_commits.LAST_REFIT, self._state())
            self._followed = changes.latest(db) if is_undisturbed else self._first_change
            catching_up.save(db, self._caught_up(self._followed, engine, is_refitted=job.since is None))
        quiet_commits.commit_unseen(db)

    def _run_passes(self, job: Job) -> None:
        db = job.db
        newest_known = self._before.newest_picture if self._before else 0
        duplicates.update(job, newest_known)
        files.stack(job)
        texts.purge(db, job.since)
        pictures.purge(db, int(time.time()), job.since)
        picture_texts.update(db, job.since)
        if job.since is None:
            storing.project(job)
        database.commit(db)
        paperwork.update(db, None if job.since is None else changes.since(db, job.since))
        text_index.index_words(job)
        text_index.encode_sentences(job)
        job.pool.rest()
        if job.since is None:
            topic_passes.update(job, self._chosen.topic_count)
            topic_origins.renew(db, job.directory)
            update_mapped_files(job)
        else:
            topic_passes.assign_new(job, job.since, newest_known)
        problems.note(db, problems.Kind.PASSES, list(job.failed.values()))
        database.commit(db)

    def _caught_up(self, change: int, engine: Engine, *, is_refitted: bool) -> CaughtUp:
        refitted, waiting_since = change, None
        if (last := catching_up.load(self._db)) and not is_refitted and last.refitted != change:
            refitted, waiting_since = last.refitted, last.waiting_since or time.time()
        return CaughtUp(
            change,
            refitted,
            waiting_since,
            pictures.newest(self._db),
            engine.makers,
            _methods(self._chosen),
            has_left_out=progress.untried(self._db, engine.makers, self._before) > 0,
        )

    def _is_refitted(self) -> bool:
        return bool(self._state() == properties.get(self._db, quiet_commits.LAST_REFIT))

    def _state(self) -> list[Any]:
        return [properties.revision(self._db), *_methods(self._chosen)]


def _methods(chosen: Settings) -> list[Any]:
    """What the passes depend on beside the photos. A change in any of these calls for a refit."""
    return [
        chosen.topic_count,
        kcca_model.current().name,
        topics.METHOD,
        DUPLICATES_METHOD,
        paperwork.method(),
    ]
