"""The text in one photo, with the places where a query has found its words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from photobrowser.library import OpenLibrary
from photobrowser.networks.ocr import Corners, TextLine, plain_text
from photobrowser.search.in_pictures import marking
from photobrowser.search.query import Query
from photobrowser.store import database, photos, picture_texts

Span = tuple[int, int]  # the start and the end of some characters
# Of an excerpt:
MAX_ROWS = 6
MAX_CHARACTERS = 240
ELLIPSIS = "…"


@dataclass(frozen=True)
class MarkedText:
    text: str = ""
    spans: Sequence[Span] = ()  # in order

    def excerpt(self) -> "MarkedText":
        """A few rows: the first ones, or else those from just before the first mark."""
        start = 0
        if self.spans and self.spans[0][1] > self._end_from(0):
            mark = self.spans[0][0]
            row = self.text.rfind("\n", 0, mark) + 1
            row_before = self.text.rfind("\n", 0, max(row - 1, 0)) + 1
            start = max(row_before, mark - MAX_CHARACTERS // 2)
        end = self._end_from(start)
        before = ELLIPSIS + " " if start else ""
        after = " " + ELLIPSIS if end < len(self.text) else ""
        shift = len(before) - start
        spans = [(first + shift, min(last, end) + shift) for first, last in self.spans if first < end]
        return MarkedText(before + self.text[start:end] + after, spans)

    def _end_from(self, start: int) -> int:
        rows = self.text[start : start + MAX_CHARACTERS].split("\n")
        return start + len("\n".join(rows[:MAX_ROWS]))


@dataclass(frozen=True)
class PictureText:
    path: str | None = None
    words: MarkedText = MarkedText()
    boxes: Sequence[Corners] = ()  # of the marked words, on the picture


def of(library: OpenLibrary, path: str, cover: str, query: Query | None) -> PictureText:
    """A file without a reading has that of its stack's `cover`, but no boxes, as it may be cropped."""
    if not library.settings.text:
        return PictureText(path)
    with database.read_transaction(library.directory) as db:
        own, above = (photos.record(db, each) for each in (path, cover))
        lines = picture_texts.of(db, own.picture) if own else []
        if lines or own is None or above is None:
            return marked(path, lines, query)
        return PictureText(path, marked(path, picture_texts.of(db, above.picture), query).words)


def marked(path: str, lines: Sequence[TextLine], query: Query | None) -> PictureText:
    found = marking.stretches(query, [line.text for line in lines]) if query and lines else []
    starts = list(accumulate((len(line.text) + 1 for line in lines), initial=0))  # one character parts two
    spans = [(starts[each.line] + each.start, starts[each.line] + each.end) for each in found]
    boxes = [lines[each.line].corners_of(each.start, each.end) for each in found]
    return PictureText(path, MarkedText(plain_text(lines), spans), boxes)


def count_unread(library: OpenLibrary) -> int:
    """How many pictures' text is still to be read, whether or not the reading is turned on."""
    with database.read_transaction(library.directory) as db:
        return picture_texts.left(db)
