"""The bar that floats over the foot of the pages while photos are ticked: how many, and what can be done."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from photobrowser.ui.widgets import icons, theme
from photobrowser.ui.widgets.buttons import button, relabel
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import row
from photobrowser.ui.widgets.text import tip

# In pixels:
MARGIN = 8  # from the edges of the pages, beyond the shadow
SHADOW = 6
PADDING = 6
RADIUS = 12


class SelectionBar(QWidget):
    clear_wanted = Signal()
    all_wanted = Signal()  # to see the ticks of all views together

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.count = Label(role="strong")
        self.elsewhere = button("", self.all_wanted.emit, "quiet")
        self.clear = button("", self.clear_wanted.emit, "quiet", name="Clear the selection (Esc)")
        self.more = button("", self._show_more, "quiet", name="More to do with the selection")
        self.buttons: dict[QAction, QPushButton] = {}
        self._menu: QMenu | None = None
        self._counts = 0, 0
        self._commands = row(spacing=2)
        edge = SHADOW + PADDING
        layout = row(self.clear, self.count, self.elsewhere, spacing=6, margins=(edge,) * 4)
        layout.addSpacing(8)
        layout.addLayout(self._commands)
        self._commands.addWidget(self.more)
        self.setLayout(layout)
        self.setAccessibleName("Selection")
        self.hide()
        parent.installEventFilter(self)

    @property
    def room(self) -> int:
        """The height that it takes at the foot of the pages."""
        return 0 if self.isHidden() else self.height() + MARGIN

    def offer(self, actions: Sequence[QAction], more: QMenu) -> None:
        """Each action's data is the name of its icon."""
        self._menu = more
        earlier = self.clear
        for action in actions:
            made = self.buttons[action] = button("", role="quiet")
            made.clicked.connect(self._run)
            self._commands.insertWidget(self._commands.count() - 1, made)
            QWidget.setTabOrder(earlier, made)
            earlier = made
            action.changed.connect(self._fit)
        QWidget.setTabOrder(earlier, self.more)

    def show_count(self, count: int, elsewhere: int) -> None:
        """`elsewhere` of them are not in this view. It hides at none."""
        self._counts = count, elsewhere
        self.setVisible(count > 0)
        self.raise_()
        self._fit()

    def let_drags_through(self, is_dragging: bool) -> None:
        """It lies where a drag scrolls the grid."""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, is_dragging)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.clear_wanted.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focused, QPushButton):
            focused.click()
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.setAccepted(event.button() == Qt.MouseButton.LeftButton)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(Qt.GlobalColor.black)
            painter.setOpacity(0.035)
            for inset in range(SHADOW):
                radius = RADIUS + SHADOW - inset
                painter.drawRoundedRect(
                    self.rect().adjusted(inset, inset + 2, -inset, -inset), radius, radius
                )
            painter.setOpacity(1)
            painter.setPen(QPen(theme.colour("border"), 1))
            painter.setBrush(theme.colour("panel"))
            edge = SHADOW + 0.5
            painter.drawRoundedRect(self.rect().toRectF().adjusted(edge, edge, -edge, -edge), RADIUS, RADIUS)

    def _fit(self) -> None:
        """With less room the buttons lose their words, from the last, and then leave for the menu."""
        pages = self.parentWidget()
        if self.isHidden() or pages is None:
            return
        count, elsewhere = self._counts
        self.count.setText(f"{count:,} selected")
        relabel(
            self.elsewhere, f"{elsewhere:,} elsewhere", "Commands act on those too. Show all selected photos"
        )
        self.elsewhere.setVisible(elsewhere > 0)
        self.clear.setIcon(icons.icon("close"))
        self.more.setIcon(icons.icon("more", colour="ink"))
        for action, made in self.buttons.items():
            _dress(made, action)
        offered = [made for action, made in self.buttons.items() if action.isEnabled()]
        room = pages.width() - 2 * MARGIN
        excess = self._width_with(offered) - room
        for made in reversed(offered):
            if excess > 0:
                before = made.sizeHint().width()
                made.setText("")
                excess -= before - made.sizeHint().width()
        while offered and self._width_with(offered) > room:
            offered.pop()
        for made in self.buttons.values():
            made.setVisible(made in offered)
        width = min(self._width_with(offered), room)
        height = self.more.sizeHint().height() + 2 * (SHADOW + PADDING)
        self.setGeometry((pages.width() - width) // 2, pages.height() - MARGIN - height, width, height)

    def _width_with(self, offered: list[QPushButton]) -> int:
        fixed = [each for each in (self.clear, self.count, self.elsewhere, self.more) if not each.isHidden()]
        gaps = 6 * len(fixed) + 2 * len(offered) + 8 + 2 * (SHADOW + PADDING)
        return gaps + sum(each.sizeHint().width() for each in (*fixed, *offered))

    def _run(self) -> None:
        action, made = next(each for each in self.buttons.items() if each[1] is self.sender())
        if isinstance(menu := action.menu(), QMenu):
            _pop_up_over(made, menu)
        else:
            action.trigger()

    def _show_more(self) -> None:
        """The menu of a right click, after the commands that it lacks and for which there is no room."""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        usual = self._menu.actions() if self._menu else []
        menu.addActions(
            [each for each, made in self.buttons.items() if made.isHidden() and each not in usual]
        )
        menu.addActions([each for each in usual if each.isEnabled()])
        _pop_up_over(self.more, menu)


def _dress(made: QPushButton, action: QAction) -> None:
    name = action.iconText().removesuffix("…")
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    glyph = action.data()
    if action.isChecked() and f"{glyph} on" in icons.GLYPHS:
        glyph = f"{glyph} on"
    made.setText(name.replace("&", "&&"))
    made.setAccessibleName(name)
    made.setAccessibleDescription("on" if action.isChecked() else "")
    made.setToolTip(tip(f"{name} ({keys})" if keys else name))
    made.setIcon(icons.icon(glyph, colour="ink"))


def _pop_up_over(made: QPushButton, menu: QMenu) -> None:
    menu.popup(made.mapToGlobal(QPoint(0, -menu.sizeHint().height() - PADDING)))
