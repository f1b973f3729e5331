"""What the window tells and asks about a library: the drive, the detailed engine, sidecars, failed saves."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from photobrowser.indexing.job import pool_size
from photobrowser.jobs import Progress, Stage, about
from photobrowser.language.lemmas import ENGLISH
from photobrowser.language.words import words
from photobrowser.networks import engines
from photobrowser.phrases import counted
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.tasks.queues import Lane
from photobrowser.workers import Worker

if TYPE_CHECKING:
    from photobrowser.indexing.edits import Edit

DETAILED_SECONDS = 0.25  # for one photo on one core of a recent laptop
_RECOMMENDED = "so the detailed engine is recommended: it knows many languages."


def detailed_cost(photos: int) -> str:
    missing = engines.bytes_to_download(engines.BEST)
    download = f"a download of {missing / 1e9:.1f} GB and " if missing else ""
    return f"It takes {download}{about(photos * DETAILED_SECONDS / pool_size())} in the background."


def _is_english(text: str) -> bool:
    with Worker() as worker:  # loading other languages' dictionaries here would stall the window
        return worker.call("photobrowser.language.lemmas:languages_of", [text])[0] == ENGLISH


class Prompts(QObject):
    def __init__(self, browser: Browser) -> None:
        super().__init__(browser)
        self._browser = browser
        self._banners = browser.banners
        self._library = browser.library
        self.lane = Lane(self)
        self._is_under_way = False
        self._checked_text = ""
        browser.indexer.stopped.connect(self._indexed)
        browser.indexer.progressed.connect(self._progressed)
        browser.captioning.saved.connect(self._saved)
        browser.captioning.failed.connect(self._not_saved)
        browser.changed.connect(self._offer_detailed)

    def locate(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self._browser, "Where are these photos now?"):
            self._library.locate(Path(folder))
            self._browser.indexer.watch()
            self._browser.changed.emit()
        self._browser.indexer.restart()

    def change(self, **settings: object) -> None:
        self._library.change(**settings)
        self._browser.indexer.restart()

    def _progressed(self, progress: Progress) -> None:
        if progress.stage == Stage.ANALYSING:
            self._is_under_way = True
            self._banners.dismiss("indexing")

    def _indexed(self) -> None:
        indexer = self._browser.indexer
        if indexer.is_offline:
            text = f"{indexer.error} Meanwhile you can browse, search and caption."
            self._banners.say("indexing", text, {"Locate folder…": self.locate, "Try again": indexer.restart})
        elif indexer.error:
            choices = {"Try again": indexer.restart}
            if self._library.settings.engine == "detailed" and not engines.is_ready(engines.BEST):
                choices["Use the fast engine"] = lambda: self.change(engine="fast")
            self._banners.say("indexing", indexer.error, choices)
        else:
            self._is_under_way |= not indexer.is_paused
            self._banners.dismiss("indexing")

    def _offer_detailed(self) -> None:
        result = self._browser.result
        if result is None or result.snapshot.engine == "detailed":
            return self._banners.dismiss("engine")
        if not self._is_under_way or not len(result.snapshot):
            return None
        if result.snapshot.languages[0] != ENGLISH:
            self._offer(f"Your captions are not in English, {_RECOMMENDED}", "language")
        elif "engine" not in self._banners.texts:
            self._offer("The detailed engine finds photos far more reliably, in many languages.", "offer")
        text = result.view.text
        unknown = result.found.unknown if result.found else []
        if len(unknown) > max(len(words(text)) / 2, 1) and text != self._checked_text:
            self._checked_text = text
            reason = f"This search does not look English, {_RECOMMENDED}"
            self.lane.latest(
                lambda: _is_english(text), lambda is_so: None if is_so else self._offer(reason, "language")
            )
        return None

    def _offer(self, reason: str, occasion: str) -> None:
        """Each occasion is declined once for a library."""
        browser = self._browser
        name = self._browser.own("declined")
        if browser.result and occasion not in browser.preferences.get(name, []):

            def decline() -> None:
                browser.preferences.put(**{name: [*browser.preferences.get(name, []), occasion, "offer"]})

            def accept() -> None:
                self.change(engine="detailed")
                decline()

            text = f"{reason} {detailed_cost(len(browser.result.snapshot))}"
            self._banners.say("engine", text, {"Use it": accept, "Not now": decline})

    def _saved(self, edit: "Edit") -> None:
        browser = self._browser
        browser.status.flash(f"{counted(len(edit.undo), 'caption')} saved" if edit.undo else "Saved")
        browser.indexer.request_soon()
        if not browser.captioning.unsaved:
            self._banners.dismiss("saving")
        if edit.warnings:
            first = edit.warnings[0]
            more = len(edit.warnings) - 1
            self._banners.say(
                "sidecars", f"{first.path} was {first.reason}." + f" So were {more:,} more." * bool(more)
            )
        elif self._library.settings.sidecars is None:
            self._banners.say(
                "sidecars",
                "Saved in the library. Also write your captions to XMP sidecars, small files beside the "
                "photos that digiKam, darktable and Immich read? The photos themselves are never changed.",
                {
                    "Write sidecars": lambda: self.change(sidecars=True),
                    "Library only": lambda: self._library.change(sidecars=False),
                },
            )

    def _not_saved(self, message: str) -> None:
        captioning = self._browser.captioning
        choices = {"Try again": captioning.retry} if captioning.unsaved else None
        self._banners.say(
            "saving", f"Not saved. {message} What you typed is kept while this window is open.", choices
        )
