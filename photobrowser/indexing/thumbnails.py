"""Small JPEGs of a decoded picture. Only workers import this."""

import io

from PIL import Image

from photobrowser.indexing.results import Thumbnail
from photobrowser.photos.formats.decoding import Picture

SIDE = 256  # the shorter one
LONG_SIDE = 512  # at most, so a panorama's shorter side is less
QUALITY = 80


def thumbnail_of(picture: Picture) -> Thumbnail:
    size = picture.image.size
    scale = min(SIDE / min(size), LONG_SIDE / max(size))
    return Thumbnail(jpeg_of(picture.image, scale, QUALITY), picture.width, picture.height)


def jpeg_of(image: Image.Image, scale: float, quality: int) -> bytes:
    if scale < 1:
        size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
        image = image.resize(size, Image.Resampling.BICUBIC)
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=quality)
    return buffer.getvalue()
