"""The coasts, borders and names that the map is drawn from. resources/map/README.md gives their sources."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from photobrowser import locations
from photobrowser.errors import PhotobrowserError
from photobrowser.learning.arrays import Doubles, Flags, Integers

FILE = "resources/map/outlines.npz"
STEPS = 1000  # to a degree, so about 100 m, which is finer than the source


@dataclass(frozen=True)
class Lines:
    points: Doubles  # a row of latitude and longitude for each, one line after another
    lengths: Integers  # the number of points in each line


@dataclass(frozen=True)
class Labels:
    """In the order in which they appear while zooming in. From then on each keeps clear of the others."""

    texts: Sequence[str]
    points: Doubles
    first_zooms: Doubles
    is_country: Flags  # else a town


@dataclass(frozen=True)
class Outlines:
    shores: Lines  # rings that run clockwise around land, and anticlockwise around water
    borders: Lines
    labels: Labels


def read() -> Outlines:
    file = locations.shipped(FILE)
    try:
        with np.load(file) as stored:
            return Outlines(
                Lines(unpacked(stored["shores"]), stored["shore_lengths"]),
                Lines(unpacked(stored["borders"]), stored["border_lengths"]),
                Labels(
                    stored["texts"].tobytes().decode().split("\n"),
                    unpacked(stored["label_points"]),
                    stored["first_zooms"].astype(float),
                    stored["is_country"],
                ),
            )
    except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile) as error:
        raise PhotobrowserError(f"Cannot read the map's outlines in {file}: {error}") from error


def packed(points: Doubles) -> NDArray[np.uint8]:
    """The steps from point to point, with the sign in the lowest bit and byte by byte, which zips to half."""
    steps = np.diff(np.round(points * STEPS).astype(np.int32), axis=0, prepend=0)
    unsigned = np.where(steps < 0, -2 * steps - 1, 2 * steps).astype("<u4")
    return np.ascontiguousarray(unsigned.view(np.uint8).T)


def unpacked(planes: NDArray[np.uint8]) -> Doubles:
    unsigned = np.ascontiguousarray(planes.T).view("<i4")
    return np.cumsum((unsigned >> 1) ^ -(unsigned & 1), axis=0) / STEPS
