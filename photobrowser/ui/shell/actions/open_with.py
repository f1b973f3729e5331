"""Opening the photos in hand with another program."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QIcon
from PySide6.QtWidgets import QFileDialog, QMenu

from photobrowser.library.export.sources import why_out_of_reach
from photobrowser.photos.names import is_video_name
from photobrowser.phrases import counted
from photobrowser.system import desktop as system
from photobrowser.ui.shell import desktop, programs
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.preferences import RECENT_FOLDERS, Preference
from photobrowser.ui.shell.programs import Program
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views import counts
from photobrowser.ui.widgets.popups import ask
from photobrowser.ui.widgets.text import shortened, unmarked

RECENT_PROGRAMS = Preference[list[str]]("programs", [], RECENT_FOLDERS.is_valid)  # their paths
RECENT_PLAYERS = Preference[list[str]]("video programs", [], RECENT_FOLDERS.is_valid)
MAX_RECENT = 3
MAX_UNASKED = 20  # photos; some programs open a window for each
MAX_PHOTOS = 500


class OpenWithActions:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._lookups = browser.tasks.queue(TaskKind.INTERACTIVE)
        self._launches = browser.tasks.queue(TaskKind.INTERACTIVE)

    def show_menu(self) -> None:
        """The program last used is the first, so Return opens that."""
        files = [self._browser.library.folder / path for path in self._browser.in_hand]
        if len(files) > MAX_PHOTOS:
            self._browser.say(
                f"At most {MAX_PHOTOS} photos can be opened at once, and {len(files):,} are selected."
            )
            return
        types = desktop.mime_types(files)
        recent = self._browser.preferences.get(_recent_for(files))
        self._browser.await_popup(True)
        self._lookups.latest(
            partial(_look_up, files, types, recent),
            lambda found: self._offer(*found),
            lambda message: self._offer([], message, []),
        )

    def _offer(self, files: list[Path], complaint: str, offered: list[Program]) -> None:
        self._browser.await_popup(False)
        if complaint:
            self._browser.say(complaint)
        if not files:
            return
        menu = QMenu(self._browser)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setAccessibleName("Open with")

        def add(text: str, icon: str, opener: Callable[[list[Path]], None]) -> None:
            picture = QIcon(icon) if icon.startswith("/") else QIcon.fromTheme(icon)
            menu.addAction(picture, unmarked(text), partial(self._confirm, opener, files))

        for program in offered:
            text = shortened(program.name) + (" (default)" if program.is_default else "")
            add(text, program.icon, partial(self._open_with, program))
        if not any(program.is_default for program in offered):
            add("Default program", "", self._open_with_default)
        menu.addSeparator()
        add("Other program…", "", self._choose)
        menu.popup(self._menu_position())
        menu.setActiveAction(menu.actions()[0])

    def _menu_position(self) -> QPoint:
        """At the pointer, unless that is elsewhere, as it may be for someone at the keyboard."""
        browser, pointer = self._browser, QCursor.pos()
        is_here = browser.window().geometry().contains(pointer)
        return pointer if is_here else browser.mapToGlobal(browser.rect().center())

    def _confirm(self, opener: Callable[[list[Path]], None], files: list[Path]) -> None:
        title, text = f"Open {_counted(files)}?", "The program may open a window for each."
        if len(files) <= MAX_UNASKED or ask(self._browser, title, text, "Open"):
            opener(files)

    def _open_with(self, program: Program, files: list[Path]) -> None:
        def started(_: None) -> None:
            self._browser.preferences.remember(_recent_for(files), str(program.location), MAX_RECENT)
            self._browser.status.flash(f"{_counted(files)} sent to {program.name}")

        self._launches.add(partial(programs.start, program, files), started, self._browser.say)

    def _open_with_default(self, files: list[Path]) -> None:
        if not desktop.open_with_default(files):
            self._browser.say(f"The system has no program for {files[0].name}. Choose “Other program…”.")

    def _choose(self, files: list[Path]) -> None:
        def chosen(program: Program | None) -> None:
            if program:
                self._open_with(program, files)

        if system.open_with_chooser(files):
            return
        if system.HAS_APPLICATION_CHOOSER:
            self._launches.add(_choose_application, chosen, self._browser.say)
            return
        name, _ = QFileDialog.getOpenFileName(self._browser, "Choose a program", system.PROGRAMS_FOLDER)
        if name:
            self._launches.add(partial(programs.at, Path(name)), chosen, self._browser.say)


def _recent_for(files: Sequence[Path]) -> Preference[list[str]]:
    """A photo editor is not to be the first choice for a video, nor a player for a photo."""
    return RECENT_PLAYERS if all(is_video_name(file.name) for file in files) else RECENT_PROGRAMS


def _counted(files: Sequence[Path]) -> str:
    return counts.of_paths([file.name for file in files])


def _look_up(
    files: Sequence[Path], mime_types: Sequence[str], recent: Sequence[str]
) -> tuple[list[Path], str, list[Program]]:
    """The files that are there, what to say about the others, and the programs."""
    causes = {file: cause for file in files if (cause := why_out_of_reach(file))}
    complaint = ""
    if causes:
        file, cause = next(iter(causes.items()))
        complaint = f"{file} cannot be opened: {cause}."
        if len(causes) > 1:
            complaint += f" Nor can {counted(len(causes) - 1, 'other')}."
    registered = {program.location: program for program in programs.registered_for(mime_types)}
    used = (registered.pop(location, None) or programs.at(location) for location in map(Path, recent))
    offered = [*filter(None, used), *registered.values()]
    return [file for file in files if file not in causes], complaint, offered


def _choose_application() -> Program | None:
    location = system.choose_application()
    return programs.at(location) if location else None
