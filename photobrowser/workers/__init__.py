"""Worker processes: a crash or a hang in one costs a single task, and none holds the caller's GIL.

A worker is a new interpreter that answers JSON lines on a pipe. Unlike `multiprocessing`, this uses no
pickle and does not run the caller's main module again.
"""

from photobrowser.system.machine import cores, memory
from photobrowser.workers.calling import ARGUMENTS, Pool, Worker
from photobrowser.workers.failures import TaskFailed, TimedOut, WorkerLost
from photobrowser.workers.serving import report_to_parent, serve

__all__ = [
    "ARGUMENTS",
    "Pool",
    "TaskFailed",
    "TimedOut",
    "Worker",
    "WorkerLost",
    "cores",
    "memory",
    "report_to_parent",
    "serve",
]
