"""The line under a view's title. What has no room in it is a click away, so it never needs a second."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget, QWidgetAction

from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.text import tip

GAP = 6  # pixels
# In characters of average width:
MIN_TEXT = 32  # that a link must leave to the text
POPUP_WIDTH = 60


class NoteLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.label = Label(role="muted")
        self.more = button("Read all", self._pop_up, "link", name="Read all about these photos")
        self._links: list[QPushButton] = []
        for widget in (self.label, self.more):
            widget.setParent(self)

    def say(self, text: str, links: list[QPushButton]) -> None:
        for link in self._links:
            if link not in links:
                link.hide()
        for link in links:
            if link.parent() is not self:
                link.setParent(self)
        self._links = links
        self.label.setText(text)
        self.fit()

    def sizeHint(self) -> QSize:
        return QSize(0, self.more.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def fit(self) -> None:
        wanted = self.label.sizeHint().width()
        least = min(wanted, MIN_TEXT * self.fontMetrics().averageCharWidth())
        shown = list(self._links)
        if wanted + _width(shown) > self.width():
            while shown and least + _width([self.more, *shown]) > self.width():
                shown.pop()
            shown.insert(0, self.more)
        x = min(wanted, self.width() - _width(shown))
        self.label.setGeometry(0, 0, x, self.height())
        self.label.setToolTip(tip(self.label.text()) if x < wanted else "")
        for each in (self.more, *self._links):
            each.setVisible(each in shown)
        for each in shown:
            each.setGeometry(x + GAP, 0, each.sizeHint().width(), self.height())
            x = each.geometry().right() + 1

    def _pop_up(self) -> None:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        label = Label(self.label.text(), wraps=True)
        label.setContentsMargins(12, 8, 12, 8)
        label.setFixedWidth(POPUP_WIDTH * self.fontMetrics().averageCharWidth())
        label.setFixedHeight(label.heightForWidth(label.width()))
        whole = QWidgetAction(menu)
        whole.setDefaultWidget(label)
        menu.addAction(whole)
        for link in self._links:
            menu.addAction(link.text(), link.click).setEnabled(link.isEnabled())
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))


def _width(buttons: list[QPushButton]) -> int:
    return sum(each.sizeHint().width() + GAP for each in buttons)
