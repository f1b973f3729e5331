"""Files as other programs give and take them: the clipboard, drags, the file manager and its chooser."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote_to_bytes

from PySide6.QtCore import QMimeData, QMimeDatabase, QUrl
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


def mime_types(files: Sequence[Path]) -> list[str]:
    """By their extensions, so that no drive is asked."""
    extensions = dict.fromkeys(file.suffix.lower() for file in files)
    match = QMimeDatabase.MatchMode.MatchExtension
    return list(
        dict.fromkeys(QMimeDatabase().mimeTypeForFile(f"a{each}", match).name() for each in extensions)
    )


def open_with_default(files: Sequence[Path]) -> bool:
    if sys.platform == "darwin":  # together, so that they share a window
        return bool(subprocess.Popen(["open", *files]))
    opened = [QDesktopServices.openUrl(_url(file)) for file in files]
    return all(opened)


def open_with_windows_chooser(file: Path) -> None:
    """It takes one file, and does not tell what was chosen."""
    if sys.platform == "win32":
        subprocess.Popen(f"rundll32.exe shell32.dll,OpenAs_RunDLL {file}")  # it takes the rest without quotes


def choose_mac_application() -> Path | None:
    """For the background, as it waits for the user."""
    script = "POSIX path of (choose application as alias)"
    answer = subprocess.run(["osascript", "-e", script], capture_output=True).stdout
    return Path(os.fsdecode(answer).removesuffix("\n")) if answer.strip() else None


def _url(file: Path) -> QUrl:
    return QUrl.fromEncoded(file.as_uri().encode())
