"""Upgrades libraries in processes that are killed on the way. They are forked, which spares the imports.

python -m tests.store.killing < JOBS

JOBS is a JSON list of a library's directory and when to kill: before the action with this number, after this
many seconds if it is a float, or never. An action is a statement of SQL or a change to a file. An upgrade
that is not killed prints its actions and its seconds.
"""

import json
import os
import signal
import sqlite3
import sys
import time
from pathlib import Path

import filelock  # noqa: F401 (or each upgrade would import it)

from photobrowser.indexing import upgrading
from photobrowser.jobs import Control, ignore


def upgrade(directory, when):
    actions = []
    connect = sqlite3.connect

    def act(action):
        if isinstance(when, int) and len(actions) == when:
            os.kill(os.getpid(), signal.SIGKILL)
        actions.append(action)

    def traced(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_trace_callback(lambda statement: act(statement.split()[0]))
        return db

    sqlite3.connect = traced
    sys.addaudithook(lambda event, _: event in ("os.rename", "os.remove", "os.utime") and act(event))
    if isinstance(when, float):
        signal.setitimer(signal.ITIMER_REAL, when)  # nothing handles it, so it kills inside a commit too
    began = time.perf_counter()
    upgrading.upgrade(directory, ignore, Control())
    if when is None:
        print(json.dumps([actions, time.perf_counter() - began]), flush=True)


if __name__ == "__main__":
    for directory, when in json.load(sys.stdin):
        if (child := os.fork()) == 0:
            upgrade(Path(directory), when)
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        expected = {int: [-signal.SIGKILL], float: [-signal.SIGALRM, 0]}.get(type(when), [0])
        if status not in expected:
            sys.exit(f"at {when} it ended with {status}")
