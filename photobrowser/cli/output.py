"""Writing to the terminal: results on stdout, progress and remarks on stderr."""

import json
import os
import re
import sys
import time
from contextlib import suppress
from typing import Self, TextIO

from photobrowser.jobs import Pace, Progress

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # in a file name, they would command the terminal
DEFAULT_WIDTH = 80  # of a terminal that does not tell
TERMINAL_INTERVAL = 0.2  # seconds between updates: lively, and still readable
FILE_INTERVAL = 10.0  # in a file each update is a line that stays


def say(text: str) -> None:
    _clear_progress(sys.stdout)
    print(_CONTROL.sub("\ufffd", text))


def say_json(value: object) -> None:
    _clear_progress(sys.stdout)
    print(json.dumps(value, default=vars))


def remark(text: str) -> None:
    _clear_progress(sys.stderr)
    print(_CONTROL.sub("\ufffd", text), file=sys.stderr)


def _clear_progress(stream: TextIO) -> None:
    """Before writing to this stream, if it shares the terminal with the progress line."""
    if stream.isatty() and sys.stderr.isatty():
        sys.stderr.write(_whole_line(""))
        sys.stderr.flush()


def _whole_line(text: str) -> str:
    """It covers what the line held, without escape codes, which a Windows console shows as they are."""
    width = DEFAULT_WIDTH
    with suppress(OSError):
        width = os.get_terminal_size(sys.stderr.fileno()).columns or width
    return f"\r{text[: width - 1].ljust(width - 1)}\r"  # the last column would begin another line


class ProgressLine:
    """One line that changes in place on a terminal; elsewhere a new line now and then."""

    def __init__(self) -> None:
        self._pace = Pace()
        self._stage = ""
        self._shown = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._stage and sys.stderr.isatty():
            sys.stderr.write(_whole_line(""))

    def __call__(self, progress: Progress) -> None:
        now = time.monotonic()
        is_terminal = sys.stderr.isatty()
        interval = TERMINAL_INTERVAL if is_terminal else FILE_INTERVAL
        text = self._pace.describe(progress, now)
        if progress.stage != self._stage or now - self._shown > interval:
            self._stage = progress.stage
            self._shown = now
            sys.stderr.write(_whole_line(text) if is_terminal else f"{text}\n")
            sys.stderr.flush()
