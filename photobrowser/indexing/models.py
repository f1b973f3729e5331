"""The pass that fits topics to the library itself. It runs only when what it learns from has changed."""

import hashlib
import json

from photobrowser.indexing.job import Job
from photobrowser.jobs import Progress, Stage
from photobrowser.networks import kcca_model
from photobrowser.store import properties, stacks, topics


def update(job: Job, topic_count: int | None) -> None:
    pairs = stacks.analysed(job.db)
    library = hashlib.sha256(json.dumps([kcca_model.current().name, pairs]).encode()).hexdigest()
    state = [library, topic_count]
    if state != properties.get(job.db, "topics state"):
        with job.going_on(Stage.FINDING_TOPICS):
            _update_topics(job, topic_count)
            properties.put(job.db, "topics state", state)


def _update_topics(job: Job, count: int | None) -> None:
    job.report(Progress(Stage.FINDING_TOPICS))
    topics.save(job.db, *job.call_alone("photobrowser.indexing.topic_fit:update", str(job.directory), count))
