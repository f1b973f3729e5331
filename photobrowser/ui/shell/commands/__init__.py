"""What the menus hold, which is also the list of every keyboard shortcut."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QPushButton

from photobrowser.ui.details.when_and_where import WhenAndWhere
from photobrowser.ui.grid import date_menu
from photobrowser.ui.shell.actions.topics import can_make_topic, photos_to_take_out, topic_in_hand
from photobrowser.ui.shell.actions.trips import trip_in_hand
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.commands import duplicates, layout, marks, sharing, ticks, viewer
from photobrowser.ui.shell.commands.command import (
    Command,
    Entry,
    Submenu,
    WindowCommand,
    one_chosen,
    shows_photos,
    some_chosen,
)
from photobrowser.ui.shell.workspace import Workspace
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.text import shortened, unmarked

if TYPE_CHECKING:
    from photobrowser.ui.shell.window import Window

Standard = QKeySequence.StandardKey
BLEND_STEP = 0.1


def commands(window: "Window") -> dict[str, list[Entry]]:
    """By menu."""
    return {
        "&File": [
            WindowCommand("&Open folder…", Standard.Open, window.choose_folder),
            WindowCommand("Open the sample &photos", "", window.open_sample),
            None,
            Command("&Add folder…", "", lambda w: w.library_actions.folders.add()),
            Command("&Folders…", "", lambda w: w.library_actions.folders.show_list()),
            Command("Re&scan", "F5 Ctrl+R", lambda w: w.browser.indexer.restart()),
            Command(
                "&Locate folder…",
                "",
                lambda w: w.library_actions.folders.locate_offline(),
                lambda b: b.indexer.offline_folders,
            ),
            None,
            *sharing.FILE,
            Command("&Export captions…", "Ctrl+Shift+E", lambda w: w.library_actions.export_captions()),
            Command("Export &marks and albums…", "", lambda w: w.library_actions.export_marks()),
            None,
            Command("Se&ttings…", "Ctrl+,", lambda w: w.library_actions.show_settings(window.forget_library)),
            None,
            Command("&Close folder", "Ctrl+W", lambda _: window.close_folder()),
            WindowCommand("&Quit", "Ctrl+Q", window.close),
        ],
        "&Edit": [
            Command(
                "&Undo",
                Standard.Undo,
                lambda w: w.browser.saver.undo(),
                lambda b: b.saver.can_undo,
                subject=lambda b: b.saver.steps.undoText(),
            ),
            Command(
                "&Redo",
                Standard.Redo,
                lambda w: w.browser.saver.redo(),
                lambda b: b.saver.can_redo,
                subject=lambda b: b.saver.steps.redoText(),
            ),
            None,
            Command("&Copy", Standard.Copy, lambda w: w.sharing_actions.copy(), some_chosen, in_context=True),
            Command(
                "Copy te&xt in the picture",
                "Ctrl+Shift+X",
                _copy_text,
                lambda b: b.details.photo.text.found.words.text,
                heads_context=True,
            ),
            Command("&Paste a picture to find similar", Standard.Paste, lambda w: w.photo_actions.paste()),
            *ticks.EDIT,
            None,
            Command(
                "&Edit caption", "F2", lambda w: w.photo_actions.edit_caption(), some_chosen, in_context=True
            ),
            Command(
                "&Next uncaptioned photo",
                "Ctrl+Return Ctrl+Enter",
                lambda w: w.photo_actions.next_uncaptioned(),
                shows_photos,
            ),
            Command("&Waiting captions", "", lambda w: w.browser.waiting.open()),
            None,
            Command(
                "Ta&ke out of this topic",
                "Del",
                lambda w: w.topic_actions.take_out(),
                photos_to_take_out,
                heads_context=True,
            ),
            Command(
                "Change this &topic…",
                "Shift+F2",
                lambda w: w.topic_actions.show_menu_of_topic_in_hand(),
                topic_in_hand,
            ),
            Command("Rename this tr&ip…", "", lambda w: w.trip_actions.rename_trip_in_hand(), trip_in_hand),
            Command(
                "&Make a topic from this search…",
                "Ctrl+Shift+T",
                lambda w: w.topic_actions.make(),
                can_make_topic,
            ),
            None,
            _answer("&Yes", "Y", True),
            _answer("N&ot this", "N", False),
            Command("Your &answers to guesses…", "", lambda w: w.guess_actions.show_answers()),
        ],
        "&Photo": [
            *viewer.PHOTO,
            None,
            Command(
                "Find &similar",
                "Ctrl+L",
                lambda w: w.photo_actions.find_similar(),
                one_chosen,
                in_context=True,
            ),
            Command(
                "Find like a &file…", "Ctrl+Shift+L", lambda w: w.photo_actions.choose_file_to_find_like()
            ),
            Submenu(
                "&Go to",
                [
                    _occasion("Its &day", "Ctrl+Shift+D", lambda section: section.day),
                    _occasion("Its t&rip", "Ctrl+Shift+I", lambda section: section.trip),
                    _occasion("Its &place", "Ctrl+Shift+P", lambda section: section.place),
                    _occasion("Show &on the map", "Ctrl+Shift+M", lambda section: section.on_map),
                    Command(
                        "Its &topics, side by side",
                        "Ctrl+T",
                        lambda w: w.browser.details.photo.topics.side_by_side.click(),
                        one_chosen,
                    ),
                ],
                one_chosen,
                in_context=True,
            ),
            None,
            *sharing.PHOTO,
        ],
        "&Mark": marks.MENU,
        "&Go": [
            Command("&Search", Standard.Find, _focus_search),
            Command(
                "Sa&ve this search", "Ctrl+D", lambda w: w.browser.search.save.click(), lambda b: b.view.text
            ),
            None,
            _step("&Back", "Alt+Left Back", -1),
            _step("&Forward", "Alt+Right Forward", 1),
            Command(
                "To a &date…",
                "Ctrl+G",
                lambda w: date_menu.pop_up(w.browser.pages.main),
                lambda b: date_menu.can_pop_up(b.pages.main),
            ),
            Command("&All photos", "Ctrl+1", lambda w: w.browser.navigator.go(View())),
            Command("All &topics", "Ctrl+2", lambda w: w.browser.navigator.go(View("topics"))),
            Command("&Places", "Ctrl+5", lambda w: w.browser.navigator.go(View("places"))),
            Command("&Map", "Ctrl+6", lambda w: w.browser.show_map.click()),
            Command("T&rips", "Ctrl+7", lambda w: w.browser.navigator.go(View("trips"))),
            Command("&On this day", "Ctrl+8", lambda w: w.browser.navigator.go(View.on_this_day())),
            Command("Vid&eos", "", lambda w: w.browser.navigator.go(View.videos())),
            Command("S&creenshots and documents", "", lambda w: w.browser.navigator.go(View.paperwork())),
            *marks.GO,
            *duplicates.GO,
        ],
        "&View": [
            Command("More &picture", "Ctrl+[", lambda w: _slide(w.browser, -BLEND_STEP), _can_blend),
            Command("More &caption", "Ctrl+]", lambda w: _slide(w.browser, BLEND_STEP), _can_blend),
            Command("C&ompare", "Ctrl+3", lambda w: w.browser.search.compare.click(), _can_blend),
            Command(
                "Show &why", "Ctrl+4", lambda w: w.browser.show_why.click(), lambda b: b.show_why.isVisible()
            ),
            None,
            *viewer.VIEW,
            *layout.VIEW,
        ],
        "&Help": [
            WindowCommand("&Search tips", Standard.HelpContents, window.messages.show_tips),
            WindowCommand("&About photobrowser", "", window.messages.show_about),
        ],
    }


def _step(text: str, keys: str, by: int) -> Command:
    return Command(
        text,
        keys,
        lambda w: w.browser.step(by),
        lambda b: b.navigator.history.can_step(by) or (b.is_viewing and by < 0),
    )


def _occasion(text: str, keys: str, line_of: Callable[[WhenAndWhere], QPushButton]) -> Command:
    """It does what a line of the details panel does, also while that panel is closed."""
    return Command(
        text,
        keys,
        lambda w: line_of(w.browser.details.photo.when_and_where).click(),
        lambda b: one_chosen(b) and not line_of(b.details.photo.when_and_where).isHidden(),
    )


def _answer(text: str, keys: str, is_yes: bool) -> Command:
    def word(browser: Browser) -> str:
        asked = browser.details.answers.questions
        return unmarked(f"({shortened(asked[0].word)})") if asked else ""

    return Command(
        text,
        keys,
        lambda w: w.guess_actions.answer(is_yes),
        lambda b: b.details.answers.questions,
        heads_context=True,
        subject=word,
    )


def _focus_search(workspace: Workspace) -> None:
    workspace.browser.viewer_dismissed.emit()
    workspace.browser.search.box.setFocus()
    workspace.browser.search.box.selectAll()


def _copy_text(workspace: Workspace) -> None:
    workspace.browser.details.photo.text.copy()


def _slide(browser: Browser, by: float) -> None:
    browser.search.slider.set_blend(browser.blend + by)


def _can_blend(browser: Browser) -> bool:
    return browser.search.slider.isEnabled()
