"""Bringing a decoded frame to a picture: reduced, with square pixels, upright and in sRGB."""

import struct
from fractions import Fraction

import numpy as np
from av.video.frame import VideoFrame
from av.video.reformatter import Colorspace, Interpolation, VideoReformatter
from PIL import Image

from photobrowser.photos.formats import colour_spaces
from photobrowser.photos.formats.colour_codes import BT_2020, DISPLAY_P3, SRGB, Codes
from photobrowser.photos.formats.colour_spaces import Pixels
from photobrowser.photos.formats.orientation import TURNS

# The EXIF orientation by the signs of a, b, c and d in a display matrix, which takes x, y to ax + cy, bx + dy
_ORIENTATIONS = {
    (-1, 0, 0, 1): 2,
    (-1, 0, 0, -1): 3,
    (1, 0, 0, -1): 4,
    (0, 1, 1, 0): 5,
    (0, 1, -1, 0): 6,
    (0, -1, -1, 0): 7,
    (0, -1, 1, 0): 8,
}
_MAX_STRETCH = 4  # of a pixel; more is a mistake in the file
_MAX_SD_SIZE = (1279, 576)
_RGB_MATRIX = 0
_KNOWN_MATRICES = (1, 4, 5, 6, 7, 9)  # the codes of ITU-T H.273 that FFmpeg's scaler takes
_SCALING = Interpolation.AREA | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


class Converter:
    """For the frames of one video. The first says which way up they are, and how large."""

    def __init__(self, first: VideoFrame, pixel_shape: Fraction | None, side: int) -> None:
        is_plausible = pixel_shape and 1 / _MAX_STRETCH <= pixel_shape <= _MAX_STRETCH
        self._pixel_shape = pixel_shape if pixel_shape and is_plausible else Fraction(1)
        self._side = side
        self._orientation = _orientation(first)
        self._codes = _codes(first)
        self._scaler = VideoReformatter()
        width, height = self._full_size(first)
        self.size = (height, width) if self._orientation >= 5 else (width, height)

    def reduced(self, frame: VideoFrame) -> Pixels:
        """RGB as it is coded. That serves to compare frames, and `finished` does the rest."""
        width, height = self._full_size(frame)
        scale = min(self._side / min(width, height), 1)
        # The scaler keeps the two fields of an interlaced frame apart. One of them makes the picture.
        fields = 2 if frame.interlaced_frame else 1
        scaled = self._scaler.reformat(
            frame,
            max(round(width * scale), 1),
            max(round(height * scale), 1) * fields,
            "rgb48le" if self._codes.is_hdr else "rgb24",
            src_colorspace=self._guessed_matrix(frame),
            interpolation=_SCALING,
            threads=1,
        )
        return np.array(scaled.to_ndarray()[::fields])

    def finished(self, pixels: Pixels) -> Image.Image:
        space = colour_spaces.named_by(self._codes)
        image = colour_spaces.convert(pixels, space) if space else Image.fromarray(pixels)
        return image.transpose(TURNS[self._orientation]) if self._orientation in TURNS else image

    def _full_size(self, frame: VideoFrame) -> tuple[int, int]:
        return max(int(frame.width * self._pixel_shape), 1), frame.height

    def _guessed_matrix(self, frame: VideoFrame) -> Colorspace | None:
        """Where the file names none, players go by the size."""
        if frame.colorspace in _KNOWN_MATRICES or (frame.colorspace == _RGB_MATRIX and frame.format.is_rgb):
            return None
        if self._codes.primaries == BT_2020 or self._codes.is_hdr:
            return Colorspace.BT2020
        is_hd = frame.width > _MAX_SD_SIZE[0] or frame.height > _MAX_SD_SIZE[1]
        return Colorspace.ITU709 if is_hd else Colorspace.ITU601


def _codes(frame: VideoFrame) -> Codes:
    """Players show standard definition's primaries and curves as sRGB's, which are close to them."""
    codes = Codes(frame.color_primaries, frame.color_trc)
    if codes.is_hdr:
        return codes
    return Codes(codes.primaries if codes.primaries in (BT_2020, DISPLAY_P3) else 0, SRGB)


def _orientation(frame: VideoFrame) -> int:
    """To the nearest quarter turn."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return 1
    a, b, _, c, d = np.array(struct.unpack_from("=5i", bytes(matrix)), np.int64)
    signs = np.sign([a, 0, 0, d] if abs(a) >= abs(b) else [0, b, c, 0])
    return _ORIENTATIONS.get(tuple(signs.tolist()), 1)
