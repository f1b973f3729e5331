"""The passes that fit models to the library itself. Each runs only when what it learns from has changed."""

import hashlib
import json

from photobrowser.indexing.job import Job
from photobrowser.jobs import Progress
from photobrowser.networks import kcca_model
from photobrowser.store import facts, spaces, topics, vectors


def update_topics(job: Job, count: int | None) -> None:
    state = _state(job, count)
    if state == facts.get(job.db, "topics state"):
        return
    job.report(Progress("Finding topics"))
    result = job.call_alone("photobrowser.indexing.topic_fit:update", str(job.directory), count)
    if result["model"]:
        topics.save(job.db, result["model"])
    space = spaces.mixtures(result["counts"].shape[1])
    vectors.clear(job.db, space)
    vectors.put(job.db, space, result["pictures"], result["counts"])
    facts.put(job.db, "topics state", state)
    facts.commit(job.db)


def _state(job: Job, setting: object) -> str:
    pairs = job.db.execute(
        "SELECT DISTINCT picture, writing FROM photos WHERE picture NOT NULL ORDER BY 1, 2"
    )
    return hashlib.sha256(
        json.dumps([setting, kcca_model.current().name, pairs.fetchall()]).encode()
    ).hexdigest()
