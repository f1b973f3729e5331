"""What a menu can hold, and the conditions that many commands share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QKeySequence

from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.workspace import Workspace


@dataclass(frozen=True)
class WindowCommand:
    text: str
    keys: str | QKeySequence.StandardKey
    run: Callable[[], object]


@dataclass(frozen=True)
class Command:
    """One that needs an open library."""

    text: str
    keys: str | QKeySequence.StandardKey
    run: Callable[[Workspace], object]
    needs: Callable[[Browser], object] = lambda _: True
    in_context: bool = False  # also in the menu of a right click on a photo
    heads_context: bool = False  # at the top of that menu, and only while it can be used
    on_bar: str = ""  # the icon with which the selection's bar offers it
    repeats: bool = True  # while its key is held
    subject: Callable[[Browser], str] | None = None  # what it would act on, shown after its text
    wording: Callable[[Browser], str] | None = None  # for one whose text changes, such as Hide and Unhide
    is_on: Callable[[Browser], bool] | None = None  # for one that has a tick


@dataclass(frozen=True)
class Submenu:
    text: str
    entries: Sequence["Entry"]
    needs: Callable[[Browser], object] = lambda _: True
    in_context: bool = False
    on_bar: str = ""


Entry = Command | WindowCommand | Submenu | None  # None is a separator


def one_chosen(browser: Browser) -> bool:
    return browser.details.path is not None


def some_chosen(browser: Browser) -> bool:
    return bool(browser.details.path or (browser.pages.grid.selected and not browser.is_viewing))


def shows_photos(browser: Browser) -> bool:
    return browser.is_viewing or not (browser.view.has_cards or browser.view.mode == "duplicates")
