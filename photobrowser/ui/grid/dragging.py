"""What a drag of the library's own photos carries, besides the files that other programs take."""

import json
import uuid
from collections.abc import Mapping

from PySide6.QtCore import QMimeData

# Paths and pictures' ids mean nothing in another window's library, so each process has a format of its own.
FORMAT = f"application/x-photobrowser-photos-{uuid.uuid4().hex}"


def with_photos(files: QMimeData, shown: Mapping[str, int | None]) -> QMimeData:
    """Adds to the data of some files which photos they are: each one's path, and its picture's id if any."""
    files.setData(FORMAT, json.dumps(dict(shown)).encode())
    return files


def holds_photos(data: QMimeData | None) -> bool:
    """Quick enough to ask at each move of the pointer."""
    return data is not None and data.hasFormat(FORMAT)


def photos_in(data: QMimeData | None) -> dict[str, int | None]:
    """In the order shown. Empty for whatever comes from another program."""
    if data is None or not holds_photos(data):
        return {}
    photos: dict[str, int | None] = json.loads(bytes(data.data(FORMAT).data()))
    return photos
