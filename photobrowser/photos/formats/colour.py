"""Bringing pixels of any depth, colour space and transparency to 8-bit sRGB."""

import io
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms

GROUND = (208, 208, 208)  # both black and white drawings show on it

Levels = NDArray[np.floating[Any]]


def _from_srgb_curve(levels: Levels) -> Levels:
    return np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)


# Spaces that files name without embedding a profile: the curve to linear light, and the matrix to sRGB
_NAMED_SPACES: dict[str, tuple[Callable[[Levels], Levels], list[list[float]]]] = {
    "Adobe RGB": (lambda levels: levels**2.2, [[1.3984, -0.3984, 0], [0, 1, 0], [0, -0.0429, 1.0429]]),
    "Display P3": (
        _from_srgb_curve,
        [[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0982]],
    ),
}


def reducible(image: Image.Image) -> Image.Image:
    """The image in an 8-bit mode whose pixels can be averaged."""
    if image.mode.startswith(("I", "F")):
        return _eight_bit_grey(image)
    if image.mode in ("P", "PA") or "transparency" in image.info:
        return image.convert("RGBA" if image.has_transparency_data else "RGB")
    return image.convert("L") if image.mode == "1" else image


def to_srgb(image: Image.Image, profile: bytes | None, space: str | None) -> Image.Image:
    """`space` names the colour space of a file without a profile."""
    alpha = None
    if image.mode in ("RGBA", "LA"):
        alpha = image.getchannel("A")
        image = image.convert(image.mode[:-1])
    transform = _transform(profile, image.mode) if isinstance(profile, bytes) else None
    if transform:
        image = transform.apply(image)
    elif image.mode != "RGB":
        image = image.convert("RGB")
    elif space and not profile:
        image = _from_named_space(image, space)
    if alpha:
        image = Image.composite(image, Image.new("RGB", image.size, GROUND), alpha)
    return image


def _eight_bit_grey(image: Image.Image) -> Image.Image:
    levels = np.asarray(image)
    if image.mode.startswith("I;16"):
        bits = getattr(image, "tag_v2", {}).get(258, (16,))[0]  # Pillow opens 12-bit TIFF in this mode too
        return Image.fromarray((levels >> (bits - 8)).astype(np.uint8))
    # 32-bit integers and floats have no agreed white, so the usual ranges are tried in turn.
    levels = np.nan_to_num(levels.astype(np.float32), copy=False, posinf=0, neginf=0)
    top = float(levels.max())
    white = next((usual for usual in (1, 255, 65535) if top <= usual), top)
    return Image.fromarray((levels.clip(0) * (255 / white)).round().astype(np.uint8))


@lru_cache(maxsize=8)  # building a transform costs more than applying it, and a library has few profiles
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if mode == "RGB" and (source.profile.profile_description or "").startswith("sRGB IEC"):
            return None
        return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (OSError, ValueError, ImageCms.PyCMSError):  # damaged, or made for another kind of pixel
        return None


def _from_named_space(image: Image.Image, space: str) -> Image.Image:
    curve, matrix = _NAMED_SPACES[space]
    to_linear = curve(np.linspace(0, 1, 256)).astype(np.float32)
    linear = to_linear[np.asarray(image)] @ np.array(matrix, np.float32).T
    steps = 4095
    srgb_levels = _from_srgb_curve(np.linspace(0, 1, 256))
    to_levels = np.interp(np.linspace(0, 1, steps + 1), srgb_levels, np.arange(256)).round().astype(np.uint8)
    return Image.fromarray(to_levels[(linear.clip(0, 1) * steps).round().astype(np.uint16)])
