"""Keeps a library's index up to date while its window is open, from processes of its own."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from photobrowser.errors import PhotobrowserError
from photobrowser.indexing.events import MAX_PATHS
from photobrowser.jobs import Cancelled, Control, Progress, Report, Stage
from photobrowser.library import OpenLibrary
from photobrowser.library.folders import Folder
from photobrowser.networks import engines
from photobrowser.photos.finding import stamp_of
from photobrowser.ui.tasks.downloader import Downloader
from photobrowser.ui.tasks.quiet_moment import QuietMoment
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.tasks.text_pass import TextPass, Unread, work_for_pass
from photobrowser.ui.tasks.watcher import Watcher
from photobrowser.workers import Worker

TASK = "photobrowser.indexing.run:index_for_parent"
# In milliseconds:
RESCAN_INTERVAL = 300_000  # network drives send no events
MAX_RESCAN_INTERVAL = 3_600_000
RESCAN_INTERVAL_PER_SECOND = 200_000  # that the last walk took
OFFLINE_RESCAN_INTERVAL = 15_000
EDIT_DELAY = 2500  # after an edit, as another often follows
LONG_PASS_TURN = 20  # seconds before a later engine's pass yields to a change
PASSES = [engine.stage for engine in engines.ENGINES]
_LONG_PASSES = [engine.stage for engine in engines.ENGINES if engine is not engines.DEFAULT]


@dataclass(frozen=True)
class _Ending:
    offline: str  # why none of the folders could be read
    folders: list[Folder]
    traces: list[object]
    unread: Unread | None  # for the text pass
    problems: int  # among them the files that every run tries again
    walk_seconds: float | None
    is_refit_due: bool


def _traces(folders: Sequence[Folder]) -> list[object]:
    """Of the offline folders: what changes when one comes back."""
    return [stamp_of(each.path) for each in folders if each.offline]


def _together(named: set[str] | None, more: Iterable[str] | None) -> set[str] | None:
    both = None if named is None or more is None else named.union(more)
    return None if both is None or len(both) > MAX_PATHS else both


class Indexer(QObject):
    progressed = Signal(object)
    stopped = Signal()  # finished, failed or paused: see `error`, `is_offline` and `is_paused`

    def __init__(self, library: OpenLibrary, tasks: TaskGroup, parent: QObject) -> None:
        super().__init__(parent)
        self.progress: Progress | None = None  # None while it is not running
        self.error = ""
        self.is_offline = False  # all of its folders are
        self.offline_folders: list[Folder] = []
        self.is_paused = False
        self._library = library
        self._runs = tasks.queue(TaskKind.WAITING)
        self._worker = Worker()
        self.watcher = Watcher(library, tasks.queue(TaskKind.WAITING), self)
        self.watcher.changed.connect(self._follow)
        self.watcher.lost.connect(lambda: self.request_soon(OFFLINE_RESCAN_INTERVAL))
        self._is_due = False
        self._named: set[str] | None = None  # by the watcher, since a run began; None where a walk is due
        self._under_way: set[str] | None = set()  # the same for the present run, until it has ended well
        self._is_refitting = False
        self._quiet = QuietMoment(self)
        self._quiet.came.connect(self._refit)
        self._quiet.ended.connect(self._give_way_to_user)
        self._stage_began = 0.0
        self._problems = 0  # of the last run
        self._next = QTimer(self, singleShot=True)
        self._next.timeout.connect(lambda: self._follow(()))
        self._rescan = QTimer(self, singleShot=True)
        self._rescan.timeout.connect(self._rescan_folders)
        self._closing = Control()
        self._online: list[Path] | None = None
        self._traces_of_offline: list[object] = []
        self._looks = tasks.queue(TaskKind.BULK)  # a drive that is away may hang
        self._next_look = QTimer(self, singleShot=True, interval=OFFLINE_RESCAN_INTERVAL)
        self._next_look.timeout.connect(self._look_for_offline)
        self.downloader = Downloader(tasks, self)
        self.downloader.finished.connect(self.request)
        self.text = TextPass(library.directory, tasks.queue(TaskKind.WAITING), self)

    @property
    def is_running(self) -> bool:
        """Reading text is no part of a run."""
        return self.progress is not None

    def request(self) -> None:
        """Walk the folders now, or as soon as the present run allows."""
        self._follow(None)

    def request_soon(self, delay: int = EDIT_DELAY) -> None:
        self._named = None
        self._next.start(delay)

    def follow_edit(self) -> None:
        """No folder is looked at for it."""
        self._next.start(EDIT_DELAY)

    def restart(self) -> None:
        """At the user's wish, so a download or a text pass that failed is tried again too."""
        self.downloader.forget_failure()
        self.text.forget_failures()
        self._named = None
        self._run()

    def change_folders(
        self,
        change: Callable[[Report, Control], str],
        done: Callable[[str], object],
        refused: Callable[[str], object],
    ) -> None:
        """Between two runs, as a run holds the lock that this needs."""

        def work() -> str:
            with suppress(Cancelled):
                return change(lambda now: self._runs.post(lambda: self._progressed(now)), self._closing)
            return ""

        def changed(outcome: str) -> None:
            self._online = None
            self.watcher.start()
            done(outcome)

        self._end_run()
        self._runs.add(work, changed, refused)
        self.restart()

    def follow_engine(self) -> None:
        """After a change of engine. The passes that every engine needs go on undisturbed."""
        if self.progress is None or self._is_refitting or self.progress.stage in _LONG_PASSES:
            self.restart()
        else:
            self._is_due = True
            self.downloader.forget_failure()
            self._download()

    def _download(self) -> None:
        with suppress(PhotobrowserError):  # the run says what is wrong with the settings
            self.downloader.want(engines.named(self._library.settings.engine))

    def _follow(self, paths: Iterable[str] | None) -> None:
        self._named = _together(self._named, paths)
        self._is_due = True
        if not self.is_paused and (self._is_refitting or not self.is_running):
            self._run()

    def _rescan_folders(self) -> None:
        """It leaves the text pass be, or a picture that takes minutes would never be finished."""
        if self.is_running:
            self._rescan.start(RESCAN_INTERVAL)
        else:
            self._named = None
            self._start_run()

    def _refit(self) -> None:
        if not self.is_running:
            self.text.give_way()
            self._start_run(refit=True)

    def _give_way_to_user(self) -> None:
        if self._is_refitting:
            self._end_run()
            self.stopped.emit()
            self.follow_edit()  # that run finds nothing to do, and then waits for the next quiet moment

    def _run(self) -> None:
        """Every pass resumes, so nothing is lost by ending the run before."""
        self._end_run()
        self._start_run()

    def take_over(self, begun: Worker, watcher: Worker | None = None) -> None:
        """The first run, by workers that were started while the window was being built."""
        self.watcher.start(watcher)
        self._start_run(begun)

    def _start_run(self, begun: Worker | None = None, *, refit: bool = False) -> None:
        self._is_due = False
        self.is_paused = False
        self._is_refitting = refit
        if not refit:
            self._quiet.stop()
        self._under_way = _together(self._under_way, self._named)
        self._named = set()
        paths = None if self._under_way is None else sorted(self._under_way)
        self._download()
        self._worker = worker = begun or Worker()

        def run() -> _Ending:
            def report(progress: Progress) -> None:
                self._runs.post(lambda: self._progressed(progress) if worker is self._worker else None)

            with worker:
                result = worker.call(TASK, str(self._library.directory), paths, refit, report=report)
            folders = self._library.folders.every()
            problems = len(result.get("failed", ())) + len(result.get("warnings", ()))
            unread = work_for_pass(self._library)
            return _Ending(
                result.get("offline", ""),
                folders,
                _traces(folders),
                unread,
                problems,
                result.get("walk_seconds"),
                result.get("is_refit_due", False) and not refit,
            )

        self._progressed(Progress(Stage.FINDING))
        self._runs.latest(run, self._ended, self._failed)
        if not self.watcher.is_running:
            self.watcher.start()

    def pause(self) -> None:
        self._end_run()
        self._rescan.stop()
        self.is_paused = True
        self.downloader.stop()
        self.stopped.emit()

    def close(self) -> None:
        self._closing.cancel()
        self._rescan.stop()
        self._end_run()
        self.downloader.stop()
        self.watcher.close()

    def _end_run(self) -> None:
        self._next.stop()
        self._quiet.stop()
        self._is_refitting = False
        self._next_look.stop()
        self._looks.drop()
        self._runs.drop()
        self.text.give_way()
        self._worker.close()
        self._worker = Worker()
        self.progress = None

    def _progressed(self, progress: Progress) -> None:
        if self.progress is None or progress.stage != self.progress.stage:
            self._stage_began = time.monotonic()
            self.downloader.start_if_due()
            if progress.stage in PASSES and progress.total > self._problems:  # so there are new photos
                self.text.give_way()
        self.progress = progress
        self.progressed.emit(progress)
        if (
            self._is_due
            and progress.stage in _LONG_PASSES
            and time.monotonic() - self._stage_began > LONG_PASS_TURN
        ):
            self._run()

    def _ended(self, ending: _Ending) -> None:
        self._under_way = None if ending.offline else set()
        if ending.offline:
            self._rescan.start(OFFLINE_RESCAN_INTERVAL)
        elif ending.walk_seconds is not None:
            wanted = round(RESCAN_INTERVAL_PER_SECOND * ending.walk_seconds)
            self._rescan.start(min(max(wanted, RESCAN_INTERVAL), MAX_RESCAN_INTERVAL))
        if ending.is_refit_due:
            self._quiet.wait()
        else:
            self._quiet.stop()
        online = [each.path for each in ending.folders if not each.offline]
        if online and self._online not in (None, online):
            self.watcher.start()
        self._online = online
        self._problems = ending.problems
        self.offline_folders = [each for each in ending.folders if each.offline]
        self._traces_of_offline = ending.traces
        if self.offline_folders and online:
            self._next_look.start()
        self._finished(ending.offline, bool(ending.offline), ending.unread)

    def _look_for_offline(self) -> None:
        """A drive can be away for weeks, which is no reason to scan the other folders all the time."""

        def looked(traces: list[object]) -> None:
            if traces == self._traces_of_offline:
                self._next_look.start()
            else:
                self.request()

        self._looks.latest(partial(_traces, self.offline_folders), looked)

    def _failed(self, error: str) -> None:
        self._under_way = None
        self._quiet.stop()
        self._rescan.start(RESCAN_INTERVAL)
        self._finished(error)

    def _finished(self, error: str, is_offline: bool = False, unread: Unread | None = None) -> None:
        self.progress = None
        self._is_refitting = False
        self.error = error
        self.is_offline = is_offline
        self.downloader.start_if_due()
        self.stopped.emit()
        if self._is_due:
            self._run()
            return
        self.text.take_turn(None if error else unread)
