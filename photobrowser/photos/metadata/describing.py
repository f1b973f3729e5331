"""Combining a photo's own metadata with that of the files beside it."""

import mmap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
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
)
from photobrowser.photos.metadata.boilerplate import is_boilerplate, is_boilerplate_title
from photobrowser.photos.metadata.dates import date_in_name
from photobrowser.photos.metadata.description import SIDECAR, Caption, Description
from photobrowser.photos.metadata.embedded import Metadata, read_embedded, read_packet
from photobrowser.photos.metadata.takeout import Takeout, read_takeout
from photobrowser.photos.names import split_extension
from photobrowser.photos.text import read_text, split_lines, tidy

Content = TypeVar("Content")


def describe(folder: Path, path: str, companions: Sequence[str]) -> Description:
    """What the photo's headers and its companions say. What cannot be used becomes a warning."""
    warnings: list[Failure] = []

    def read_each(reader: Callable[[Path], Content], *endings: str) -> Iterator[Content]:
        for companion in companions:
            if companion.lower().endswith(endings):
                try:
                    yield reader(folder / companion)
                except PhotobrowserError as error:
                    warnings.append(Failure(companion, str(error)))

    sidecar = next(read_each(_read_sidecar, ".xmp"), Metadata())
    takeout = next(read_each(read_takeout, ".json"), Takeout())
    lines = [line for found in read_each(_read_text_file, ".txt", ".caption") for line in found]
    name = tidy(PurePosixPath(path).name)
    with _mapped(folder / path) as data:
        embedded = read_embedded(data)
        orientation = sidecar_override(data, embedded, _orientation_for(name, sidecar))
    camera = embedded.make or sidecar.make, embedded.model or sidecar.model

    def fits(text: str, what: str) -> bool:
        if len(text) > MAX_CAPTION_CHARACTERS:
            warnings.append(
                Failure(path, f"{what} is above the limit of {MAX_CAPTION_CHARACTERS:,} characters")
            )
        return len(text) <= MAX_CAPTION_CHARACTERS

    def usable(caption: Caption) -> bool:
        text = caption.text
        return fits(text, f"a caption ({caption.source})") and not is_boilerplate(text, name, *camera)

    descriptions = (
        *(Caption(caption.text, SIDECAR) for caption in sidecar.descriptions),
        Caption(takeout.description, "Google Takeout"),
        *embedded.descriptions,
    )
    captions: dict[str, Caption] = {}
    description = next(filter(usable, descriptions), None)
    for caption in (description, *filter(usable, lines)):
        if caption:
            captions.setdefault(caption.text, caption)
    titles = (title for title in (*sidecar.titles, *embedded.titles) if fits(title, "the title"))
    title = next((title for title in titles if not is_boilerplate_title(title, name, *camera)), None)
    keywords = tuple(word for word in sidecar.keywords or embedded.keywords if fits(word, "a keyword"))
    names = dict.fromkeys((*sidecar.people, *embedded.people, *takeout.people))
    people = tuple(person for person in names if fits(person, "a person's name"))
    return Description(
        captions=tuple(captions.values()),
        is_described=description is not None,
        title=title,
        keywords=keywords,
        people=people,
        taken=sidecar.taken or embedded.taken or takeout.taken or date_in_name(name),
        orientation=orientation,
        warnings=tuple(dict.fromkeys(warnings)),
    )


@contextmanager
def _mapped(path: Path) -> Iterator[Data]:
    """Only the pages that are looked at get read. An unreadable file is empty here; decoding reports it."""
    mapping = None
    with suppress(OSError, ValueError):
        if 0 < path.stat().st_size <= MAX_PHOTO_BYTES:
            with path.open("rb") as file:
                mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    if mapping is None:
        yield b""
        return
    try:
        yield mapping
    finally:
        with suppress(BufferError):  # exiv2 still holds it, and it closes when exiv2 lets go
            mapping.close()


def _read_sidecar(path: Path) -> Metadata:
    return read_packet(read_text(path, MAX_SIDECAR_BYTES))


def _read_text_file(path: Path) -> list[Caption]:
    lines = [line for line in split_lines(read_text(path, MAX_TEXT_FILE_BYTES)) if line.strip()]
    if len(lines) > MAX_TEXT_FILE_CAPTIONS:
        raise PhotobrowserError(f"the file is above the limit of {MAX_TEXT_FILE_CAPTIONS:,} captions")
    return [Caption(tidy(line), tidy(path.name)) for line in lines]


def _orientation_for(name: str, sidecar: Metadata) -> int | None:
    # A JPEG exported beside its RAW shares a.xmp with it, but has been turned already.
    is_for_another = sidecar.sidecar_for and sidecar.sidecar_for.lower() != split_extension(name)[1].lower()
    return None if is_for_another else sidecar.orientation
