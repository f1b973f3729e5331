"""Starting the processes that a new folder needs, so that they load while the window or a dialog does."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from photobrowser import locations
from photobrowser.store import settings
from photobrowser.workers import Worker


class HeadStart:
    """Neither worker has been told of any folder."""

    def __init__(self) -> None:
        self.indexer = Worker()
        self.indexer.begin("photobrowser.indexing.warming:get_ready")
        self.decoder = Worker()
        self.decoder.begin("photobrowser.indexing.tasks:start")

    @classmethod
    def if_new(cls, folder: Path | None) -> Self | None:
        with suppress(OSError):  # opening it says what is wrong
            if folder and (real := locations.real_folder(folder)).is_dir() and not settings.find(real):
                return cls()
        return None

    def close(self) -> None:
        self.indexer.close()
        self.decoder.close()
