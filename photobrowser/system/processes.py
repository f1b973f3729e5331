"""Starting our own workers, and other programs."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

NICENESS = 5  # of a worker: the window comes first


def start_worker(arguments: Sequence[str], variables: Mapping[str, str]) -> subprocess.Popen[bytes]:
    """Another interpreter like this one, on three pipes. Ctrl+C does not reach it: its parent ends it."""
    pipe = subprocess.PIPE
    start = partial(subprocess.Popen[bytes], stdin=pipe, stdout=pipe, stderr=pipe)
    if sys.platform == "win32":
        # A virtual environment's python.exe only launches the real one, which would still hold its files
        # after we had killed and awaited the launcher. `multiprocessing` goes round it in the same way.
        interpreter = vars(sys)["_base_executable"]
        if interpreter != sys.executable:
            variables = {**variables, "__PYVENV_LAUNCHER__": sys.executable}
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW  # a console of its own
        return start([interpreter, *arguments], env=variables, creationflags=flags)
    # In a session of its own, Linux would give it as much of the processor as the window, however nice it is.
    return start([sys.executable, *arguments], env=variables, process_group=0)


def give_way() -> None:
    """For a worker, before its first thread starts. On Windows it was started with a lower priority."""
    if sys.platform != "win32":
        os.nice(NICENESS)


def start_program(
    command: Sequence[str | Path], variables: Mapping[str, str], errors: int
) -> subprocess.Popen[bytes]:
    """It outlives photobrowser and its terminal. `errors` is the descriptor for its stderr."""
    nowhere = subprocess.DEVNULL
    start = partial(
        subprocess.Popen[bytes], command, stdin=nowhere, stdout=nowhere, stderr=errors, env=variables
    )
    if sys.platform == "win32":
        return start(creationflags=subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP)
    return start(start_new_session=True)
