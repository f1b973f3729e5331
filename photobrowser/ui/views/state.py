"""What the window shows of a library beside its photos, whichever view is open."""

from collections.abc import Sequence
from dataclasses import dataclass

from photobrowser.annotations.waiting import WaitingCaption
from photobrowser.errors import Failure
from photobrowser.library import OpenLibrary
from photobrowser.photos.text import tidy


@dataclass(frozen=True)
class LibraryState:
    title: str  # names its folders
    failures: Sequence[Failure]
    warnings: Sequence[Failure]
    saved_searches: Sequence[str]
    waiting: Sequence[WaitingCaption]
    restore_notice: Failure | None

    def has_saved(self, text: str) -> bool:
        return tidy(text) in self.saved_searches


def read_state(library: OpenLibrary) -> LibraryState:
    """The notice comes last, as reading the typed data is what restores it."""
    failures, warnings = library.problems()
    typed = library.typed
    return LibraryState(
        library.folders.title(),
        failures,
        warnings,
        typed.saved_searches(),
        typed.waiting_captions(),
        typed.restore_notice(),
    )
