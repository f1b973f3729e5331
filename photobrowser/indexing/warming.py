"""Getting a process ready for an indexing run, before that is asked for."""

from importlib import import_module

from photobrowser.indexing.job import TASKS, pool_size
from photobrowser.workers import Pool

_ready: list[Pool] = []


def get_ready() -> None:
    """A worker's task. Its own workers stay for the run that follows."""
    workers = Pool(pool_size())
    workers.begin(f"{TASKS}:start")
    import_module("photobrowser.indexing.run")
    _ready.append(workers)


def pool() -> Pool:
    return _ready.pop() if _ready else Pool(pool_size())
