"""One library's recent and saved searches."""

from photobrowser.library import OpenLibrary
from photobrowser.ui.shell.preferences import RECENT_SEARCHES, SAVED_SEARCHES, Preferences

MAX_RECENT = 30


class Searches:
    def __init__(self, library: OpenLibrary, preferences: Preferences) -> None:
        self._preferences = preferences
        self._recent = RECENT_SEARCHES.of(library)
        self._saved = SAVED_SEARCHES.of(library)

    @property
    def recent(self) -> list[str]:
        return self._preferences.get(self._recent)

    @property
    def saved(self) -> list[str]:
        return self._preferences.get(self._saved)

    def remember(self, text: str) -> None:
        self._preferences.remember(self._recent, text, MAX_RECENT)

    def set_saved(self, text: str, is_saved: bool) -> None:
        if not is_saved:
            self._preferences.forget(self._saved, text)
        elif text.strip():
            self._preferences.remember(self._saved, text)

    def clear(self) -> None:
        self._preferences.put(self._recent, [])
        self._preferences.put(self._saved, [])
