"""Upgrades libraries in processes that are killed on the way.

python -m tests.store.killing < JOBS

JOBS is a JSON list of a library's directory and when to kill: before the action with this number, after this
many seconds if it is a float, or never. An action is a statement of SQL or a change to a file. An upgrade
that is not killed prints its actions and its seconds.
"""

import json
import multiprocessing
import os
import sqlite3
import sys
import threading
import time
from pathlib import Path

import filelock  # noqa: F401 (or each upgrade would import it)

from photobrowser.indexing import upgrading
from photobrowser.jobs import Control, ignore

KILL = 9  # the signal, and on Windows the exit status
_processes = multiprocessing.get_context("fork" if os.name == "posix" else "spawn")  # forks need no imports


def die():
    os.kill(os.getpid(), KILL)


def upgrade(directory, when):
    actions = []
    connect = sqlite3.connect

    def act(action):
        if isinstance(when, int) and len(actions) == when:
            die()
        actions.append(action)

    def traced(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_trace_callback(lambda statement: act(statement.split()[0]))
        return db

    sqlite3.connect = traced
    sys.addaudithook(lambda event, _: event in ("os.rename", "os.remove", "os.utime") and act(event))
    if isinstance(when, float):
        timer = threading.Timer(when, die)  # SQLite lets threads run, so it kills inside a commit too
        timer.daemon = True
        timer.start()
    began = time.perf_counter()
    upgrading.upgrade(directory, ignore, Control())
    if when is None:
        print(json.dumps([actions, time.perf_counter() - began]), flush=True)


if __name__ == "__main__":
    for directory, when in json.load(sys.stdin):
        child = _processes.Process(target=upgrade, args=(Path(directory), when))
        child.start()
        child.join()
        if abs(child.exitcode) not in {int: [KILL], float: [KILL, 0]}.get(type(when), [0]):
            sys.exit(f"at {when} it ended with {child.exitcode}")
