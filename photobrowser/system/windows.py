"""The calls of Windows' own that Python lacks. Import it only there."""

import ctypes
import hashlib
import os
import struct
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import wintypes
from pathlib import Path

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateFileW.restype = _kernel.CreateMutexW.restype = wintypes.HANDLE
_INVALID_HANDLE = wintypes.HANDLE(-1).value
_THIS_PROCESS = wintypes.HANDLE(-1)
_NO_ERROR_BOXES = 3  # for a missing disk, and for a crash
_LIST_DIRECTORY = 1
_SHARE_ALL = 7
_OPEN_EXISTING = 3
_BACKUP_SEMANTICS = 0x2000000  # without which no folder opens
_ALREADY_EXISTS = 183
_MUTEX_TIMEOUT = 10_000  # milliseconds

# FILE_DIRECTORY_INFORMATION: the offset of the next one, ChangeTime, and the length of the name that follows
_ENTRY = struct.Struct("<I28xq20xI")
_DIRECTORY_INFORMATION = 1
_LISTING_BYTES = 65536  # the most that every network drive sends
_TICKS_TO_1970 = 116_444_736_000_000_000  # of 100 nanoseconds, from 1601


class _MemoryStatus(ctypes.Structure):
    _fields_ = (
        ("length", wintypes.DWORD),
        ("load", wintypes.DWORD),
        ("total", ctypes.c_uint64),
        ("others", ctypes.c_uint64 * 6),
    )


class _UnicodeString(ctypes.Structure):
    _fields_ = (("length", wintypes.USHORT), ("room", wintypes.USHORT), ("text", wintypes.LPCWSTR))


def memory() -> int:
    status = _MemoryStatus(length=ctypes.sizeof(_MemoryStatus))
    _kernel.GlobalMemoryStatusEx(ctypes.byref(status))
    return int(status.total)


def work_in_background() -> None:
    """With a lower priority, and so that a crash ends the process instead of waiting for a click."""
    _kernel.SetPriorityClass(_THIS_PROCESS, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    _kernel.SetErrorMode(_NO_ERROR_BOXES)


def change_times(folder: Path, only: str | None = None) -> dict[str, int]:
    """In nanoseconds, by name. They come from a listing, as opening each file is slow on a network drive."""
    opened = _kernel.CreateFileW(
        str(folder), _LIST_DIRECTORY, _SHARE_ALL, None, _OPEN_EXISTING, _BACKUP_SEMANTICS, None
    )
    if opened == _INVALID_HANDLE:
        return {}
    handle = wintypes.HANDLE(opened)
    try:
        return {name: time for part in _listing(handle, only) for name, time in _entries(part)}
    finally:
        _kernel.CloseHandle(handle)


def _listing(folder: wintypes.HANDLE, only: str | None) -> Iterator[bytes]:
    outcome = (ctypes.c_size_t * 2)()  # a status, and the number of bytes
    buffer = (ctypes.c_uint64 * (_LISTING_BYTES // 8))()
    length = len((only or "").encode("utf-16-le", "surrogatepass"))
    name = ctypes.byref(_UnicodeString(length, length, only)) if only else None
    query = ctypes.windll.ntdll.NtQueryDirectoryFile
    arguments = folder, None, None, None, outcome, buffer, _LISTING_BYTES, _DIRECTORY_INFORMATION
    while query(*arguments, False, name, False) == 0 and outcome[1]:
        yield ctypes.string_at(buffer, outcome[1])


def _entries(part: bytes) -> Iterator[tuple[str, int]]:
    at = 0
    while True:
        step, ticks, length = _ENTRY.unpack_from(part, at)
        name = part[at + _ENTRY.size : at + _ENTRY.size + length].decode("utf-16-le", "surrogatepass")
        yield name, max(ticks - _TICKS_TO_1970, 0) * 100  # FAT keeps none, and says 0
        if not step:
            return
        at += step


@contextmanager
def sharing(folder: Path, if_alone: Callable[[], None]) -> Iterator[None]:
    """Calls `if_alone` unless another thread or process is within this block for the folder.

    A named mutex lasts while anybody has it open. Whoever made it is alone, and holds it during that call.
    """
    name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.abspath(folder)))).hexdigest()
    mutex = wintypes.HANDLE(_kernel.CreateMutexW(None, True, f"photobrowser-{name}"))
    try:
        try:
            if ctypes.get_last_error() == _ALREADY_EXISTS:
                _kernel.WaitForSingleObject(mutex, _MUTEX_TIMEOUT)
            elif mutex:
                if_alone()
        finally:
            _kernel.ReleaseMutex(mutex)
        yield
    finally:
        _kernel.CloseHandle(mutex)
