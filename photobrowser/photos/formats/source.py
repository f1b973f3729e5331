"""What to decode. It stands apart from the decoders, which the window's process does not load."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Source:
    file: Path
    orientation: int | None  # a sidecar's
    version: int  # another number says that the file has changed
    side: int  # the shorter side that is needed
    second: float | None = None  # of a video's frame; None for its poster
