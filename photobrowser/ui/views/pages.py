"""The middle of the window: a heading, and under it the grid, the columns or the topic cards."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.grid import Grid
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views import arranging, explanations
from photobrowser.ui.views.columns import Columns, columns_of
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.topic_cards import TopicCards
from photobrowser.ui.views.view import Order
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, row

ORDERS: dict[Order, str] = {
    "best": "Best first",
    "newest": "Newest first",
    "oldest": "Oldest first",
    "name": "By name",
}


class Pages(QWidget):
    order_chosen = Signal(str)

    def __init__(self, thumbnails: Thumbnails, tile_side: int) -> None:
        super().__init__()
        self.title = Label(role="title")
        self.count = Label(role="muted")
        self.remarks = Label(role="muted", wraps=True)
        self.topic_menu = button("", role="quiet", icon="pencil", name="Rename or hide this topic")
        self.years = button("Year ▾", role="quiet", name="Go to a year")
        self.order = button("", role="quiet", name="Order")
        self.main = Grid(thumbnails, tile_side, "Photos")
        self.columns = Columns(thumbnails)
        self.cards = TopicCards(thumbnails)
        self.grid = self.main  # the one last used
        self.grids = [self.main, *self.columns.grids]
        self.nothing = Label(role="title")
        self.advice = Label(role="muted", wraps=True)
        self.show_weaker = button("Show weaker matches", self.main.footer_clicked.emit)
        for label in (self.nothing, self.advice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty = holding(
            column(
                None,
                self.nothing,
                self.advice,
                row(None, self.show_weaker, None),
                None,
                None,
                margins=(24,) * 4,
            )
        )
        self._stack = QStackedWidget()
        for page in (self.main, self.columns, self.cards, self._empty):
            self._stack.addWidget(page)
        orders = QMenu(self)
        self._years = QMenu(self)
        for order, text in ORDERS.items():
            orders.addAction(text, partial(self.order_chosen.emit, order))
        self._years.aboutToShow.connect(self._list_years)
        self.order.setMenu(orders)
        self.years.setMenu(self._years)
        heading = row(self.title, self.topic_menu, self.count, None, self.years, self.order)
        heading.addStrut(30)
        self.setLayout(
            column(column(heading, self.remarks, spacing=0, margins=(16, 4, 12, 4)), self._stack, spacing=0)
        )

    def focus(self) -> None:
        (self.cards if self._stack.currentWidget() is self.cards else self.grid).setFocus()

    def show_result(
        self, result: ViewResult, blend: float, is_indexing: bool, *, scroll_to: int | None, glide: bool
    ) -> Arrangement:
        """`scroll_to` is None where the view is the one already shown."""
        view = result.view
        arrangement = arranging.arrange(result, blend)
        page: QWidget = self._empty
        if view.mode == "topics" and result.overview.topics:
            if result.overview is not self.cards.overview:
                self.cards.show_topics(result.overview)
            page = self.cards
        elif columns := columns_of(result, blend):
            self.columns.show_columns(columns, is_new=scroll_to is not None)
            page = self.columns
        elif not view.is_about_topics and len(arrangement.rows):
            page = self.main
        self._stack.setCurrentWidget(page)
        if not view.is_about_topics:
            self.main.show_arrangement(arrangement, scroll_to=scroll_to, glide=glide)
        if page is not self.columns:
            self.grid = self.main
        elif self.grid is self.main:
            self.grid = self.columns.grids[0]
        nothing = explanations.nothing_here(result, is_indexing)
        self.nothing.setText(nothing.title)
        self.advice.setText(nothing.note)
        self.show_weaker.setVisible(bool(arrangement.footer))
        self._show_heading(result, arrangement, is_grid=page is self.main)
        return arrangement

    def _show_heading(self, result: ViewResult, arrangement: Arrangement, *, is_grid: bool) -> None:
        heading = explanations.heading(result, arrangement)
        self.title.setText(heading.title)
        self.count.setText(heading.note)
        self.remarks.say(explanations.remarks(result))
        self.topic_menu.setVisible(result.topic is not None and not result.view.is_search)
        order = result.view.order
        if order == "best" and arrangement.is_by_date:
            order = "newest"
        self.order.setText(f"{ORDERS[order]} ▾")
        self.order.setVisible(is_grid)
        self.years.setVisible(is_grid and arrangement.is_by_date)

    def _list_years(self) -> None:
        assert self.main.arrangement
        self._years.clear()
        starts: dict[str, int] = {}
        for section in self.main.arrangement.sections:
            year = section.title[-4:]
            if year.isdigit():
                starts.setdefault(year, section.start)
        for year, start in starts.items():
            self._years.addAction(year, partial(self.main.reveal, start, at_top=True))
