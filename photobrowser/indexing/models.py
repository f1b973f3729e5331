"""The passes that fit models to the library itself. Each runs only when what it learns from has changed."""

import hashlib
import json

from photobrowser.indexing.job import Job
from photobrowser.jobs import Progress, Stage
from photobrowser.networks import kcca_model
from photobrowser.store import analyses, own_words, properties, stacks, topics


def update(job: Job, topic_count: int | None) -> None:
    pairs = stacks.analysed(job.db)
    library = hashlib.sha256(json.dumps([kcca_model.current().name, pairs]).encode()).hexdigest()
    state: list[object] = [library, analyses.count(job.db)]
    if state != properties.get(job.db, "own words state"):
        with job.going_on(Stage.LEARNING_WORDS):
            _update_own_words(job, any(text_id for _, text_id in pairs))
            properties.put(job.db, "own words state", state)
    state = [library, topic_count]
    if state != properties.get(job.db, "topics state"):
        with job.going_on(Stage.FINDING_TOPICS):
            _update_topics(job, topic_count)
            properties.put(job.db, "topics state", state)


def _update_own_words(job: Job, is_anything_written: bool) -> None:
    fields = None
    if is_anything_written:
        job.report(Progress(Stage.LEARNING_WORDS))
        fields = job.call_alone("photobrowser.indexing.own_words_fit:fit", str(job.directory))
    own_words.save(job.db, fields)


def _update_topics(job: Job, count: int | None) -> None:
    job.report(Progress(Stage.FINDING_TOPICS))
    topics.save(job.db, *job.call_alone("photobrowser.indexing.topic_fit:update", str(job.directory), count))
