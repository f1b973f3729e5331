"""The life of a worker process."""

import faulthandler
import logging
import os
import pkgutil
import queue
import sys
import threading
import time
import traceback
from contextlib import suppress
from functools import cache
from typing import IO

from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Progress
from photobrowser.system import processes
from photobrowser.workers.failures import TaskFailed
from photobrowser.workers.messages import END_OF_TRACEBACK, UNANSWERED, parse, send

MAX_CAUSE_CHARACTERS = 200  # an exception may quote the whole of its input


def serve() -> None:
    requests = _from_parent()
    answers = _to_parent()
    faulthandler.enable()
    log = logging.getLogger("photobrowser")
    log.addHandler(_ParentHandler())
    log.propagate = False
    processes.give_way()
    tasks: queue.Queue[bytes] = queue.Queue()

    def listen() -> None:
        for line in requests:
            tasks.put(line)
        os._exit(0)  # the parent is gone, perhaps killed: do not outlive it

    threading.Thread(target=listen, daemon=True).start()
    while True:
        line = tasks.get()
        if line.startswith(f'["{UNANSWERED}"'.encode()):
            with suppress(Exception):  # the call that needs it meets the same failure
                _run(line)
            continue
        try:
            send(answers, ["result", _run(line)])
        except TaskFailed as error:  # in a worker of this worker, and logged already
            send(answers, ["failed", str(error)])
        except PhotobrowserError as error:
            send(answers, ["refused", str(error)])
        except BaseException as error:  # a panic in a Rust extension is no `Exception`
            sys.stderr.write(traceback.format_exc() + END_OF_TRACEBACK.decode())
            sys.stderr.flush()
            send(answers, ["raised", _cause(error)])


def report_to_parent(progress: Progress) -> None:
    """The report of a task that runs in a worker."""
    send(_to_parent(), ["progress", progress])


def _run(line: bytes) -> object:
    deadline, task, arguments = parse(line)
    if deadline not in (None, UNANSWERED):
        # Shows where a hang is, without needing the GIL. The monotonic clock is the same in every process.
        faulthandler.dump_traceback_later(max(deadline - time.monotonic(), 0.001))
    try:
        return pkgutil.resolve_name(task)(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _cause(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    if isinstance(error, OSError):
        return str(error)
    detail = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
    return f"an unexpected error occurred ({detail[:MAX_CAUSE_CHARACTERS]})"


class _ParentHandler(logging.Handler):
    """Passes records up, so that only the program at the top decides where they go."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            send(_to_parent(), ["log", [record.name, record.levelno, self.format(record)]])
        except Exception:  # as with any handler, a bad record must not stop the caller
            self.handleError(record)


def _from_parent() -> IO[bytes]:
    """On Windows, loading a DLL can wait for a thread that reads descriptor 0, so tasks get another."""
    requests = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return requests


@cache
def _to_parent() -> IO[bytes]:
    """Libraries print to standard output, so the answers get a descriptor of their own."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return answers
