"""Splitting delimited text into cells, whichever separator and quoting it was saved with."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from photobrowser.photos.names import MEDIA_EXTENSIONS, PHOTO_EXTENSIONS

SAMPLE_ROWS = 300  # that tell the separator and the columns: well past any title and notes
_SEPARATORS = "\t;,|"
_MAX_LINES_IN_A_ROW = 500
_ENDING = r"\.(?:{})(?:#\d+)?"
_NAME_ENDING = _ENDING.format("|".join(sorted(MEDIA_EXTENSIONS)))
_STILL_ENDING = _ENDING.format("|".join(sorted(PHOTO_EXTENSIONS)))
_PHOTO_NAME = re.compile(rf"{_NAME_ENDING}[\s'\"]*$", re.IGNORECASE)
_STILL_NAME = re.compile(rf"{_STILL_ENDING}[\s'\"]*$", re.IGNORECASE)
_STARTS_A_ROW = re.compile(rf"[^{_SEPARATORS}]*{_NAME_ENDING}\"? *[{_SEPARATORS}]", re.IGNORECASE)


def looks_like_photo(cell: str) -> bool:
    """Or like a video."""
    return _PHOTO_NAME.search(cell) is not None


def looks_like_still(cell: str) -> bool:
    return _STILL_NAME.search(cell) is not None


def find_separator(lines: Sequence[str]) -> str:
    """The separator that sets file names apart in most rows. csv.Sniffer is misled by commas in prose."""
    sample = list(islice((line for line in lines if line.strip(_SEPARATORS + " ")), SAMPLE_ROWS))

    def merit(separator: str) -> tuple[int, int, int, int]:
        rows = [cells for _, cells in split_rows(sample, separator) if len(cells) > 1]
        names = [next(filter(looks_like_photo, cells), "") for cells in rows]
        clean = sum(1 for name in names if name and not set(name) & set(_SEPARATORS))
        # Without extensions to go by, the first cell is taken for the name, and names are short.
        return sum(map(bool, names)), clean, len(rows), -sum(len(cells[0]) for cells in rows)

    return max(_SEPARATORS, key=merit)


def split_rows(lines: Sequence[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line number and its cells.

    Spreadsheets quote cells, but Flickr8k's file and typed tables use quotation marks as plain text. Each row
    is therefore judged alone, and a stray mark never swallows the rows after it.
    """
    opens_quote = re.compile(rf'(?:^|{re.escape(separator)}) *"')
    at = 0
    while at < len(lines):
        quoted = _quoted_row(lines, at, separator) if opens_quote.search(lines[at]) else None
        cells, used = quoted or (lines[at].split(separator), 1)
        yield at + 1, cells
        at += used


def _quoted_row(lines: Sequence[str], start: int, separator: str) -> tuple[list[str], int] | None:
    def own_lines() -> Iterator[str]:
        for at in range(start, min(start + _MAX_LINES_IN_A_ROW, len(lines))):
            if at > start and _STARTS_A_ROW.match(lines[at]):
                return
            yield lines[at] + "\n"

    # Typed tables align their columns.
    padded = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', lines[start])
    for source in (own_lines(), [padded]):
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            continue
    return None
