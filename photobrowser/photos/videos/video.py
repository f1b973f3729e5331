"""What is read from a video."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

MAX_FRAMES = 40


class Frame(NamedTuple):
    second: float  # from the start, as a player counts
    image: Image.Image  # RGB, sRGB, upright, with square pixels


@dataclass(frozen=True)
class Video:
    width: int  # upright, at full size
    height: int
    duration: float  # seconds
    frames: list[Frame]  # at least one, in the order of time
    poster: int  # an index into the frames


def frame_count(duration: float) -> int:
    """5 for five seconds, 10 for a minute, 25 for ten minutes, and the most from half an hour on.

    A video in which little changes gets fewer. Only a slide show gets more, up to `MAX_FRAMES`.
    """
    return min(round(3 + 0.9 * math.sqrt(duration)), MAX_FRAMES)
