"""Pictures as plain bytes, which a background thread can make without Qt."""

import io
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from photobrowser.errors import PhotobrowserError

MAX_SIDE = 7000  # pixels, for zooming; a square of it takes 200 MB
CORNER = 0.035  # the radius of a thumbnail's corners, as a share of its side
MIN_CORNER = 4  # pixels
CUT_ABOVE = 1 / 3  # of what an upright photo loses to the square, as faces are mostly in its upper part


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
    image = _decoded(jpeg)
    image.putalpha(255)
    return Pixels(image.tobytes("raw", "BGRA"), *image.size, is_opaque=True)


def rounded_square(jpeg: bytes, side: int) -> Pixels:
    image = _decoded(jpeg)
    shorter = min(image.size)
    left = (image.width - shorter) // 2
    top = int((image.height - shorter) * CUT_ABOVE)
    square = image.resize((side, side), Image.Resampling.HAMMING, (left, top, left + shorter, top + shorter))
    square.putalpha(_rounded_mask(side))
    return Pixels(square.tobytes("raw", "BGRa"), side, side, is_opaque=False)


def save_png(pixels: Pixels, file: str) -> None:
    image = Image.frombytes("RGBA", (pixels.width, pixels.height), pixels.data, "raw", "BGRa")
    try:
        image.save(file, "PNG", compress_level=0)
    except OSError as error:
        raise PhotobrowserError(f"Cannot write {file}: {error.strerror or error}.") from error


def _decoded(jpeg: bytes) -> Image.Image:
    try:
        image = JpegImageFile(io.BytesIO(jpeg))  # `Image.open` would first import other formats
        if max(image.size) > MAX_SIDE:
            raise ValueError(f"it claims a size of {image.size}")
        image.load()
    except (OSError, SyntaxError, ValueError) as error:
        raise PhotobrowserError("its picture is damaged") from error
    return image if image.mode == "RGB" else image.convert("RGB")


@lru_cache(8)  # more sides than are on screen at once
def _rounded_mask(side: int) -> Image.Image:
    """Each pixel is as opaque as its centre is far inside the outline, up to half a pixel."""
    radius = corner_radius(side)
    from_middle = np.abs(np.arange(side) + 0.5 - side / 2)
    into_corner = np.maximum(from_middle - (side / 2 - radius), 0)
    cover = np.clip(radius + 0.5 - np.hypot(into_corner[:, np.newaxis], into_corner), 0, 1)
    return Image.fromarray(np.round(255 * cover).astype(np.uint8))
