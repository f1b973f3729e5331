"""Combining a photo's own metadata with that of the files beside it."""

import mmap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import TypeVar

from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.photos.formats.detection import Data
from photobrowser.photos.formats.orientation import sidecar_override
from photobrowser.photos.limits import (
    MAX_CAPTION_CHARACTERS,
    MAX_PHOTO_BYTES,
    MAX_SIDECAR_BYTES,
    MAX_TEXT_FILE_BYTES,
    MAX_TEXT_FILE_CAPTIONS,
    is_out_of_reach,
)
from photobrowser.photos.metadata.boilerplate import is_boilerplate, is_boilerplate_title
from photobrowser.photos.metadata.dates import date_in_name
from photobrowser.photos.metadata.description import (
    SIDECAR,
    Caption,
    Description,
    Kind,
    Line,
    Origin,
    SidecarState,
)
from photobrowser.photos.metadata.embedded import Metadata, read_embedded, read_packet
from photobrowser.photos.metadata.fields import Fields
from photobrowser.photos.metadata.picasa import Picasa, read_picasa
from photobrowser.photos.metadata.positions import position_in
from photobrowser.photos.metadata.ratings import rating_in
from photobrowser.photos.metadata.shots import shot_in
from photobrowser.photos.metadata.sidecars import state_of
from photobrowser.photos.metadata.takeout import Takeout, read_takeout
from photobrowser.photos.metadata.written_places import merged, places_in
from photobrowser.photos.names import split_extension
from photobrowser.photos.text import read_text, split_lines, tidy

Content = TypeVar("Content")
EMBEDDED, TAKEOUT = "the file", "Google Takeout"


def describe(folder: Path, path: str, companions: Sequence[str]) -> Description:
    """What the photo's headers and its companions say. What cannot be used becomes a warning."""
    reading = _Reading(folder, path, companions)
    sidecar, sidecar_state = next(reading.each(_read_sidecar, ".xmp"), (Metadata(), SidecarState()))
    takeout = next(reading.each(read_takeout, ".json"), Takeout())
    picasa = next(reading.each(partial(read_picasa, name=PurePosixPath(path).name), ".ini"), Picasa())
    from_text_files = [each for found in reading.each(_read_text_file, ".txt", ".caption") for each in found]
    name = tidy(PurePosixPath(path).name)
    with reading.photo() as data:
        embedded = read_embedded(data)
        orientation = sidecar_override(data, embedded, _orientation_for(name, sidecar))
    reading.warnings += [Failure(path, problem) for problem in embedded.problems]
    camera = embedded.make or sidecar.make, embedded.model or sidecar.model

    def captions(origin: Origin, candidates: Iterable[Caption]) -> Iterator[Line]:
        for each in candidates:
            if reading.fits(each.text, f"a caption ({each.source})") and not is_boilerplate(
                each.text, name, *camera
            ):
                yield Line(origin, Kind.CAPTION, each.source, each.text)

    def others(kind: Kind, what: str, *sources: tuple[str, Sequence[str]]) -> Iterator[Line]:
        first_sources: dict[str, str] = {}
        for source, texts in sources:
            for text in texts:
                if first_sources.setdefault(text, source) == source and reading.fits(text, what):
                    yield Line(Origin.OTHER, kind, source, text)

    titles = others(Kind.TITLE, "the title", (SIDECAR, sidecar.titles), (EMBEDDED, embedded.titles))
    keywords = (SIDECAR, sidecar.keywords) if sidecar.keywords else (EMBEDDED, embedded.keywords)
    people = (SIDECAR, sidecar.people), (EMBEDDED, embedded.people), (TAKEOUT, _distinct(takeout.people))
    lines = (
        *islice(captions(Origin.SIDECAR, (Caption(each.text, SIDECAR) for each in sidecar.descriptions)), 1),
        *islice(
            captions(Origin.DESCRIPTION, (Caption(takeout.description, TAKEOUT), *embedded.descriptions)), 1
        ),
        *captions(Origin.OTHER, from_text_files),
        *islice((each for each in titles if not is_boilerplate_title(each.text, name, *camera)), 1),
        *others(Kind.KEYWORD, "a keyword", keywords),
        *others(Kind.PERSON, "a person's name", *people),
    )
    return Description(
        lines=lines,
        taken=sidecar.taken or embedded.taken or takeout.taken or date_in_name(name),
        orientation=orientation,
        camera=embedded.camera or None,
        camera_time=embedded.taken and ".".join(filter(None, [embedded.taken, embedded.fraction])),
        position=position_in(sidecar.fields)
        or position_in(embedded.fields)
        or takeout.position
        or picasa.position,
        written_place=merged([*places_in(sidecar.fields), *places_in(embedded.fields)]),
        rating=rating_in(sidecar.fields, embedded.fields),
        is_favourite=takeout.is_favourite or picasa.is_starred,
        shot=shot_in(Fields(sidecar.fields | embedded.fields)),
        sidecar=sidecar_state,
        warnings=_distinct(reading.warnings),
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
                try:
                    yield reader(self._folder / companion)
                except PhotobrowserError as error:
                    self.warnings.append(Failure(companion, str(error)))
                    self.is_complete &= not is_out_of_reach(error)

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


def _distinct(items: Iterable[Content]) -> tuple[Content, ...]:
    return tuple(dict.fromkeys(items))


def _read_sidecar(path: Path) -> tuple[Metadata, SidecarState]:
    packet = read_text(path, MAX_SIDECAR_BYTES)
    metadata = read_packet(packet)
    return metadata, state_of(packet, metadata)


def _read_text_file(path: Path) -> list[Caption]:
    lines = [line for line in split_lines(read_text(path, MAX_TEXT_FILE_BYTES)) if line.strip()]
    if len(lines) > MAX_TEXT_FILE_CAPTIONS:
        raise PhotobrowserError(f"the file is above the limit of {MAX_TEXT_FILE_CAPTIONS:,} captions")
    return [Caption(tidy(line), tidy(path.name)) for line in lines]


def _orientation_for(name: str, sidecar: Metadata) -> int | None:
    # A JPEG exported beside its RAW shares a.xmp with it, but has been turned already.
    is_for_another = sidecar.sidecar_for and sidecar.sidecar_for.lower() != split_extension(name)[1].lower()
    return None if is_for_another else sidecar.orientation
