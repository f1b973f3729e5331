"""Files as other programs give and take them: the clipboard, drags, and the file manager."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote_to_bytes

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QDesktopServices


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
        return bool(subprocess.Popen(["open", "-R", file]))
    if sys.platform == "win32":
        return bool(subprocess.Popen(["explorer", "/select,", file]))
    return QDesktopServices.openUrl(_url(file.parent))


def _url(file: Path) -> QUrl:
    return QUrl.fromEncoded(file.as_uri().encode())
