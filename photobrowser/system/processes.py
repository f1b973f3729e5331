"""Starting our own workers, and other programs."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

if sys.platform == "win32":
    from photobrowser.system import windows

    _WORKER_FLAGS = subprocess.CREATE_NO_WINDOW  # it gets a console of its own, which is not shown
    _PROGRAM_FLAGS = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
else:
    import resource

    _WORKER_FLAGS = _PROGRAM_FLAGS = 0

NICENESS = 5  # of a worker: the window comes first
OPEN_FILES = 1024  # as on Linux


def start_worker(arguments: Sequence[str], variables: Mapping[str, str]) -> subprocess.Popen[bytes]:
    """Another interpreter like this one, on three pipes. Ctrl+C does not reach it: its parent ends it."""
    interpreter = sys.executable
    if sys.platform == "win32" and sys.prefix != sys.base_prefix:
        # A virtual environment's python.exe only launches the real one, which would still hold its files
        # after we had killed and awaited the launcher. `multiprocessing` goes round it in the same way.
        interpreter = vars(sys)["_base_executable"]
        variables = {**variables, "__PYVENV_LAUNCHER__": sys.executable}
    return subprocess.Popen(
        [interpreter, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=variables,
        creationflags=_WORKER_FLAGS,
        # In a session of its own, Linux would give it as much time as the window, however nice it is.
        process_group=0,
    )


def give_way() -> None:
    """For a worker, before its first thread starts."""
    if sys.platform == "win32":
        windows.work_in_background()
    else:
        os.nice(NICENESS)


def allow_open_files() -> None:
    """macOS allows 256 at first. Each worker takes three, and each mapped file one."""
    if sys.platform != "win32":
        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < OPEN_FILES:  # no limit at all may be -1
            wanted = min(OPEN_FILES, most) if most >= 0 else OPEN_FILES
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def start_program(
    command: Sequence[str | Path], variables: Mapping[str, str], errors: int
) -> subprocess.Popen[bytes]:
    """It outlives photobrowser and its terminal. `errors` is the descriptor for its stderr."""
    return subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=errors,
        env=variables,
        creationflags=_PROGRAM_FLAGS,
        start_new_session=True,
    )
