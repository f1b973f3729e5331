"""One moment of a video, reduced, and how alike two of them are."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from photobrowser.learning.arrays import Floats
from photobrowser.photos.formats.colour_spaces import Pixels

SKETCH_SIDE = 24
# Root mean square differences between sketches, in levels of 255. Among 600 of Flickr8k's dev photos the
# least is 26, and 18 where they stand between black bars.
SAME = 2.5  # coding a still picture again changes it by less
ALIKE = 12.0
ALIKE_IF_SHAKEN = 18.0
SHAKE = 2  # how far a camera in the hand strays, in pixels of a sketch
BLANK_CONTRAST = 3.0  # the standard deviation of a black or plain frame, with its noise


@dataclass(frozen=True, eq=False)
class Sample:
    second: float
    until: float  # the picture is known to stay the same up to here
    pixels: Pixels
    sketch: Floats

    def distance(self, other: "Sample") -> float:
        return float(np.sqrt(np.mean(np.square(self.sketch - other.sketch))))

    def is_shaken_copy(self, other: "Sample") -> bool:
        centre = self.sketch[SHAKE:-SHAKE, SHAKE:-SHAKE]
        shifted = sliding_window_view(other.sketch, centre.shape)
        return bool(np.square(shifted - centre).mean(axis=(-3, -2, -1)).min() <= ALIKE_IF_SHAKEN**2)

    def extended(self, later: "Sample") -> "Sample":
        """By a sample of the same picture. An encoder improves a picture for as long as it stays."""
        return replace(self, until=later.until, pixels=later.pixels)

    @property
    def middle(self) -> float:
        return (self.second + self.until) / 2

    @property
    def is_blank(self) -> bool:
        return bool(self.sketch.std(axis=(0, 1)).max() < BLANK_CONTRAST)

    @cached_property
    def detail(self) -> float:
        """The mean step between neighbouring pixels. Darkness, a fade and blur all lower it."""
        green = _eight_bit(self.pixels)[..., 1].astype(np.int16)
        return float(sum(np.abs(np.diff(green, axis=axis)).sum() for axis in (0, 1)) / green.size)


def sample_of(pixels: Pixels, second: float, until: float) -> Sample:
    sketch = Image.fromarray(_eight_bit(pixels)).resize((SKETCH_SIDE, SKETCH_SIDE), Image.Resampling.BOX)
    return Sample(second, until, pixels, np.asarray(sketch, np.float32))


def _eight_bit(pixels: Pixels) -> Pixels:
    return pixels if pixels.dtype == np.uint8 else (pixels >> 8).astype(np.uint8)
