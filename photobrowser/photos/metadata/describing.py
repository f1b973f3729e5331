"""Combining a photo's or a video's own metadata with that of the files beside it."""

import mmap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TypeVar

from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.photos.formats.detection import Data
from photobrowser.photos.formats.orientation import sidecar_override
from photobrowser.photos.limits import (
    MAX_CAPTION_CHARACTERS,
    MAX_PHOTO_BYTES,
    MAX_TEXT_FILE_BYTES,
    MAX_TEXT_FILE_CAPTIONS,
    is_out_of_reach,
)
from photobrowser.photos.metadata.dating import date_taken
from photobrowser.photos.metadata.description import SIDECAR, Caption, Description, SidecarState
from photobrowser.photos.metadata.embedded import Metadata, read_embedded
from photobrowser.photos.metadata.fields import LIVE_ID, Fields
from photobrowser.photos.metadata.lines import Sources, lines_of
from photobrowser.photos.metadata.picasa import Picasa, read_picasa
from photobrowser.photos.metadata.positions import position_in
from photobrowser.photos.metadata.ratings import stated_rating
from photobrowser.photos.metadata.shots import shot_in
from photobrowser.photos.metadata.sidecar_reading import is_sidecar_name, names_another_extension, read_own
from photobrowser.photos.metadata.stars import Ratings
from photobrowser.photos.metadata.takeout import Takeout, read_takeout
from photobrowser.photos.metadata.video_dating import video_date_taken
from photobrowser.photos.metadata.written_places import place_of
from photobrowser.photos.names import is_video_name
from photobrowser.photos.text import read_text, split_lines, tidy
from photobrowser.photos.videos.tags.metadata import read_tags

Content = TypeVar("Content")


def describe(folder: Path, path: str, companions: Sequence[str]) -> Description:
    """What the photo's headers and its companions say. What cannot be used becomes a warning."""
    reading = _Reading(folder, path, companions)
    file_name = PurePosixPath(path).name
    name = tidy(file_name)
    sidecar, sidecar_state, rated = reading.sidecar()
    takeout = next(reading.each(read_takeout, ".json"), Takeout())
    picasa = next(reading.each(partial(read_picasa, name=file_name), ".ini"), Picasa())
    from_text_files = [each for found in reading.each(_read_text_file, ".txt", ".caption") for each in found]
    orientation = duration = None
    if is_video := is_video_name(file_name):
        tags = read_tags(folder / path)
        embedded, duration = tags.metadata, tags.duration
        reading.is_complete &= tags.is_complete
    else:
        with reading.photo() as data:
            embedded = read_embedded(data)
            orientation = sidecar_override(data, embedded, sidecar.orientation)
    reading.warnings += [Failure(path, problem) for problem in embedded.problems]
    lines = lines_of(Sources(name, embedded, sidecar, takeout, picasa, from_text_files), reading.fits)
    position = (
        position_in(sidecar.fields) or position_in(embedded.fields) or takeout.position or picasa.position
    )
    ratings = replace(rated, in_file=stated_rating(embedded.fields))
    dates = embedded.fields, sidecar.fields, takeout.taken, name, position
    return Description(
        lines=lines,
        taken=video_date_taken(*dates, duration or 0) if is_video else date_taken(*dates),
        orientation=orientation,
        camera=embedded.camera or None,
        camera_time=embedded.taken and ".".join(filter(None, [embedded.taken, embedded.fraction])),
        position=position,
        written_place=place_of(sidecar.fields, embedded.fields),
        rating=ratings.stars,
        ratings=ratings,
        is_favourite=takeout.is_favourite or picasa.is_starred,
        shot=shot_in(Fields(sidecar.fields | embedded.fields)),
        duration=duration,
        live_id=embedded.fields.first(LIVE_ID) or None,
        sidecar=sidecar_state,
        warnings=tuple(dict.fromkeys(reading.warnings)),
        is_complete=reading.is_complete,
    )


class _Reading:
    """Opens one photo's files, and gathers what is wrong with them."""

    def __init__(self, folder: Path, path: str, companions: Sequence[str]) -> None:
        self.warnings: list[Failure] = []
        self.is_complete = True
        self._folder = folder
        self._path = path
        self._companions = companions

    def each(self, reader: Callable[[Path], Content], *endings: str) -> Iterator[Content]:
        for companion in self._companions:
            if companion.lower().endswith(endings):
                with self._attempting(companion):
                    yield reader(self._folder / companion)

    def sidecar(self) -> tuple[Metadata, SidecarState, Ratings]:
        name = PurePosixPath(self._path).name
        found = list(filter(is_sidecar_name, self._companions))
        if found:
            with self._attempting(found[0]):
                own = read_own(name, [self._folder / each for each in found])
                if own.first:
                    metadata, state = own.first.metadata, own.state
                    if names_another_extension(name, metadata):  # an export has been turned already
                        metadata = replace(metadata, orientation=None)
                    # Of its fields and their translations, only one is the description.
                    described = replace(metadata, descriptions=(Caption(state.description, SIDECAR),))
                    return described, state, own.first.ratings
        return Metadata(), SidecarState(), Ratings()

    @contextmanager
    def photo(self) -> Iterator[Data]:
        """Only the pages that are looked at get read. An unreadable file is empty; decoding reports it."""
        path = self._folder / self._path
        mapping = None
        try:
            if 0 < path.stat().st_size <= MAX_PHOTO_BYTES:
                with path.open("rb") as file:
                    mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (OSError, ValueError):
            self.is_complete = False
        try:
            yield mapping or b""
        finally:
            if mapping is not None:
                with suppress(BufferError):  # exiv2 still holds it, and it closes when exiv2 lets go
                    mapping.close()

    def fits(self, text: str, what: str) -> bool:
        if len(text) > MAX_CAPTION_CHARACTERS:
            reason = f"{what} is above the limit of {MAX_CAPTION_CHARACTERS:,} characters"
            self.warnings.append(Failure(self._path, reason))
        return len(text) <= MAX_CAPTION_CHARACTERS

    @contextmanager
    def _attempting(self, companion: str) -> Iterator[None]:
        try:
            yield
        except PhotobrowserError as error:
            self.warnings.append(Failure(companion, str(error)))
            self.is_complete &= not is_out_of_reach(error)


def _read_text_file(path: Path) -> list[Caption]:
    lines = [line for line in split_lines(read_text(path, MAX_TEXT_FILE_BYTES)) if line.strip()]
    if len(lines) > MAX_TEXT_FILE_CAPTIONS:
        raise PhotobrowserError(f"the file is above the limit of {MAX_TEXT_FILE_CAPTIONS:,} captions")
    return [Caption(tidy(line), tidy(path.name)) for line in lines]
