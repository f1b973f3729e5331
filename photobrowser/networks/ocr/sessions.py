"""The two networks, opened straight from rapidocr's folder.

rapidocr's own loader is not used: it downloads what it misses into that folder, and logs to the terminal.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from photobrowser import extras
from photobrowser.errors import PhotobrowserError
from photobrowser.learning.arrays import Floats
from photobrowser.networks.runtime import Pixels, open_session


@dataclass(frozen=True)
class Sessions:
    detector: Any  # the probability that each pixel lies in the core of a line
    recogniser: Any  # for each step along a line, the probability of each of `characters`
    characters: list[str]  # the first stands for none


@cache
def load() -> Sessions:
    cv2.setNumThreads(1)
    recogniser = _open("PP-OCRv6_rec_small.onnx")
    listed = recogniser.get_modelmeta().custom_metadata_map["character"].splitlines()
    return Sessions(_open("PP-OCRv6_det_small.onnx"), recogniser, ["", *listed, " "])


def run(session: Any, pixels: Pixels, min_width: int = 0) -> Floats:
    """Both take blue, green and red from -1 to 1, and are used to grey padding on the right."""
    height, width, _ = pixels.shape
    batch = np.zeros((1, 3, height, max(width, min_width)), np.float32)
    batch[0, :, :, :width] = pixels.transpose(2, 0, 1)[::-1] / np.float32(127.5) - 1
    return session.run(None, {"x": batch})[0][0]


def _open(name: str) -> Any:
    path = Path(str(files("rapidocr"))) / "models" / name
    try:
        return open_session(path, takes_any_size=True)
    except PhotobrowserError as error:
        raise PhotobrowserError(
            f"The network {path} is missing or damaged. Uninstall rapidocr, and install it again. "
            + extras.how_to_get(extras.TEXT.name)
        ) from error
