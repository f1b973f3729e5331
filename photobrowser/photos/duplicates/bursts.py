"""Bursts: frames from one camera, seconds apart, that look alike."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

import numpy as np

from photobrowser.learning.arrays import TINY, Floats
from photobrowser.photos.duplicates.families import Answers
from photobrowser.photos.duplicates.files import Candidate
from photobrowser.photos.duplicates.fingerprints import as_colours

MAX_GAP = 10  # seconds between two frames
MIN_CORRELATION = 0.9  # of two fingerprints; tests/benchmarks/duplicates.py measures it
MAX_LEVELS_APART = 24  # as a root mean square; bracketed exposures are further apart, and meant to be kept


def bursts(
    files: Iterable[Candidate], fingerprints: Mapping[int, bytes], answers: Answers
) -> list[list[Candidate]]:
    """Each frame follows the one before it closely, and looks like the first, so a pan is no burst."""
    timed = sorted(
        (file.camera, moment, file.path, file)
        for file in files
        if file.camera and file.picture in fingerprints and (moment := file.moment)
    )
    found: list[list[Candidate]] = []
    said: set[str] = set()  # of the frames of the last burst
    last = datetime.min
    for camera, moment, _, file in timed:
        first = found[-1][0] if found else None
        own = answers.get(file.id, frozenset())
        follows = first and first.camera == camera and (moment - last).total_seconds() <= MAX_GAP
        if first and follows and said.isdisjoint(own) and _are_alike(first, file, fingerprints):
            found[-1].append(file)
            said |= own
        else:
            found.append([file])
            said = set(own)
        last = moment
    return [frames for frames in found if len(frames) > 1]


def sharpness(frames: Sequence[Candidate]) -> dict[int, float]:
    """By id. Of two frames of one scene, the sharper takes more bytes at the same quality.

    The thumbnail shows gross blur. The file shows fine blur too, where all are of one format and size.
    """
    are_comparable = len({(file.extension, file.pixels) for file in frames}) == 1
    return {file.id: (file.sharpness or 0) * (file.size if are_comparable else 1) for file in frames}


def _are_alike(one: Candidate, other: Candidate, fingerprints: Mapping[int, bytes]) -> bool:
    if (one.width > one.height) != (other.width > other.height):
        return False
    both = as_colours(fingerprints[one.picture] + fingerprints[other.picture]).astype(np.float32)
    levels_apart = np.sqrt(np.square(both[0, ..., 0] - both[1, ..., 0]).mean())
    return bool(levels_apart <= MAX_LEVELS_APART and _correlation(both) >= MIN_CORRELATION)


def _correlation(both: Floats) -> float:
    one, other = (both - both.mean(axis=(1, 2), keepdims=True)).reshape(2, -1)
    return float(one @ other / max(np.sqrt((one @ one) * (other @ other)), TINY))
