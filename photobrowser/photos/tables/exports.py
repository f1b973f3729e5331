"""Our own caption table: a CSV file that a spreadsheet shows as text, and that reads back unchanged."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Row = tuple[str, *tuple[str | int | None, ...]]  # a photo's name comes first
HEADINGS = ["file_name", "caption", "caption_source"]
MISSING = "the photo is missing"  # ends the source of a caption that waits for its photo
# A spreadsheet would run the first kind as a formula, and turn the others into numbers, dates or truths.
_NOT_TEXT = re.compile(r"[-+=@'\t\r]|[\W\d]*\d[\W\d]*(e[-+]?\d+)?$|(true|false)$", re.IGNORECASE)
# A name that is not valid Unicode holds surrogates, which are written as \udc80 and the like. A backslash
# is written as \u005c only where it would start such an escape, so other names stay as they are.
_CODE = r"u(d[89a-f][0-9a-f]{2}|005c)"
_ESCAPE = re.compile(rf"\\{_CODE}")
_NEEDS_ESCAPE = re.compile(rf"[\ud800-\udfff]|\\(?={_CODE})")


def format(rows: Iterable[tuple[str, str, str]]) -> bytes:
    return format_table(HEADINGS, rows)


def format_table(headings: Sequence[str], rows: Iterable[Row]) -> bytes:
    """With a BOM, without which Excel takes UTF-8 for something else."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(headings)
    for name, *cells in rows:
        writer.writerow(
            _guarded(each) if isinstance(each, str) else each for each in (_escaped(name), *cells)
        )
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def parse(text: str) -> list[tuple[str, str]] | None:
    """The names and captions, or None where the text is not a table in this form.

    A spreadsheet may have changed the separator. Rows for missing photos are left out, as their names may
    now be those of others.
    """
    heading = re.match(rf'"?{HEADINGS[0]}"?([,;\t])', text)
    if not heading:
        return None
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=heading[1], strict=True)
    try:
        if next(reader) != HEADINGS:
            return None
        rows = [[*cells, ""][:2] for cells in reader if cells and not is_waiting(cells[2:])]
    except csv.Error:
        return None
    return [(read_name(name), read_caption(caption)) for name, caption in rows]


def read_name(cell: str) -> str:
    return _unescaped(read_caption(cell))


def read_caption(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell, 1) else cell


def is_waiting(cells: Iterable[str]) -> bool:
    """Whether a row's cells, other than its name and caption, say that its photo is missing."""
    return any(cell.rstrip().endswith(MISSING) for cell in cells)


def _guarded(cell: str) -> str:
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell


def _escaped(name: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", name)


def _unescaped(cell: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), cell)
