"""Exporting the selection or the view, while the user goes on browsing."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence

from photobrowser.jobs import Control, Progress
from photobrowser.library.export import destinations
from photobrowser.library.export.photos import Exported, ExportOptions, export_photos
from photobrowser.photos.names import is_video_name
from photobrowser.search.snapshot import Snapshot
from photobrowser.ui.export import choices, wording
from photobrowser.ui.export.dialog import ExportDialog, Scope
from photobrowser.ui.export.failures_dialog import FailuresDialog
from photobrowser.ui.grid.videos import live_video
from photobrowser.ui.shell import desktop
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views import counts
from photobrowser.ui.views.following import SelectionFollower
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.widgets.popups import ask
from photobrowser.ui.widgets.text import shortened

KEYS = "Ctrl+E"
MAX_NAME_CHARACTERS = 24  # of an album, on a button


@dataclass(frozen=True)
class _Scope:
    """Photos that can be exported."""

    wording: str
    paths: Sequence[str]
    is_selection: bool = False


class _ExportKeyFilter(QObject):
    """On Linux a text box takes Ctrl+E for "end of line", and after a search the keyboard is in one."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
            return False
        return QKeySequence(event.keyCombination()) == QKeySequence(KEYS)


class ExportActions:
    """Exports run one after another, each with a banner of its own."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._exports = browser.tasks.queue(TaskKind.BULK)
        self._lookups = browser.tasks.queue(TaskKind.INTERACTIVE)
        self._proposals = browser.tasks.queue(TaskKind.INTERACTIVE)
        self._running: dict[str, Control] = {}  # by the subject of the banner
        self._numbers = itertools.count(1)
        self._was_whole = False  # the last export, so that its message can go with the view
        browser.navigator.arrived.connect(self._dismiss_good_news)
        browser.search.box.installEventFilter(_ExportKeyFilter(browser))

    def may_close(self) -> bool:
        text = "The photos that are exported already will stay in their folder, and the rest will be missing."
        return not self._running or ask(self._browser, "Stop exporting?", text, "Stop and close", "Go on")

    def close(self) -> None:
        for control in self._running.values():
            control.cancel()

    def export(self) -> None:
        """The photos in hand, or else all the good matches."""
        self._offer(prefers_view=False)

    def export_view(self) -> None:
        """All of the open album, whatever is selected."""
        self._offer(prefers_view=True)

    def _offer(self, *, prefers_view: bool) -> None:
        browser = self._browser
        result = browser.result
        scopes = self._scopes(result)[:: -1 if prefers_view else 1] if result else []
        if result is None or not scopes:
            browser.status.flash("There is nothing to export. Select the photos that you want.")
            return
        library, name, last = browser.library, _name_of(result), choices.last_parent(browser.preferences)

        def propose() -> tuple[tuple[Path, str], list[Path]]:
            folders = [Path(root.folder) for root in library.settings.roots]
            return destinations.proposed(last, name, folders), folders

        def proposed(found: tuple[tuple[Path, str], list[Path]]) -> None:
            browser.await_popup(False)
            self._ask(scopes, result.snapshot, *found)

        def failed(message: str) -> None:
            browser.await_popup(False)
            browser.say(message)

        browser.await_popup(True)
        self._proposals.latest(propose, proposed, failed)

    def _scopes(self, result: ViewResult) -> list[_Scope]:
        pages = self._browser.pages
        arrangement = (pages.main if pages.grid is pages.why else pages.grid).arrangement  # it has them all
        chosen = list(self._browser.in_hand)
        scopes = [_Scope(f"{len(chosen):,} selected", chosen, not self._browser.is_viewing)] if chosen else []
        name = _name_of(result)
        # One photo is often selected only because the keyboard is on it.
        if arrangement and (name or not chosen) and result.view.mode != "duplicates":
            matches = arrangement.paths(slice(arrangement.matches))
            if matches and matches != chosen:
                text = f"All {len(matches):,} of “{shortened(name, MAX_NAME_CHARACTERS)}”"
                scopes.append(_Scope(text, matches))
        return scopes

    def _ask(
        self, scopes: Sequence[_Scope], seen: Snapshot, proposal: tuple[Path, str], folders: list[Path]
    ) -> None:
        browser = self._browser
        offered = [self._offered(each, seen) for each in scopes]
        options = choices.last_options(browser.preferences)
        dialog = ExportDialog(browser, offered, options, proposal, folders, self._lookups)

        def accepted() -> None:
            destination = dialog.destination
            choices.remember(browser.preferences, destination.parent_folder, dialog.choices)
            if scopes[dialog.scope].is_selection:
                browser.pages.ticks.mark_used()
            assert browser.result
            paths = _names_now(scopes[dialog.scope].paths, seen, browser.result.snapshot)
            self._start(paths, destination.folder, dialog.options)

        dialog.accepted.connect(accepted)
        dialog.open()

    def _offered(self, scope: _Scope, seen: Snapshot) -> Scope:
        paths, catalogue = scope.paths, seen.catalogue
        videos = set(filter(is_video_name, paths))
        stills = (catalogue.rows.get(path, -1) for path in paths if path not in videos)
        has_live = any(live_video(catalogue, row) for row in stills)
        return Scope(scope.wording, len(paths), self._count_offline(paths, seen), len(videos), has_live)

    def _count_offline(self, paths: Sequence[str], seen: Snapshot) -> int:
        """A stack counts only if none of its files is at hand."""
        offline = tuple(f"{each.path.as_posix()}/" for each in self._browser.indexer.offline_folders)
        if not offline:
            return 0
        main = self._browser.library.folder
        stacks = map(seen.catalogue.stack_of, paths)
        return sum(all((main / each).as_posix().startswith(offline) for each in stack) for stack in stacks)

    def _start(self, paths: Sequence[str], folder: Path, options: ExportOptions) -> None:
        browser = self._browser
        subject = f"export {next(self._numbers)}"
        control = self._running[subject] = Control()

        def report(progress: Progress) -> None:
            self._exports.post(partial(browser.banners.show_progress, subject, progress.done, progress.total))

        def end(text: str, offers: dict[str, Callable[[], object]] | None = None) -> None:
            del self._running[subject]
            self._was_whole = False
            browser.banners.dismiss(subject)
            browser.banners.dismiss("exported")
            browser.banners.say("exported", text, offers)

        def finished(exported: Exported) -> None:
            end(wording.summary(exported, paths, folder), self._offers(exported))
            self._was_whole = len(exported.files) == len(paths)

        work = partial(export_photos, browser.library, paths, folder, options, report, control)
        browser.banners.say(
            subject, f"Exporting {counts.of_paths(paths)} to {folder}", {"Stop": control.cancel}
        )
        browser.details.commit()  # a caption that is being typed goes out too
        browser.saver.when_saved(partial(self._exports.add, work, finished, end))

    def _dismiss_good_news(self) -> None:
        if self._was_whole:
            self._browser.banners.dismiss("exported")

    def _offers(self, exported: Exported) -> dict[str, Callable[[], object]]:
        offers: dict[str, Callable[[], object]] = {}
        if len(exported.failures) > 1:
            offers["List them"] = lambda: FailuresDialog(exported.failures, self._browser).open()
        if exported.files:
            offers["Show folder"] = partial(self._show_folder, exported.files[0])
        return offers | {"Close": lambda: None}

    def _show_folder(self, file: Path) -> None:
        if not desktop.show_in_file_manager(file):
            self._browser.say(f"{file.parent} cannot be shown: no file manager answered.")


def _names_now(paths: Sequence[str], seen: Snapshot, now: Snapshot) -> list[str]:
    """Files may be renamed while the dialog is open. One that has gone keeps its name, to be reported."""
    names = SelectionFollower().follow(paths, seen, now)
    return [names.get(path, path) for path in paths if path in names or path not in now.catalogue.rows]


def _name_of(result: ViewResult) -> str:
    """Of the album or whatever else is open, or what was searched for. Empty for the whole library."""
    view = result.view
    return result.title.text if view.chosen else view.text.strip() or ("Similar photos" if view.like else "")
