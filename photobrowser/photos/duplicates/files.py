"""What is known of a file that may have duplicates."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from photobrowser.photos.names import RAW_EXTENSIONS, extension_of


class Candidate(NamedTuple):
    id: int
    path: str
    picture: int
    stack: int  # the id of its stack's cover
    is_hidden: bool
    size: int  # bytes
    width: int
    height: int
    taken: str | None
    camera: str | None
    camera_time: str | None
    has_position: bool
    sharpness: float | None  # its thumbnail's bytes, where it may be a frame of a burst
    neighbours: int = 0  # files of its day in its folder, where its picture is in another folder too

    @property
    def pixels(self) -> int:
        return self.width * self.height

    @property
    def extension(self) -> str:
        return extension_of(self.path)

    @property
    def is_raw(self) -> bool:
        return self.extension in RAW_EXTENSIONS

    @property
    def moment(self) -> datetime | None:
        """By the camera's clock, where that gives a time of day."""
        if self.camera_time and "T" in self.camera_time:
            with suppress(ValueError):  # a fraction in other digits
                return datetime.fromisoformat(self.camera_time)
        return None
