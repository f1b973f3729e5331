"""What the workers' tasks give back."""

from dataclasses import dataclass, field

from photobrowser.learning.arrays import Floats
from photobrowser.networks.runtime import Pixels
from photobrowser.photos.finding import PhotoFile
from photobrowser.photos.metadata.description import Description


@dataclass(frozen=True)
class Described:
    file: PhotoFile
    description: Description
    key: str | None = None  # only where it was asked for
    preview: bytes | None = None


@dataclass(frozen=True)
class Thumbnail:
    jpeg: bytes
    width: int  # of the whole picture, upright
    height: int


@dataclass(frozen=True)
class Analysed:
    """Vectors and pixels go by their analyser's maker."""

    key: str | None = None  # of what the file holds; None where the stored thumbnail served instead
    thumbnail: Thumbnail | None = None  # only where the library has none
    vectors: dict[str, Floats | None] = field(default_factory=dict)
    pixels: dict[str, Pixels] = field(default_factory=dict)  # the input of networks that run on a GPU
    failure: str | None = None
    frames: dict[float, "Analysed"] = field(default_factory=dict)  # of a video, by their seconds
    poster: float | None = None  # the second of one of those; 0 where only its start was read

    @property
    def shown(self) -> "Analysed":
        """What holds the thumbnail and the vectors that stand for the file: a video's poster, or this."""
        return self.frames[self.poster] if self.frames and self.poster is not None else self
