"""The captions that tables give to photos."""

import os
import posixpath
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.photos.limits import MAX_CAPTION_CHARACTERS, is_out_of_reach
from photobrowser.photos.metadata.boilerplate import is_boilerplate
from photobrowser.photos.metadata.description import Caption
from photobrowser.photos.names import is_video_name
from photobrowser.photos.tables.matching import (
    index_names,
    is_one_photo,
    photos_exported,
    photos_of_several_folders,
    stills_or_videos_named,
)
from photobrowser.photos.tables.rows import CaptionTable, excerpt, read_rows
from photobrowser.photos.text import tidy


@dataclass(frozen=True)
class TableCaptions:
    captions: dict[str, list[Caption]]  # by photo path
    warnings: list[Failure]
    is_complete: bool = True  # False where a table was out of reach, and may not be next time


def read_tables(folder: Path, tables: Sequence[str], photos: Sequence[str]) -> TableCaptions:
    """A table covers the photos in and below its folder. Nearer tables come first, and repeats count once."""
    ordered = sorted(photos)
    in_main_folder = [path for path in ordered if not os.path.isabs(path)]
    captions: dict[str, dict[str, Caption]] = {}
    warnings = []
    is_complete = True
    for path in sorted(tables, key=lambda path: (-path.count("/"), path)):
        try:
            table = read_rows(folder / path)
        except PhotobrowserError as error:
            warnings.append(Failure(path, str(error)))
            is_complete &= not is_out_of_reach(error)
            continue
        prefix = path[: path.rfind("/") + 1]
        below = in_main_folder
        if prefix:  # "0" is the character after "/"
            below = ordered[bisect_left(ordered, prefix) : bisect_left(ordered, prefix[:-1] + "0")]
        if table.is_export and any(os.path.isabs(row.name) for row in table.rows):
            exported = photos_of_several_folders((row.name for row in table.rows), folder, path, ordered)
            found = _assign(table, path, exported.__getitem__)
        else:
            found = _assign(table, path, _by_name(table, below, prefix))
        warnings += found.warnings
        for photo, own in found.captions.items():
            for caption in own:
                captions.setdefault(photo, {}).setdefault(caption.text, caption)
    return TableCaptions(
        {photo: list(own.values()) for photo, own in captions.items()}, warnings, is_complete
    )


def read_table_for(table: Path, photos: Sequence[str]) -> TableCaptions:
    """One table of any name, with every row kept in order. Raises PhotobrowserError if it cannot be read."""
    try:
        rows = read_rows(table)
    except PhotobrowserError as error:
        raise PhotobrowserError(f"Cannot read the captions in {table}: {error}.") from error
    return _assign(rows, table.name, _by_name(rows, photos, ""))


def _by_name(table: CaptionTable, photos: Sequence[str], prefix: str) -> Callable[[str], list[str]]:
    if table.is_export:
        return photos_exported((row.name for row in table.rows), index_names(photos, prefix)).__getitem__
    videos = index_names(list(filter(is_video_name, photos)), prefix)
    stills = index_names([each for each in photos if each not in videos.photos], prefix)
    return lambda name: stills_or_videos_named(name, stills, videos)


def _assign(table: CaptionTable, path: str, photos_of: Callable[[str], list[str]]) -> TableCaptions:
    source = tidy(posixpath.basename(path))
    captions: dict[str, list[Caption]] = {}
    unknown: list[str] = []
    ambiguous: list[str] = []
    too_long: list[str] = []
    for row in table.rows:
        photos = photos_of(row.name)
        if not photos:
            unknown.append(row.name)
        elif not is_one_photo(row.name, photos):
            ambiguous.append(row.name)
        elif len(row.caption) > MAX_CAPTION_CHARACTERS:
            too_long.append(row.name)
        else:
            for photo in photos:
                if table.is_export or not is_boilerplate(row.caption, posixpath.basename(photo)):
                    captions.setdefault(photo, []).append(Caption(row.caption, source))
    left_out = (
        (unknown, "names", "name", "no photo"),
        (ambiguous, "fits", "fit", "several photos; give the path from the table's folder"),
        (too_long, "is", "are", f"above the limit of {MAX_CAPTION_CHARACTERS:,} characters"),
    )
    reasons = list(table.remarks) if table.rows or table.remarks else ["the table holds no captions"]
    for names, singular, plural, problem in left_out:
        if names:
            count = f"1 row {singular}" if len(names) == 1 else f"{len(names):,} rows {plural}"
            reasons.append(f'{count} {problem} (first: "{excerpt(names[0])}")')
    return TableCaptions(captions, [Failure(path, reason) for reason in reasons])
