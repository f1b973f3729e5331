"""Queues of background tasks: their order, what they drop, and what they log."""

import gc
import threading
import weakref

import pytest

from photobrowser.errors import PhotobrowserError
from photobrowser.ui.tasks.scheduler import TaskKind

TIMEOUT = 30  # seconds


class Held:
    """A task that stays under way until it is released."""

    def __init__(self, result=None):
        self.started = threading.Event()
        self.released = threading.Event()
        self._result = result

    def __call__(self):
        self.started.set()
        assert self.released.wait(TIMEOUT)
        if isinstance(self._result, Exception):
            raise self._result
        return self._result


@pytest.fixture
def queue(scheduler):
    return scheduler.queue(TaskKind.INTERACTIVE)


@pytest.fixture
def settle(qtbot, queue):
    return lambda: qtbot.waitUntil(lambda: not queue.is_busy, timeout=1000 * TIMEOUT)


def test_tasks_run_in_order_elsewhere_and_their_results_come_back_here(queue, settle):
    """More of them than the mailbox's socket holds wake-ups."""
    ran = []
    delivered = []
    for number in range(2000):
        queue.add(
            lambda number=number: ran.append(threading.get_ident()) or number,
            lambda number: delivered.append((number, threading.get_ident())),
        )
    queue.join()
    settle()
    assert delivered == [(number, threading.get_ident()) for number in range(2000)]
    assert threading.get_ident() not in ran


@pytest.mark.parametrize("late", ["a result", PhotobrowserError("a failure")])
def test_a_late_answer_is_dropped_and_a_waiting_task_skipped(queue, settle, late):
    seen = []
    first = Held(late)
    queue.latest(first, seen.append, seen.append)
    assert first.started.wait(TIMEOUT)
    queue.latest(lambda: seen.append("the second ran"), seen.append)
    queue.add(lambda: "kept", seen.append)
    queue.latest(lambda: "newest", seen.append)
    first.released.set()
    settle()
    assert seen == ["kept", "newest"]


def test_a_result_on_its_way_can_still_be_dropped(queue, settle):
    seen = []
    queue.latest(lambda: "finished", seen.append)
    queue.join()
    queue.drop()
    settle()
    assert seen == []


def test_a_closed_queue_does_what_it_promised_and_delivers_nothing(queue, settle):
    seen = []
    first = Held()
    queue.add(first, seen.append)
    queue.add(lambda: seen.append("written"), seen.append)
    queue.latest(lambda: seen.append("obsolete"))
    queue.when_idle(lambda: seen.append("idle"))
    queue.close()
    first.released.set()
    settle()
    assert seen == ["written"]


def test_a_slow_task_holds_up_no_other_queue_but_on_the_writer(scheduler, qtbot):
    seen = []
    held = {pool: Held() for pool in (TaskKind.WRITER, TaskKind.BULK, TaskKind.INTERACTIVE)}
    for pool, task in held.items():
        scheduler.queue(pool).add(task)
        scheduler.queue(pool).add(lambda pool=pool: pool, seen.append)
    qtbot.waitUntil(lambda: len(seen) >= 2)
    assert set(seen) == {TaskKind.BULK, TaskKind.INTERACTIVE}
    for task in held.values():
        task.released.set()
    qtbot.waitUntil(lambda: TaskKind.WRITER in seen)


@pytest.mark.parametrize("error", [PhotobrowserError("The disk is full."), KeyError("a bug")])
def test_a_failure_is_logged_with_its_traceback_even_when_nobody_waits_for_it(queue, settle, caplog, error):
    task = Held(error)
    queue.latest(task)
    assert task.started.wait(TIMEOUT)
    queue.drop()
    task.released.set()
    settle()
    assert "raise self._result" in caplog.text
    assert str(error) in caplog.text


def test_a_bug_is_raised_here_and_the_queue_goes_on(queue, settle, qtbot):
    seen = []
    with qtbot.captureExceptions() as raised:
        queue.add(lambda: 1 / 0, seen.append, seen.append)
        queue.add(lambda: "next", seen.append)
        settle()
    assert [kind for kind, *_ in raised] == [ZeroDivisionError]
    assert seen == ["An unexpected error: division by zero", "next"]


@pytest.mark.parametrize("scheduler", [True], indirect=True)
def test_a_synchronous_task_is_delivered_at_once(queue):
    seen = []
    queue.latest(threading.get_ident, seen.append)
    assert seen == [threading.get_ident()]
    assert not queue.is_busy


class Owned:
    """Stands for a widget, and notes the thread that frees it."""

    def __init__(self, freed_on):
        weakref.finalize(self, lambda: freed_on.append(threading.get_ident()))

    def work(self, *_):
        return self


def test_what_only_a_task_holds_is_freed_here(queue, settle):
    freed_on = []
    for _ in range(200):
        queue.add(Owned(freed_on).work, Owned(freed_on).work)
    settle()
    assert freed_on == [threading.get_ident()] * 400


def test_garbage_is_collected_here_however_much_a_task_allocates(queue, qtbot):
    freed_on = []
    cycle = Owned(freed_on)
    cycle.itself = cycle
    del cycle
    kept = []
    queue.add(lambda: kept.extend([] for _ in range(100 * gc.get_threshold()[0])))
    queue.join()
    assert freed_on == []
    qtbot.waitUntil(lambda: bool(freed_on))
    assert freed_on == [threading.get_ident()]
