"""What was written about a photo."""

from dataclasses import dataclass

from photobrowser.errors import Failure

TYPED, SIDECAR = "typed here", "XMP sidecar"  # the sources that can be edited


@dataclass(frozen=True)
class Caption:
    text: str
    source: str  # shown to people: "EXIF", "XMP sidecar", "a.txt", "captions.csv"


@dataclass(frozen=True)
class Description:
    captions: tuple[Caption, ...] = ()
    is_described: bool = False  # the first caption is the description, not a line of a text file
    title: str | None = None
    keywords: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    taken: str | None = None  # ISO local time without an offset, or a bare date
    orientation: int | None = None  # a sidecar's orientation where it overrides the file's
    warnings: tuple[Failure, ...] = ()  # what could not be used; the photo is indexed all the same
