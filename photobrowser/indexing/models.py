"""The pass that fits topics to the library itself. It runs only when what it learns from has changed."""

import hashlib
import json

from photobrowser.indexing.job import Job
from photobrowser.jobs import Progress, Stage
from photobrowser.networks import kcca_model
from photobrowser.store import named_topics, properties, stacks, topics

METHOD = 2  # raise it when topics are found differently: libraries then fit theirs again


def update(job: Job, topic_count: int | None) -> None:
    pairs = stacks.analysed(job.db)
    library = hashlib.sha256(json.dumps([kcca_model.current().name, pairs]).encode()).hexdigest()
    state = [library, topic_count, METHOD]
    if state != properties.get(job.db, "topics state"):
        with job.going_on(Stage.FINDING_TOPICS):
            _update_topics(job, topic_count)
            properties.put(job.db, "topics state", state)


def _update_topics(job: Job, count: int | None) -> None:
    job.report(Progress(Stage.FINDING_TOPICS))
    task = "photobrowser.indexing.topic_fit:update"
    model, assignments, named = job.call_alone(task, str(job.directory), count)
    topics.save(job.db, model, assignments)
    named_topics.save(job.db, named)
