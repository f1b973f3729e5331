"""Starting worker processes, giving them tasks, and logging how those fail."""

import logging
import os
import queue
import reprlib
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import IO, Any, Self, TypeVar

from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Control, Report, ignore
from photobrowser.system import processes
from photobrowser.workers.failures import TaskFailed, TimedOut, WorkerLost
from photobrowser.workers.messages import END_OF_TRACEBACK, UNANSWERED, line_of, parse

T = TypeVar("T")
TICK = 0.1  # seconds between looks at a job's control
TRACEBACK_TIMEOUT = 1.0  # seconds for a failing worker to say where it is
MAX_STDERR_BYTES = 16_000  # room for the stacks of a few threads, and what a decoder said before them
# A bundle has no interpreter to start, so it starts itself and knows these arguments.
ARGUMENTS = ["-P", "-c", "from photobrowser.workers import serve; serve()"]
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_STOPPED = "the job was stopped"

_LOG = logging.getLogger(__package__)
# Without any handler, `logging` would print our records on the terminal of a program that uses the API.
logging.getLogger("photobrowser").addHandler(logging.NullHandler())
_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 300  # enough to name the file that a task was given


class Worker:
    """One process, started at the first call and again after a loss. For one thread at a time."""

    def __init__(self) -> None:
        self._process: _Process | None = None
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
        """Run the function "module:name". `messages` says what its arguments and result may be.

        A `PhotobrowserError` of the task is raised here as one. Any other failure is a `TaskFailed`.
        """
        deadline = None if timeout is None else time.monotonic() + timeout
        process = self._running()

        def log(cause: object) -> None:
            _LOG.error("%s%s failed: %s\n%s", task, _BRIEF.repr(arguments), cause, process.last_words())

        try:
            process.ask([deadline, task, arguments])
            kind, value = self._answer(process, deadline, report, control)
        except BaseException as error:
            was_ended = self._closed or self._process is not process
            self.end()
            if isinstance(error, WorkerLost) and not was_ended:
                log(f"{error} (exit status {process.status()})")
            raise
        if kind == "refused":
            raise PhotobrowserError(value)
        if kind == "raised":
            log(value)
        if kind in ("raised", "failed"):
            raise TaskFailed(value)
        return value

    def begin(self, task: str, *arguments: Any) -> None:
        """Start a task that only loads what later calls need. Nobody waits for it, or hears of a failure."""
        self._running().ask([UNANSWERED, task, arguments])

    def close(self) -> None:
        """May be called from any thread; a call in flight then raises `WorkerLost`."""
        self._closed = True
        self.end()

    def end(self) -> None:
        """End the process. The next call starts another."""
        process, self._process = self._process, None
        if process:
            process.kill()

    def _running(self) -> "_Process":
        if self._closed:
            raise WorkerLost(_STOPPED)
        process = self._process
        if process and process.status() is not None:
            self.end()
            _LOG.error("An idle worker ended (exit status %s)\n%s", process.status(), process.last_words())
            process = None
        if process is None:
            self._process = process = _Process()
        return process

    def _answer(
        self, process: "_Process", deadline: float | None, report: Report, control: Control | None
    ) -> tuple[str, Any]:
        while not self._closed:
            if control:
                control.check()
            try:
                line = process.answers.get(timeout=TICK)
            except queue.Empty:
                if deadline and time.monotonic() > deadline + TRACEBACK_TIMEOUT:
                    raise TimedOut("reading it took too long") from None
                continue
            if self._closed:
                break
            if not line:
                raise WorkerLost("the process working on it crashed or ran out of memory")
            kind, value = parse(line)
            if kind != "progress":
                return kind, value
            report(value)
        raise WorkerLost(_STOPPED)


class _Process:
    """A worker's interpreter, and a thread to drain each of its two outputs."""

    def __init__(self) -> None:
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        self._popen = processes.start_worker(ARGUMENTS, {**os.environ, **_ONE_THREAD, "PYTHONPATH": path})
        assert self._popen.stdin
        self._requests = self._popen.stdin
        self.answers: queue.Queue[bytes] = queue.Queue()  # an empty one is the last
        # Decoders chatter on stderr about sound files too, so only its end is kept, for when a task fails.
        self._stderr = bytearray()
        self._has_said_all = threading.Event()
        threading.Thread(target=self._read_answers, args=(self._popen.stdout,), daemon=True).start()
        threading.Thread(target=self._read_stderr, args=(self._popen.stderr,), daemon=True).start()

    def ask(self, request: object) -> None:
        self._stderr.clear()
        self._has_said_all.clear()
        line = line_of(request)
        with suppress(OSError, ValueError):  # a dead or closed worker shows as the end of its answers
            self._requests.write(line)
            self._requests.flush()

    def last_words(self) -> str:
        """What it wrote on stderr during a task that failed, up to the end of the traceback."""
        self._has_said_all.wait(TRACEBACK_TIMEOUT)
        return self._stderr.replace(END_OF_TRACEBACK, b"").decode(errors="backslashreplace").rstrip()

    def status(self) -> int | None:
        return self._popen.poll()

    def kill(self) -> None:
        self._popen.kill()
        self._popen.wait()
        with suppress(OSError):
            self._requests.close()

    def _read_answers(self, stream: IO[bytes]) -> None:
        with stream:
            for line in stream:
                if not line.endswith(b"\n"):  # it died while writing
                    break
                if line.startswith(b'["log"'):  # at once, as there may be no call in flight
                    name, level, text = parse(line)[1]
                    logging.getLogger(name).log(level, "%s", text)
                else:
                    self.answers.put(line)
        self.answers.put(b"")

    def _read_stderr(self, stream: IO[bytes]) -> None:
        with stream:
            while chunk := os.read(stream.fileno(), MAX_STDERR_BYTES):
                self._stderr += chunk
                if END_OF_TRACEBACK in self._stderr[-len(chunk) - len(END_OF_TRACEBACK) :]:
                    self._has_said_all.set()
                del self._stderr[:-MAX_STDERR_BYTES]
        self._has_said_all.set()


class Pool:
    """A worker for each core, and a spare one for tasks that run alone."""

    def __init__(self, size: int) -> None:
        self.spare = Worker()
        self._workers = [Worker() for _ in range(size)]
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(size)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in (*self._workers, self.spare):
            worker.close()
        self._threads.shutdown(cancel_futures=True)

    def begin(self, task: str, *arguments: Any, leaving: int = 0) -> None:
        """`Worker.begin` for the workers, which must be idle, but for so many that get their tasks last."""
        for worker in self._workers[leaving:]:
            worker.begin(task, *arguments)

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
