import faulthandler
import logging
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.jobs import Cancelled, Control, Pace, Progress, Stage
from photobrowser.workers import Pool, TaskFailed, Worker, WorkerLost

pytestmark = pytest.mark.new_workers

HERE = "tests.test_workers"


@dataclass(frozen=True)
class Record:
    value: object


def standard_input_is_the_null_device():
    return os.path.samestat(os.fstat(0), os.stat(os.devnull)) and os.read(0, 1) == b""


def chatter(then):
    os.write(2, b"libjpeg: odd marker\n" * 100_000)
    print("more on standard output", flush=True)
    return 1 / then


def crash():
    faulthandler._sigsegv()  # on Windows, ctypes would turn a real one into an exception


def refuse():
    raise PhotobrowserError("the file is empty")


def spin(path):
    while True:
        pass


def delegate(task, *arguments):
    with Worker() as worker:
        return worker.call(task, *arguments)


def warn():
    logging.getLogger("photobrowser.example").warning("100%% of %s", "it")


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


def test_a_task_that_was_begun_comes_before_the_next_call_and_its_failure_does_not():
    with Worker() as worker:
        worker.begin("sys:setrecursionlimit", 1234)
        worker.begin(f"{HERE}:refuse")
        worker.begin("no.such:task")
        assert worker.call("sys:getrecursionlimit") == 1234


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


def test_time_left_allows_for_slow_units_that_come_first():
    pace = Pace()
    pace.describe(Progress("Reading", 1, 1000, work_left=1000), 100)
    assert pace.describe(Progress("Reading", 11, 1000, work_left=900), 120).endswith("about 3 min left")


def test_a_dataclass_arrives_equal():
    sent = Record((Failure("a.jpg", "why"), [(1, 2)], {3: (Path("a/b"),), "$bytes": "x"}, Stage.FINDING))
    with Worker() as worker:
        back = worker.call("copy:copy", {"record": sent, "pair": (1, 2)})
    assert back == {"record": sent, "pair": [1, 2]}
    assert back["record"].value[3] is Stage.FINDING


def test_a_task_has_the_null_device_for_its_input():
    with Worker() as worker:
        assert worker.call(f"{HERE}:standard_input_is_the_null_device") is True


@pytest.mark.parametrize(
    ("task", "cause", "logged"),
    [
        (("operator:truediv", 1, 0), "(ZeroDivisionError: division by zero)", "Traceback"),
        (("builtins:bytearray", 2**60), "there is not enough memory", "MemoryError"),
        (("os:stat", "no such file"), "no such file", "FileNotFoundError"),
        (("sys:exit", 3), "(SystemExit: 3)", "Traceback"),
        (("builtins:set",), "set cannot be sent", "Traceback"),
        ((f"{HERE}:crash",), "crashed", "in crash"),
        ((f"{HERE}:delegate", f"{HERE}:crash"), "crashed", "in crash"),
    ],
)
def test_every_failure_has_a_short_cause_and_is_logged_once_with_its_traceback(task, cause, logged, caplog):
    with Worker() as worker:
        with pytest.raises(TaskFailed) as caught:
            worker.call(*task)
        assert worker.call("operator:add", 1, 2) == 3
    assert cause in str(caught.value) and "\n" not in str(caught.value)
    (message,) = caplog.messages
    assert logged in message


def test_the_log_says_where_a_task_hung_and_on_which_file(caplog):
    with Worker() as worker, pytest.raises(TaskFailed, match="too long"):
        worker.call(f"{HERE}:warn")  # so that the imports are over
        worker.call(f"{HERE}:spin", "a.jpg", timeout=1)
    assert "in spin" in caplog.text and "'a.jpg'" in caplog.text
    assert caplog.record_tuples[0] == ("photobrowser.example", logging.WARNING, "100% of it")


def test_a_refusal_or_a_stop_is_no_failure_for_the_log(caplog):
    with Worker() as worker:
        with pytest.raises(PhotobrowserError, match=r"^the file is empty$") as caught:
            worker.call(f"{HERE}:refuse")
        with pytest.raises(WorkerLost, match="stopped"):
            worker.call(
                "photobrowser.workers:report_to_parent", Progress("Paused"), report=lambda _: worker.close()
            )
    assert type(caught.value) is PhotobrowserError
    assert caplog.messages == []


def test_chatter_is_logged_only_before_a_failure_and_only_its_end(caplog, capfd):
    with Worker() as worker:
        assert worker.call(f"{HERE}:chatter", 1) == 1
        assert caplog.messages == []
        with pytest.raises(TaskFailed):
            worker.call(f"{HERE}:chatter", 0)
    (message,) = caplog.messages
    assert "odd marker" in message and message.endswith("ZeroDivisionError: division by zero")
    assert len(message) < 20_000
    assert capfd.readouterr() == ("", "")


def test_a_program_that_uses_the_api_keeps_its_logging_and_its_terminal(home):
    program = """
import logging, photobrowser.api
from photobrowser.workers import TaskFailed, Worker
try:
    Worker().call("operator:truediv", 1, 0)
except TaskFailed:
    print(logging.getLogger().handlers)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr, os.listdir(home)) == ("[]\n", "", [])


@pytest.mark.skipif(not hasattr(os, "getsid"), reason="only POSIX has sessions")
def test_a_worker_is_spared_ctrl_c_and_stays_in_the_session_where_its_niceness_counts():
    with Worker() as worker:
        assert worker.call("os:getpgrp") != os.getpgrp()
        assert worker.call("os:getsid", 0) == os.getsid(0)
