"""Photos going out to other programs and folders, and pictures coming in."""

import itertools
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote_to_bytes

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QDesktopServices

from photobrowser.errors import Failure
from photobrowser.jobs import Control, Progress, Report


def as_mime(files: Sequence[Path]) -> QMimeData:
    data = QMimeData()
    data.setUrls([_url(file) for file in files])
    return data


def files_in(data: QMimeData | None) -> list[Path]:
    urls = [url for url in data.urls() if url.isLocalFile()] if data else []
    if sys.platform == "win32":
        return [Path(url.toLocalFile()) for url in urls]
    # Qt would replace the bytes of a name that is not UTF-8.
    encoded = QUrl.ComponentFormattingOption.FullyEncoded
    return [Path(os.fsdecode(unquote_to_bytes(url.path(encoded)))) for url in urls]


def holds_picture(data: QMimeData | None) -> bool:
    return bool(data and (data.hasImage() or files_in(data)))


def show_in_file_manager(file: Path) -> bool:
    """With the file selected, where the system has a way to say so."""
    if sys.platform == "darwin":
        return not subprocess.call(["open", "-R", file])
    if sys.platform == "win32":
        return bool(subprocess.Popen(["explorer", "/select,", file]))
    return QDesktopServices.openUrl(_url(file.parent))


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


def _url(file: Path) -> QUrl:
    return QUrl.fromEncoded(file.as_uri().encode())
