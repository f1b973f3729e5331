"""The sidebar, the middle and the details panel, side by side."""

from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from photobrowser.ui.details.panel import Details
from photobrowser.ui.shell.preferences import PANEL_WIDTHS, SHOWS_DETAILS, Preferences
from photobrowser.ui.shell.search_bar import SearchBar
from photobrowser.ui.shell.sidebar import Sidebar
from photobrowser.ui.shell.waiting_list import WaitingList
from photobrowser.ui.views.pages import Pages
from photobrowser.ui.views.why.page import ROOMY_WIDTH
from photobrowser.ui.widgets.banners import Banners
from photobrowser.ui.widgets.layouts import column, holding


class Panels(QSplitter):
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
        self._pages = pages
        self._details = details
        self._is_cramped = False
        self._details_made_way = False
        self.side = holding(column(details), "panel")
        self.side.setMinimumWidth(270)
        browsing = column(search, banners, waiting, spacing=0)
        browsing.addWidget(pages, 1)
        self._middle = QStackedWidget()
        self._middle.addWidget(holding(browsing))
        for stretch, panel in ((0, sidebar), (1, self._middle), (0, self.side)):
            self.addWidget(panel)
            self.setStretchFactor(self.count() - 1, stretch)
        widths = zip(preferences.get(PANEL_WIDTHS), PANEL_WIDTHS.default, strict=True)
        self.setSizes([width or default for width, default in widths])  # a hidden panel's is 0
        self.side.setVisible(preferences.get(SHOWS_DETAILS))

    def show_instead(self, widget: QWidget | None) -> None:
        """In the place of the sidebar, the search bar and the pages, which None brings back."""
        if widget and self._middle.indexOf(widget) < 0:
            self._middle.addWidget(widget)
        self._middle.setCurrentIndex(self._middle.indexOf(widget) if widget else 0)
        self._sidebar.setVisible(widget is None)

    def show_details(self) -> None:
        self.side.show()

    def toggle_details(self) -> None:
        self.side.setVisible(self.side.isHidden())

    def remember(self) -> None:
        self._preferences.put(PANEL_WIDTHS, self.sizes())
        self._preferences.put(SHOWS_DETAILS, self._details_made_way or not self.side.isHidden())

    def make_room(self, *, is_typing: bool) -> None:
        """In a narrow window the details panel makes way for a wide page, until the user wants it."""
        room = self.width() - self._sidebar.width() - self.side.minimumWidth()
        # Half a word often has no page, and the panel must not come and go with each key.
        is_awaited = self._is_cramped and is_typing
        is_cramped = (self._pages.needs_width or is_awaited) and room < ROOMY_WIDTH
        if is_cramped == self._is_cramped:
            return
        self._is_cramped = is_cramped
        if self._details_made_way:
            self._details_made_way = False
            self.side.show()
        elif is_cramped and not self.side.isHidden() and not self._details.editor.hasFocus():
            self._details_made_way = True
            self.side.hide()
