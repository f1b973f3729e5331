"""Does with the real window what a person would: clicks, keys, and looking."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel

from photobrowser.ui.tasks.scheduler import TaskKind

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class User:
    def __init__(self, window, qtbot, monkeypatch):
        self._qtbot, self._monkeypatch = qtbot, monkeypatch
        self.start(window)

    def start(self, window):
        self.window = window
        window.show()
        self.activate()

    def activate(self, dialog=None):
        """On Windows, `isActiveWindow` is true before Qt has moved the keyboard there."""
        window = dialog or self.window
        window.activateWindow()
        self._qtbot.waitUntil(lambda: QApplication.activeWindow() is window, timeout=30_000)

    @property
    def browser(self):
        return self.window.browser

    @property
    def grid(self):
        return self.browser.pages.main

    @property
    def shown(self):
        return self.grid.arrangement.paths() if self.grid.arrangement and self.grid.isVisible() else []

    @property
    def offered(self):
        """What the list under the search box holds."""
        popup = self.browser.search.box.completer().popup()
        rows = popup.model().rowCount() if popup.isVisible() else 0
        return [popup.model().index(row, 0).data() for row in range(rows)]

    def reads(self, within=None):
        """All the text on screen, but for what is painted."""
        labels = (within or self.window).findChildren(QLabel) + (within or self.window).findChildren(
            QAbstractButton
        )
        return "\n".join(each.text() for each in labels if each.isVisible())

    def wait(self, condition=lambda: True):
        """Also until the window has shown and saved all that it was asked to."""
        is_busy = self.window.scheduler.is_busy
        self._qtbot.waitUntil(
            lambda: not is_busy(TaskKind.INTERACTIVE, TaskKind.WRITER) and bool(condition()), timeout=90_000
        )

    def open(self, folder):
        """Indexing is paused, as most tests need none."""
        self.window.open_at_launch(folder)
        self.browser.indexer.pause()
        self.wait(lambda: self.shown)

    def wait_for_indexing(self):
        self.wait(lambda: self.browser.library.is_indexed and not self.browser.indexer.is_running)

    def press(self, keys):
        for each in keys.split():
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(each))
            self.wait()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def search(self, text):
        self.press("Ctrl+F")
        self.type(text)
        self.press("Return")

    def click(self, name, within=None):
        """The button whose text or accessible name begins so."""
        buttons = [each for each in (within or self.window).findChildren(QAbstractButton) if each.isVisible()]
        QTest.mouseClick(
            next(b for b in buttons if b.text().startswith(name) or b.accessibleName().startswith(name)), LEFT
        )
        self.wait()

    def click_at(self, widget, point, modifiers=PLAIN):
        QTest.mouseClick(widget, LEFT, modifiers, point)
        self.wait()

    def click_photo(self, path, modifiers=PLAIN):
        position = self.grid.arrangement.position_of(path)
        self.grid.reveal(position)
        self.click_at(self.grid.viewport(), self.grid.rect_of(position).center(), modifiers)

    def click_view(self, view):
        self.click_entry(self.browser.sidebar.entries[view])

    def click_entry(self, entry):
        sidebar = self.browser.sidebar
        self.click_at(sidebar.viewport(), sidebar.visualItemRect(entry).center())

    def drag(self, widget, points):
        """Yields at each point, with the button still down."""
        QTest.mousePress(widget, LEFT, PLAIN, points[0])
        for point in points:
            QTest.mouseMove(widget, point)
            yield point
        QTest.mouseRelease(widget, LEFT, PLAIN, points[-1])

    def slide(self, *blends):
        slider = self.browser.search.slider
        points = [QPoint(round(blend * slider.width()), slider.height() // 2) for blend in blends]
        return [self.shown for _ in self.drag(slider, points)]

    def pick(self, text):
        """From the menu that has popped up."""
        menu = QApplication.activePopupWidget()
        action = next(each for each in menu.actions() if each.text().startswith(text))
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
        self.activate()
        self.wait()

    def will_choose(self, path):
        """The answer to the system's next file dialog."""
        self._monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))
        self._monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        event = QDropEvent(
            QPointF(400, 300), Qt.DropAction.MoveAction | Qt.DropAction.CopyAction, data, LEFT, PLAIN
        )
        self.window.dropEvent(event)
        assert event.dropAction() == Qt.DropAction.CopyAction
        self.wait()
