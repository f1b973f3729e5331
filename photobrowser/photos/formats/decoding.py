"""Decoding a photo once, as small as its use allows, upright and in sRGB."""

import io
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pillow_heif
import rawpy
from PIL import ExifTags, Image, ImageFile, UnidentifiedImageError

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats import colour_codes, colour_spaces, heif, jpeg, jpeg_previews
from photobrowser.photos.formats.colour import reducible, to_srgb
from photobrowser.photos.formats.colour_codes import Codes
from photobrowser.photos.formats.detection import Format, format_of
from photobrowser.photos.formats.orientation import TURNS, file_orientation
from photobrowser.photos.limits import MAX_PHOTO_BYTES, MAX_PIXELS, read_limited
from photobrowser.photos.metadata.embedded import Metadata, read_embedded
from photobrowser.photos.videos.containers import quicktime
from photobrowser.photos.videos.containers.layout import CUT_OFF

pillow_heif.register_heif_opener(depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = MAX_PIXELS  # Pillow's own limit is below what phones take

_INVERSES = {6: 8, 8: 6}  # the other orientations undo themselves
_LIBRAW_FLIPS = {0: 1, 1: 2, 2: 4, 3: 3, 4: 5, 5: 8, 6: 6, 7: 7}
_TOO_LARGE = f"above the limit of {MAX_PIXELS // 1_000_000} megapixels"


@dataclass(frozen=True)
class Picture:
    image: Image.Image  # RGB, sRGB, upright, reduced
    width: int  # upright, at full size
    height: int


@dataclass(frozen=True)
class _Decoded:
    image: Image.Image
    size: tuple[int, int]  # the full size, the same way up as the image
    applied: int  # the orientation that the decoder has applied already
    orientation: int  # the one that the file asks for
    codes: Codes | None = None


def read_photo(path: Path) -> bytes:
    return read_limited(path, MAX_PHOTO_BYTES)


def decode(
    data: bytes,
    orientation: int | None,
    side: int,
    embedded: Metadata | None = None,
    *,
    by_preview: bool = False,
) -> Picture:
    """The picture with a shorter side from `side` to twice that, or at full size if it is smaller.

    `orientation` is a sidecar's, and replaces the file's own. `embedded` saves reading the metadata again.
    `by_preview` lets a JPEG's preview stand in. That is not for exports: it may lack an edit to a detail.
    """
    if not data:
        raise PhotobrowserError("the file is empty")
    kind = format_of(data)
    if kind is None and quicktime.has_movie(data):
        raise PhotobrowserError("it is a video with the extension of a picture")
    if kind is None:
        raise PhotobrowserError("not a picture in a known format")
    embedded = embedded or read_embedded(data)
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow remarks on odd metadata that is not used here
            if kind == "JPEG":
                decoded = _Decoded(*_jpeg(data, side, by_preview), 1, embedded.orientation or 1)
            elif kind == "RAW":
                decoded = _raw(data, embedded, side)
            else:
                decoded = _ordinary(data, kind, embedded, side)
            return _finish(decoded, orientation or decoded.orientation, embedded, side)
    except PhotobrowserError:
        raise
    except Exception as error:  # each decoder has its own types for bad data
        raise PhotobrowserError(_cause(error, data, kind)) from error


def _finish(decoded: _Decoded, orientation: int, embedded: Metadata, side: int) -> Picture:
    image = reducible(decoded.image)
    if (factor := min(image.size) // side) > 1:
        image = image.reduce(factor)
    space = colour_spaces.named_by(decoded.codes) if decoded.codes else None
    if space is None and embedded.adobe_rgb and decoded.image.format:  # a developed RAW has none, and is sRGB
        space = colour_spaces.ADOBE_RGB
    image = to_srgb(image, None if decoded.codes else decoded.image.info.get("icc_profile"), space)
    width, height = decoded.size
    if orientation != decoded.applied:
        for turn in (_INVERSES.get(decoded.applied, decoded.applied), orientation):
            if turn in TURNS:
                image = image.transpose(TURNS[turn])
                width, height = (height, width) if turn >= 5 else (width, height)
    if image is decoded.image:
        image = image.copy()  # a plain image, which does not keep the file's bytes alive
    image.info = {}  # or saving it would embed the original's profile and orientation
    return Picture(image, width, height)


def _ordinary(data: bytes, kind: Format, embedded: Metadata, side: int) -> _Decoded:
    image = _open(data, kind)
    size = image.size
    applied = 1
    if kind == "HEIF":
        applied = heif.box_orientation(data)
    elif kind == "TIFF":  # Pillow turns these as it loads them
        applied = image.getexif().get(ExifTags.Base.Orientation, 1)
    orientation, codes = file_orientation(data, embedded), colour_codes.of_file(data)
    if kind == "HEIF" and image.mode == "RGB" and codes and codes.is_hdr:
        return _Decoded(*_hdr_heif(data, codes, side), applied, orientation)
    is_preview = image.draft(None, (side, side)) is not None
    image.load()
    return _Decoded(image, size if is_preview else image.size, applied, orientation, codes)


def _hdr_heif(data: bytes, codes: Codes, side: int) -> tuple[Image.Image, tuple[int, int]]:
    """In sRGB already. Cut to Pillow's 8 bits first, smooth areas would get coloured blotches."""
    pixels = np.asarray(pillow_heif.open_heif(io.BytesIO(data), convert_hdr_to_8bit=False))
    height, width, _ = pixels.shape
    space = colour_spaces.named_by(codes)
    assert space
    return colour_spaces.convert(colour_spaces.reduced(pixels, side), space), (width, height)


def _open(data: bytes, kind: Format) -> ImageFile.ImageFile:
    image = Image.open(io.BytesIO(data), formats=[kind])
    _check_size(*image.size)
    return image


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise PhotobrowserError(f"{width} x {height} pixels is {_TOO_LARGE}")


def _jpeg(data: bytes, side: int, by_preview: bool = False) -> tuple[Image.Image, tuple[int, int]]:
    def load(data: bytes) -> tuple[Image.Image, tuple[int, int]]:
        image = _open(data, "JPEG")
        size = image.size
        if by_preview and (preview := jpeg_previews.preview_of(data, image, side)):
            return preview, size
        image.draft(None, (side, side))
        image.decodermaxblock = len(data)  # libjpeg takes a slower way through the end of each block
        image.load()
        return image, size

    try:
        return load(data)
    except OSError as error:
        if "truncated" not in str(error):
            raise
    # Some cameras leave out the end marker. Given one, libjpeg paints whatever is missing mid-grey.
    image, size = load(data + bytes((0xFF, jpeg.END_OF_IMAGE)))
    # The corner is as high as a fiftieth of the picture and one row of blocks, which may be lost unseen.
    rows = max(image.height // 50, 1) + 16 * image.height // size[1]
    corner = image.crop((image.width - 1, max(image.height - rows, 0), image.width, image.height))
    if jpeg.lacks_scans(data) or all(level in (127, 128) for level in corner.tobytes()):
        raise PhotobrowserError(CUT_OFF)
    return image, size


def _raw(data: bytes, embedded: Metadata, side: int) -> _Decoded:
    with rawpy.RawPy() as raw:
        raw.open_buffer(io.BytesIO(data))
        sizes = raw.sizes
        size = sizes.width, sizes.height
        _check_size(*size)
        image = _raw_preview(raw, side)
        if image is None or min(image.size) < min(side, *size):
            try:
                half = min(size) >= 2 * side
                image = Image.fromarray(raw.postprocess(half_size=half, use_camera_wb=True, user_flip=0))
            except rawpy.LibRawError:
                if image is None:  # otherwise a small preview is better than none
                    raise
    orientation = embedded.orientation or _LIBRAW_FLIPS.get(sizes.flip, 1)
    # Nearly all previews lie as the sensor does; one that stands up was turned by the program that made it.
    if orientation >= 5 and (image.width - image.height) * (size[0] - size[1]) < 0:
        return _Decoded(image, (size[1], size[0]), orientation, orientation)
    return _Decoded(image, size, 1, orientation)


def _raw_preview(raw: rawpy.RawPy, side: int) -> Image.Image | None:
    try:
        preview = raw.extract_thumb()  # LibRaw picks the largest
        if preview.format == rawpy.ThumbFormat.JPEG:
            return _jpeg(preview.data, side)[0]
        return Image.fromarray(preview.data)
    except (rawpy.LibRawError, OSError, TypeError, PhotobrowserError):
        return None


def _cause(error: Exception, data: bytes, kind: Format) -> str:
    if isinstance(error, Image.DecompressionBombError):
        return f"the picture is {_TOO_LARGE}"
    if isinstance(error, MemoryError):
        return "there is not enough memory to decode it"
    if "truncated" in str(error).lower() or _ends_early(data, kind):
        return CUT_OFF
    if isinstance(error, rawpy.LibRawFileUnsupportedError):
        return "the RAW file is damaged, or from a camera that is not supported"
    if isinstance(error, UnidentifiedImageError | rawpy.LibRawError):
        return f"the {kind} file is damaged, cut off or of a kind that is not supported"
    detail = " ".join(str(error).split()) or type(error).__name__
    return f"the {kind} file is damaged ({detail})"


def _ends_early(data: bytes, kind: Format) -> bool:
    if kind == "JPEG":
        return all(marker != jpeg.END_OF_IMAGE for marker, _ in jpeg.segments(data))
    if kind == "WEBP":
        return 8 + int.from_bytes(data[4:8], "little") > len(data)
    return kind in ("HEIF", "AVIF") and heif.is_cut_off(data)
