"""Pictures as plain bytes, which a background thread can make without Qt."""

import io
import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from photobrowser.errors import PhotobrowserError

MAX_SIDE = 7000  # pixels; a square of it takes 200 MB
CORNER = 0.035  # the radius of a thumbnail's corners, as a share of its shorter side
MIN_CORNER = 4  # pixels
EDGE_SHADE = 0.15  # by which a thumbnail's outermost pixels are darker, or a white page would have no outline
CUT_ABOVE = 1 / 3  # of what an upright photo loses to its tile, as faces are mostly in its upper part


@dataclass(frozen=True)
class Pixels:
    """Four bytes each: blue, green and red, multiplied by alpha, and alpha. Qt draws that unconverted."""

    data: bytes
    width: int
    height: int
    is_opaque: bool


def corner_radius(side: int) -> float:
    return max(CORNER * side, MIN_CORNER)


def whole(jpeg: bytes) -> Pixels:
    return _opaque(_decoded(jpeg))


def from_rgb(data: bytes, width: int, height: int) -> Pixels:
    return _opaque(Image.frombytes("RGB", (width, height), data))


def size_of(jpeg: bytes) -> tuple[int, int]:
    """Of one that is known to be sound."""
    return JpegImageFile(io.BytesIO(jpeg)).size


def rounded_square(jpeg: bytes, side: int) -> Pixels:
    return rounded(jpeg, side, side)


def rounded(jpeg: bytes, width: int, height: int) -> Pixels:
    """As much of the picture as has this shape, with round corners."""
    image = _decoded(jpeg)
    scale = min(image.width / width, image.height / height)
    across = min(width * scale, image.width)
    down = min(height * scale, image.height)
    left = (image.width - across) // 2
    top = int((image.height - down) * CUT_ABOVE)
    tile = image.resize((width, height), Image.Resampling.HAMMING, (left, top, left + across, top + down))
    mask = _rounded_mask(width, height)
    tile.paste("black", mask=_edge_of(mask))
    tile.putalpha(Image.fromarray(mask))
    return Pixels(tile.tobytes("raw", "BGRa"), width, height, is_opaque=False)


def save_png(pixels: Pixels, file: str) -> None:
    image = Image.frombytes("RGBA", (pixels.width, pixels.height), pixels.data, "raw", "BGRa")
    try:
        image.save(file, "PNG", compress_level=0)
    except OSError as error:
        raise PhotobrowserError(f"Cannot write {file}: {error.strerror or error}.") from error


def _opaque(image: Image.Image) -> Pixels:
    image.putalpha(255)
    return Pixels(image.tobytes("raw", "BGRA"), *image.size, is_opaque=True)


def _decoded(jpeg: bytes) -> Image.Image:
    try:
        image = JpegImageFile(io.BytesIO(jpeg))  # `Image.open` would first import other formats
        if max(image.size) > MAX_SIDE:
            raise ValueError(f"it claims a size of {image.size}")
        image.load()
    except (OSError, SyntaxError, ValueError) as error:
        raise PhotobrowserError("its picture is damaged") from error
    return image if image.mode == "RGB" else image.convert("RGB")


def _rounded_mask(width: int, height: int) -> NDArray[np.uint8]:
    corner = _corner(min(width, height))
    side = len(corner)
    mask = np.full((height, width), 255, np.uint8)
    for turned in (mask, mask[::-1], mask[:, ::-1], mask[::-1, ::-1]):
        turned[:side, :side] = corner
    return mask


def _edge_of(mask: NDArray[np.uint8]) -> Image.Image:
    edge = np.full_like(mask, round(255 * EDGE_SHADE))
    above_or_below = np.minimum(mask[:-2, 1:-1], mask[2:, 1:-1])
    beside = np.minimum(mask[1:-1, :-2], mask[1:-1, 2:])
    edge[1:-1, 1:-1] = (255 - np.minimum(above_or_below, beside)) // round(1 / EDGE_SHADE)
    return Image.fromarray(edge)


@lru_cache(64)  # more sides than are on screen at once
def _corner(side: int) -> NDArray[np.uint8]:
    """The upper left one. Each pixel is as opaque as its centre is far inside the outline, up to a half."""
    radius = corner_radius(side)
    into_corner = np.maximum(radius - 0.5 - np.arange(min(math.ceil(radius), side // 2)), 0)
    cover = np.clip(radius + 0.5 - np.hypot(into_corner[:, np.newaxis], into_corner), 0, 1)
    return np.asarray(np.round(255 * cover), np.uint8)
