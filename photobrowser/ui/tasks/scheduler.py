"""The window's few pools of threads, and the queues that share them.

No thread but the window's may touch PySide, not even for what Qt calls reentrant, such as painting on a
`QImage`. PySide builds a class when a call first needs it, and runs Python code to build its enums. Another
thread can take its turn just then, find the class half built, and crash. So tasks take and give plain
Python values, results come back through a `Mailbox`, and garbage is collected on the window's thread.
"""

import operator
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from weakref import WeakKeyDictionary

from PySide6.QtCore import QSocketNotifier

from photobrowser.ui.tasks.garbage import GarbageCollector
from photobrowser.ui.tasks.mailbox import Mailbox
from photobrowser.ui.tasks.queues import TaskQueue

THREAD_NAME = "window-pool"


class TaskKind(Enum):
    """Each kind has its own pool of threads."""

    INTERACTIVE = auto()  # what the user is waiting to see
    BULK = auto()  # what may take minutes, or is not needed yet
    WRITER = auto()  # changes to what is stored
    WAITING = auto()  # listening to a process for as long as it lives


# A thread starts only when all the others of its pool are busy.
_MAX_THREADS = {
    # A search, a preview, an unanalysed thumbnail and the suggestions can each be held up by a slow drive
    # or a large library. The stored thumbnails must still find a thread.
    TaskKind.INTERACTIVE: 5,
    TaskKind.BULK: 2,  # a long copy leaves one for the rest
    TaskKind.WRITER: 1,
    TaskKind.WAITING: 4,  # the indexer, the text pass, the watcher and the download
}


class Scheduler:
    """With `synchronous`, which is for tests, a task is done and delivered within the call that adds it.

    That leaves out `TaskKind.WAITING`, whose tasks need not ever end.
    """

    def __init__(self, *, synchronous: bool = False) -> None:
        self._is_synchronous = synchronous
        self._pools = {
            kind: ThreadPoolExecutor(threads, f"{THREAD_NAME}-{kind.name.lower()}")
            for kind, threads in _MAX_THREADS.items()
        }
        self._queues: WeakKeyDictionary[TaskQueue, TaskKind] = WeakKeyDictionary()
        self._collector = GarbageCollector()
        self._mailbox = Mailbox()
        self._notifier = QSocketNotifier(self._mailbox.descriptor, QSocketNotifier.Type.Read)
        self._notifier.activated.connect(lambda: self._mailbox.deliver())

    def queue(self, kind: TaskKind) -> TaskQueue:
        if self._is_synchronous and kind is not TaskKind.WAITING:
            made = TaskQueue(operator.call, operator.call)
        else:
            made = TaskQueue(self._pools[kind].submit, self._mailbox.post)
        self._queues[made] = kind
        return made

    def is_busy(self, *kinds: TaskKind) -> bool:
        return any(queue.is_busy for queue, kind in self._queues.items() if kind in kinds)

    def close(self) -> None:
        """After the window has closed. Waits for the tasks that are left."""
        for queue in list(self._queues):
            queue.close()
        for pool in self._pools.values():
            pool.shutdown()
        self._notifier.setEnabled(False)
        self._mailbox.close()
        self._collector.close()


class TaskGroup:
    """Queues that end together, as those of one open library do."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._queues: list[TaskQueue] = []

    def queue(self, kind: TaskKind) -> TaskQueue:
        self._queues.append(self._scheduler.queue(kind))
        return self._queues[-1]

    def close(self) -> None:
        for queue in self._queues:
            queue.close()

    def join(self) -> None:
        """From a task outside the group: block until none of its tasks is running."""
        for queue in self._queues:
            queue.join()
