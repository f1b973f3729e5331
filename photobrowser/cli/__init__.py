"""The command line."""

import gc
import logging
import os
import sys
from collections.abc import Sequence

from photobrowser import logs
from photobrowser.cli import opening
from photobrowser.cli.output import ProgressLine, remark
from photobrowser.errors import PhotobrowserError
from photobrowser.system import console, processes
from photobrowser.workers import TaskFailed

# Importing, and loading a library, make many objects and no garbage. Python's default is 700 or 2,000.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main(argv: Sequence[str] | None = None) -> int:
    """Exits with 0 on success, 1 when the job could not be done, and 2 for wrong usage."""
    console.prepare_output()
    processes.allow_open_files()
    is_own_process = argv is None
    argv = sys.argv[1:] if argv is None else argv
    given = opening.parse(argv)
    if given is None:
        if is_own_process:
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        from photobrowser.cli import arguments

        given = arguments.parse(argv)
    logs.start()
    try:
        with ProgressLine() as progress:
            given.run(given, progress)
            sys.stdout.flush()
    except TaskFailed as error:
        remark(f"photobrowser: {error}. The details are in {logs.file()}")
        return 1
    except PhotobrowserError as error:
        remark(f"photobrowser: {error}")
        return 1
    except OSError as error:
        if not console.is_closed_pipe(error):
            remark(f"photobrowser: {error.filename or 'output'}: {error.strerror}")
            return 1
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # its reader has all it wants
    except KeyboardInterrupt:
        remark("photobrowser: stopped. What was finished is kept.")
        return 130
    except Exception as error:
        logging.getLogger(__name__).exception("Unexpected error")
        remark(f"photobrowser: unexpected {type(error).__name__}. The details are in {logs.file()}")
        return 1
    return 0
