"""The passes that fit models to the library itself. Each runs only when what it learns from has changed."""

import hashlib
import json

from photobrowser.indexing.job import Job
from photobrowser.jobs import Progress
from photobrowser.networks import kcca_model
from photobrowser.store import own_words, properties, spaces, topics, vectors


def update(job: Job, topic_count: int | None) -> None:
    pairs = job.db.execute(
        "SELECT picture, writing FROM photos WHERE picture NOT NULL AND cover IS NULL ORDER BY 1, 2"
    ).fetchall()
    library = hashlib.sha256(json.dumps([kcca_model.current().name, pairs]).encode()).hexdigest()
    state = [library, len(vectors.lacking(job.db, spaces.DETAILED))]
    if state != properties.get(job.db, "own words state"):
        _update_own_words(job, any(writing for _, writing in pairs))
        properties.put(job.db, "own words state", state)
    state = [library, topic_count]
    if state != properties.get(job.db, "topics state"):
        _update_topics(job, topic_count)
        properties.put(job.db, "topics state", state)


def _update_own_words(job: Job, is_anything_written: bool) -> None:
    fields = None
    if is_anything_written:
        job.report(Progress("Learning your words"))
        fields = job.call_alone("photobrowser.indexing.own_words_fit:fit", str(job.directory))
    own_words.save(job.db, fields)


def _update_topics(job: Job, count: int | None) -> None:
    job.report(Progress("Finding topics"))
    topics.save(job.db, *job.call_alone("photobrowser.indexing.topic_fit:update", str(job.directory), count))
