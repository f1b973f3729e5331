"""Small videos, made from pictures."""

import os
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from PIL import Image, ImageOps

# By extension: the container and the codec
KINDS = {
    ".mp4": ("mp4", "libx264"),
    ".m4v": ("mp4", "libx264"),
    ".mov": ("mov", "libx264"),
    ".3gp": ("3gp", "mpeg4"),
    ".avi": ("avi", "mpeg4"),
    ".mkv": ("matroska", "libx264"),
    ".webm": ("webm", "libvpx"),
    ".mts": ("mpegts", "libx264"),
    ".m2ts": ("mpegts", "libx264"),
    ".mpg": ("mpeg", "mpeg2video"),
    ".mod": ("vob", "mpeg2video"),
    ".wmv": ("asf", "wmv2"),
}
_OPTIONS = {
    "libx264": {"preset": "ultrafast"},
    "libx265": {"preset": "ultrafast", "x265-params": "log-level=none:pools=none:frame-threads=1"},
    "libvpx": {"deadline": "realtime", "cpu-used": "8"},
}


def scene(seed, size=(160, 120)):
    """A picture of soft coloured patches that is unlike that of any other seed."""
    patches = np.random.default_rng(seed).integers(20, 236, (4, 5, 3), np.uint8)
    return Image.fromarray(patches).resize(size, Image.Resampling.BICUBIC)


def make_clip(
    path,
    pictures,
    seconds=1.0,
    *,
    size=(160, 120),
    rate=5,
    keyframes=250,
    codec=None,
    options=None,
    container_options=None,
    metadata=None,
    rotation=0,
    mirrored=False,
    start=0,
    settings=None,
):
    """Show each picture (an image or a file), cropped to `size`, for `seconds`: one number, or one each.

    The extension chooses container and codec. `metadata` are FFmpeg's tags, such as `creation_time`
    ("2024-05-06T07:08:09Z"), `location` ("+48.8584+002.2945/"), `title` and `description`. `rotation` is how
    far a player turns the pictures anticlockwise. `settings` are attributes of the encoder.
    """
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    container, usual_codec = KINDS[path.suffix.lower()]
    codec = codec or usual_codec
    lengths = seconds if isinstance(seconds, list | tuple) else [seconds] * len(pictures)
    with av.open(
        f"file:{os.path.abspath(path)}", "w", container, container_options=container_options
    ) as output:
        output.metadata.update(metadata or {})
        stream = output.add_stream(codec, rate, _OPTIONS.get(codec, {}) | (options or {}))
        stream.width, stream.height = size
        stream.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        stream.gop_size = keyframes
        stream.thread_count = 1
        for name, value in (settings or {}).items():
            setattr(stream.codec_context, name, value)
        if rotation or mirrored:
            stream.set_display_rotation(rotation, hflip=mirrored)
        number = round(start * rate)
        for picture, length in zip(pictures, lengths, strict=True):
            frame = _frame(picture, stream)
            for _ in range(max(round(length * rate), 1)):
                frame.pts, frame.time_base = number, 1 / Fraction(rate)
                output.mux(stream.encode(frame))
                number += 1
        output.mux(stream.encode())
    return path


def _frame(picture, stream):
    if isinstance(picture, av.VideoFrame):
        return picture
    if not isinstance(picture, Image.Image):
        with Image.open(picture) as image:
            picture = ImageOps.exif_transpose(image)
    fitted = ImageOps.fit(picture.convert("RGB"), (stream.width, stream.height))
    is_hd = stream.width >= 1280 or stream.height > 576  # what players take an unnamed matrix to be
    matrix = {1: "itu709", 6: "itu601", 9: "bt2020"}.get(stream.colorspace, "itu709" if is_hd else "itu601")
    return av.VideoFrame.from_image(fitted).reformat(
        format=stream.pix_fmt, dst_colorspace=matrix, dst_color_range=stream.color_range or 1, threads=1
    )
