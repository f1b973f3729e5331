"""The menu bar, and the menu of a right click on a photo."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.commands import commands
from photobrowser.ui.shell.commands.command import Command, Entry, Submenu, WindowCommand
from photobrowser.ui.shell.preferences import RECENT_FOLDERS, THEME
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.text import unmarked

if TYPE_CHECKING:
    from photobrowser.ui.shell.window import Window


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self.bar_actions: list[QAction] = []  # for the selection's bar; a submenu's has a `menu()`
        self._commands: dict[str, Command | Submenu] = {}
        self.context = QMenu(window)
        self._context_count = self.context.addAction("")
        self._context_count.setEnabled(False)
        self._context_separator = self.context.addSeparator()  # Qt hides it while nothing is above it
        self._recent = QMenu("Open &recent", window)
        self._recent.aboutToShow.connect(self._list_recent)
        for title, entries in commands(window).items():
            menu = window.menuBar().addMenu(title)
            for entry in entries:
                self._add(menu, entry)
            self.context.addSeparator()
            if title == "&File":
                menu.insertMenu(menu.actions()[1], self._recent)
            if title == "&View":
                self._add_themes(menu.addMenu("&Theme"))

    def update(self) -> None:
        browser = self._window.browser
        count = len(browser.pages.ticks.paths) if browser and not browser.is_viewing else 0
        self._context_count.setText(f"{count:,} selected")
        self._context_count.setVisible(count > 1)
        for name, command in self._commands.items():
            self.actions[name].setEnabled(browser is not None and bool(command.needs(browser)))
            if isinstance(command, Command):
                self._update(self.actions[name], command, browser)

    def _update(self, action: QAction, command: Command, browser: Browser | None) -> None:
        if command.heads_context:
            self._offer(action)
        if command.is_on:
            action.setChecked(browser is not None and command.is_on(browser))
        if command.wording:
            action.setText(command.wording(browser) if browser else command.text)
        if command.subject:
            subject = command.subject(browser) if browser else ""
            action.setText(f"{command.text} {subject}".strip())

    def _offer(self, action: QAction) -> None:
        if not action.isEnabled():
            self.context.removeAction(action)
        elif action not in self.context.actions():
            self.context.insertAction(self._context_separator, action)

    def _add(self, menu: QMenu, entry: Entry) -> None:
        if entry is None:
            menu.addSeparator()
            return
        action = self._submenu(menu, entry) if isinstance(entry, Submenu) else self._action(menu, entry)
        name = entry.text.replace("&", "")
        self.actions[name] = action
        if isinstance(entry, WindowCommand):
            return
        self._commands[name] = entry
        if entry.in_context:
            self.context.addAction(action)
        if entry.on_bar:
            action.setData(entry.on_bar)  # the icon's name, as the font loads only when one is drawn
            self.bar_actions.append(action)

    def _submenu(self, menu: QMenu, submenu: Submenu) -> QAction:
        inner = QMenu(submenu.text, menu)
        for entry in submenu.entries:
            self._add(inner, entry)
        return menu.addMenu(inner)

    def _action(self, menu: QMenu, command: Command | WindowCommand) -> QAction:
        action = menu.addAction(command.text)
        action.triggered.connect(lambda: self._run(command))
        if isinstance(command.keys, str):
            action.setShortcuts([QKeySequence(keys) for keys in command.keys.split()])
        else:
            action.setShortcuts(command.keys)
        if isinstance(command, Command):
            action.setCheckable(command.is_on is not None)
            # A held key would answer for unseen photos.
            action.setAutoRepeat(command.repeats and not command.heads_context)
        self._window.addAction(action)  # so that its keys work while the menu bar is hidden
        return action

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
