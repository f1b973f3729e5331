"""Reading text in pictures, with the PP-OCRv6 networks that rapidocr's wheel holds.

Importing this needs neither rapidocr nor OpenCV. They are loaded with the first picture.
"""

import numpy as np

from photobrowser.networks.analyser import Analyser
from photobrowser.networks.ocr.lines import Corners, TextLine, plain_text
from photobrowser.networks.runtime import Pixels

__all__ = ["ANALYSER", "SCRIPTS", "SECONDS_PER_PHOTO", "Corners", "TextLine", "load", "plain_text"]

SCRIPTS = (
    "It reads Latin letters with European accents, Chinese and Japanese, "
    "but not Greek, Cyrillic, Korean, Arabic, Hebrew, Thai or Indian scripts."
)
SECONDS_PER_PHOTO = 0.7  # on one core, in a phone's folder of which a tenth are documents


def load() -> None:
    from photobrowser.networks.ocr import sessions

    sessions.load()


def _read(pixels: Pixels) -> list[TextLine]:
    from photobrowser.networks.ocr import reader

    return reader.read(pixels)


ANALYSER = Analyser(
    name="ocr",
    version=1,
    side=2000,
    pixels_of=np.asarray,
    find=_read,
)
