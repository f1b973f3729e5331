"""The photo that others are compared with: one of the library's, or any picture file."""

import os
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from photobrowser.errors import PhotobrowserError
from photobrowser.learning.arrays import Floats
from photobrowser.networks import engines
from photobrowser.search import stills
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.videos import Frame
from photobrowser.store import spaces, vectors
from photobrowser.system.files import change_time, real_path

MAX_REMEMBERED = 4  # files from outside
# From a file and some makers to {"lines", "vectors": {maker: vector}}, or to {"failure"}.
Inspect = Callable[[str, list[str]], Mapping[str, Any]]


@dataclass(frozen=True)
class Reference:
    path: str
    row: int | None  # None for a picture outside the library
    code: Floats
    projection: Floats
    vectors: Mapping[str, Floats]  # by maker, from those of the engine's direct analysers that have seen it
    lines: Sequence[str]  # what is written about it
    frames: Sequence["Reference"] = ()  # of a video in the library; the vectors above are its poster's


class References:
    """Remembers files from outside: one takes a second to analyse, and is asked for with every key typed."""

    def __init__(self, folder: Callable[[], Path], inspect: Inspect) -> None:
        self._folder = folder  # it can move while the library is open
        self._inspect = inspect
        self._remembered = lru_cache(MAX_REMEMBERED)(self._analyse)

    def resolve(self, snapshot: Snapshot, photo: str) -> Reference:
        """`photo` is any spelling of a path. One that the library has not analysed yet is analysed now."""
        path = path_in_library(snapshot.catalogue, self._folder(), photo)
        row = None if path is None else snapshot.catalogue.rows[path]
        if path is not None and row is not None and (found := in_library(snapshot, row, path)):
            return found
        file = self._folder() / (path or photo)
        if not os.path.lexists(file):
            file = Path(photo).absolute()
        if not engines.is_ready(engines.DEFAULT):
            raise PhotobrowserError("The networks are not downloaded yet. Index the folder to fetch them.")
        direct = [each.space.maker for each in snapshot.best_engine.direct if each.is_ready()]
        seen = self._remembered(photo, file, (spaces.FEATURES.maker, *direct), _stamp(file))
        # Rounded as the index stores them, so that a file scores the same inside the library and outside.
        rounded = {
            maker: vector.astype(np.float16).astype(np.float32)
            for maker, vector in seen["vectors"].items()
            if vector is not None
        }
        features = rounded.pop(spaces.FEATURES.maker)[np.newaxis]
        return Reference(
            path or photo,
            row,
            snapshot.model.encode(features)[0],
            snapshot.model.space.project_pictures(features)[0],
            rounded,
            seen["lines"] if row is None else snapshot.lines([row])[0],
        )

    def _analyse(self, photo: str, file: Path, makers: tuple[str, ...], stamp: object) -> Mapping[str, Any]:
        """`stamp` only tells a changed file from the remembered one. A failure is not remembered."""
        seen = self._inspect(str(file), list(makers))
        if "failure" not in seen:
            return seen
        if os.path.lexists(file):
            raise PhotobrowserError(f"Cannot use {photo}: {seen['failure']}.")
        raise PhotobrowserError(f"Cannot use {photo}: there is no such file, in {self._folder()} or here.")


def in_library(snapshot: Snapshot, row: int, path: str, frame: Frame | None = None) -> Reference | None:
    """None until the photo is analysed. With one of a video's frames, it is of that frame alone."""
    codes, projections = spaces.codes(snapshot.model), spaces.projections(snapshot.model)
    direct = [each.space for each in snapshot.best_engine.direct]
    frames = stills.frames_of(snapshot, row)
    pictures = np.array([snapshot.catalogue.pictures[row], *frames])
    with snapshot.transaction() as db:  # search holds a large library's vectors only as compact codes
        stored = {space: vectors.load(db, space, pictures) for space in (codes, projections, *direct)}
    if not stored[codes].present[0]:
        return None
    lines = snapshot.lines([row])[0]

    def of(at: int) -> Reference:
        seen = {space.maker: stored[space].rows[at] for space in direct if stored[space].present[at]}
        return Reference(path, row, stored[codes].rows[at], stored[projections].rows[at], seen, lines)

    if frame and frame.picture in frames:
        return of(1 + frames.index(frame.picture))
    return replace(of(0), frames=[of(at) for at in range(1, len(pictures))])


def path_in_library(catalogue: Catalogue, folder: Path, photo: str) -> str | None:
    """The library's own name for a photo given by any path; None for a file outside it."""
    normal = Path(os.path.normpath(photo)).as_posix()
    spellings = [photo, normal, unicodedata.normalize("NFC", normal), unicodedata.normalize("NFD", normal)]
    for given in (Path(photo), folder / photo):
        file = real_path(given.parent) / given.name if os.path.islink(given) else real_path(given)
        # Photos in further folders go by their absolute paths.
        spellings.append((file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix())
    return next((each for each in spellings if each in catalogue.rows), None)


def _stamp(file: Path) -> tuple[int, ...] | None:
    try:
        status = file.stat()
    except OSError:
        return None  # analysing it will name the cause
    return status.st_size, status.st_mtime_ns, change_time(file, status)
