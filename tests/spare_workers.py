"""Workers' processes that serve one test after another.

Most of a small indexing run goes on starting processes and loading libraries and networks into them. So a
process that is ended while idle is kept here, and given to the next worker that would start the same one.
One that is ended at work is killed as ever. Tests of the processes themselves are marked `new_workers`.
"""

import os
import sys
import threading

from photobrowser.workers import Worker
from tests import loaded_networks

MAX_SPARE = 6
HOME = "PHOTOBROWSER_HOME"  # each test has its own
_CALL, _END = Worker.call, Worker.end
_lock = threading.Lock()
_spare = []  # pairs of what a process was started with, and the process


def use(set_attribute):
    set_attribute(Worker, "call", _call)
    set_attribute(Worker, "end", _end)
    set_attribute(Worker, "begin", lambda *_: None)  # a spare process has loaded that already


def take_over(home):
    """In the process, which may have workers of its own."""
    os.environ[HOME] = home
    use(setattr)
    loaded_networks.use()


def _started_with(task):
    variables = {
        name: value for name, value in os.environ.items() if name not in (HOME, "PYTEST_CURRENT_TEST")
    }
    return task.partition(":")[0], variables, list(sys.path), os.getcwd()


def _call(worker, task, *arguments, **options):
    with _lock:
        worker.is_at_work = True
        is_starting = worker._process is None and not worker._closed
        if is_starting:
            worker.started_with = _started_with(task)
            for pair in reversed(_spare):
                if pair[0] == worker.started_with:
                    _spare.remove(pair)
                    worker._process = pair[1]
                    break
    try:
        if is_starting:
            _CALL(worker, f"{__name__}:take_over", os.environ[HOME])
        return _CALL(worker, task, *arguments, **options)
    finally:
        worker.is_at_work = False


def _end(worker):
    with _lock:
        if worker._process and hasattr(worker, "started_with") and not worker.is_at_work:
            _spare.append((worker.started_with, worker._process))
            worker._process = None
        if len(_spare) > MAX_SPARE:
            _spare.pop(0)[1].kill()
    _END(worker)
