"""Files as other programs give and take them: the clipboard, drags, and the file manager."""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote_to_bytes

from PySide6.QtCore import QMimeData, QMimeDatabase, QUrl
from PySide6.QtGui import QDesktopServices

from photobrowser.system import desktop as system


def as_mime(files: Sequence[Path]) -> QMimeData:
    data = QMimeData()
    data.setUrls([_url(file) for file in files])
    return data


def files_in(data: QMimeData | None) -> list[Path]:
    urls = [url for url in data.urls() if url.isLocalFile()] if data else []
    if not system.HAS_BYTE_NAMES:
        return [Path(url.toLocalFile()) for url in urls]
    # Qt would replace the bytes of a name that is not UTF-8.
    encoded = QUrl.ComponentFormattingOption.FullyEncoded
    return [Path(os.fsdecode(unquote_to_bytes(url.path(encoded)))) for url in urls]


def holds_picture(data: QMimeData | None) -> bool:
    return bool(data and (data.hasImage() or files_in(data)))


def show_in_file_manager(file: Path) -> bool:
    """With the file selected, where the system has a way to say so."""
    return system.select_in_file_manager(file) or QDesktopServices.openUrl(_url(file.parent))


def mime_types(files: Sequence[Path]) -> list[str]:
    """By their extensions, so that no drive is asked. None where programs are not listed by type."""
    if not system.HAS_DESKTOP_ENTRIES:
        return []
    extensions = dict.fromkeys(file.suffix.lower() for file in files)
    match = QMimeDatabase.MatchMode.MatchExtension
    return list(
        dict.fromkeys(QMimeDatabase().mimeTypeForFile(f"a{each}", match).name() for each in extensions)
    )


def open_with_default(files: Sequence[Path]) -> bool:
    if system.open_together(files):
        return True
    opened = [QDesktopServices.openUrl(_url(file)) for file in files]
    return all(opened)


def _url(file: Path) -> QUrl:
    return QUrl.fromEncoded(file.as_uri().encode())
