"""What stands above the photos: what they are, how they came to be found, and their order.

It always has two lines, so that the photos never move.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QActionGroup, QResizeEvent
from PySide6.QtWidgets import QMenu, QProgressBar, QPushButton, QSizePolicy, QWidget

from photobrowser.phrases import dotted
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.views import counts, explanations, left_out, links, orders
from photobrowser.ui.views.links import Link
from photobrowser.ui.views.note_line import NoteLine
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import Order, View
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.chips import ChipLine
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, row
from photobrowser.ui.widgets.text import readable, shortened, tip, unmarked

SEARCHING_DELAY = 300  # milliseconds; a quicker search would only make the sign flicker
SEARCHING_WIDTH = 48  # pixels
WORDY_WIDTH = 90  # characters of average width, below which the signs go without their words
CHIPS_STRETCH = 100  # of the room that the title leaves, against the 1 of the gap after them


class HeadingBar(QWidget):
    order_chosen = Signal(str)
    view_chosen = Signal(object)
    update_wanted = Signal()
    extra_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._result: ViewResult | None = None
        self._as_typed: View | None = None
        self._other_reading: View | None = None
        self._spelling = ""
        self._unknown = ""
        self._remarks = ""  # on that result, wherever the slider is
        self._lack = left_out.Notice()
        self._links: list[QPushButton] = []
        self._chip_links: tuple[Sequence[Link], Sequence[Link]] = [], []
        self._refinements: Sequence[Link] = []
        self.title = Label(role="title")
        self.chips = ChipLine()
        self.notes = NoteLine()
        self.legend = Label(role="muted")  # of the numbers on the page of why
        self.topic_menu = button("", role="quiet", icon="pencil", name="Rename, merge or hide this topic")
        self.rename_trip = button("", role="quiet", icon="pencil", name="Rename this trip")
        self.make_topic = button("Topic", role="quiet", icon="add", name="Make a topic from this search")
        self.order = button("", role="quiet", icon="expanded", name="Order")
        self.order.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # the arrow after the text
        self.order.setIconSize(self.order.iconSize() * 0.7)
        self._orders = QMenu(self)
        self._orders.aboutToShow.connect(self._list_orders)
        self.order.setMenu(self._orders)
        update = button("Update", self.update_wanted.emit, "chip", name="Update these results")
        self._words = Label("Indexing has changed these", "muted"), Label("Searching…", "muted")
        self.update_offer = holding(row(self._words[0], update))
        bar = QProgressBar(textVisible=False, minimum=0, maximum=0)
        bar.setFixedWidth(SEARCHING_WIDTH)
        bar.setAccessibleName("Searching")
        self.searching = holding(row(bar, self._words[1]))
        self._slow = QTimer(self, singleShot=True, interval=SEARCHING_DELAY)
        self._slow.timeout.connect(self.searching.show)
        self._insist = button("", lambda: self.view_chosen.emit(self._as_typed), "link")
        self._read_otherwise = button("", lambda: self.view_chosen.emit(self._other_reading), "link")
        self.offer = button("", role="link")  # of an engine that knows the unknown words
        self._extras = {
            extra: button(text, partial(self.extra_wanted.emit, extra), "link")
            for extra, text in left_out.OFFERS.items()
        }
        self._lay_out()

    def add_beside_title(self, widget: QWidget) -> None:
        self._line.insertWidget(self._line.indexOf(self.chips), widget)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for label in self._words:
            label.setVisible(self.width() >= WORDY_WIDTH * self.fontMetrics().averageCharWidth())
        self._first.setFixedHeight(max(self.title.sizeHint().height(), self.make_topic.sizeHint().height()))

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
        self.notes.fit()

    def show_result(self, result: ViewResult, arrangement: Arrangement, *, is_grid: bool) -> None:
        if result is not self._result:  # and not at each step of the slider
            if not (self._result and self._result.view.is_same_visit(result.view)):
                self._refinements = []
            self._result = result
            self._read(result)
        heading = explanations.heading(result, arrangement)
        self.title.setText(heading.title)
        lack = self._lack if len(arrangement.rows) else left_out.Notice()  # the empty page says it itself
        sentences = " ".join(filter(None, [self._unknown, lack.text, self._remarks]))
        parts = [self._spelling, heading.note, explanations.second_line(result), sentences]
        notes = dotted(*parts)
        if not notes and result.search and heading.title and result.view.mode != "why":
            notes = f"among {counts.of_rows(result.snapshot, result.scope)}"
        self.notes.say(notes, [*self._links, *(self._extras[each] for each in lack.offers)])
        self._second.setStretchFactor(self.notes, 1 if notes else 0)
        self.make_topic.setVisible(result.search is not None and arrangement.matches > 0)
        self.order.setText(orders.offered(result)[orders.in_force(result)])
        self.order.setAccessibleName(f"Order: {self.order.text()}")
        self.order.setVisible(is_grid and arrangement.matches > 1)

    def show_refinements(self, view: View, refinements: Sequence[Link]) -> None:
        """They take only room that is left over, so nothing moves when they come."""
        if self._result and self._result.view.is_same_visit(view):
            self._refinements = refinements
            self._show_chips(self._chip_links[0], refinements)

    def _lay_out(self) -> None:
        self._line = row(
            self.title,
            self.topic_menu,
            self.rename_trip,
            self.chips,
            None,
            self.update_offer,
            self.searching,
            self.make_topic,
            self.order,
        )
        self._line.setStretchFactor(self.chips, CHIPS_STRETCH)
        self._first = holding(self._line)
        for widget in (self.topic_menu, self.rename_trip, self.make_topic, self.order, self.legend):
            widget.hide()
        for sign in (self.update_offer, self.searching):
            sign.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
            sign.hide()
        self._second = row(self.notes, self.legend, spacing=0, margins=(0, 0, 8, 0))
        self.legend.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._second.setStretchFactor(self.legend, 1)
        self.setLayout(column(self._first, self._second, spacing=0, margins=(16, 2, 8, 4)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def _read(self, result: ViewResult) -> None:
        self._links = []
        self._spelling = ""
        self._lack = left_out.notice(result)
        self._unknown = explanations.unknown_words(result)
        if (link := links.as_typed(result)) and result.search:
            self._as_typed = link.view
            self._insist.setText(unmarked(f"Search for {shortened(link.text)} instead"))
            self._insist.setAccessibleName(readable(f"Search for {link.text} instead"))
            self._links.append(self._insist)
            self._spelling = f"Showing results for {result.search.searched_for}"
        if self._unknown:
            self._links.append(self.offer)
        if link := links.to_all_photos(result) or links.by_date(result) or links.by_text(result):
            self._other_reading = link.view
            self._read_otherwise.setText(link.text)
            self._read_otherwise.setAccessibleName(link.text)
            self._links.append(self._read_otherwise)
        said = [explanations.remarks(result), explanations.blend_note(result)]
        self._remarks = " ".join(filter(None, said))
        self.topic_menu.setVisible(result.topic is not None and not result.view.is_search)
        self.rename_trip.setVisible(result.trip is not None and not result.view.is_search)
        self._show_chips(links.filters(result), self._refinements or links.related_topics(result))

    def _show_chips(self, filters: Sequence[Link], suggestions: Sequence[Link]) -> None:
        """New chips would take the keyboard from the old, so those stay while they lead to the same views."""
        if (filters, suggestions) == self._chip_links:
            return
        self._chip_links = filters, suggestions
        chips = [self._chip(each, "chip", "close", f"Remove: {each.text}") for each in filters]
        for chip in chips:
            chip.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # the cross after the text
            chip.setIconSize(chip.iconSize() * 0.75)
        self.chips.show_chips(chips, [self._chip(each, "hint", "", each.text) for each in suggestions])

    def _chip(self, link: Link, role: str, icon: str, name: str) -> QPushButton:
        return button(shortened(link.text), partial(self.view_chosen.emit, link.view), role, icon, name)

    def _list_orders(self) -> None:
        self._orders.clear()
        if (result := self._result) is None:
            return
        group = QActionGroup(self._orders)
        # Choosing the order that a view has anyway is no wish to keep it for a search there.
        usual = orders.in_force(replace(result, view=replace(result.view, order="best")))
        for order, text in orders.offered(result).items():
            chosen: Order = "best" if order == usual else order
            action = self._orders.addAction(text, partial(self.order_chosen.emit, chosen))
            action.setCheckable(True)
            action.setChecked(order == orders.in_force(result))
            group.addAction(action)
