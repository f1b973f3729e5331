"""Reading what the list of waiting captions shows, off the window's thread."""

from collections.abc import Sequence
from dataclasses import dataclass

from photobrowser.annotations.targets import Target
from photobrowser.annotations.waiting import WaitingCaption
from photobrowser.errors import PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.search.catalogue import Catalogue
from photobrowser.ui.tasks import pixels
from photobrowser.ui.tasks.pixels import Pixels


@dataclass(frozen=True)
class WaitingItem:
    caption: WaitingCaption
    picture: Pixels | None  # of the photo that it waits for
    newcomer: Target | None  # the picture that took its name
    newcomer_picture: Pixels | None


@dataclass(frozen=True)
class WaitingPage:
    items: list[WaitingItem]
    captions: int  # how many wait in all
    only_marks: int  # missing photos that have marks and no caption


def read_items(
    library: OpenLibrary, captions: Sequence[WaitingCaption], limit: int, side: int
) -> WaitingPage:
    """The captions come first."""
    only_marks = library.typed.waiting_marks()
    catalogue = library.snapshot().catalogue
    items = []
    for caption in [*captions, *only_marks][:limit]:
        picture = _square(library.typed.waiting_preview(caption), side)
        if caption.is_name_taken and caption.path in catalogue.rows:
            thumbnail = _thumbnail(library, catalogue, caption.path)
            newcomer = library.typed.target(caption.path)
            items.append(WaitingItem(caption, picture, newcomer, _square(thumbnail, side)))
        else:
            items.append(WaitingItem(caption, picture, None, None))
    return WaitingPage(items, len(captions), len(only_marks))


def _thumbnail(library: OpenLibrary, catalogue: Catalogue, path: str) -> bytes | None:
    ((jpeg, _),) = library.thumbnails([(int(catalogue.pictures[catalogue.rows[path]]), 0)])
    return jpeg


def _square(jpeg: bytes | None, side: int) -> Pixels | None:
    try:
        return pixels.rounded_square(jpeg, side) if jpeg else None
    except PhotobrowserError:  # its caption must still be listed
        return None
