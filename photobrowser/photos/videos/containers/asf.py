"""The outline of a WMV or ASF file."""

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats.detection import Data
from photobrowser.photos.videos.containers.layout import CUT_OFF, Layout, Span

_HEADER = bytes.fromhex("3026b2758e66cf11a6d900aa0062ce6c")
_BEFORE_PACKETS = 50  # bytes of the data object


def layout_of(data: Data) -> Layout | None:
    if data[:16] != _HEADER:
        return None
    start = int.from_bytes(data[16:24], "little")
    if start + _BEFORE_PACKETS >= len(data):
        raise PhotobrowserError(CUT_OFF)
    size = int.from_bytes(data[start + 16 : start + 24], "little")
    if start + size > len(data):
        raise PhotobrowserError(CUT_OFF)
    end = start + size if size > _BEFORE_PACKETS else len(data)  # a broadcast states no size
    return Layout("asf", Span(start + _BEFORE_PACKETS, end))
