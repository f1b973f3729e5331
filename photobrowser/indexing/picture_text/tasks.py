"""What a worker process does to read the text in a picture. Only workers import this."""

import os
from collections.abc import Sequence
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.networks.ocr import ANALYSER, TextLine, load
from photobrowser.photos.finding import is_only_in_cloud
from photobrowser.photos.formats import decoding
from photobrowser.photos.formats.keys import picture_key


def prepare() -> None:
    load()


def read(folder: Path, files: Sequence[tuple[str, int | None]], key: str) -> list[TextLine] | None:
    """From the first of the files that still holds the picture. None if each is away, or has changed."""
    refusal = None
    for path, orientation in files:
        if is_only_in_cloud(folder / path):
            continue
        try:
            data = decoding.read_photo(folder / path)
        except PhotobrowserError as error:
            if os.path.isfile(folder / path):  # it has not gone, alone or with its drive
                refusal = error
            continue
        if picture_key(data, orientation) == key:
            pixels = ANALYSER.pixels_of(decoding.decode(data, orientation, ANALYSER.side).image)
            return ANALYSER.find(pixels)
    if refusal:
        raise refusal
    return None
