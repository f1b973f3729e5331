"""Converting to sRGB from a colour space that a file only names. HDR's highlights are rolled off."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from photobrowser.photos.formats.colour_codes import BT_709, BT_2020, DISPLAY_P3, HLG, PQ, SRGB, Codes

Levels = NDArray[np.floating[Any]]
Pixels = NDArray[np.unsignedinteger[Any]]  # RGB, of 8 or 16 bits
Primaries = tuple[float, float, float, float, float, float]  # x and y of red, green and blue

WHITE_NITS = 203  # a white page in HDR, by ITU-R BT.2408
HLG_PEAK_NITS, HLG_GAMMA = 1000, 1.2  # the reference display of ITU-R BT.2100
KNEE = 0.7  # chosen: light up to this share of white, level 218 in sRGB, is left as it is
PEAK_SIDE = 128  # chosen: the peak is sought at this size, so that a thumbnail and a full view agree
STEPS = 4095  # of linear light; finer than sRGB's darkest levels
PIXELS_AT_ONCE = 1 << 18

_D65 = 0.3127, 0.3290
_PRIMARIES: dict[int, Primaries] = {
    BT_709: (0.64, 0.33, 0.30, 0.60, 0.15, 0.06),
    4: (0.67, 0.33, 0.21, 0.71, 0.14, 0.08),  # NTSC of 1953
    5: (0.64, 0.33, 0.29, 0.60, 0.15, 0.06),  # PAL
    **dict.fromkeys((6, 7), (0.630, 0.340, 0.310, 0.595, 0.155, 0.070)),  # SMPTE C
    BT_2020: (0.708, 0.292, 0.170, 0.797, 0.131, 0.046),
    **dict.fromkeys((11, DISPLAY_P3), (0.680, 0.320, 0.265, 0.690, 0.150, 0.060)),  # 11 is the cinema's P3
    22: (0.630, 0.340, 0.295, 0.605, 0.155, 0.077),  # EBU 3213
}


def _from_srgb(levels: Levels) -> Levels:
    return np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)


def _from_pq(levels: Levels) -> Levels:
    """The EOTF of SMPTE ST 2084, in units of white."""
    power = levels ** (32 / 2523)
    share = (np.maximum(power - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * power)) ** (8192 / 1305)
    return np.asarray(share * 10_000 / WHITE_NITS)


def _from_hlg(levels: Levels) -> Levels:
    """The inverse OETF of ITU-R BT.2100: the scene's light, from 0 to 1."""
    return np.where(
        levels <= 0.5, levels**2 / 3, (np.exp((levels - 0.55991073) / 0.17883277) + 0.28466892) / 12
    )


# Any other curve is shown as sRGB's. That includes video's, BT.709, as in web browsers.
_CURVES: dict[int, Callable[[Levels], Levels]] = {
    4: lambda levels: levels**2.2,
    5: lambda levels: levels**2.8,
    8: lambda levels: levels,
    PQ: _from_pq,
    17: lambda levels: levels**2.6,
    HLG: _from_hlg,
}


@dataclass(frozen=True)
class Space:
    primaries: Primaries
    codes: Codes


ADOBE_RGB = Space((0.64, 0.33, 0.21, 0.71, 0.15, 0.06), Codes(0, 4))


def named_by(codes: Codes) -> Space | None:
    """None for sRGB. Unspecified primaries are taken to be the usual ones."""
    primaries = _PRIMARIES.get(codes.primaries, _PRIMARIES[BT_2020 if codes.is_hdr else BT_709])
    if primaries == _PRIMARIES[BT_709] and codes.transfer not in _CURVES and not codes.is_narrow:
        return None
    return Space(primaries, codes if codes.transfer in _CURVES else codes._replace(transfer=SRGB))


def convert(pixels: Pixels, space: Space) -> Image.Image:
    to_light = _to_light(space, np.iinfo(pixels.dtype).max)
    peak = 1.0
    if space.codes.is_hdr:
        peak = float(to_light(reduced(pixels, PEAK_SIDE)).max())
    srgb_levels = _from_srgb(np.linspace(0, 1, 256))
    to_levels = np.interp(np.linspace(0, 1, STEPS + 1), srgb_levels, np.arange(256)).round().astype(np.uint8)
    shown = np.empty(pixels.shape, np.uint8)
    rows = max(PIXELS_AT_ONCE // pixels.shape[1], 1)
    for top in range(0, len(pixels), rows):
        light = to_light(pixels[top : top + rows])
        if peak > 1:
            light = _rolled_off(light, peak)
        shown[top : top + rows] = to_levels[(light.clip(0, 1) * STEPS).round().astype(np.uint16)]
    return Image.fromarray(shown)


def reduced(pixels: Pixels, side: int) -> Pixels:
    """To a shorter side from `side` to twice that. Pillow has no mode for RGB of 16 bits."""
    factor = min(pixels.shape[:2]) // side
    if factor < 2:
        return pixels
    channels = (Image.fromarray(pixels[..., each].astype(np.int32)).reduce(factor) for each in range(3))
    return np.dstack([np.asarray(each) for each in channels]).astype(pixels.dtype)


def _to_light(space: Space, top: int) -> Callable[[Pixels], Levels]:
    """From pixels to linear light in sRGB's primaries, where white is 1."""
    levels = np.linspace(0, 1, top + 1)
    if space.codes.is_narrow:
        levels = ((255 * levels - 16) / 219).clip(0, 1)
    curve = _CURVES.get(space.codes.transfer, _from_srgb)(levels).astype(np.float32)
    to_xyz = _to_xyz(space.primaries)
    matrix = np.linalg.solve(_to_xyz(_PRIMARIES[BT_709]), to_xyz).T.astype(np.float32)

    def to_light(pixels: Pixels) -> Levels:
        light = curve[pixels]
        if space.codes.transfer == HLG:
            luminance = light @ to_xyz[1].astype(np.float32)
            light *= (HLG_PEAK_NITS / WHITE_NITS * luminance ** (HLG_GAMMA - 1))[..., np.newaxis]
        return np.asarray(light @ matrix)

    return to_light


def _to_xyz(primaries: Primaries) -> Levels:
    x, y = np.array([*primaries, *_D65]).reshape(4, 2).T
    xyz = np.stack([x, y, 1 - x - y]) / y
    return np.asarray(xyz[:, :3] * np.linalg.solve(xyz[:, :3], xyz[:, 3]))


def _rolled_off(light: Levels, peak: float) -> Levels:
    """Above the knee, Reinhard's curve x (1 + x / p²) / (1 + x), which takes the peak p to white.

    The brightest channel sets one factor for all three, so hues stay.
    """
    brightest = np.maximum(np.maximum(light[..., 0], light[..., 1]), light[..., 2]).clip(KNEE)
    x, p = (brightest - KNEE) / (1 - KNEE), (peak - KNEE) / (1 - KNEE)
    shown = KNEE + (1 - KNEE) * np.minimum(x * (1 + x / p**2) / (1 + x), 1)
    return np.asarray(light * (shown / brightest)[..., np.newaxis])
