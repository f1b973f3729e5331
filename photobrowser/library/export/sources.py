"""What the library knows about the photos that are being exported."""

import os
from collections.abc import Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from photobrowser.errors import PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.photos.export.records import Facts, Original
from photobrowser.photos.finding import files_by_name
from photobrowser.photos.limits import cause_of
from photobrowser.photos.names import RAW_EXTENSIONS, extension_of, is_video_name
from photobrowser.places.address import Address
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.marks import Marks, marks_of
from photobrowser.store import database, listing
from photobrowser.store.listing import Photo

T = TypeVar("T")


class Sources:
    """For one export: it lists each folder once. Errors name the cause and leave the path out."""

    def __init__(self, library: OpenLibrary) -> None:
        self._library = library
        self._stacks = cache(partial(_stacks_in, library))
        self._listing = cache(files_by_name)

    def of(self, path: str) -> tuple[Original, Facts]:
        """What the file itself lacks is taken from the rest of its stack, as in the window."""
        library = self._library
        with database.read_transaction(library.directory) as db:
            properties = listing.properties_at(db, path)
        record = library.record_at_hand(path)
        photo = library.photo(path)
        if record is None or photo is None or properties is None:
            raise PhotobrowserError("it is no longer in the library")
        file = library.folder / record.path
        source = Original(
            file,
            self._companions(file),
            record.orientation,
            record.key,
            record.stamp,
            (photo.width, photo.height) if photo.width and photo.height else None,
        )
        others, stars = self._stack_of(path)
        return source, _facts([photo, *filter(None, map(library.photo, others))], stars, properties.address)

    def accompanying(self, path: str) -> list[str]:
        """The RAW files in its stack and a Live Photo's video, without their identical copies."""
        by_extension = {extension_of(path): path}
        for other in () if is_video_name(path) else self._stack_of(path)[0]:
            if extension_of(other) in RAW_EXTENSIONS or is_video_name(other):
                by_extension.setdefault(extension_of(other), other)
        return list(by_extension.values())[1:]

    def _stack_of(self, path: str) -> tuple[list[str], int]:
        """Its other files, and its stars."""
        for of_hidden in (False, True):
            catalogue, marks = self._stacks(of_hidden)
            if (row := catalogue.rows.get(path)) is not None:
                return [each for each in catalogue.stack_of(path) if each != path], int(marks.stars[row])
        return [], 0

    def _companions(self, file: Path) -> tuple[str, ...]:
        found = self._listing(file.parent).get(file.name)
        if found is None:
            raise PhotobrowserError(why_out_of_reach(file) or "its folder cannot be listed")
        return tuple(stamp.path for stamp in found.companions)


def why_out_of_reach(file: Path) -> str:
    """Empty if it is there."""
    try:
        file.stat()
    except OSError as error:
        is_offline = isinstance(error, FileNotFoundError) and not os.path.isdir(file.parent)
        return "its folder is offline" if is_offline else cause_of(error)
    return ""


def _stacks_in(library: OpenLibrary, of_hidden: bool) -> tuple[Catalogue, Marks]:
    with library.reading(of_hidden=of_hidden) as snapshot:
        return snapshot.catalogue, marks_of(snapshot)


def _facts(stack: Sequence[Photo], stars: int, address: Address | None) -> Facts:
    parts = []
    if address:
        parts = [
            address.location,
            address.district,
            address.city,
            address.island,
            address.region,
            address.country,
        ]
    return Facts(
        caption=_first(caption for photo in stack for caption in photo.captions) or "",
        title=_first(photo.title for photo in stack) or "",
        keywords=_first(photo.keywords for photo in stack) or (),
        people=_first(photo.people for photo in stack) or (),
        taken=_first(photo.taken for photo in stack),
        position=_first(map(_position, stack)),
        rating=stars,
        place_names=tuple(name for part in parts for name in (part.text, *part.others) if name),
    )


def _position(photo: Photo) -> tuple[float, float] | None:
    return None if photo.latitude is None or photo.longitude is None else (photo.latitude, photo.longitude)


def _first(values: Iterable[T | None]) -> T | None:
    return next(filter(None, values), None)
