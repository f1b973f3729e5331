"""What the rest of the product knows of a picture network, whichever one it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from PIL import Image

from photobrowser.learning.arrays import Floats
from photobrowser.networks.downloads import Download
from photobrowser.networks.prepared import PreparedFile
from photobrowser.networks.runtime import Pixels

if TYPE_CHECKING:
    from torch import Tensor

TextEncoder = Callable[[Sequence[str]], Floats]  # a unit vector for each sentence
DeviceNetwork = Callable[["Tensor"], "Tensor"]  # from a batch of pixels to a batch of vectors


@dataclass(frozen=True)
class Space:
    """Vectors that can be compared with each other. `maker` names the network or model, with its version."""

    kind: Literal["picture", "text"]
    maker: str
    size: int


@dataclass(frozen=True)
class OnDevice:
    """How a network runs on a GPU: in torch, from its published weights."""

    weights: Download
    load: Callable[[str], DeviceNetwork]  # given a device as torch names it
    min_photos: int  # with fewer, the CPU is done before torch has loaded


@dataclass(frozen=True, kw_only=True)
class Analyser:
    """A network that looks at pictures. Its functions are called in worker processes."""

    name: str
    version: int  # raise it with any change that makes its old and new results unfit to be compared
    size: int = 0  # of its vectors
    side: int  # the shorter side, in pixels, that it needs of a picture
    files: tuple[PreparedFile, ...] = ()  # that it runs from, in the order in which they are built
    pixels_of: Callable[[Image.Image], Pixels]
    # The picture's vector. None where the picture holds nothing for it.
    run: Callable[[Pixels], Floats | None] = lambda _: None
    # What it finds that is no vector, as dataclasses. They are stored in the analysis's own row.
    find: Callable[[Pixels], list[Any]] = lambda _: []
    on_device: OnDevice | None = None  # without this the network always runs on the CPU
    # Given a number of threads. With this, search compares sentences with its vectors.
    load_text_encoder: Callable[[int], TextEncoder] | None = None
    # The version before, whose vectors serve until this one has covered the library.
    replaces: "Analyser | None" = None

    @property
    def maker(self) -> str:
        """What its results are stored under."""
        return f"{self.name}-{self.version}"

    @property
    def space(self) -> Space:
        return Space("picture", self.maker, self.size)

    @property
    def versions(self) -> list["Analyser"]:
        """Itself, and the one that it replaces."""
        return [self, self.replaces] if self.replaces else [self]

    def is_ready(self) -> bool:
        """It can be loaded without a download."""
        return all(file.is_ready for file in self.files)
