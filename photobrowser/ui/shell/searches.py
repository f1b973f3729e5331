"""One library's recent searches."""

from photobrowser.library import OpenLibrary
from photobrowser.ui.shell.preferences import FORMAT_1_SAVED_SEARCHES, RECENT_SEARCHES, Preferences

MAX_RECENT = 30


class Searches:
    def __init__(self, library: OpenLibrary, preferences: Preferences) -> None:
        self._preferences = preferences
        self._recent = RECENT_SEARCHES.of(library)
        self._once_saved = FORMAT_1_SAVED_SEARCHES.of(library)

    @property
    def recent(self) -> list[str]:
        return self._preferences.get(self._recent)

    def remember(self, text: str) -> None:
        self._preferences.remember(self._recent, text, MAX_RECENT)

    def clear(self) -> None:
        """As the library is forgotten."""
        self._preferences.put(self._recent, [])
        self._preferences.put(self._once_saved, [])
