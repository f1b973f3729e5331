"""The menu bar, and the menu of a right click on a photo."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from photobrowser.ui.shell.commands import Command, WindowCommand, commands
from photobrowser.ui.shell.preferences import RECENT_FOLDERS, THEME
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.text import unmarked

if TYPE_CHECKING:
    from photobrowser.ui.shell.window import Window


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self._commands: dict[str, Command] = {}
        self.context = QMenu(window)
        self._context_separator = self.context.addSeparator()  # Qt hides it while nothing is above it
        self._recent = QMenu("Open &recent", window)
        self._recent.aboutToShow.connect(self._list_recent)
        for title, entries in commands(window).items():
            menu = window.menuBar().addMenu(title)
            for entry in entries:
                if entry is None:
                    menu.addSeparator()
                else:
                    self._add(menu, entry)
            if title == "&File":
                menu.insertMenu(menu.actions()[1], self._recent)
            if title == "&View":
                self._add_themes(menu.addMenu("&Theme"))

    def update(self) -> None:
        browser = self._window.browser
        for name, command in self._commands.items():
            self.actions[name].setEnabled(browser is not None and bool(command.needs(browser)))
            if command.heads_context:
                self._offer(self.actions[name])
            if command.is_on:
                self.actions[name].setChecked(browser is not None and command.is_on(browser))
            if command.subject:
                subject = command.subject(browser) if browser else ""
                self.actions[name].setText(f"{command.text} {subject}".strip())

    def _offer(self, action: QAction) -> None:
        if not action.isEnabled():
            self.context.removeAction(action)
        elif action not in self.context.actions():
            self.context.insertAction(self._context_separator, action)

    def _add(self, menu: QMenu, command: Command | WindowCommand) -> None:
        name = command.text.replace("&", "")
        action = menu.addAction(command.text)
        action.triggered.connect(lambda: self._run(command))
        if isinstance(command.keys, str):
            action.setShortcuts([QKeySequence(keys) for keys in command.keys.split()])
        else:
            action.setShortcuts(command.keys)
        self.actions[name] = action
        if isinstance(command, Command):
            self._commands[name] = command
            action.setCheckable(command.is_on is not None)
            action.setAutoRepeat(not command.heads_context)  # a held key would answer for unseen photos
            if command.in_context:
                self.context.addAction(action)

    def _run(self, command: Command | WindowCommand) -> None:
        if isinstance(command, WindowCommand):
            command.run()
        elif self._window.workspace:
            command.run(self._window.workspace)

    def _add_themes(self, menu: QMenu) -> None:
        group = QActionGroup(menu)
        for scheme in theme.SCHEMES:
            action = menu.addAction(scheme.title(), partial(self._window.set_theme, scheme))
            action.setCheckable(True)
            action.setChecked(scheme == self._window.preferences.get(THEME))
            group.addAction(action)
            self.actions[scheme] = action

    def _list_recent(self) -> None:
        self._recent.clear()
        for folder in self._window.preferences.get(RECENT_FOLDERS):
            self._recent.addAction(unmarked(folder), partial(self._window.open_folder, Path(folder)))
