"""Worker processes: a crash or a hang in one costs a single task, and none holds the caller's GIL.

A worker is a new interpreter that answers JSON lines on a pipe. Unlike `multiprocessing`, this uses no
pickle and does not run the caller's main module again.
"""

import base64
import importlib
import json
import os
import queue
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from typing import IO, Any, Self, TypeVar

import numpy as np

from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Control, Progress, Report, ignore

T = TypeVar("T")
TICK = 0.1  # seconds between looks at a job's control
# A bundle has no interpreter to start, so it starts itself and knows these arguments.
ARGUMENTS = ["-P", "-c", f"from {__name__} import serve; serve()"]
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class WorkerLost(PhotobrowserError):
    """The worker crashed, or took too long and was ended."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Worker:
    """One process, started at the first call and again after a loss. For one thread at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: queue.Queue[bytes] = queue.Queue()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(
        self,
        task: str,
        *arguments: Any,
        timeout: float | None = None,
        report: Report = ignore,
        control: Control | None = None,
    ) -> Any:
        """Run the function "module:name". Arguments and result are JSON values, bytes and arrays."""
        deadline = None if timeout is None else time.monotonic() + timeout
        try:
            with suppress(OSError):  # a dead worker shows below, as the end of its answers
                _send(self._input(), [task, arguments])
            while True:
                kind, value = json.loads(self._answer(deadline, control), object_hook=_decode)
                if kind != "progress":
                    break
                report(Progress(*value))
        except BaseException:
            self.end()
            raise
        if kind == "refused":
            raise PhotobrowserError(value)
        if kind == "bug":
            bug = RuntimeError(value.strip().rpartition("\n")[2])
            bug.add_note(f"In a worker process:\n{value}")
            raise bug
        return value

    def close(self) -> None:
        """May be called from any thread; a call in flight then raises `WorkerLost`."""
        self._closed = True
        self.end()

    def _input(self) -> IO[bytes]:
        if self._closed:
            raise WorkerLost("the job was stopped")
        if self._process and self._process.poll() is not None:
            self.end()
        process = self._process
        if process is None:
            self._process = process = subprocess.Popen(
                [sys.executable, *ARGUMENTS],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,  # decoders chatter there; errors come back as answers
                env={**os.environ, **_ONE_THREAD, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                start_new_session=True,  # Ctrl+C is for the parent, which ends its workers
            )
            self._answers = queue.Queue()
            threading.Thread(target=_relay, args=(process.stdout, self._answers), daemon=True).start()
        assert process.stdin
        return process.stdin

    def _answer(self, deadline: float | None, control: Control | None) -> bytes:
        while not self._closed:
            if control:
                control.check()
            try:
                line = self._answers.get(timeout=TICK)
            except queue.Empty:
                if deadline and time.monotonic() > deadline:
                    raise WorkerLost("reading it took too long") from None
                continue
            if not line.endswith(b"\n"):
                raise WorkerLost("the process working on it crashed or ran out of memory")
            return line
        raise WorkerLost("the job was stopped")

    def end(self) -> None:
        """End the process. The next call starts another."""
        process, self._process = self._process, None
        if process and process.stdin:
            process.kill()
            process.wait()
            with suppress(OSError):
                process.stdin.close()


class Pool:
    """A worker for each core."""

    def __init__(self, size: int) -> None:
        self._workers = [Worker() for _ in range(size)]
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(size)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.close()
        self._threads.shutdown(cancel_futures=True)

    def rest(self) -> None:
        """End the idle workers' processes, and with them the networks that they hold."""
        for worker in self._workers:
            worker.end()

    def each(
        self, work: Callable[[Worker, T], Any], items: Iterable[T], control: Control
    ) -> Iterator[tuple[T, "Future[Any]"]]:
        """Yield each item with its finished work. Only a few are taken ahead, so memory stays bounded."""
        running: dict[Future[Any], T] = {}

        def run(item: T) -> Any:
            worker = self._idle.get()
            try:
                return work(worker, item)
            finally:
                self._idle.put(worker)

        def finished(leaving: int) -> Iterator[tuple[T, "Future[Any]"]]:
            while len(running) > leaving:
                control.check()
                for future in wait(running, TICK, FIRST_COMPLETED).done:
                    yield running.pop(future), future

        for item in items:
            running[self._threads.submit(run, item)] = item
            yield from finished(2 * len(self._workers))
        yield from finished(0)


def report_to_parent(progress: Progress) -> None:
    """The report of a task that runs in a worker."""
    _send(_to_parent(), ["progress", [progress.stage, progress.done, progress.total]])


def _relay(stream: IO[bytes], lines: "queue.Queue[bytes]") -> None:
    with stream:
        for line in stream:
            lines.put(line)
    lines.put(b"")


def _send(stream: IO[bytes], message: object) -> None:
    stream.write(json.dumps(message, default=_encode).encode() + b"\n")
    stream.flush()


def _encode(value: object) -> object:
    if isinstance(value, np.ndarray):
        return {"$array": [value.tobytes(), value.dtype.str, value.shape]}
    if isinstance(value, bytes):
        return {"$bytes": base64.b64encode(value).decode()}
    raise TypeError(f"{type(value).__name__} cannot be sent between processes")


def _decode(value: dict[str, Any]) -> object:
    match value:
        case {"$bytes": str(text)}:
            return base64.b64decode(text)
        case {"$array": [bytes(data), dtype, shape]}:
            return np.frombuffer(data, dtype).reshape(shape)
    return value


@cache
def _to_parent() -> IO[bytes]:
    """Libraries print to standard output, so the answers get a descriptor of their own."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return answers


def serve() -> None:
    """The life of a worker process."""
    answers = _to_parent()
    if hasattr(os, "nice"):
        os.nice(5)  # the window comes first
    tasks: queue.Queue[bytes] = queue.Queue()

    def listen() -> None:
        _relay(sys.stdin.buffer, tasks)
        os._exit(0)  # the parent is gone, perhaps killed: do not outlive it

    threading.Thread(target=listen, daemon=True).start()
    while line := tasks.get():
        task, arguments = json.loads(line, object_hook=_decode)
        module, name = task.split(":")
        try:
            _send(answers, ["result", getattr(importlib.import_module(module), name)(*arguments)])
        except (PhotobrowserError, OSError) as error:
            _send(answers, ["refused", str(error)])
        except MemoryError:
            _send(answers, ["refused", "there is not enough memory"])
        except Exception:
            _send(answers, ["bug", traceback.format_exc()])
