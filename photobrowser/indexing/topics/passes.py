"""The two passes for topics: fitting them to the library, and assigning new photos until the next fit."""

import hashlib
import json

import numpy as np

from photobrowser.indexing.job import Job
from photobrowser.indexing.topics import seen
from photobrowser.jobs import Progress, Stage
from photobrowser.store import (
    changes,
    database,
    named_topics,
    properties,
    recent_topics,
    seen_words,
    stacks,
    topics,
    vectors,
)


def update(job: Job, topic_count: int | None) -> None:
    """Fit the topics again, unless what they are learned from is as it was."""
    extents = {method: vectors.extent(job.db, space) for method, space in seen.methods(job.db).items()}
    library = hashlib.sha256(json.dumps(extents).encode() + stacks.analysed(job.db).tobytes()).hexdigest()
    state = [library, topic_count, topics.METHOD]
    if state != properties.get(job.db, "topics state") or recent_topics.load(job.db):
        with job.failure_as_warning(Stage.FINDING_TOPICS):
            _update_topics(job, topic_count)
            properties.put(job.db, "topics state", state)


def assign_new(job: Job, since: int, newest_known: int) -> None:
    """What is new since that number gets the topics that there are."""
    if pairs := changes.with_new_texts(job.db, since, newest_known):
        from photobrowser.indexing.topics import assigning  # slow to import

        database.commit(job.db)
        assigning.update(job.db, np.array(pairs, np.int64))


def _update_topics(job: Job, count: int | None) -> None:
    job.report(Progress(Stage.FINDING_TOPICS))
    task = "photobrowser.indexing.topics.tasks:update"
    words, model, assignments, named = job.call_alone(task, str(job.directory), count)
    if words:
        seen_words.save(job.db, words)
    topics.save(job.db, model, assignments)
    named_topics.save(job.db, named)
