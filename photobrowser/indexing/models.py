"""The pass that fits topics to the library itself. It runs only when what it learns from has changed."""

import hashlib
import json

from photobrowser.indexing.job import Job
from photobrowser.indexing.topics import seen
from photobrowser.jobs import Progress, Stage
from photobrowser.store import named_topics, properties, seen_words, stacks, topics, vectors


def update(job: Job, topic_count: int | None) -> None:
    extents = {method: vectors.extent(job.db, space) for method, space in seen.methods(job.db).items()}
    library = hashlib.sha256(json.dumps([extents, stacks.analysed(job.db)]).encode()).hexdigest()
    state = [library, topic_count, topics.METHOD]
    if state != properties.get(job.db, "topics state"):
        with job.going_on(Stage.FINDING_TOPICS):
            _update_topics(job, topic_count)
            properties.put(job.db, "topics state", state)


def _update_topics(job: Job, count: int | None) -> None:
    job.report(Progress(Stage.FINDING_TOPICS))
    task = "photobrowser.indexing.topics.update:update"
    words, model, assignments, named = job.call_alone(task, str(job.directory), count)
    if words:
        seen_words.save(job.db, words)
    topics.save(job.db, model, assignments)
    named_topics.save(job.db, named)
