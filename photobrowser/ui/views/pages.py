"""The middle of the window: a heading, and under it the grid or a page that takes its place."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.grid import Grid
from photobrowser.ui.grid.selection import Selection
from photobrowser.ui.grid.selection_bar import SelectionBar
from photobrowser.ui.tasks.scheduler import TaskGroup
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views import arranging
from photobrowser.ui.views.cards.page import CardPage
from photobrowser.ui.views.cards.topics import TopicCards
from photobrowser.ui.views.columns import Columns, columns_of
from photobrowser.ui.views.duplicates.page import DuplicatesPage
from photobrowser.ui.views.empty_page import EmptyPage
from photobrowser.ui.views.heading_bar import HeadingBar
from photobrowser.ui.views.map_view import MapView, has_positions
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.why.page import WhyPage, can_show_why
from photobrowser.ui.widgets.layouts import column


class Pages(QWidget):
    def __init__(self, thumbnails: Thumbnails, tasks: TaskGroup, tile_side: int) -> None:
        super().__init__()
        self.heading = HeadingBar()
        self.title = self.heading.title
        self.ticks = Selection()
        self.main = Grid(thumbnails, tile_side, "Photos", self.ticks)
        self.columns = Columns(thumbnails, self.ticks)
        self.why = WhyPage(thumbnails, self.ticks)
        self.cards = TopicCards(thumbnails)
        self.places = CardPage(thumbnails, "Places")
        self.trips = CardPage(thumbnails, "Trips")
        self.albums = CardPage(thumbnails, "Albums")
        self.map = MapView(thumbnails, tasks)
        self.duplicates = DuplicatesPage(thumbnails)
        self.card_pages = [self.cards, self.places, self.trips, self.albums]
        self.grid = self.main  # the one last used
        self.has_slid = False  # in this view
        self.grids = [self.main, self.why, *self.columns.grids]
        self.empty = EmptyPage()
        self._stack = QStackedWidget()
        self._wide_pages = (self.columns, self.why, self.places, self.trips, self.map, self.duplicates)
        for page in (self.main, self.cards, self.albums, *self._wide_pages, self.empty):
            self._stack.addWidget(page)
        self.why.explained.connect(self.heading.legend.setText)
        self.setLayout(column(self.heading, self._stack, spacing=0))
        self.bar = SelectionBar(self)
        self.bar.clear_wanted.connect(lambda: self.grid.clear())
        for grid in self.grids:
            grid.selection_changed.connect(self._show_bar)
            grid.dragging.connect(self.bar.let_drags_through)

    @property
    def is_scrolled(self) -> bool:
        return any(grid.isVisible() and grid.scrolled for grid in self.grids)

    @property
    def needs_width(self) -> bool:
        return self._stack.currentWidget() in self._wide_pages

    def set_square(self, is_square: bool) -> None:
        for grid in (self.main, *self.columns.grids):
            grid.set_square(is_square)

    def make_room_below(self, height: int) -> None:
        """So that the end of each list can be scrolled clear of what covers this much of its foot."""
        for grid in (self.main, *self.columns.grids):
            grid.make_room_below(height)
        for page in self.card_pages:
            page.make_room_below(height)
        self.duplicates.list.make_room_below(height)

    def focus(self) -> None:
        page = self._stack.currentWidget()
        (page if page in (*self.card_pages, self.map, self.duplicates) else self.grid).setFocus()

    def count_ticked_elsewhere(self) -> int:
        shown = [grid.arrangement for grid in self.grids if grid.arrangement and grid.isVisibleTo(self)]
        return self.ticks.count_outside(shown) if self.ticks.is_ticking else 0

    def begin_view(self, reference: str | None) -> None:
        """Once another view is shown, its reference photo is selected, unless the user is gathering ticks."""
        if not self.ticks.outlives_view:
            self.ticks.put({reference} if reference else set())
        for grid in self.grids:
            grid.current = None
        self._show_bar()

    def show_result(
        self, result: ViewResult, blend: float, is_indexing: bool, *, scroll_to: int | None, glide: bool
    ) -> Arrangement:
        """`scroll_to` is None where the view is the one already shown."""
        view = result.view
        earlier = self.main.arrangement
        if scroll_to is not None:
            self.ticks.leave(self.grid.arrangement)
        self.has_slid = glide or (self.has_slid and scroll_to is None)
        arrangement = arranging.arrange(result, blend, self.has_slid)
        page: QWidget = self.empty
        if view.mode == "topics" and result.overview.topics:
            self.cards.show_topics(result.overview)
            page = self.cards
        elif result.cards:
            page = {"places": self.places, "trips": self.trips, "albums": self.albums}[view.mode]
            page.show_cards(result.snapshot.catalogue, result.cards)
        elif view.mode == "duplicates":
            self.duplicates.show_groups(result.duplicates)
            page = self.duplicates if result.duplicates else self.empty
        elif view.mode == "map":
            if has_positions(result):
                self._stack.setCurrentWidget(self.map)  # first, as the framing needs its size
                self.map.show_result(result, arrangement, is_new=scroll_to is not None)
                page = self.map
        elif columns := columns_of(result, blend):
            self.columns.show_columns(columns, is_new=scroll_to is not None)
            page = self.columns
        elif view.mode == "why" and can_show_why(result):
            self.why.show_result(result, arrangement)
            page = self.why
        elif view.is_searchable and len(arrangement.rows):
            page = self.main
        if page is self.empty:  # first, or a button that it is about to hide would take the keyboard
            self.empty.show_result(result, is_indexing)
        self._stack.setCurrentWidget(page)
        if view.is_searchable:
            self.main.show_arrangement(arrangement, scroll_to=scroll_to, glide=glide)
        if page is not self.map:
            self.map.forget_step()
        if page is not self.why:
            self.why.forget()
        if page is not self.columns:
            self.grid = self.why if page is self.why else self.main
        elif self.grid not in self.columns.grids:
            self.grid = self.columns.first_filled
        self.heading.show_result(result, arrangement, is_grid=page is self.main)
        count_names_side = not view.is_search and blend != DEFAULT_BLEND
        self.heading.legend.setVisible(page is self.why and not count_names_side)
        if scroll_to is None and not glide and page in (self.main, self.empty):
            self.main.untick_those_gone(earlier)
        self._show_bar()
        return arrangement

    def _show_bar(self) -> None:
        count = len(self.ticks.paths) if self.ticks.is_ticking else 0
        if not count and self.bar.isAncestorOf(self.window().focusWidget() or self):
            self.focus()
        self.bar.show_count(count, self.count_ticked_elsewhere())
        for grid in self.grids:
            grid.covered_below = self.bar.room
