"""Starting the processes that a new folder needs, so that they load while the window or a dialog does."""

from pathlib import Path
from typing import Self

from photobrowser.indexing import warming
from photobrowser.workers import Worker

BUSY_CORES = 4  # the window, and the three workers below


class HeadStart:
    """None of its workers has been told of any folder."""

    def __init__(self) -> None:
        self.indexer = Worker()
        self.indexer.begin("photobrowser.indexing.warming:get_ready", BUSY_CORES)
        self.decoder = Worker()
        self.decoder.begin("photobrowser.indexing.tasks:start")
        self.watcher = Worker()
        self.watcher.begin("importlib:import_module", "photobrowser.indexing.watching")

    @classmethod
    def if_new(cls, folder: Path | None) -> Self | None:
        return cls() if folder and warming.is_new(folder) else None

    def close(self) -> None:
        for worker in (self.indexer, self.decoder, self.watcher):
            worker.close()
