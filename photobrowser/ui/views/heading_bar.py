"""What stands above the photos: how many there are, how they came to be found, and their order."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QMenu, QProgressBar, QSizePolicy, QWidget

from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.views import explanations, links
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import Order, View
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, row
from photobrowser.ui.widgets.text import readable, shortened, tip, unmarked

ORDERS: dict[Order, str] = {
    "best": "Best first",
    "newest": "Newest first",
    "oldest": "Oldest first",
    "name": "By name",
}
SEARCHING_DELAY = 300  # milliseconds; a quicker search would only make the sign flicker
SEARCHING_WIDTH = 48  # pixels
# Of the room that the title leaves, against the 1 of the gap after them:
COUNT_STRETCH = 10_000
LEGEND_STRETCH = 100


class HeadingBar(QWidget):
    order_chosen = Signal(str)
    view_chosen = Signal(object)
    update_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._as_typed: View | None = None
        self._by_date: View | None = None
        self.title = Label(role="title")
        self.count = Label(role="muted")
        self.legend = Label(role="muted")  # of the numbers on the page of why
        self.words = Label(role="muted")  # of the open topic, trip or place
        self.remarks = Label(role="muted", wraps=True)
        self.topic_menu = button("", role="quiet", icon="pencil", name="Rename, merge or hide this topic")
        self.rename_trip = button("", role="quiet", icon="pencil", name="Rename this trip")
        self.make_topic = button("Topic", role="quiet", icon="add", name="Make a topic from this search")
        self.order = button("", role="quiet", name="Order")
        update = button("Update", self.update_wanted.emit, "chip", name="Update these results")
        self.update_offer = holding(row(Label("Indexing has changed these", "muted"), update))
        bar = QProgressBar(textVisible=False, minimum=0, maximum=0)
        bar.setFixedWidth(SEARCHING_WIDTH)
        bar.setAccessibleName("Searching")
        self.searching = holding(row(bar, Label("Searching…", "muted")))
        self._slow = QTimer(self, singleShot=True, interval=SEARCHING_DELAY)
        self._slow.timeout.connect(self.searching.show)
        self._corrected = Label()
        self._insist = button("", lambda: self.view_chosen.emit(self._as_typed), "link")
        self._spelling = holding(row(self._corrected, self._insist, None))
        self._season = button("", lambda: self.view_chosen.emit(self._by_date), "link")
        self.unknown_words = Label(role="muted", wraps=True)
        self.offer = button("")  # of an engine that knows them
        notice = row()
        notice.addWidget(self.unknown_words, 1)
        notice.addWidget(self.offer)
        self._notice = holding(notice)
        for widget in (
            self.update_offer,
            self.searching,
            self._season,
            self._spelling,
            self._notice,
        ):
            widget.hide()
        self._add_orders()
        line = row(
            self.title,
            self.topic_menu,
            self.rename_trip,
            self.count,
            self.legend,
            self._season,
            self.update_offer,
            self.searching,
            None,
            self.make_topic,
            self.order,
        )
        line.addStrut(30)
        line.insertSpacing(line.indexOf(self.legend), 8)
        for label, stretch in ((self.count, COUNT_STRETCH), (self.legend, LEGEND_STRETCH)):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            line.setStretchFactor(label, stretch)
        below = self._spelling, self.words, self.remarks, self._notice
        self.setLayout(column(line, *below, spacing=0, margins=(16, 4, 12, 4)))

    def show_searching(self, is_searching: bool) -> None:
        """The delay runs on through searches that replace one another, as they do with each word typed."""
        if not is_searching:
            self._slow.stop()
            self.searching.hide()
        elif not self._slow.isActive():
            self._slow.start()

    def show_offer(self, text: str, details: str = "", *, is_open: bool = True) -> None:
        """It is seen beside the notice about unknown words."""
        self.offer.setText(text)
        self.offer.setToolTip(tip(details))
        self.offer.setAccessibleName(text)
        self.offer.setEnabled(is_open)

    def show_result(self, result: ViewResult, arrangement: Arrangement, *, is_grid: bool) -> None:
        heading = explanations.heading(result, arrangement)
        self.title.setText(heading.title)
        self.count.setText(heading.note)
        self.count.setMaximumWidth(self.count.sizeHint().width())
        self.words.say(explanations.second_line(result))
        self.words.setToolTip(tip(self.words.text()))
        self.remarks.say(explanations.remarks(result))
        self.unknown_words.setText(explanations.unknown_words(result))
        self._notice.setVisible(bool(self.unknown_words.text()))
        self._show_spelling(result)
        self._show_season(result)
        self.topic_menu.setVisible(result.topic is not None and not result.view.is_search)
        self.rename_trip.setVisible(result.trip is not None and not result.view.is_search)
        self.make_topic.setVisible(result.search is not None and arrangement.matches > 0)
        order = result.view.date_order if arrangement.is_by_date else result.view.order
        self.order.setText(f"{ORDERS[order]} ▾")
        self.order.setVisible(is_grid and arrangement.matches > 0)

    def _show_spelling(self, result: ViewResult) -> None:
        link = links.as_typed(result)
        self._spelling.setVisible(link is not None)
        if link and result.search:
            self._as_typed = link.view
            self._corrected.setText(f"Showing results for {result.search.searched_for}")
            self._insist.setText(unmarked(f"Search for {shortened(link.text)} instead"))
            self._insist.setAccessibleName(readable(f"Search for {link.text} instead"))

    def _show_season(self, result: ViewResult) -> None:
        link = links.by_date(result)
        self._season.setVisible(link is not None)
        if link:
            self._by_date = link.view
            self._season.setText(link.text)
            self._season.setAccessibleName(link.text)

    def _add_orders(self) -> None:
        orders = QMenu(self)
        for order, text in ORDERS.items():
            orders.addAction(text, partial(self.order_chosen.emit, order))
        self.order.setMenu(orders)
