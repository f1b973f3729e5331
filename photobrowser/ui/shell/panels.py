"""The sidebar, the middle and the details panel, side by side, and which of them a narrow window folds."""

from enum import IntEnum, auto

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from photobrowser.ui.details.panel import Details
from photobrowser.ui.shell.preferences import PANEL_WIDTHS, SHOWS_DETAILS, SHOWS_SIDEBAR, Preferences
from photobrowser.ui.shell.search_bar import SearchBar
from photobrowser.ui.shell.sidebar import Sidebar
from photobrowser.ui.shell.waiting_list import WaitingList
from photobrowser.ui.views.pages import Pages
from photobrowser.ui.views.why.page import ROOMY_WIDTH
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.banners import Banners
from photobrowser.ui.widgets.keys import with_keys
from photobrowser.ui.widgets.layouts import column, holding

# In pixels, and all chosen by eye. They grow with the font.
NARROW_WIDTH = 860  # of the window, below which no panel is shown unasked
PHOTOS_WIDTH = 500  # that the panels must leave
MIN_SIDEBAR_WIDTH = 200
MIN_DETAILS_WIDTH = 270
BANNER_MARGIN = 16
BAR_ROOM = 76  # under the banners, for the selection's bar
VIEWER_ROOM = 200  # the same in the viewer, for its filmstrip, its caption and a video's frames
_TAKES_TEXT = Qt.WidgetAttribute.WA_InputMethodEnabled


class _Room(IntEnum):
    """For how many panels."""

    NONE = auto()
    ONE = auto()
    BOTH = auto()


class Panels(QSplitter):
    changed = Signal()  # which panels are shown

    def __init__(
        self,
        preferences: Preferences,
        sidebar: Sidebar,
        search: SearchBar,
        banners: Banners,
        waiting: WaitingList,
        pages: Pages,
        details: Details,
    ) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._preferences = preferences
        self._sidebar = sidebar
        self._search = search
        self._banners = banners
        self._waiting = waiting
        self._pages = pages
        self.side = holding(column(details), "panel")
        self.side.setMinimumWidth(theme.scaled(MIN_DETAILS_WIDTH))
        sidebar.setMinimumWidth(theme.scaled(MIN_SIDEBAR_WIDTH))
        self._is_wanted = {sidebar: preferences.get(SHOWS_SIDEBAR), self.side: preferences.get(SHOWS_DETAILS)}
        stored = zip(preferences.get(PANEL_WIDTHS), PANEL_WIDTHS.default, strict=True)
        left, _, right = (width or default for width, default in stored)  # a hidden panel's was 0
        self._widths = {
            sidebar: max(left, sidebar.minimumWidth()),
            self.side: max(right, self.side.minimumWidth()),
        }
        self._called: QWidget | None = None  # the panel that the user wants although room is short
        self._room = _Room.BOTH
        self._is_page_wide = False
        self._is_bare = False
        browsing = column(search, pages, waiting, spacing=0)
        browsing.setStretchFactor(pages, 1)
        self._stack = QStackedWidget()
        self._stack.addWidget(holding(browsing))
        self._middle = holding(column(self._stack))
        banners.setParent(self._middle)
        banners.setVisible(bool(banners.texts))
        for stretch, panel in ((0, sidebar), (1, self._middle), (0, self.side)):
            self.addWidget(panel)
            self.setStretchFactor(self.count() - 1, stretch)
        banners.placed.connect(self._make_room_for_banners)
        for watched in (pages, self._stack):
            watched.installEventFilter(self)
        self.splitterMoved.connect(self._note_widths)
        search.sidebar.clicked.connect(self.toggle_sidebar)
        search.details.clicked.connect(self.toggle_details)

    @property
    def shows_sidebar(self) -> bool:
        return not self._sidebar.isHidden()

    @property
    def shows_details(self) -> bool:
        return not self.side.isHidden()

    @property
    def instead(self) -> QWidget | None:
        return self._stack.currentWidget() if self._stack.currentIndex() else None

    def panes(self) -> list[QWidget]:
        """What F6 steps through."""
        middle = [self.instead] if self.instead else [self._search, self._pages, self._waiting]
        return [self._sidebar, *middle, self._banners, self.side]

    def show_instead(self, widget: QWidget | None) -> None:
        """In the place of the sidebar, the search bar and the pages, which None brings back."""
        if widget and self._stack.indexOf(widget) < 0:
            self._stack.addWidget(widget)
        self._stack.setCurrentIndex(self._stack.indexOf(widget) if widget else 0)
        self._fold()
        self._float_banners()

    def set_bare(self, is_bare: bool) -> None:
        """On the whole screen no panel is shown unasked."""
        self._is_bare = is_bare
        self._fold()

    def show_details(self) -> None:
        if not self.shows_details:
            self.toggle_details()

    def toggle_details(self) -> None:
        self._toggle(self.side)

    def toggle_sidebar(self) -> None:
        self._toggle(self._sidebar)

    def remember(self) -> None:
        widths = [self._widths[self._sidebar], self._middle.width(), self._widths[self.side]]
        self._preferences.put(PANEL_WIDTHS, widths)
        self._preferences.put(SHOWS_SIDEBAR, self._is_wanted[self._sidebar])
        self._preferences.put(SHOWS_DETAILS, self._is_wanted[self.side])

    def make_room(self, *, is_typing: bool) -> None:
        """Some pages need more width than the grid."""
        # Half a word often has no page, and the panel must not come and go with each key.
        is_page_wide = self._pages.needs_width or (self._is_page_wide and is_typing)
        if is_page_wide != self._is_page_wide:
            self._is_page_wide = is_page_wide
            self._fold()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fold()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._float_banners()
        return False

    def _toggle(self, panel: QWidget) -> None:
        if panel.isHidden():
            self._is_wanted[panel] = True
            self._called = panel
        else:
            self._called = None
            if self._shown(self._room)[panel]:  # otherwise it was only called up, and returns with the room
                self._is_wanted[panel] = False
        self._fold(is_asked=True)

    def _measure_room(self) -> _Room:
        if self._is_bare or self.width() < theme.scaled(NARROW_WIDTH):
            return _Room.NONE
        needed = theme.scaled(ROOMY_WIDTH if self._is_page_wide else PHOTOS_WIDTH)
        # Panels that were dragged wide give way before they fold.
        left, _, right = map(theme.scaled, PANEL_WIDTHS.default)
        taken = min(self._widths[self._sidebar], left) + min(self._widths[self.side], right)
        return _Room.BOTH if self.width() - taken >= needed else _Room.ONE

    def _shown(self, room: _Room) -> dict[QWidget, bool]:
        wanted = [panel for panel, is_wanted in self._is_wanted.items() if is_wanted]
        if self.instead:
            wanted = [panel for panel in wanted if panel is not self._sidebar]
        if room is not _Room.BOTH and self._called in wanted:
            wanted = [panel for panel in wanted if panel is self._called]
        elif room is not _Room.BOTH:
            wanted = wanted[:1] if room is _Room.ONE else []
        return {panel: panel in wanted for panel in self._is_wanted}

    def _fold(self, *, is_asked: bool = False) -> None:
        room = self._measure_room()
        focus = self.window().focusWidget()
        if room is not self._room and not is_asked:
            # A box must not be taken from under the user's fingers.
            is_typed_in = focus and self.side.isAncestorOf(focus) and focus.testAttribute(_TAKES_TEXT)
            self._called = self.side if is_typed_in and self.shows_details else None
        self._room = room
        shown = self._shown(room)
        has_changed = any(panel.isHidden() == is_shown for panel, is_shown in shown.items())
        for panel, is_shown in shown.items():
            if not is_shown and focus and panel.isAncestorOf(focus) and not panel.isHidden():
                self.focus_photos()
            panel.setVisible(is_shown)
        self._size(shown)
        for button, panel, name, keys in (
            (self._search.sidebar, self._sidebar, "sidebar", "F9"),
            (self._search.details, self.side, "details panel", "Ctrl+I"),
        ):
            button.setAccessibleName(f"{'Fold' if shown[panel] else 'Show'} the {name}")
            button.setToolTip(with_keys(button.accessibleName(), keys))
        if has_changed:
            self.changed.emit()

    def focus_photos(self) -> None:
        if self.instead:
            self.instead.setFocus()
            return
        self._pages.focus()
        if not ((focus := self.window().focusWidget()) and focus.isVisible()):  # the page is empty
            self._search.box.setFocus()

    def _size(self, shown: dict[QWidget, bool]) -> None:
        widths = {panel: width for panel, width in self._widths.items() if shown[panel]}
        spare = max(self.width() - theme.scaled(PHOTOS_WIDTH), 0)
        share = min(spare / max(sum(widths.values()), 1), 1)
        widths = {panel: max(int(width * share), panel.minimumWidth()) for panel, width in widths.items()}
        middle = self.width() - sum(widths.values()) - len(widths) * self.handleWidth()
        self.refresh()  # so that it knows which handles there are
        self.setSizes([widths.get(self._sidebar, 0), max(middle, 1), widths.get(self.side, 0)])

    def _note_widths(self) -> None:
        self._widths |= {panel: panel.width() for panel in self._widths if not panel.isHidden()}

    def _make_room_for_banners(self, height: int) -> None:
        self._pages.make_room_below(BANNER_MARGIN + height + theme.scaled(BAR_ROOM) if height else 0)

    def _float_banners(self) -> None:
        room = self._stack.geometry() if self.instead else self._pages.geometry()
        below = theme.scaled(VIEWER_ROOM if self.instead else BAR_ROOM)
        above = BANNER_MARGIN if self.instead else self._pages.heading.height()
        self._banners.float_in(room.adjusted(BANNER_MARGIN, above, -BANNER_MARGIN, -below))
