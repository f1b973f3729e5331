"""What an export tells its worker processes about a photo."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Original:
    """A photo's file, as the library last read it."""

    file: Path
    companions: tuple[str, ...] = ()  # the names of its sidecars and text files
    orientation: int | None = None  # a sidecar's, where it overrides the file's
    key: str | None = None  # of its picture
    stamp: str = ""  # its size and time
    size: tuple[int, int] | None = None  # in pixels, upright


@dataclass(frozen=True)
class Facts:
    """What the library says about a photo, whether that was typed or read."""

    caption: str = ""
    title: str = ""
    keywords: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    taken: str | None = None  # ISO local time without an offset, or a bare date
    position: tuple[float, float] | None = None
    rating: int = 0
    place_names: tuple[str, ...] = ()  # all the names of its address
