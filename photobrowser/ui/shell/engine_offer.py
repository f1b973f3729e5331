"""Which engine a library gets: one question for all folders, and a way to say yes later."""

from functools import partial

from photobrowser.library import OpenLibrary
from photobrowser.networks.engines import BEST, DEFAULT
from photobrowser.ui.shell.actions.library import LibraryActions
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.engine_wording import BENEFIT, cost_of_best, download_of_best
from photobrowser.ui.shell.preferences import ENGINE, FORMAT_1_DECLINED_OFFERS, Preferences
from photobrowser.ui.tasks.queues import ignore
from photobrowser.ui.views.result import ViewResult

_ON_ITS_WAY = f"The {BEST.name} engine is on its way"


def apply_answer(library: OpenLibrary, preferences: Preferences) -> None:
    """Before its next run. A library that is indexed changes its engine only after a yes."""
    if not _is_open(library) or preferences.get(FORMAT_1_DECLINED_OFFERS.of(library)):
        return
    answer = preferences.get(ENGINE)
    if answer == BEST.name or not (answer or library.is_indexed or download_of_best()):
        library.change(engine=BEST.name)


def _is_open(library: OpenLibrary) -> bool:
    """An engine that was chosen for this library stays."""
    settings = library.settings
    return not settings.is_engine_chosen and settings.engine == DEFAULT.name


class EngineOffer:
    def __init__(self, browser: Browser, actions: LibraryActions) -> None:
        self._browser = browser
        self._actions = actions
        self._heading = browser.pages.heading
        self._heading.offer.clicked.connect(self._accept)
        browser.navigator.found.connect(self._found)
        browser.indexer.downloader.changed.connect(self._download_changed)
        browser.status.download.cancelled.connect(self._go_back)
        self._open()

    def _open(self) -> None:
        is_unanswered = _is_open(self._browser.library) and not self._browser.preferences.get(ENGINE)
        if is_unanswered and (download := download_of_best()):
            self._ask(download)

    def _ask(self, download: str) -> None:
        text = (
            f"Would you like better search? The {BEST.name} engine {BENEFIT}, and is recommended.\n"
            f"It is one download of {download}, and you can search meanwhile. Settings can change this later."
        )
        self._browser.banners.say("engine", text, {"Download it": self._accept, "No, thanks": self._decline})

    def _accept(self) -> None:
        self._browser.banners.dismiss("engine")
        self._heading.show_offer(_ON_ITS_WAY, is_open=False)
        self._browser.preferences.put(ENGINE, BEST.name)
        self._actions.change(engine=BEST.name)

    def _decline(self) -> None:
        self._browser.preferences.put(ENGINE, DEFAULT.name)

    def _go_back(self) -> None:
        """For later folders too, or the next one would start the download again."""
        self._decline()
        self._actions.change(engine=DEFAULT.name)

    def _found(self, result: ViewResult) -> None:
        if result.snapshot.engine == BEST.name or self._browser.preferences.get(ENGINE):
            self._browser.banners.dismiss("engine")  # it was answered in Settings
        self._offer_at_notice()

    def _offer_at_notice(self) -> None:
        result = self._browser.result
        if result is None or not (result.found and result.found.unknown):
            return
        if result.snapshot.engine == BEST.name and not self._browser.indexer.downloader.error:
            self._heading.show_offer(_ON_ITS_WAY, is_open=False)
            return
        download = download_of_best()
        self._heading.show_offer(
            f"Get the {BEST.name} engine ({download})" if download else f"Use the {BEST.name} engine",
            f"It {BENEFIT}. {cost_of_best(len(result.snapshot))}",
        )

    def _download_changed(self) -> None:
        self._offer_at_notice()
        indexer = self._browser.indexer
        downloader = indexer.downloader
        if not (downloader.engine and downloader.error):
            self._browser.banners.dismiss("download")
            return
        whole = (
            f"The {downloader.engine.name} engine is not here yet, so search goes on with the "
            f"{DEFAULT.name} one. {downloader.error}"
        )
        first, *others = whole.splitlines()
        say = partial(self._browser.banners.say, "download")
        choices = {
            "Try again": indexer.restart,
            f"Keep the {DEFAULT.name} engine": self._go_back,
            "Later": ignore,
        }
        more = {"More": partial(say, whole, choices)} if others else {}
        say(first, choices | more)
