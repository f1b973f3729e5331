"""The middle of the window: a heading, and under it the grid, the columns or the topic cards."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from photobrowser.ui import explanations, listings
from photobrowser.ui.columns import Columns
from photobrowser.ui.grid import Grid
from photobrowser.ui.listings import Listing
from photobrowser.ui.outcomes import Outcome
from photobrowser.ui.places import Order
from photobrowser.ui.thumbnails import Thumbnails
from photobrowser.ui.topic_cards import TopicCards
from photobrowser.ui.widgets import Label, button, column, holding, row

ORDERS: dict[Order, str] = {
    "best": "Best first",
    "newest": "Newest first",
    "oldest": "Oldest first",
    "name": "By name",
}


class Results(QWidget):
    order_chosen = Signal(str)

    def __init__(self, thumbnails: Thumbnails, tile_side: int) -> None:
        super().__init__()
        self.title, self.count, self.remarks = (
            Label(role="title"),
            Label(role="muted"),
            Label(role="muted", wraps=True),
        )
        self.topic_menu = button("", role="quiet", icon="pencil", name="Rename or hide this topic")
        self.years, self.order = (
            button("Year ▾", role="quiet", name="Go to a year"),
            button("", role="quiet", name="Order"),
        )
        self.main, self.columns, self.cards = (
            Grid(thumbnails, tile_side, "Photos"),
            Columns(thumbnails),
            TopicCards(thumbnails),
        )
        self.grid = self.main  # the one last used
        self.grids = [self.main, *self.columns.grids]
        self.nothing, self.advice = Label(role="title"), Label(role="muted", wraps=True)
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
        self._pages = QStackedWidget()
        for page in (self.main, self.columns, self.cards, self._empty):
            self._pages.addWidget(page)
        orders, self._years = QMenu(self), QMenu(self)
        for order, text in ORDERS.items():
            orders.addAction(text, partial(self.order_chosen.emit, order))
        self._years.aboutToShow.connect(self._list_years)
        self.order.setMenu(orders)
        self.years.setMenu(self._years)
        heading = row(self.title, self.topic_menu, self.count, None, self.years, self.order)
        heading.addStrut(30)
        self.setLayout(
            column(column(heading, self.remarks, spacing=0, margins=(16, 4, 12, 4)), self._pages, spacing=0)
        )

    def focus(self) -> None:
        (self.cards if self._pages.currentWidget() is self.cards else self.grid).setFocus()

    def show_outcome(
        self, outcome: Outcome, blend: float, is_indexing: bool, *, scroll_to: int | None, glide: bool
    ) -> Listing:
        """`scroll_to` is None where the place is the one already shown."""
        place, listing = outcome.place, listings.arrange(outcome, blend)
        page: QWidget = self._empty
        if place.view == "topics" and outcome.overview.topics:
            if outcome.overview is not self.cards.overview:
                self.cards.show_topics(outcome.overview)
            page = self.cards
        elif columns := _columns(outcome, blend):
            self.columns.show_columns(columns, is_new=scroll_to is not None)
            page = self.columns
        elif not place.view.startswith("topics"):
            page = self.main if len(listing.rows) else page
        self._pages.setCurrentWidget(page)
        if not place.view.startswith("topics"):
            self.main.show_listing(listing, scroll_to=scroll_to, glide=glide)
        if (self.grid is self.main) == (page is self.columns):
            self.grid = self.columns.grids[0] if page is self.columns else self.main
        for label, text in zip(
            (self.title, self.count, self.nothing, self.advice),
            (*explanations.title(outcome, listing), *explanations.nothing_here(outcome, is_indexing)),
            strict=True,
        ):
            label.setText(text)
        self.remarks.say(explanations.remarks(outcome))
        self.show_weaker.setVisible(bool(listing.footer))
        self.topic_menu.setVisible(place.topic in outcome.overview.topics and not place.is_search)
        self.order.setVisible(page is self.main)
        self.order.setText(
            f"{ORDERS['newest' if listing.is_by_date and place.order == 'best' else place.order]} ▾"
        )
        self.years.setVisible(page is self.main and listing.is_by_date)
        return listing

    def _list_years(self) -> None:
        assert self.main.listing
        self._years.clear()
        starts: dict[str, int] = {}
        for title, start in self.main.listing.sections:
            if title[-4:].isdigit():
                starts.setdefault(title[-4:], start)
        for year, start in starts.items():
            self._years.addAction(year, partial(self.main.reveal, start, at_top=True))


def _columns(outcome: Outcome, blend: float) -> list[tuple[str, str, Listing]]:
    """Figures 10 and 8 of Boon, Sood and Syamkumar."""
    if outcome.place.view == "compare" and outcome.is_ranked:
        sides = (
            ("By picture", "picture", 0),
            (f"Your blend: {blend:.0%} caption", "strong", blend),
            ("By caption", "caption", 1),
        )
        return [(title, role, listings.best(outcome, each)) for title, role, each in sides]
    if outcome.place.view == "topics of photo":
        catalogue = outcome.snapshot.catalogue
        return [
            (
                f"{share:.0%}  {topic.label}" if share else f"Related: {topic.label}",
                "strong",
                Listing(catalogue, topic.rows, matches=len(topic.rows)),
            )
            for topic, share in outcome.topics
        ]
    return []
