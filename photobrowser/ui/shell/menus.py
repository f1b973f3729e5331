"""The menus, which are also the list of every keyboard shortcut."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets import theme

if TYPE_CHECKING:
    from photobrowser.ui.shell.window import Window

Standard = QKeySequence.StandardKey


@dataclass(frozen=True)
class _Item:
    text: str
    keys: str | QKeySequence.StandardKey
    run: Callable[[], object]
    needs: Callable[[Browser], object] | None = lambda _: True  # None where it needs no open library
    in_context: bool = False  # also in the menu of a right click on a photo


def _one(browser: Browser) -> object:
    return browser.details.path


def _some(browser: Browser) -> object:
    return browser.pages.grid.selected


def _photos(browser: Browser) -> bool:
    return browser.view.mode != "topics"


def _slider(browser: Browser) -> bool:
    return browser.search.slider.isEnabled()


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self._items: dict[str, _Item] = {}
        self.context = QMenu(window)
        self.recent = QMenu("Open &recent", window)
        for title, items in _items(window).items():
            menu = window.menuBar().addMenu(title)
            for item in items:
                self._add(menu, item)
            if title == "&File":
                menu.insertMenu(menu.actions()[1], self.recent)
            if title == "&View":
                self._add_themes(menu.addMenu("&Theme"))

    def update(self) -> None:
        browser = self._window.browser
        for name, item in self._items.items():
            self.actions[name].setEnabled(item.needs is None or bool(browser and item.needs(browser)))

    def _add(self, menu: QMenu, item: _Item | None) -> None:
        if item is None:
            menu.addSeparator()
            return
        action = menu.addAction(item.text)
        name = item.text.replace("&", "")
        action.triggered.connect(lambda: item.run())
        if isinstance(item.keys, str):
            action.setShortcuts([QKeySequence(keys) for keys in item.keys.split()])
        else:
            action.setShortcuts(item.keys)
        self.actions[name] = action
        self._items[name] = item
        if item.in_context:
            self.context.addAction(action)

    def _add_themes(self, menu: QMenu) -> None:
        group = QActionGroup(menu)
        for scheme in theme.SCHEMES:
            self.actions[scheme] = action = menu.addAction(
                scheme.title(), partial(self._window.set_theme, scheme)
            )
            action.setCheckable(True)
            action.setChecked(scheme == self._window.preferences.get("theme", "system"))
            group.addAction(action)


def _items(w: "Window") -> dict[str, list[_Item | None]]:
    def blend(by: float) -> None:
        w.open.search.slider.set_blend(w.open.blend + by)

    def resize(by: int) -> None:
        w.open.status.tile_side.setValue(w.open.status.tile_side.value() + by)

    def search() -> None:
        w.open.search.box.setFocus()
        w.open.search.box.selectAll()

    return {
        "&File": [
            _Item("&Open folder…", Standard.Open, w.choose_folder, None),
            _Item("Open the sample &photos", "", w.open_sample, None),
            None,
            _Item("Re&scan", "F5 Ctrl+R", lambda: w.open.indexer.restart()),
            _Item("&Locate folder…", "", lambda: w.prompts.locate(), lambda b: b.indexer.is_offline),
            _Item("&Export captions…", "Ctrl+Shift+E", lambda: w.photos.export_captions()),
            _Item("Se&ttings…", "Ctrl+,", w.show_settings),
            None,
            _Item("&Close folder", "Ctrl+W", w.close_folder),
            _Item("&Quit", "Ctrl+Q", w.close, None),
        ],
        "&Edit": [
            _Item(
                "&Undo caption",
                Standard.Undo,
                lambda: w.open.captioning.undo(),
                lambda b: b.captioning.undoable,
            ),
            _Item(
                "&Redo caption",
                Standard.Redo,
                lambda: w.open.captioning.redo(),
                lambda b: b.captioning.redoable,
            ),
            None,
            _Item("&Copy", Standard.Copy, lambda: w.photos.copy(), _some, True),
            _Item("&Paste a picture to find similar", Standard.Paste, lambda: w.photos.paste()),
            None,
            _Item("&Edit caption", "F2", lambda: w.photos.edit_caption(), _some, True),
            _Item(
                "&Next uncaptioned photo",
                "Ctrl+Return Ctrl+Enter",
                lambda: w.photos.next_uncaptioned(),
                _photos,
            ),
        ],
        "&Photo": [
            _Item("&View full screen", "F11", lambda: w.photos.view(), _photos, True),
            _Item("S&lideshow", "Shift+F5", lambda: w.photos.view(as_slideshow=True), _photos),
            None,
            _Item("Find &similar", "Ctrl+L", lambda: w.photos.find_similar(), _one, True),
            _Item("Find like a &file…", "Ctrl+Shift+L", lambda: w.photos.find_like_file()),
            _Item(
                "Its &topics, side by side", "Ctrl+T", lambda: w.open.details.side_by_side.click(), _one, True
            ),
            None,
            _Item(
                "Show in file &manager", "Ctrl+Shift+R", lambda: w.photos.show_in_file_manager(), _some, True
            ),
            _Item("&Copy to folder…", "Ctrl+Shift+C", lambda: w.photos.copy_to_folder(), _photos, True),
        ],
        "&Go": [
            _Item("&Search", Standard.Find, search),
            _Item("Sa&ve this search", "Ctrl+D", lambda: w.open.search.save.click(), lambda b: b.view.text),
            None,
            _Item("&Back", "Alt+Left Back", lambda: w.open.step(-1), lambda b: b.history.can_step(-1)),
            _Item("&Forward", "Alt+Right Forward", lambda: w.open.step(1), lambda b: b.history.can_step(1)),
            _Item("&All photos", "Ctrl+1", lambda: w.open.go(View())),
            _Item("All &topics", "Ctrl+2", lambda: w.open.go(View("topics"))),
        ],
        "&View": [
            _Item("More &picture", "Ctrl+[", partial(blend, -0.1), _slider),
            _Item("More &caption", "Ctrl+]", partial(blend, 0.1), _slider),
            _Item("C&ompare", "Ctrl+3", lambda: w.open.search.compare.click(), _slider),
            None,
            _Item("&Larger thumbnails", "Ctrl++ Ctrl+=", partial(resize, 40)),
            _Item("&Smaller thumbnails", "Ctrl+-", partial(resize, -40)),
            _Item("&Details panel", "Ctrl+I", lambda: w.open.side.setVisible(w.open.side.isHidden())),
        ],
        "&Help": [_Item("&Search tips", Standard.HelpContents, w.show_tips, None)],
    }
