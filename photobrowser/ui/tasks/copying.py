"""Copying photos to another folder."""

import itertools
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from photobrowser.errors import Failure
from photobrowser.jobs import Control, Progress, Report


def copy_into(folder: Path, files: Sequence[Path], report: Report, control: Control) -> list[Failure]:
    """Nothing is overwritten: a second a.jpg becomes "a (2).jpg"."""
    failed = []
    for number, file in enumerate(files):
        control.check()
        report(Progress("Copying photos", number, len(files)))
        try:
            _copy(file, folder)
        except OSError as error:
            failed.append(Failure(str(file), error.strerror or str(error)))
    return failed


def _copy(file: Path, folder: Path) -> None:
    with file.open("rb") as source:
        for number in itertools.count(1):
            target = folder / (file.name if number == 1 else f"{file.stem} ({number}){file.suffix}")
            try:
                copy = target.open("xb")
            except FileExistsError:
                continue
            try:
                with copy:
                    shutil.copyfileobj(source, copy)
            except OSError:
                target.unlink()  # ours, and half written
                raise
            status = os.fstat(source.fileno())
            os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))
            return
