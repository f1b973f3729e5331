"""The menus of what the sidebar lists: topics, and saved searches."""

from functools import partial

from PySide6.QtCore import QPoint

from photobrowser.ui.shell.actions.topics import TopicActions
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.popups import pop_up_menu


class SidebarActions:
    def __init__(self, browser: Browser, topic_actions: TopicActions) -> None:
        self._browser = browser
        self._topic_actions = topic_actions
        browser.sidebar.menu_requested.connect(self._menu)

    def _menu(self, view: View, at: QPoint) -> None:
        browser = self._browser
        if view.topic is not None:
            self._topic_actions.show_menu_of_view(view, at)
        elif view.text:
            pop_up_menu(browser, at, [("Remove saved search", partial(browser.set_saved, view.text, False))])
