"""Getting a process ready for an indexing run, before that is asked for."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path

from photobrowser import locations
from photobrowser.indexing.job import TASKS, pool_size
from photobrowser.store import settings
from photobrowser.workers import Pool, cores

_ready: list[Pool] = []


def is_new(folder: Path) -> bool:
    """Whether it has no library yet. If it cannot be read, opening it says why."""
    with suppress(OSError):
        return (real := locations.real_folder(folder)).is_dir() and not settings.find(real)
    return False


def get_ready(busy_cores: int = 0) -> None:
    """A worker's task. Its own workers stay for the run that follows. Those without a core start later."""
    workers = Pool(size := pool_size())
    workers.begin(f"{TASKS}:start", leaving=max(size - max(cores() - busy_cores, 1), 0))
    import_module("photobrowser.indexing.run")
    _ready.append(workers)


def pool() -> Pool:
    return _ready.pop() if _ready else Pool(pool_size())
