import os
import subprocess
import sys

import pytest
from filelock import FileLock

from photobrowser.workers import Worker

pytestmark = pytest.mark.new_workers

HERE = "tests.system.test_processes"
_kept = []


def priority():
    """Higher comes first, and 0 is the usual one."""
    if sys.platform == "win32":
        import ctypes

        own = ctypes.windll.kernel32.GetPriorityClass(ctypes.c_void_p(-1))
        return -1 if own == subprocess.BELOW_NORMAL_PRIORITY_CLASS else 0
    return -os.nice(0)


def hold(lock, depth):
    if depth:
        _kept.append(Worker())
        _kept[-1].call(f"{HERE}:hold", lock, depth - 1)
    else:
        _kept.append(FileLock(lock))
        _kept[-1].acquire()


def test_a_worker_gives_way_to_the_window():
    with Worker() as worker:
        assert worker.call(f"{HERE}:priority") < 0


def test_a_workers_own_worker_ends_with_it(tmp_path):
    lock = FileLock(tmp_path / "lock")
    with Worker() as worker:
        worker.call(f"{HERE}:hold", lock.lock_file, 1)
        with pytest.raises(TimeoutError):
            lock.acquire(timeout=0)
    with lock.acquire(timeout=30):
        assert lock.is_locked


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_more_files_can_be_open_than_macos_allows_at_first():
    program = """
import os, resource
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
from photobrowser.system import processes
processes.allow_open_files()
print(len([os.dup(1) for _ in range(1000)]))
"""
    assert subprocess.check_output([sys.executable, "-c", program]) == b"1000\n"
