"""Offering videos and the reading of text: unasked at a calm moment, and whenever the user follows a hint."""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from photobrowser.extras import TEXT, VIDEOS, Extra
from photobrowser.library import OpenLibrary
from photobrowser.library.picture_text import count_unread
from photobrowser.ui.shell import extra_wording
from photobrowser.ui.shell.actions.library import LibraryActions
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.preferences import switch
from photobrowser.ui.tasks.queues import ignore
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views import left_out
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.widgets.banners import Choices

CALM_TIME = 3000  # milliseconds without indexing, another message or a step of the user's
# Whether a message has said how to get the extra for videos.
TOLD_OF_VIDEOS = switch("told_of_videos", False)
_OFFER = "offer"  # the banner's subject: one for both, so that they never stand together


def include_videos_if_new(library: OpenLibrary) -> None:
    """Before its first run. A choice that was made for the library stays."""
    if not library.is_indexed and library.settings.videos is None and VIDEOS.is_installed:
        library.change(videos=True)


class ExtraOffers(QObject):
    def __init__(self, browser: Browser, actions: LibraryActions) -> None:
        super().__init__(browser)
        self._browser = browser
        self._banners = browser.banners
        self._actions = actions
        self._counting = browser.tasks.queue(TaskKind.INTERACTIVE)
        self._has_indexed = False  # since the library was opened, so that the counts are of today
        self._shown: Extra | None = None
        self._was_wanted = False  # whether the user asked for that banner
        self._answered: set[Extra] = set()  # the next result may not know yet
        self._told_error = ""
        self._calm = QTimer(self, singleShot=True, interval=CALM_TIME)
        self._calm.timeout.connect(self._offer_unasked)
        browser.indexer.stopped.connect(self._indexed)
        browser.indexer.text.changed.connect(self._tell_of_failure)
        browser.navigator.found.connect(self._found)
        browser.changed.connect(self._wait_for_calm)
        browser.search.edited.connect(self._wait_for_calm)
        self._banners.changed.connect(self._banners_changed)
        browser.pages.heading.extra_wanted.connect(self._offer_wanted)
        browser.pages.empty.extra_wanted.connect(self._offer_wanted)

    def _indexed(self) -> None:
        self._has_indexed |= not self._browser.indexer.is_paused
        self._wait_for_calm()

    def _found(self, result: ViewResult) -> None:
        """It may have been answered in Settings, or on the command line."""
        answer = result.state.videos if self._shown is VIDEOS else result.state.text
        if self._shown and (answer or (answer is not None and not self._was_wanted)):
            self._banners.dismiss(_OFFER)

    def _banners_changed(self) -> None:
        """An offer that nobody asked for gives way to any other message, and returns after it."""
        if _OFFER not in self._banners.texts:
            self._shown = None
        elif len(self._banners.texts) > 1 and not self._was_wanted:
            self._banners.dismiss(_OFFER)
        self._wait_for_calm()

    def _wait_for_calm(self) -> None:
        if self._due():
            self._calm.start()

    def _due(self) -> Extra | None:
        """Videos come first, as they are quick. A library without photos has no room for either."""
        browser = self._browser
        if not (self._has_indexed and browser.result and len(browser.result.library.snapshot)):
            return None
        state = browser.result.state
        can_offer = VIDEOS.is_installed or not browser.preferences.get(TOLD_OF_VIDEOS)
        if state.videos is None and state.videos_left_out and can_offer and VIDEOS not in self._answered:
            return VIDEOS
        has_photos = extra_wording.count_photos(browser.result.library.snapshot) > 0
        if state.text is None and has_photos and TEXT.is_installed and TEXT not in self._answered:
            return TEXT
        return None

    def _is_calm(self) -> bool:
        browser = self._browser
        indexer = browser.indexer
        return not (
            self._banners.texts
            or indexer.is_running
            or indexer.is_paused
            or indexer.error
            or indexer.downloader.progress
            or browser.is_viewing
            or browser.details.editor.hasFocus()
            or browser.pages.ticks.is_ticking
            or QApplication.activeModalWidget()
            or QApplication.activePopupWidget()
        )

    def _offer_unasked(self) -> None:
        def offer(unread: int) -> None:
            if not self._is_calm():
                self._wait_for_calm()
            elif (extra := self._due()) is VIDEOS:
                self._offer_videos(was_wanted=False)
            elif extra is TEXT:
                self._offer_text(unread, was_wanted=False)

        if self._is_calm():
            self._counting.latest(partial(count_unread, self._browser.library), offer)
        else:
            self._wait_for_calm()

    def _offer_wanted(self, extra: Extra) -> None:
        if extra is TEXT:
            offer = partial(self._offer_text, was_wanted=True)
            self._counting.latest(partial(count_unread, self._browser.library), offer)
        elif VIDEOS.is_installed:  # the hint has said all that there is to say
            self._answer(VIDEOS, True)
        else:
            self._offer_videos(was_wanted=True)

    def _offer_videos(self, *, was_wanted: bool) -> None:
        assert self._browser.result
        lack = left_out.of_videos(self._browser.result.state.videos_left_out)
        if VIDEOS.is_installed:
            text = f"{lack} {extra_wording.VIDEOS_BENEFIT} Settings can change your answer."
            self._show(VIDEOS, text, self._yes_or_no(VIDEOS, "Include videos"), was_wanted)
        else:
            told = partial(self._browser.preferences.put, TOLD_OF_VIDEOS, True)
            self._show(VIDEOS, f"{lack} {extra_wording.advice(VIDEOS)}", {"Close": told}, was_wanted)

    def _offer_text(self, unread: int, *, was_wanted: bool) -> None:
        if TEXT.is_installed:
            text = f"Read the text in your pictures? {extra_wording.describe_reading(unread)}"
            self._show(TEXT, text, self._yes_or_no(TEXT, "Read it"), was_wanted)
        else:
            self._show(TEXT, extra_wording.advice(TEXT), {"Close": ignore}, was_wanted)

    def _yes_or_no(self, extra: Extra, yes: str) -> Choices:
        return {yes: partial(self._answer, extra, True), "No, thanks": partial(self._answer, extra, False)}

    def _show(self, extra: Extra, text: str, choices: Choices, was_wanted: bool) -> None:
        self._was_wanted = was_wanted
        self._banners.say(_OFFER, text, choices)
        self._shown = extra

    def _answer(self, extra: Extra, is_on: bool) -> None:
        self._answered.add(extra)
        if self._shown is extra:
            self._banners.dismiss(_OFFER)
        self._actions.change(reindex=is_on, **{extra.name: is_on})

    def _tell_of_failure(self) -> None:
        text_pass = self._browser.indexer.text
        if not text_pass.error:
            self._banners.dismiss("text")
        elif text_pass.error != self._told_error:
            choices = {"Try again": self._browser.indexer.restart, "Close": ignore}
            self._banners.say("text", text_pass.error, choices)
        self._told_error = text_pass.error
