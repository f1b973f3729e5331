"""The way of Tab and F6 through a window, and the ring that shows where they have led.

Qt's own way is the order in which the widgets were made, which for chips and banners is any. This one goes
as one reads.
"""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QSplitterHandle, QWidget

from photobrowser.ui.widgets import theme

# In pixels:
RING_WIDTH = 2
RING_RADIUS = 7
PILL_RADIUS = 11


def stops(within: QWidget) -> list[QWidget]:
    """The widgets that Tab can reach, in its order."""
    if not (within.isVisible() and within.isEnabled()):
        return []
    inner = [stop for child in _children(within) for stop in stops(child)]
    takes_tab = within.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
    return [within, *inner] if takes_tab and within.focusProxy() is None else inner


def step(within: QWidget, by: int) -> bool:
    """To the next stop, or with -1 to the one before. Returns whether there is one."""
    way = stops(within)
    if not way:
        return False
    here: QWidget | None = within.window().focusWidget()
    if here not in way:  # it may be in a list that leads Tab through its own parts
        here = next((each for each in reversed(way) if here and each.isAncestorOf(here)), None)
    at = way.index(here) + by if here else min(by, 0)
    _enter(way[at % len(way)], by)
    return True


def step_among(panes: Sequence[QWidget], by: int) -> None:
    """To the next pane that has a control: to its largest that is no button, or else its first."""
    ways = {pane: way for pane in panes if (way := stops(pane))}
    here = QApplication.focusWidget()
    at = next(
        (number + by for number, pane in enumerate(ways) if here and pane.isAncestorOf(here)), min(by, 0)
    )
    if ways:
        way = list(ways.values())[at % len(ways)]
        others = [each for each in way if not isinstance(each, QAbstractButton)]
        _enter(max(others, key=lambda each: each.width() * each.height(), default=way[0]), 1)


def ring_dialogs(window: QWidget) -> None:
    """Dialogs keep Qt's own way, and get the ring once Tab has been pressed in them."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.focusChanged.connect(_DialogWatcher(window).follow)


class _DialogWatcher(QObject):
    def follow(self, _: QWidget | None, widget: QWidget | None) -> None:
        if widget is None or not isinstance(widget.window(), QDialog) or QApplication.mouseButtons():
            return
        if widget.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
            Ring.put_on(widget)


class Ring(QWidget):
    """It lies on its widget, until that loses the keyboard or is clicked."""

    @classmethod
    def put_on(cls, widget: QWidget) -> None:
        if not any(isinstance(child, cls) and not child.isHidden() for child in widget.children()):
            cls(widget).show()

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        is_pill = widget.property("role") in ("chip", "hint", "pill")
        self._radius = PILL_RADIUS if is_pill else RING_RADIUS
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._cover(widget)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self._cover(watched)
        elif event.type() in (QEvent.Type.FocusOut, QEvent.Type.MouseButtonPress):
            self.hide()
            self.deleteLater()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        inset = RING_WIDTH / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("focus"), RING_WIDTH))
            outline = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
            painter.drawRoundedRect(outline, self._radius, self._radius)

    def _cover(self, widget: QWidget) -> None:
        self.setGeometry(widget.rect())
        inside = self.rect().adjusted(self._radius, self._radius, -self._radius, -self._radius)
        self.setMask(QRegion(self.rect()) - QRegion(inside))  # so that it is not painted with each tile


def _enter(widget: QWidget, by: int) -> None:
    widget.setFocus(Qt.FocusReason.TabFocusReason if by > 0 else Qt.FocusReason.BacktabFocusReason)
    if widget.hasFocus():
        Ring.put_on(widget)


def _children(widget: QWidget) -> list[QWidget]:
    found = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    shown = [child for child in found if child.isVisible() and not child.isWindow()]
    return _as_read([child for child in shown if not isinstance(child, Ring | QSplitterHandle)])


def _as_read(widgets: list[QWidget]) -> list[QWidget]:
    """Cut into rows, or else into columns, again and again. Those that overlap go from back to front."""
    for span in (_from_top, _from_left):
        if len(bands := _bands(widgets, span)) > 1:
            return [each for band in bands for each in _as_read([w for w in widgets if w in band])]
    return widgets


def _bands(widgets: list[QWidget], span: Callable[[QWidget], tuple[int, int]]) -> list[set[QWidget]]:
    bands: list[set[QWidget]] = []
    reach = 0
    for widget in sorted(widgets, key=span):
        start, end = span(widget)
        if not bands or start >= reach:
            bands.append(set())
            reach = end
        bands[-1].add(widget)
        reach = max(reach, end)
    return bands


def _from_top(widget: QWidget) -> tuple[int, int]:
    return widget.y(), widget.y() + widget.height()


def _from_left(widget: QWidget) -> tuple[int, int]:
    return widget.x(), widget.x() + widget.width()
