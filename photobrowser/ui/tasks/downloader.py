"""Fetches a later engine's networks beside the indexing runs, which come and go without disturbing it."""

from PySide6.QtCore import QObject, Signal

from photobrowser.indexing.preparing import PREPARE
from photobrowser.jobs import Progress, Stage
from photobrowser.networks import engines
from photobrowser.networks.engines import Engine
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.workers import Worker


class Downloader(QObject):
    changed = Signal()  # see `progress` and `error`
    finished = Signal()  # the networks are ready

    def __init__(self, tasks: TaskGroup, parent: QObject) -> None:
        super().__init__(parent)
        self.engine: Engine | None = None  # the one whose networks are wanted and not ready
        self.progress: Progress | None = None  # None while it is not running
        self.error = ""
        self._calls = tasks.queue(TaskKind.WAITING)
        self._worker = Worker()

    def want(self, engine: Engine) -> None:
        """One that failed waits for `forget_failure`. The quickest engine's is left to the indexing run."""
        if engine == engines.DEFAULT or engines.is_ready(engine):
            self.stop()
        elif engine != self.engine:
            self.stop()
            self.engine = engine
            self.start_if_due()

    def start_if_due(self) -> None:
        """Not before the quickest engine has its networks, as the two downloads would share the line."""
        engine = self.engine
        if engine is None or self.progress or self.error or not engines.is_ready(engines.DEFAULT):
            return
        self._worker = worker = Worker()

        def report(progress: Progress) -> None:
            self._calls.post(lambda: self._progressed(progress) if worker is self._worker else None)

        def prepare() -> None:
            with worker:
                worker.call(PREPARE, engine.name, report=report)

        self._progressed(Progress(Stage.PREPARING))
        self._calls.latest(prepare, self._done, self._failed)

    def forget_failure(self) -> None:
        if self.error:
            self.stop()

    def stop(self) -> None:
        """What has arrived is kept, and the next download goes on from there."""
        self._calls.drop()
        self._worker.close()
        self._worker = Worker()
        self.engine = None
        self.progress = None
        self.error = ""
        self.changed.emit()

    def _progressed(self, progress: Progress) -> None:
        self.progress = progress
        self.changed.emit()

    def _done(self, _: None) -> None:
        self.stop()
        self.finished.emit()

    def _failed(self, message: str) -> None:
        self.progress = None
        self.error = message
        self.changed.emit()
