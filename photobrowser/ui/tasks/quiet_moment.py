"""Telling when the user has left the window alone, and when they are back."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

QUIET = 60_000  # milliseconds without a key, a click, a touch or a turn of the wheel
_INPUT = frozenset(
    {
        QEvent.Type.KeyPress,
        QEvent.Type.ShortcutOverride,
        QEvent.Type.MouseButtonPress,
        QEvent.Type.TouchBegin,
        QEvent.Type.Wheel,
    }
)


class QuietMoment(QObject):
    came = Signal()
    ended = Signal()  # and the next is waited for

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._is_watching = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.came)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.focusWindowChanged.connect(self._watch_windows)

    def wait(self) -> None:
        self._is_watching = True
        self._watch_windows()
        self._timer.start(QUIET)

    def stop(self) -> None:
        self._is_watching = False
        self._timer.stop()
        for window in QGuiApplication.topLevelWindows():
            window.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            had_come = not self._timer.isActive()
            self._timer.start(QUIET)
            if had_come:
                self.ended.emit()
        return False

    def _watch_windows(self, *_: object) -> None:
        """They get all input first. A filter on the application would send every event through Python."""
        for window in QGuiApplication.topLevelWindows() if self._is_watching else ():
            window.installEventFilter(self)
