"""What an indexing run says of itself."""

from dataclasses import dataclass

from photobrowser.errors import Failure


@dataclass(frozen=True)
class IndexReport:
    """`analysed` counts the photos run through a network this time. `warnings` did not stop a photo."""

    photos: int
    analysed: int
    failed: tuple[Failure, ...]
    warnings: tuple[Failure, ...]
    videos_left_out: int = 0  # while videos are turned off
