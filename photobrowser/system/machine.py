"""What this computer has."""

import ctypes
import os
import platform
import re
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    from photobrowser.system import windows


def cores() -> int:
    """Those that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def memory() -> int:
    """The machine's, in bytes."""
    if sys.platform == "win32":
        return windows.memory()
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def peak_memory() -> int | None:
    """This process's, in bytes. None off Linux. getrusage would count the parent's peak too."""
    status = Path("/proc/self/status")
    peak = re.search(rb"VmHWM:\s*(\d+) kB", status.read_bytes()) if status.exists() else None
    return int(peak[1]) * 1024 if peak else None


def may_have_gpu() -> bool:
    """Whether a driver is installed. Asking torch takes seconds and half a gigabyte."""
    if sys.platform == "darwin":
        return platform.machine() == "arm64"
    with suppress(OSError):
        return bool(ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"))
    return os.path.exists("/dev/kfd")  # AMD's, which torch also calls CUDA
