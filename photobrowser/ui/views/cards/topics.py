"""The cards of all topics."""

from photobrowser.search.overview import Overview
from photobrowser.search.topics import Topic, successor
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views import counts
from photobrowser.ui.views.cards.card import COVERS, Card, CardGroup
from photobrowser.ui.views.cards.page import CardPage
from photobrowser.ui.views.view import View


class TopicCards(CardPage):
    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__(thumbnails, "Topics")
        self.topics: list[Topic] = []
        self._overview: Overview | None = None

    @property
    def current_topic(self) -> Topic | None:
        return self.topics[max(self.currentIndex().row(), 0)] if self.topics else None

    def show_topics(self, overview: Overview) -> None:
        """Hidden and empty ones come last, so that they can be brought back."""
        if overview is self._overview:
            return
        topics = sorted(overview.topics.values(), key=lambda topic: not topic.is_listed)
        before = self.current_topic if self.currentIndex().isValid() else None
        self._overview = overview
        self.topics = topics
        cards = tuple(_card(overview, topic) for topic in topics)
        self.show_cards(overview.snapshot.catalogue, [CardGroup("", cards)])
        if before and (number := successor(before, topics)) is not None:  # a refit gives other numbers
            self.move_to(_card(overview, overview.topics[number]))


def _card(overview: Overview, topic: Topic) -> Card:
    covers = tuple(topic.rows[:COVERS].tolist())
    view = View.of_topic(topic.number)
    contents = counts.of_rows(overview.snapshot, topic.rows)
    return Card(view, topic.label, ", ".join(topic.words), len(topic.rows), contents, covers, topic.is_hidden)
