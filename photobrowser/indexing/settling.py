"""The passes after analysis: over the whole library, or in a large one over what has changed.

A **refit** is the first kind. It also fits the topics, tells the languages and writes the mapped files.
"""

import time
from dataclasses import replace
from typing import Any

from photobrowser.annotations import topic_origins
from photobrowser.indexing import analysis, duplicates, files, models, paperwork, text_index
from photobrowser.indexing.job import Job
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
    """For `Job.since`. None where the passes have to look at everything, or may as well."""
    state = catching_up.load(db)
    if state is None or state.methods != _methods(chosen) or chosen.to_copy:
        return None
    return state.change if catching_up.is_little(db, state.change) else None


def widened(job: Job) -> Job:
    """To the whole library, once much has changed."""
    return job if job.since is None or catching_up.is_little(job.db, job.since) else replace(job, since=None)


def update_mapped_files(job: Job) -> None:
    database.commit(job.db)
    vector_cache.update(job.db, job.directory, spaces.scanned(kcca_model.current()))
    column_files.update(job.directory)


class Settler:
    """For one run, which settles the library after each engine's analysis."""

    def __init__(self, db: Database, chosen: Settings) -> None:
        self._db = db
        self._chosen = chosen
        self._before = catching_up.load(db)
        self._followed = self._before.change if self._before else None
        self.begin()

    @property
    def had_left_out(self) -> bool:
        return self._before is not None and self._before.has_left_out

    def is_complete(self, engine: Engine) -> bool:
        """Whether this engine had done all its work when the changes began."""
        return self._before is not None and set(_makers(engine)) <= set(self._before.makers)

    def is_settled(self, job: Job) -> bool:
        """Whether `settle` would find nothing to do."""
        database.commit(self._db)
        if job.since is not None and self._followed == changes.latest(self._db):
            return True
        return self._is_refitted()

    def begin(self) -> None:
        """An edit that comes after this may be missed by a pass, and so is left to the next run."""
        database.commit(self._db)
        self._others = database.commits_by_others(self._db)
        self._first_change = changes.latest(self._db)

    def settle(self, job: Job, engine: Engine) -> None:
        db = self._db
        has_work = not self.is_settled(job)
        if has_work:
            self._run_passes(job)
        database.begin(db)
        is_undisturbed = self._others == database.commits_by_others(db)
        if not job.failed:
            if has_work and job.since is None and is_undisturbed:
                properties.put(db, quiet_commits.SETTLED, self._state())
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
            analysis.project(job)
        database.commit(db)
        paperwork.update(db, None if job.since is None else changes.since(db, job.since))
        text_index.index_words(job)
        text_index.encode_sentences(job)
        job.pool.rest()
        if job.since is None:
            models.update(job, self._chosen.topic_count)
            topic_origins.renew(db, job.directory)
            update_mapped_files(job)
        else:
            models.place(job, job.since, newest_known)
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
            _makers(engine),
            _methods(self._chosen),
            has_left_out=progress.untried(self._db, _makers(engine), self._before) > 0,
        )

    def _is_refitted(self) -> bool:
        return bool(self._state() == properties.get(self._db, quiet_commits.SETTLED))

    def _state(self) -> list[Any]:
        return [properties.revision(self._db), *_methods(self._chosen)]


def _makers(engine: Engine) -> list[str]:
    return [analyser.space.maker for analyser in engine.analysers]


def _methods(chosen: Settings) -> list[Any]:
    return [
        chosen.topic_count,
        kcca_model.current().name,
        topics.METHOD,
        DUPLICATES_METHOD,
        paperwork.method(),
    ]
