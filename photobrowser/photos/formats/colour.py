"""Bringing pixels of any depth, colour space and transparency to 8-bit sRGB."""

import io
from functools import lru_cache

import numpy as np
from PIL import Image, ImageCms

from photobrowser.photos.formats import colour_codes, colour_spaces
from photobrowser.photos.formats.colour_spaces import Space

GROUND = (208, 208, 208)  # both black and white drawings show on it


def reducible(image: Image.Image) -> Image.Image:
    """The image in an 8-bit mode whose pixels can be averaged."""
    if image.mode.startswith(("I", "F")):
        return _eight_bit_grey(image)
    if image.mode in ("P", "PA") or "transparency" in image.info:
        return image.convert("RGBA" if image.has_transparency_data else "RGB")
    return image.convert("L") if image.mode == "1" else image


def to_srgb(image: Image.Image, profile: bytes | None, space: Space | None) -> Image.Image:
    """`space` is the one that a file without a profile names."""
    if not isinstance(profile, bytes):
        profile = None
    elif hdr := _hdr_space(profile):
        profile, space = None, hdr
    alpha = None
    if image.mode in ("RGBA", "LA"):
        alpha = image.getchannel("A")
        image = image.convert(image.mode[:-1])
    transform = _transform(profile, image.mode) if profile else None
    if transform:
        image = transform.apply(image)
    elif space and not profile and image.mode in ("RGB", "L"):
        image = colour_spaces.convert(np.asarray(image.convert("RGB")), space)
    elif image.mode != "RGB":
        image = image.convert("RGB")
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


@lru_cache(maxsize=8)
def _hdr_space(profile: bytes) -> Space | None:
    try:
        name = ImageCms.ImageCmsProfile(io.BytesIO(profile)).profile.profile_description or ""
    except (OSError, ValueError, ImageCms.PyCMSError):
        return None
    codes = colour_codes.of_hdr_profile(profile, name)
    return colour_spaces.named_by(codes) if codes else None


@lru_cache(maxsize=8)  # building a transform costs more than applying it, and a library has few profiles
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if mode == "RGB" and (source.profile.profile_description or "").startswith("sRGB IEC"):
            return None
        return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (OSError, ValueError, ImageCms.PyCMSError):  # damaged, or made for another kind of pixel
        return None
