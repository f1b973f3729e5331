"""Running plain functions in order off the window's thread, and handing their results back to it."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Cancelled
from photobrowser.workers import WorkerLost

T = TypeVar("T")
Call = Callable[[], object]
Failed = Callable[[str], object]  # is given a message that is meant for people
LOGGED = "It happened in a background task."  # the note on an error that is in the log already


def ignore(*_: object) -> None:
    """For a result that is not needed, or a failure for which the log is enough."""


@dataclass
class _Task:
    work: Call
    done: Callable[[Any], object]
    failed: Failed
    ticket: int | None  # None where no later task makes it obsolete
    result: Any = None
    error: Exception | None = None

    def release(self) -> None:
        """Its thread may be the last to hold the task, and must not be the one to free a widget with it."""
        self.work = self.done = self.failed = ignore
        self.result = self.error = None


class TaskQueue:
    """Does its tasks one at a time, on a pool's threads. `Scheduler` makes them.

    `work` runs in the background, and must not touch Qt. `done` and `failed` run on the window's thread.
    Every failure is logged. One that is no `PhotobrowserError` is a bug, and is raised again after `failed`.
    """

    def __init__(self, submit: Callable[[Call], object], post: Callable[[Call], object]) -> None:
        self._submit = submit
        self._post = post
        self._lock = threading.Condition()  # guards the next two
        self._waiting: deque[_Task] = deque()
        self._has_thread = False
        self._finished: SimpleQueue[_Task] = SimpleQueue()
        self._last_failure = ""
        self._undelivered = 0
        self._when_idle: deque[Call] = deque()
        self._ticket = 0
        self._is_closed = False

    @property
    def is_busy(self) -> bool:
        return self._undelivered > 0

    def add(
        self, work: Callable[[], T], done: Callable[[T], object] = ignore, failed: Failed = ignore
    ) -> None:
        """This task is done whatever follows it, even if the queue is closed meanwhile."""
        self._start(_Task(work, done, failed, None))

    def latest(
        self, work: Callable[[], T], done: Callable[[T], object] = ignore, failed: Failed = ignore
    ) -> None:
        """Like `drop`, and then starts a task that can be dropped in its turn."""
        self.drop()
        self._start(_Task(work, done, failed, self._ticket))

    def drop(self) -> None:
        """Make the tasks given to `latest` obsolete: those waiting are skipped, and a late result is lost."""
        self._ticket += 1

    def post(self, call: Call) -> None:
        """From a task: have this called on the window's thread."""
        self._post(partial(self._call_unless_closed, call))

    def when_idle(self, call: Call) -> None:
        """Have this called once all results are delivered, and after those that asked before it."""
        self._when_idle.append(call)
        self._call_if_idle()

    def finish(self) -> None:
        """Block until all results are delivered. Only for when the window opens or closes."""
        self._call_if_idle()
        while self.is_busy:
            self._deliver(self._finished.get())

    def join(self) -> None:
        """From another queue's task: block until this queue has no work left."""
        with self._lock:
            self._lock.wait_for(lambda: not self._has_thread)

    def close(self) -> None:
        """Nothing is delivered after this. It does not wait for the task under way."""
        self.drop()
        self._is_closed = True
        self._when_idle.clear()

    def _is_obsolete(self, task: _Task) -> bool:
        return task.ticket not in (None, self._ticket)

    def _start(self, task: _Task) -> None:
        if self._is_closed:
            return
        self._undelivered += 1
        with self._lock:
            self._waiting.append(task)
            if self._has_thread:
                return
            self._has_thread = True
        self._submit(self._work_through)

    def _work_through(self) -> None:
        while task := self._take():
            if not self._is_obsolete(task):
                self._run(task)
            self._finished.put(task)
            self._post(self._deliver_next)

    def _take(self) -> _Task | None:
        with self._lock:
            if self._waiting:
                return self._waiting.popleft()
            self._has_thread = False
            self._lock.notify_all()
            return None

    def _run(self, task: _Task) -> None:
        try:
            task.result = task.work()
            self._last_failure = ""
        except Exception as error:
            task.error = error
            was_stopped = isinstance(error, WorkerLost | Cancelled)
            if not (was_stopped and (self._is_closed or self._is_obsolete(task))):
                self._log(error)

    def _log(self, error: Exception) -> None:
        # A poll fails in the same way several times a second, which would push all else out of the log.
        if repr(error) != self._last_failure:
            level = logging.WARNING if isinstance(error, PhotobrowserError) else logging.ERROR
            logging.getLogger(__name__).log(level, "A background task failed", exc_info=error)
        self._last_failure = repr(error)
        error.add_note(LOGGED)

    def _deliver_next(self) -> None:
        task = None
        with suppress(Empty):  # `finish` has taken it
            task = self._finished.get_nowait()
        if task:
            self._deliver(task)

    def _deliver(self, task: _Task) -> None:
        self._undelivered -= 1
        try:
            if self._is_closed or self._is_obsolete(task):
                return
            if task.error is None:
                task.done(task.result)
            elif isinstance(task.error, PhotobrowserError):
                task.failed(str(task.error))
            else:
                task.failed(f"An unexpected error: {task.error}")
                raise task.error
        finally:
            task.release()
            self._call_if_idle()

    def _call_if_idle(self) -> None:
        while self._when_idle and not self.is_busy:
            self._call_unless_closed(self._when_idle.popleft())

    def _call_unless_closed(self, call: Call) -> None:
        if not self._is_closed:
            call()
