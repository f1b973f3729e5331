"""All that the window has while a library is open."""

from photobrowser.library import OpenLibrary
from photobrowser.ui.shell.actions.albums import AlbumActions
from photobrowser.ui.shell.actions.duplicates import DuplicateActions
from photobrowser.ui.shell.actions.guesses import GuessActions
from photobrowser.ui.shell.actions.library import LibraryActions
from photobrowser.ui.shell.actions.marks import MarkActions
from photobrowser.ui.shell.actions.open_album import OpenAlbumActions
from photobrowser.ui.shell.actions.photos import PhotoActions
from photobrowser.ui.shell.actions.sharing import SharingActions
from photobrowser.ui.shell.actions.sidebar import SidebarActions
from photobrowser.ui.shell.actions.ticks import TickActions
from photobrowser.ui.shell.actions.topics import TopicActions
from photobrowser.ui.shell.actions.trips import TripActions
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.engine_offer import EngineOffer
from photobrowser.ui.shell.extra_offers import ExtraOffers
from photobrowser.ui.shell.preferences import Preferences
from photobrowser.ui.shell.prompts import Prompts
from photobrowser.ui.tasks.scheduler import Scheduler


class Workspace:
    def __init__(self, library: OpenLibrary, preferences: Preferences, scheduler: Scheduler) -> None:
        self.browser = Browser(library, preferences, scheduler)
        self.library_actions = LibraryActions(self.browser)
        self.photo_actions = PhotoActions(self.browser)
        self.guess_actions = GuessActions(self.browser)
        self.sharing_actions = SharingActions(self.browser)
        self.tick_actions = TickActions(self.browser)
        self.mark_actions = MarkActions(self.browser)
        self.album_actions = AlbumActions(
            self.browser, self.mark_actions, self.sharing_actions.exports.export_view
        )
        self.open_album_actions = OpenAlbumActions(self.browser, self.mark_actions)
        self.topic_actions = TopicActions(self.browser)
        self.trip_actions = TripActions(self.browser)
        self.photo_actions.viewing.export_wanted.connect(self.sharing_actions.exports.export)
        # These only answer signals, which would not keep them alive.
        self._listeners = (
            SidebarActions(self.browser, self.topic_actions),
            DuplicateActions(self.browser, self.photo_actions),
            Prompts(self.browser, self.library_actions),
            EngineOffer(self.browser, self.library_actions),
            ExtraOffers(self.browser, self.library_actions),
        )
        self.browser.navigator.start()  # last, so that all of them see the first result

    def close(self) -> None:
        self.photo_actions.close()
        self.sharing_actions.close()
        self.browser.shut_down()
