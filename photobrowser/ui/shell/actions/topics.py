"""Changing topics: their names, merging them, taking photos out, and making one from a search."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint

from photobrowser.annotations.targets import Shown
from photobrowser.library.topic_edits import name_problem
from photobrowser.photos.text import tidy
from photobrowser.phrases import capitalised, counted, quoted
from photobrowser.search.topics import Topic
from photobrowser.ui.shell.actions.moving_on import select_next
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.dialogs import ask_choice, ask_name
from photobrowser.ui.shell.photo_list import Item, PhotoList
from photobrowser.ui.tasks.queues import Call, ignore
from photobrowser.ui.views import counts
from photobrowser.ui.views.following import as_shown
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.popups import pop_up_menu
from photobrowser.ui.widgets.text import quoted_name

if TYPE_CHECKING:
    from photobrowser.annotations.editing import Edit


def topic_in_hand(browser: Browser) -> Topic | None:
    """The one that is open, or among all topics the one whose card has the keyboard."""
    if browser.result is None:
        return None
    return browser.pages.cards.current_topic if browser.result.view.mode == "topics" else browser.result.topic


def photos_to_take_out(browser: Browser) -> list[str]:
    topic = browser.result.topic if browser.result else None
    if topic is None:
        return []
    rows = topic.catalogue.rows
    taken_out = set(topic.taken_out.tolist())
    chosen = browser.in_hand if browser.is_viewing else browser.pages.grid.selected
    return [path for path in chosen if path in rows and rows[path] not in taken_out]


def can_make_topic(browser: Browser) -> bool:
    """From the matches of a search, or from several photos that are selected in it."""
    arrangement = browser.pages.main.arrangement
    if browser.result is None or browser.result.search is None or arrangement is None:
        return False
    return arrangement.matches > 0 or len(browser.pages.grid.selected) > 1


class TopicActions:
    """A topic's card, its heading and its line in the sidebar have the same menu."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._edits = browser.library.topic_edits
        self._made_name = ""  # of a topic that is to be opened once it is there
        browser.pages.cards.menu_requested.connect(self.show_menu_of_view)
        browser.pages.heading.topic_menu.clicked.connect(self.show_menu_of_topic_in_hand)
        browser.pages.heading.make_topic.clicked.connect(self.make)
        browser.details.photo.topics.take_out_wanted.connect(self.take_out)
        browser.details.photo.topics.put_back_wanted.connect(
            lambda topic, path: self._put_back(topic, [path])
        )
        browser.saver.collections_changed.connect(self._changed)
        browser.navigator.found.connect(self._open_made)

    def show_menu_of_topic_in_hand(self) -> None:
        pages = self._browser.pages
        if topic := topic_in_hand(self._browser):
            if pages.cards.isVisible():
                at = pages.cards.mapToGlobal(pages.cards.visualRect(pages.cards.currentIndex()).center())
            else:
                at = pages.title.mapToGlobal(pages.title.rect().bottomLeft())
            self.show_menu(topic, at)

    def show_menu_of_view(self, view: View, at: QPoint) -> None:
        if view.topic is not None and (topic := self._result.overview.topics.get(view.topic)):
            self.show_menu(topic, at)

    def show_menu(self, topic: Topic, at: QPoint) -> None:
        is_merged = len(topic.parts) > 1
        choices: list[tuple[str, Callable[[Topic], None]]] = [("Rename…", self._rename)]
        if not topic.is_hidden and self._others(topic):
            choices.append(("Merge with…", self._merge))
        if is_merged:
            choices.append((f"Separate into {len(topic.parts)} topics", self._separate))
        if len(topic.taken_out):
            choices.append(("Put photos back…", self._choose_to_put_back))
        choices.append(("Show again" if topic.is_hidden else "Hide this topic", self._toggle_hidden))
        if not topic.is_found and not is_merged:
            choices.append(("Remove this topic", self._remove))
        pop_up_menu(self._browser, at, [(text, partial(action, topic)) for text, action in choices])

    def take_out(self) -> None:
        """The selection, out of the open topic. The photo after it is selected, so the next key goes on."""
        result = self._result
        paths = photos_to_take_out(self._browser)
        if result.topic is None or not paths:
            return
        self._browser.details.commit()
        work = partial(self._edits.take_out, result.topic, self._shown(paths))
        self._save(
            "taking out", f"{counts.of_paths(paths)} taken out of {quoted_name(result.topic.label)}", work
        )
        if not self._browser.is_viewing:
            select_next(self._browser.pages.grid)

    def make(self) -> None:
        """Of the reference photo and the matches as the slider has them now, unless several are selected."""
        pages = self._browser.pages
        arrangement = pages.main.arrangement
        if not can_make_topic(self._browser) or arrangement is None:
            return
        result = self._result
        if len(pages.grid.selected) > 1:
            shown = self._shown(pages.grid.selection())
            which = "you selected"
        else:
            like = result.view.like
            reference = [like] if like and like in result.snapshot.catalogue.rows else []
            shown = self._shown([*reference, *arrangement.paths(slice(arrangement.matches))])
            which = "are alike" if reference else "this search found"
        query = tidy(result.search.query.text if result.search else "")

        def save(name: str) -> None:
            def made() -> None:
                self._made_name = tidy(name)
                pages.ticks.mark_used()

            self._save("making a topic", "Topic made", partial(self._edits.make, name, query, shown), made)

        note = f"Name the topic of the {counts.of_paths(shown)} that {which}."
        problem = partial(name_problem, topic=None, every=self._topics)
        ask_name(self._browser, "Make a topic", note, capitalised(query), problem=problem, then=save)

    @property
    def _result(self) -> ViewResult:
        assert self._browser.result
        return self._browser.result

    @property
    def _topics(self) -> list[Topic]:
        return list(self._result.overview.topics.values())

    def _others(self, topic: Topic) -> list[Topic]:
        return [each for each in self._result.overview.listed if each is not topic]

    def _shown(self, paths: Iterable[str]) -> Shown:
        catalogue = self._result.snapshot.catalogue
        return as_shown(catalogue, paths)

    def _rename(self, topic: Topic) -> None:
        def save(name: str) -> None:
            if tidy(name) not in (topic.label, topic.parts[0].given_name):
                self._save("renaming", "Topic renamed", partial(self._edits.rename, topic, name))

        note = "A name for this topic."
        if topic.is_found and topic.parts[0].given_name:
            note += f" Leave it empty to have {quoted([topic.parts[0].found_name])} again."
        problem = partial(name_problem, topic=topic, every=self._topics)
        ask_name(self._browser, "Rename topic", note, topic.label, problem=problem, then=save)

    def _merge(self, topic: Topic) -> None:
        def save(numbers: list[int]) -> None:
            work = partial(self._edits.merge, topic, [others[number] for number in numbers])
            self._save(
                "merging", f"{counted(len(numbers), 'topic')} merged into {quoted_name(topic.label)}", work
            )

        others = sorted(self._others(topic), key=lambda each: each.label.casefold())
        choices = PhotoList(self._browser.thumbnails, "Topics", has_ticks=True)
        items = [Item(int(each.rows[0]), f"{each.label} · {len(each.rows):,}") for each in others]
        choices.fill(self._result.snapshot.catalogue, items)
        note = f"Tick the topics that become part of {quoted_name(topic.label)}. You can separate them again."
        ask_choice(self._browser, "Merge topics", note, choices, "Merge", save)

    def _separate(self, topic: Topic) -> None:
        outcome = f"Separated into {len(topic.parts)} topics"
        self._save("separating", outcome, partial(self._edits.separate, topic))

    def _choose_to_put_back(self, topic: Topic) -> None:
        def save(numbers: list[int]) -> None:
            self._put_back(topic, [items[number].text for number in numbers])

        items = [Item(row, topic.catalogue.paths[row]) for row in topic.taken_out.tolist()]
        choices = PhotoList(self._browser.thumbnails, "Photos that were taken out", has_ticks=True)
        choices.fill(topic.catalogue, items)
        note = f"You took these out of {quoted_name(topic.label)}. Tick those that go back."
        ask_choice(self._browser, "Put photos back", note, choices, "Put back", save)

    def _put_back(self, topic: Topic, paths: list[str]) -> None:
        outcome = f"{counts.of_paths(paths)} put back in {quoted_name(topic.label)}"
        self._save("putting back", outcome, partial(self._edits.put_back, topic, paths))

    def _toggle_hidden(self, topic: Topic) -> None:
        work = partial(self._edits.set_hidden, topic, not topic.is_hidden)
        if topic.is_hidden:
            self._save("showing a topic", f"{quoted_name(topic.label)} is shown again", work)
        else:
            self._save(
                "hiding a topic",
                f"{quoted_name(topic.label)} is hidden. It is at the end of All topics",
                work,
            )

    def _remove(self, topic: Topic) -> None:
        outcome = f"{quoted_name(topic.label)} is removed. Its photos stay in the library"
        self._save("removing a topic", outcome, partial(self._edits.remove, topic))

    def _save(self, step: str, outcome: str, work: Callable[[], "Edit"], done: Call = ignore) -> None:
        self._browser.leave_search_box()
        self._browser.saver.change_collections(step, outcome, work, done)

    def _changed(self, outcome: str) -> None:
        if not self._browser.saver.unsaved:
            self._browser.banners.dismiss("saving")
        self._browser.status.flash(outcome)
        self._browser.navigator.refresh()

    def _open_made(self, result: ViewResult) -> None:
        made = [each for each in result.overview.topics.values() if each.label == self._made_name]
        if made:
            self._made_name = ""
            self._browser.navigator.go(View.of_topic(made[0].number))
