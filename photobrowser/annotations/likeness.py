"""Whether one picture is plainly an edit of another: retouched, resized, turned, mirrored or cropped.

This compares edges, not network features: a network finds two photos of one temple as alike as a photo
and its crop, and a photo unlike itself on its side.
"""

import io
from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from photobrowser.learning.arrays import Floats

PREVIEW_SIDE = 128  # enough to compare, and for the user to recognise a photo that is gone
COMPARED_SIDE = 56
CROP_SCALES = np.geomspace(1, 0.6, 22)  # of a crop's side; the steps are about one compared pixel
MIN_AREA = 1 / 3  # of the whole that a crop must keep
TURNS = (
    Image.Transpose.ROTATE_90,
    Image.Transpose.ROTATE_180,
    Image.Transpose.ROTATE_270,
    Image.Transpose.FLIP_LEFT_RIGHT,
)
BLUR = 0.8  # compared pixels
MIN_SIDE = 12  # compared pixels; a narrower strip resembles too much
MIN_SLOPE = 0.25  # grey levels a pixel; less is noise
MIN_CORRELATION = 0.8  # docs/measurements.md has the edits and strangers that it was chosen on


def preview_of(jpeg: bytes) -> bytes:
    """A small copy of a thumbnail."""
    image = Image.open(io.BytesIO(jpeg))
    image.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=80)
    return buffer.getvalue()


def looks_the_same(one_jpeg: bytes, other_jpeg: bytes) -> bool:
    return any(each >= MIN_CORRELATION for each in correlations(one_jpeg, other_jpeg))


def correlations(one_jpeg: bytes, other_jpeg: bytes) -> Iterator[float]:
    """For each way in which either could be a part of the other, the correlation of their edges."""
    one, other = (Image.open(io.BytesIO(each)).convert("L") for each in (one_jpeg, other_jpeg))
    for whole, part in ((one, other), (other, one)):
        whole_edges = _edges(whole, COMPARED_SIDE / max(whole.size))
        _, height, width = whole_edges.shape
        for turned in (part, *(part.transpose(turn) for turn in TURNS)):
            fitting = min(width / turned.width, height / turned.height)
            for scale in fitting * CROP_SCALES:
                if scale**2 * turned.width * turned.height >= MIN_AREA * width * height:
                    yield _best_correlation(whole_edges, _edges(turned, scale))


def _edges(image: Image.Image, scale: float) -> Floats:
    """The slopes of brightness, downwards and across."""
    from scipy.ndimage import gaussian_filter

    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    levels = np.asarray(image.resize(size, Image.Resampling.BILINEAR), np.float32)
    slopes = np.stack([gaussian_filter(levels, BLUR, order) for order in ((1, 0), (0, 1))])
    # The root keeps one strong edge from deciding alone.
    return np.sign(slopes) * np.sqrt(np.maximum(np.abs(slopes) - MIN_SLOPE, 0))


def _best_correlation(whole: Floats, part: Floats) -> float:
    """The lesser of the two directions counts: any two landscapes agree on a horizon."""
    if min(part.shape[1:]) < MIN_SIDE:
        return 0
    part = part - part.mean(axis=(1, 2), keepdims=True)
    windows = sliding_window_view(whole, part.shape[1:], axis=(1, 2))
    products = np.einsum("dyxij,dij->dyx", windows, part)
    spreads = np.einsum("dyxij,dyxij->dyx", windows, windows) - windows.sum(axis=(3, 4)) ** 2 / part[0].size
    spreads = spreads * np.square(part).sum(axis=(1, 2), keepdims=True)
    return float((products / np.sqrt(np.maximum(spreads, 1))).min(axis=0).max())
