"""Cutting off the black bars that fit a picture of another shape into a video's frame."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

# A line of a bar is black but for the ringing of compression. Both are levels of 255.
MAX_MEAN = 4
MAX_LEVEL = 48
MIN_BAR = 0.01  # of the side
MAX_BAR = 0.4  # an upright video within a wide one has 0.34; with more, it is a light in the dark


def without_bars(image: Image.Image) -> Image.Image:
    """For the networks, which see a picture worse between bars. Opposite sides lose the same."""
    grey = np.asarray(image.convert("L"))
    top = _bar(grey)
    left = _bar(grey.T)
    return image.crop((left, top, image.width - left, image.height - top)) if top or left else image


def _bar(lines: NDArray[np.uint8]) -> int:
    """How many lines at both ends are black, and one more in which bar and picture blend."""
    is_black = (lines.mean(axis=1) <= MAX_MEAN) & (lines.max(axis=1) <= MAX_LEVEL)
    count = int(np.argmin(is_black & is_black[::-1]))
    return count + 1 if MIN_BAR * len(lines) < count < MAX_BAR * len(lines) - 1 else 0
