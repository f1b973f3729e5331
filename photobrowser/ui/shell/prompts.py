"""What the window tells and asks as things happen: an absent drive, sidecars, a failed save, a restore."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from photobrowser.errors import Failure
from photobrowser.jobs import Progress, Stage
from photobrowser.library.folders import Folder
from photobrowser.networks import engines
from photobrowser.ui.shell.actions.library import LibraryActions
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views.result import ViewResult

if TYPE_CHECKING:
    from photobrowser.annotations.editing import Edit

_ABOUT_SIDECARS = (
    "Your caption is saved. Should other photo programs see your captions and stars too?\n"
    "They then also go into XMP sidecars: small files beside the photos, which stay unchanged. digiKam and "
    "darktable read a sidecar in place of the keywords and stars inside its photo."
)


class Prompts:
    def __init__(self, browser: Browser, actions: LibraryActions) -> None:
        self._browser = browser
        self._banners = browser.banners
        self._actions = actions
        self._writer = browser.tasks.queue(TaskKind.WRITER)
        self._reader = browser.tasks.queue(TaskKind.INTERACTIVE)
        self._told_notice: Failure | None = None
        self._told_offline: set[Path] = set()
        self._unwritten: set[str] = set()  # the sidecars that the banner is about
        self._has_retried = False  # whether an indexing run has begun since, which writes them if it can
        browser.navigator.found.connect(self._found)
        browser.indexer.stopped.connect(self._indexed)
        browser.indexer.progressed.connect(self._progressed)
        browser.saver.saved.connect(self._saved)
        browser.saver.marked.connect(self._marked)
        browser.saver.failed.connect(self._not_saved)

    def _found(self, result: ViewResult) -> None:
        notice = result.state.restore_notice
        # One that was shown stays, even if a command has since told it elsewhere.
        if notice and notice != self._told_notice:
            dismiss = partial(self._writer.add, self._browser.library.typed.dismiss_restore_notice)
            self._banners.say("restore", notice.reason, {"Close": dismiss})
            self._browser.saver.forget_steps()
        self._told_notice = notice

    def _progressed(self, progress: Progress) -> None:
        if progress.stage == Stage.FINDING:
            self._has_retried = True
        if progress.stage == engines.DEFAULT.stage:
            self._banners.dismiss("indexing")

    def _indexed(self) -> None:
        indexer = self._browser.indexer
        choices: dict[str, Callable[[], None]] = {"Try again": indexer.restart}
        self._tell_of_offline([] if indexer.is_offline else indexer.offline_folders)
        if indexer.is_offline:
            text = f"{indexer.error} Meanwhile you can browse, search and caption."
            locate = self._actions.folders.locate_offline
            self._banners.say("indexing", text, {"Locate folder…": locate, **choices})
        elif indexer.error:
            self._banners.say("indexing", indexer.error, choices)
        else:
            self._banners.dismiss("indexing")
            if self._unwritten and self._has_retried and not indexer.is_paused:
                self._reader.latest(self._browser.library.problems, self._check_sidecars)

    def _tell_of_offline(self, folders: Sequence[Folder]) -> None:
        """Once, as a drive that is seldom connected is no fault. The sidebar goes on showing it."""
        told = self._told_offline
        self._told_offline = {each.path for each in folders}
        if not folders:
            self._banners.dismiss("offline")
        elif self._told_offline - told or "offline" in self._banners.texts:
            names = ", ".join(each.name for each in folders)
            verb, whose = ("is", "its") if len(folders) == 1 else ("are", "their")
            text = f"{names} {verb} offline. You can still browse, search and caption {whose} photos."
            choices = {"Locate folder…": self._actions.folders.locate_offline, "Close": lambda: None}
            self._banners.say("offline", text, choices)

    def _check_sidecars(self, problems: tuple[list[Failure], list[Failure]]) -> None:
        _, warnings = problems
        if self._has_retried and self._unwritten.isdisjoint(each.path for each in warnings):
            self._unwritten = set()
            self._banners.dismiss("unwritten sidecars")

    def _saved(self, edit: "Edit", outcome: str) -> None:
        browser = self._browser
        browser.status.flash(outcome if edit.photos else "Nothing to change")
        browser.indexer.follow_edit()
        if not browser.saver.unsaved:
            self._banners.dismiss("saving")
        if edit.warnings:
            self._say_unwritten(edit)
        elif browser.library.settings.sidecars is None:
            choices = {
                "Write sidecars": partial(self._actions.change, sidecars=True),
                "Library only": partial(self._actions.change, sidecars=False, reindex=False),
            }
            self._banners.say("sidecars", _ABOUT_SIDECARS, choices)

    def _marked(self, edit: "Edit", outcome: str) -> None:
        self._browser.status.flash(outcome)
        if edit.needs_indexing:
            self._browser.indexer.follow_edit()
        if edit.warnings:
            self._say_unwritten(edit)

    def _say_unwritten(self, edit: "Edit") -> None:
        first, *others = edit.warnings
        text = f"{first.path} was {first.reason}."
        if others:
            text += f" So were {len(others):,} more."
        self._banners.say("unwritten sidecars", text)
        self._unwritten = {each.path for each in edit.warnings}
        self._has_retried = False

    def _not_saved(self, message: str) -> None:
        saver = self._browser.saver
        if saver.unsaved:
            text = f"Not saved. {message} What you typed is kept while this window is open."
            self._banners.say("saving", text, {"Try again": saver.retry})
        else:
            self._banners.say("saving", f"Not saved. {message}")
