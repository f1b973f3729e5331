"""The terminal, and pipes to other programs."""

import errno
import io
import os
import sys


def prepare_output() -> None:
    """No text can then fail to print. A file or pipe gets UTF-8, where Windows would use an old code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
                stream.reconfigure(encoding="utf-8")
            stream.reconfigure(errors="backslashreplace")  # file names need not be valid in any encoding


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls writing to one an invalid argument."""
    is_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid)
