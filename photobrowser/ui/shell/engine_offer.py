"""Offering the best engine to a library that uses another."""

from enum import StrEnum
from functools import partial

from photobrowser.jobs import Progress
from photobrowser.language.lemmas import ENGLISH
from photobrowser.language.words import words
from photobrowser.networks import engines
from photobrowser.ui.shell.actions.library import LibraryActions
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.engine_text import BENEFIT, cost_of_best
from photobrowser.ui.shell.preferences import DECLINED_OFFERS
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views.result import ViewResult
from photobrowser.workers import Worker

_RECOMMENDED = f"so the {engines.BEST.name} engine is recommended: it knows many languages."


class Occasion(StrEnum):
    """Each is declined once for a library. The values are stored."""

    GENERAL = "offer"
    LANGUAGE = "language"


class EngineOffer:
    def __init__(self, browser: Browser, actions: LibraryActions) -> None:
        self._browser = browser
        self._actions = actions
        self._declined = DECLINED_OFFERS.of(browser.library)
        self._checks = browser.tasks.queue(TaskKind.BULK)
        self._checked_text = ""
        self._is_under_way = False  # no offer comes before the present engine has been seen to work
        browser.indexer.stopped.connect(self._indexed)
        browser.indexer.progressed.connect(self._progressed)
        browser.changed.connect(self._consider)
        browser.indexer.downloader.changed.connect(self._download_changed)
        browser.status.download.cancelled.connect(self._go_back)

    def _download_changed(self) -> None:
        indexer = self._browser.indexer
        downloader = indexer.downloader
        if not (downloader.engine and downloader.error):
            self._browser.banners.dismiss("download")
            return
        whole = (
            f"The {downloader.engine.name} engine is not here yet, so search goes on with the "
            f"{engines.DEFAULT.name} one. {downloader.error}"
        )
        first, *others = whole.splitlines()
        say = partial(self._browser.banners.say, "download")
        choices = {"Try again": indexer.restart, f"Keep the {engines.DEFAULT.name} engine": self._go_back}
        more = {"More": partial(say, whole, choices)} if others else {}
        say(first, choices | more)

    def _go_back(self) -> None:
        self._actions.change(engine=engines.DEFAULT.name)

    def _progressed(self, progress: Progress) -> None:
        if progress.stage == engines.DEFAULT.stage:
            self._is_under_way = True

    def _indexed(self) -> None:
        indexer = self._browser.indexer
        if not (indexer.is_offline or indexer.error or indexer.is_paused):
            self._is_under_way = True

    def _consider(self) -> None:
        result = self._browser.result
        if result is None or result.snapshot.engine == engines.BEST.name:
            self._browser.banners.dismiss("engine")
            return
        if not self._is_under_way or not len(result.snapshot):
            return
        if result.snapshot.languages[0] != ENGLISH:
            self._offer(f"Your captions are not in English, {_RECOMMENDED}", Occasion.LANGUAGE)
        elif "engine" not in self._browser.banners.texts:
            self._offer(f"The {engines.BEST.name} engine {BENEFIT}.", Occasion.GENERAL)
        self._check_language(result)

    def _check_language(self, result: ViewResult) -> None:
        text = result.view.text
        unknown = len(result.found.unknown) if result.found else 0
        is_mostly_unknown = unknown > 1 and unknown > len(words(text)) / 2

        def checked(is_english: bool) -> None:
            if not is_english:
                self._offer(f"This search does not look English, {_RECOMMENDED}", Occasion.LANGUAGE)

        if is_mostly_unknown and text != self._checked_text:
            self._checked_text = text
            self._checks.latest(lambda: _is_english(text), checked)

    def _offer(self, reason: str, occasion: Occasion) -> None:
        browser = self._browser
        if browser.result is None or occasion in browser.preferences.get(self._declined):
            return

        def decline() -> None:
            for each in {occasion, Occasion.GENERAL}:
                browser.preferences.remember(self._declined, each.value)

        def accept() -> None:
            decline()  # so that whoever goes back is not asked again
            self._actions.change(engine=engines.BEST.name)

        text = f"{reason} {cost_of_best(len(browser.result.snapshot))}"
        browser.banners.say("engine", text, {"Use it": accept, "Not now": decline})


def _is_english(text: str) -> bool:
    with Worker() as worker:  # loading other languages' dictionaries here would stall the window
        return worker.call("photobrowser.language.lemmas:languages_of", [text])[0] == ENGLISH
