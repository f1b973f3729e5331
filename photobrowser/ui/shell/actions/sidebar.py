"""The menus of what the sidebar lists: renaming and hiding a topic, and removing a saved search."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QInputDialog

from photobrowser.search.topics import Topic
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.popups import pop_up_menu


class SidebarActions:
    """A topic's card and its heading have the same menu."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._writer = browser.tasks.queue(TaskKind.WRITER)
        browser.sidebar.menu_requested.connect(self._view_menu)
        browser.pages.cards.menu_requested.connect(self._topic_menu)
        pencil = browser.pages.heading.topic_menu
        pencil.clicked.connect(
            lambda: self._view_menu(browser.view, pencil.mapToGlobal(pencil.rect().bottomLeft()))
        )

    def _view_menu(self, view: View, at: QPoint) -> None:
        browser = self._browser
        if browser.result and view.topic is not None and view.topic in browser.result.overview.topics:
            self._topic_menu(browser.result.overview.topics[view.topic], at)
        elif view.text:
            pop_up_menu(browser, at, [("Remove saved search", partial(browser.set_saved, view.text, False))])

    def _topic_menu(self, topic: Topic, at: QPoint) -> None:
        name = topic.choice.name if topic.choice else ""
        choices = [
            ("Rename…", partial(self._rename, topic)),
            (
                "Show again" if topic.is_hidden else "Hide",
                partial(self._save, topic, name, not topic.is_hidden),
            ),
        ]
        pop_up_menu(self._browser, at, choices)

    def _rename(self, topic: Topic) -> None:
        prompt = "A name for this topic. Leave it empty to show its words."
        name, is_given = QInputDialog.getText(self._browser, "Rename topic", prompt, text=topic.label)
        if is_given:
            self._save(topic, name, topic.is_hidden)

    def _save(self, topic: Topic, name: str, is_hidden: bool) -> None:
        browser = self._browser

        def failed(message: str) -> None:
            again = partial(self._save, topic, name, is_hidden)
            browser.banners.say(
                "action", f"“{name or topic.label}” was not saved. {message}", {"Try again": again}
            )

        save = partial(browser.library.typed.choose_for_topic, topic, name, is_hidden)
        self._writer.add(save, lambda _: browser.navigator.refresh(), failed)
