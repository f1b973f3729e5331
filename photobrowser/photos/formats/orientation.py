"""Which way up a photo is, as an EXIF orientation (1 to 8) that applies to the pixels as they are stored."""

from PIL import Image

from photobrowser.photos.formats.detection import Data, format_of
from photobrowser.photos.formats.heif import box_orientation
from photobrowser.photos.metadata.embedded import Metadata

TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def file_orientation(data: Data, embedded: Metadata) -> int:
    """In HEIC and AVIF the EXIF value repeats the boxes, so it counts only where they do not turn."""
    boxes = _by_boxes(data)
    return boxes if boxes != 1 else embedded.orientation or 1


def sidecar_override(data: Data, embedded: Metadata, sidecar: int | None) -> int | None:
    """The sidecar's orientation if it changes anything."""
    if sidecar == file_orientation(data, embedded):
        return None
    # A program that got the picture from a HEIF decoder saw it already turned, and calls that upright.
    if _by_boxes(data) != 1 and sidecar in (1, embedded.orientation):
        return None
    return sidecar


def _by_boxes(data: Data) -> int:
    return box_orientation(data) if data[4:8] == b"ftyp" and format_of(data) != "RAW" else 1
