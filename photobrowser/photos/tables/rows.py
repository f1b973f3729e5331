"""Reading a caption table of any supported kind into rows of a photo's name and a caption."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.limits import MAX_TABLE_BYTES
from photobrowser.photos.names import fold_name
from photobrowser.photos.tables import exports
from photobrowser.photos.tables.cells import (
    SAMPLE_ROWS,
    find_separator,
    looks_like_photo,
    looks_like_still,
    split_rows,
)
from photobrowser.photos.text import parse_json, read_text, split_lines, tidy

# Headings are compared by their letters alone, so "File Name", "file_name" and "caption 2" all match.
_NAME_HEADING = re.compile(
    r"(source|relative|original)?(image|img|photo|picture|file)+(name|path|id)?|name|path|id"
    r"|datei(name)?|bild|foto|fichier|nomdufichier|archivo|imagen|bestand(snaam)?"
)
# The first group that a table has supplies the photo's description; the others follow it.
_CAPTION_HEADINGS = tuple(
    re.compile(rf"(image|photo)?({words})(text)?")
    for words in (
        "captions?|bildunterschrift|légende|leyenda|didascalia|legenda|bijschrift",
        "text|texte|texto|description|beschreibung|descripción|descrizione|descrição|beschrijving|sentences?",
        "title|titel|titre|título|titolo",
        "comments?|kommentar|commentaire|comentario|notes?|notas?|notiz(en)?|remarks?|bemerkung(en)?",
    )
)
_NOT_PROSE = re.compile(r"[\W\d_]*|\d{4}-\d\d-\d\dT\S+|https?://\S+|true|false", re.IGNORECASE)
_GUARDED_FORMULA = re.compile(r"^'(?='*[-+=@])")  # how exports keep a spreadsheet from running a caption
_EXCERPT_CHARACTERS = 100  # of a cell: enough for a heading, or to find the row that a message means
_SEPARATOR_NAMES = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "vertical bar"}


@dataclass(frozen=True)
class Row:
    name: str
    caption: str


@dataclass(frozen=True)
class CaptionTable:
    rows: list[Row]
    remarks: list[str]  # what was left out or had to be guessed
    is_export: bool = False  # our own, whose captions are all meant


@dataclass(frozen=True)
class _Columns:
    first_row: int
    name: int
    captions: list[int]
    open_ended: bool  # the last caption column runs to the end of the row, separators and all
    remark: str = ""


def read_rows(path: Path) -> CaptionTable:
    """Raises PhotobrowserError with the cause where the file as a whole cannot be used."""
    text = read_text(path, MAX_TABLE_BYTES).rstrip("\0\x1a")
    if not text.strip():
        return CaptionTable([], [])
    if (exported := exports.parse(text)) is not None:
        return CaptionTable(
            [Row(name, tidy(caption)) for name, caption in exported if tidy(caption)], [], True
        )
    if path.suffix.lower() in (".json", ".jsonl"):
        one_a_line = path.suffix.lower() == ".jsonl" and not text.lstrip().startswith("[")
        return _json_lines(split_lines(text)) if one_a_line else _json(parse_json(text))
    # A metadata.csv often serves another purpose, so its captions have to be headed as such.
    return _delimited(split_lines(text), needs_heading=path.name.lower() == "metadata.csv")


def excerpt(cell: str) -> str:
    return tidy(cell[:_EXCERPT_CHARACTERS])


def _delimited(lines: Sequence[str], needs_heading: bool) -> CaptionTable:
    separator = find_separator(lines)
    rows = (cells for _, cells in split_rows(lines, separator) if any(map(str.strip, cells)))
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        return CaptionTable([], [])
    columns = _by_headings(sample) or _by_content(sample, separator, needs_heading)
    heading = sample[columns.first_row - 1] if columns.first_row else None
    # One of our exports whose headings or columns were changed.
    is_export = heading is not None and _letters(exports.HEADINGS[-1]) in map(_letters, heading)
    read_name = exports.read_name if is_export else _unguarded
    read_caption = exports.read_caption if is_export else _unguarded
    used = {columns.name, *columns.captions}
    found = []
    unsplit = []
    for cells in chain(sample[columns.first_row :], rows):
        if cells == heading:  # repeated where two tables were joined
            continue
        if exports.is_waiting(cell for column, cell in enumerate(cells) if column not in used):
            continue
        if len(cells) == 1 and not looks_like_photo(cells[0]):
            unsplit.append(cells[0])
        if columns.open_ended:
            last = max(columns.captions)
            rest = cells[last:]
            while rest and not rest[-1].strip():
                rest.pop()
            cells = [*cells[:last], separator.join(rest)]
        # Its spaces stay, as they may be part of it. Matching drops those that are not.
        name = read_name(cells[columns.name]) if _cell(cells, columns.name) else ""
        for column in columns.captions:
            if caption := tidy(read_caption(_cell(cells, column))):
                found.append(Row(name, caption))
    remarks = [columns.remark] if columns.remark else []
    if unsplit:
        count = "1 row has" if len(unsplit) == 1 else f"{len(unsplit):,} rows have"
        remarks.append(f'{count} no {_SEPARATOR_NAMES[separator]} (first: "{excerpt(unsplit[0])}")')
    return CaptionTable(found, remarks, is_export)


def _unguarded(cell: str) -> str:
    return _GUARDED_FORMULA.sub("", cell)


def _cell(cells: Sequence[str], column: int) -> str:
    return cells[column].strip() if column < len(cells) else ""


def _letters(heading: str) -> str:
    return "".join(filter(str.isalpha, re.sub(r"[(\[].*", "", fold_name(heading[:_EXCERPT_CHARACTERS]))))


def _caption_columns(headings: Sequence[str]) -> list[int]:
    words = [_letters(heading) for heading in headings]
    return [at for group in _CAPTION_HEADINGS for at, word in enumerate(words) if group.fullmatch(word)]


def _name_column(rows: Sequence[Sequence[str]]) -> int | None:
    """A table of stills may also say which video each was taken from."""
    for looks_right in (looks_like_still, looks_like_photo):
        if counts := Counter(at for cells in rows for at, cell in enumerate(cells) if looks_right(cell)):
            return min(counts, key=lambda at: (-counts[at], at))
    return None


def _by_headings(sample: list[list[str]]) -> _Columns | None:
    for at, cells in enumerate(sample):
        if len(cells) > 1 and any(map(looks_like_photo, cells)):
            continue
        captions = _caption_columns(cells)
        if not captions or sum(1 for cell in cells if cell.strip()) < 2:
            continue
        named = [column for column, cell in enumerate(cells) if _NAME_HEADING.fullmatch(_letters(cell))]
        # Beside a name, an id is a number.
        named.sort(key=lambda column: _letters(cells[column]).endswith("id"))
        name = _name_column(sample[at + 1 :])
        if name is None or name in captions:
            name = named[0] if named else None
        # "Title: | Summer" above the real heading is no heading, and nor is a row of data.
        is_heading = name in named or (name is not None and _cell(cells, name) and _precedes_data(sample, at))
        if name is not None and is_heading:
            last = max(column for column, cell in enumerate(cells) if cell.strip())
            return _Columns(at + 1, name, captions, open_ended=last == len(cells) - 1 == max(captions))
    return None


def _precedes_data(sample: list[list[str]], at: int) -> bool:
    is_data = [any(map(looks_like_photo, cells)) for cells in sample[: at + 2]]
    return is_data[-1] and not any(is_data[:-1])


def _by_content(sample: list[list[str]], separator: str, needs_heading: bool) -> _Columns:
    name = _name_column(sample)
    if name is None:
        name = 0
        first_row = next((at for at, cells in enumerate(sample) if _cell(cells, 1)), 0)
    else:
        first_row = next(at for at, cells in enumerate(sample) if looks_like_photo(_cell(cells, name)))
    data = sample[first_row:]
    lengths: Counter[int] = Counter()
    for cells in data:
        for column, cell in enumerate(cells):
            is_path = looks_like_photo(cell) and (" " not in cell.strip() or "/" in cell or "\\" in cell)
            if column != name and not is_path and not _NOT_PROSE.fullmatch(cell.strip()):
                lengths[column] += len(cell)
    if not lengths or (needs_heading and first_row):
        raise PhotobrowserError(
            'no column of captions found; head the columns "file_name" and "caption", '
            "and separate them by commas, semicolons or tabs"
        )
    first = min(lengths)
    if first > name and _is_unquoted_prose(data, first, separator):
        return _Columns(first_row, name, [first], open_ended=True)
    longest = lengths.most_common(1)[0][0]
    remark = f'several columns hold text; column {longest + 1} was used. Head the right one "caption"'
    return _Columns(first_row, name, [longest], open_ended=False, remark=remark if len(lengths) > 1 else "")


def _is_unquoted_prose(data: list[list[str]], column: int, separator: str) -> bool:
    """Whether the cells after this column come from separators within a caption, not from more columns."""
    if separator == "\t":
        return False
    is_ragged = len({len(cells) for cells in data if len(cells) > column}) > 1
    extra = [cell for cells in data for cell in cells[column + 1 :] if cell.strip()]
    spaced = [cell for cell in extra if cell.startswith(" ")]
    if is_ragged and 2 * len(spaced) >= len(extra):
        return True
    return len(spaced) == len(extra) and not any(_NOT_PROSE.fullmatch(cell.strip()) for cell in extra)


def _json_lines(lines: Sequence[str]) -> CaptionTable:
    rows: list[Row] = []
    unusable = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                rows += _record_rows(parse_json(line))
            except PhotobrowserError:
                unusable.append(number)
    if not unusable:
        return CaptionTable(rows, [])
    count = "1 line is" if len(unusable) == 1 else f"{len(unusable):,} lines are"
    return CaptionTable(
        rows, [f'{count} not JSON with "file_name" and "text" or "caption" (first: line {unusable[0]})']
    )


def _json(document: object) -> CaptionTable:
    if isinstance(document, dict) and isinstance(document.get("annotations"), list):
        return CaptionTable(list(_coco_rows(document.get("images"), document["annotations"])), [])
    if isinstance(document, list):
        return CaptionTable([row for record in document for row in _record_rows(record)], [])
    if isinstance(document, dict) and any(map(looks_like_photo, document)):
        return CaptionTable(
            [Row(name, text) for name, value in document.items() for text in _texts(value)], []
        )
    raise PhotobrowserError('not COCO captions, which have "images" and "annotations"')


def _coco_rows(images: object, annotations: list[object]) -> Iterator[Row]:
    if not isinstance(images, list):
        raise PhotobrowserError('the COCO file has no list of "images"')
    names = {str(image.get("id")): image.get("file_name") for image in images if isinstance(image, dict)}
    for annotation in annotations:
        if isinstance(annotation, dict):
            image = str(annotation.get("image_id"))
            for text in _texts(annotation.get("caption")):
                yield Row(str(names.get(image) or f"image id {image}"), text)


def _record_rows(record: object) -> list[Row]:
    if isinstance(record, dict):
        values = list(record.values())
        names = [
            value
            for key, value in record.items()
            if isinstance(value, str) and _NAME_HEADING.fullmatch(_letters(key))
        ]
        captions = _caption_columns(list(record))
        if names and captions:
            name = next(chain(filter(looks_like_still, names), filter(looks_like_photo, names), names))
            return [Row(name, text) for column in captions for text in _texts(values[column])]
    raise PhotobrowserError('a record lacks "file_name", or both "text" and "caption"')


def _texts(value: object) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [text for text in (tidy(item) for item in values if isinstance(item, str)) if text]
