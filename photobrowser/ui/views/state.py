"""What the window shows of a library beside its photos, whichever view is open."""

from collections.abc import Sequence
from dataclasses import dataclass

from photobrowser.annotations.waiting import WaitingCaption
from photobrowser.errors import Failure
from photobrowser.library import OpenLibrary
from photobrowser.library.picture_text import count_unread
from photobrowser.networks import engines
from photobrowser.photos.text import tidy


@dataclass(frozen=True)
class LibraryState:
    title: str  # names its folders
    failures: Sequence[Failure]
    warnings: Sequence[Failure]
    saved_searches: Sequence[str]
    waiting: Sequence[WaitingCaption]
    restore_notice: Failure | None
    videos: bool | None  # this and the next are as in the settings
    text: bool | None
    engine: str  # the best that can be used now, up to the chosen one
    videos_left_out: int
    unread: int  # pictures whose text is still to be read; 0 while that is off

    def has_saved(self, text: str) -> bool:
        return tidy(text) in self.saved_searches


def read_state(library: OpenLibrary) -> LibraryState:
    """The notice comes after the typed data, as reading that is what restores it."""
    failures, warnings = library.problems()
    typed = library.typed
    settings = library.settings
    return LibraryState(
        library.folders.title(),
        failures,
        warnings,
        typed.saved_searches(),
        typed.waiting_captions(),
        typed.restore_notice(),
        settings.videos,
        settings.text,
        engines.best_ready(engines.named(settings.engine)).name,
        0 if settings.videos else library.videos_left_out(),
        count_unread(library) if settings.text else 0,
    )
