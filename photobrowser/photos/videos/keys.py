"""A video's key: a hash of samples of its media and of its tables of frames, blind to its metadata."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from photobrowser.photos.videos.containers import layout_of, mapped
from photobrowser.photos.videos.containers.layout import Span

# Changing any of these changes every key.
SAMPLES = 17  # evenly spread, from the first byte to the last
MEDIA_SAMPLE_BYTES = 8192
TABLE_SAMPLE_BYTES = 65536  # the sizes of two hours' frames are hashed in full


def video_key(path: Path) -> str:
    """32 hex digits. It needs no decoder, so it is the same with any version of FFmpeg."""
    digest = hashlib.sha256(b"video:")
    with mapped(path) as (_, data):
        layout = layout_of(data)
        parts = [(layout.media, MEDIA_SAMPLE_BYTES), *((each, TABLE_SAMPLE_BYTES) for each in layout.tables)]
        for span, size in parts:
            digest.update(b"%d:" % (span.end - span.start))
            for start, end in _samples(span, size):
                digest.update(data[start:end])
    return digest.hexdigest()[:32]


def _samples(span: Span, size: int) -> Iterator[Span]:
    length = span.end - span.start
    if length <= SAMPLES * size:
        yield span
        return
    for number in range(SAMPLES):
        start = span.start + number * (length - size) // (SAMPLES - 1)
        yield Span(start, start + size)
