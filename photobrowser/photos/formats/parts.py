"""A worker's tasks for the viewer: any part of a picture at any size, without loss.

The last picture stays decoded, so that panning over it reads no file.
"""

from PIL import Image

from photobrowser.photos import photo_or_video
from photobrowser.photos.formats import decoding
from photobrowser.photos.formats.source import Source

_held: dict[Source, decoding.Picture] = {}  # at most one


def size(source: Source) -> tuple[int, int]:
    """Upright, and in the file's own pixels."""
    picture = _decoded(source)
    return picture.width, picture.height


def part(source: Source, whole: list[int], box: list[int]) -> bytes:
    """The red, green and blue of `box` in the picture as it would be at the size `whole`."""
    image = _decoded(source).image
    left, top, right, bottom = box
    width, height = whole
    if image.size == (width, height):
        return image.crop((left, top, right, bottom)).tobytes()
    within = (
        left * image.width / width,
        top * image.height / height,
        right * image.width / width,
        bottom * image.height / height,
    )
    return image.resize((right - left, bottom - top), Image.Resampling.BICUBIC, within).tobytes()


def forget() -> None:
    _held.clear()


def _decoded(source: Source) -> decoding.Picture:
    if source not in _held:
        forget()  # first, as each can take a gigabyte
        _held[source] = photo_or_video.picture_of(source.file, source.orientation, source.side, source.second)
    return _held[source]
