"""The large preview that many cameras put after a JPEG's picture (CIPA DC-007, the Multi-Picture Format).

An editor drops it, or leaves an offset that no longer points at it. For one that does neither, the picture
must still be coded as its preview is, which an editor's encoder changes. And the preview must look like the
top of the picture, which is the only part that can be decoded without all the rest.
"""

import io
from contextlib import suppress
from typing import cast

import numpy as np
from PIL import Image
from PIL.MpoImagePlugin import MpoImageFile

from photobrowser.photos.formats import jpeg

MIN_REDUCTION = 2  # from the preview to what is needed, which hides its coarser compression
MIN_SAVING = 3  # the picture must have so many times the preview's bytes
MAX_SHAPE_RATIO = 1.01  # 1616 x 1080 stands for 3:2
COMPARED_SHARE = 1 / 12  # of the picture's bytes
MIN_ROWS = 8  # of that strip, at an eighth of its size
CELLS = 32  # across the compared strip
# Levels between two cells. A Panasonic's preview has 0.5 on average, and 2 at most.
MAX_MEAN_DIFFERENCE = 2
MAX_DIFFERENCE = 10

_ENTRIES = 0xB002
_UNDECODED = 128  # libjpeg paints what is missing mid-grey


def preview_of(data: bytes, picture: Image.Image, side: int) -> Image.Image | None:
    """Decoded, with a shorter side of at least `side`. `picture` is the file, opened but not yet loaded."""
    entries = (getattr(picture, "mpinfo", None) or {}).get(_ENTRIES, [])
    for number, entry in enumerate(entries):
        # The other kinds are gain maps, depth maps, and the views of a stereo pair or a panorama.
        is_preview = entry["Attribute"]["MPType"].startswith("Large Thumbnail")
        if is_preview and 0 < MIN_SAVING * entry["Size"] <= entries[0]["Size"] <= len(data):
            with suppress(OSError, ValueError, SyntaxError, EOFError):  # the picture itself will do
                preview = Image.open(io.BytesIO(data), formats=["JPEG"])
                preview.seek(number)
                beginning = data[: int(COMPARED_SHARE * entries[0]["Size"])]
                is_as_shot = jpeg.coding(beginning) == jpeg.coding(data[cast(MpoImageFile, preview).offset :])
                if is_as_shot and _fits(preview, picture, side):
                    preview.draft(None, (side, side))
                    preview.load()
                    if _has_same_top(preview, beginning):
                        preview.info = picture.info  # for its colour profile
                        return preview
    return None


def _fits(preview: Image.Image, picture: Image.Image, side: int) -> bool:
    stretch = preview.width * picture.height / (preview.height * picture.width)
    return (
        preview.mode == picture.mode == "RGB"
        and MIN_REDUCTION * side <= min(preview.size) < min(picture.size)
        and 1 / MAX_SHAPE_RATIO <= stretch <= MAX_SHAPE_RATIO
    )


def _has_same_top(preview: Image.Image, beginning: bytes) -> bool:
    top = Image.open(io.BytesIO(beginning + bytes((0xFF, jpeg.END_OF_IMAGE))), formats=["JPEG"])
    top.draft(None, (1, 1))
    is_decoded = (np.asarray(top)[:, -1] != _UNDECODED).any(axis=1)
    rows = int(np.flatnonzero(is_decoded).max(initial=0)) - 4  # the last blocks may be cut in two
    if rows < MIN_ROWS:
        return False
    size = CELLS, 1 + rows * CELLS // top.width

    def cells(image: Image.Image) -> np.ndarray:
        box = 0, 0, image.width, image.height * rows / top.height
        return np.asarray(image.resize(size, Image.Resampling.BILINEAR, box), np.int16)

    differences = np.abs(cells(preview) - cells(top))
    return bool(differences.mean() <= MAX_MEAN_DIFFERENCE and differences.max() <= MAX_DIFFERENCE)
