import numpy as np
import pytest

from photobrowser.jobs import Cancelled, Control, Pace, Progress
from photobrowser.workers import Pool, Worker, WorkerLost


def test_arrays_bytes_and_odd_names_cross_unchanged():
    array = np.arange(6, dtype=np.float16).reshape(2, 3)
    with Worker() as worker:
        back = worker.call("copy:copy", [array, b"\0\xff", "caf\udce9"])
    assert np.array_equal(back[0], array)
    assert back[1:] == [b"\0\xff", "caf\udce9"]


@pytest.mark.parametrize(("task", "cause"), [(("os:abort",), "crashed"), (("time:sleep", 60), "too long")])
def test_a_crash_or_a_hang_costs_one_task(task, cause):
    with Worker() as worker:
        assert worker.call("builtins:print", "chatter on standard output") is None
        with pytest.raises(WorkerLost, match=cause):
            worker.call(*task, timeout=1)
        assert worker.call("operator:add", 1, 2) == 3


def test_a_pool_takes_only_a_few_items_ahead_and_stops_when_cancelled():
    items, control = iter(range(1000)), Control()
    with Pool(2) as pool, pytest.raises(Cancelled):
        for item, future in pool.each(lambda worker, n: worker.call("operator:neg", n), items, control):
            assert future.result() == -item
            control.cancel()
    assert next(items) < 12


def test_time_left_follows_the_pace():
    pace = Pace()
    pace.describe(Progress("Analysing", 20, 8000), 100)
    assert pace.describe(Progress("Analysing", 420, 8000), 110) == "Analysing: 420 of 8,000, about 3 min left"


def test_a_bug_in_a_worker_has_a_short_message_and_keeps_its_traceback():
    with Worker() as worker, pytest.raises(RuntimeError) as caught:
        worker.call("operator:truediv", 1, 0)
    assert str(caught.value) == "ZeroDivisionError: division by zero"
    assert "Traceback" in caught.value.__notes__[0]
