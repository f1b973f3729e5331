"""The log of the window and the command line. A program that uses the Python API keeps its own."""

import logging
from contextlib import suppress
from pathlib import Path

from photobrowser import locations

MAX_BYTES = 1_000_000  # then it becomes `photobrowser.log.1`, in place of the one before
MAX_RECORD_CHARACTERS = 40_000
LOCK_TIMEOUT = 1.0  # seconds


def file() -> Path:
    return locations.home() / "photobrowser.log"


def start() -> None:
    """Send warnings and errors, those of workers too, to `file()`. The first of them creates it."""
    logging.getLogger().addHandler(_HANDLER)


class _SharedFileHandler(logging.Handler):
    """Opens the file for each record, since a `RotatingFileHandler` is for one process only."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self._append(self.format(record))
        except Exception:  # as with any handler, a bad record must not stop the caller
            self.handleError(record)

    def _append(self, text: str) -> None:
        from filelock import FileLock  # slow to import, and most launches log nothing

        if len(text) > MAX_RECORD_CHARACTERS:
            half = MAX_RECORD_CHARACTERS // 2
            text = f"{text[:half]}\n[…]\n{text[-half:]}"
        path = file()
        with suppress(OSError):  # on a full or read-only disk, there is nowhere left to say so
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with FileLock(f"{path}.lock", timeout=LOCK_TIMEOUT):
                if path.exists() and path.stat().st_size > MAX_BYTES:
                    with suppress(PermissionError):  # Windows, while a viewer has it open
                        path.replace(f"{path}.1")
                with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
                    log.write(f"{text}\n")


_HANDLER = _SharedFileHandler(logging.WARNING)
_HANDLER.setFormatter(logging.Formatter("%(asctime)s %(levelname)s [%(process)d] %(message)s"))
