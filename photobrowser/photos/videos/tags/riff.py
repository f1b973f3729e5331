"""The tags of an AVI file."""

import re

from photobrowser.photos.formats.detection import Data
from photobrowser.photos.metadata.dates import date_in_prose
from photobrowser.photos.videos.containers.riff import chunks
from photobrowser.photos.videos.tags import makers
from photobrowser.photos.videos.tags.raw import RawTags, Tag, content, text_of

_CHUNKS = {
    b"INAM": Tag.TITLE,
    b"ISBJ": Tag.DESCRIPTION,
    b"ICMT": Tag.COMMENT,
    b"IKEY": Tag.KEYWORD_LIST,
    b"ecor": Tag.MAKE,
    b"emdl": Tag.MODEL,
}
_DATES = {b"IDIT": Tag.RECORDED, b"ICRD": Tag.DATE}
_CASIO_DATE = re.compile(r"(\d{4})/ ?(\d+)/ ?(\d+)/? +(\d+): ?(\d+) ?(P)?M?", re.ASCII)  # 2001/ 1/27  1:42PM


def read(data: Data, found: RawTags) -> None:
    for kind, span in chunks(data):
        if kind in _CHUNKS:
            found.add(_CHUNKS[kind], content(data, span))
        elif kind in _DATES:
            found.add(_DATES[kind], _date(text_of(content(data, span)[:100]).strip()))
        elif kind == b"_PMX":
            found.xmp = content(data, span)
        elif kind in (b"strd", b"nctg"):
            makers.read_box(kind, content(data, span), found)


def _date(text: str) -> str:
    """The usual form is "Mon Mar 10 15:04:43 2003"."""
    if match := _CASIO_DATE.fullmatch(text):
        year, month, day, hour, minute = map(int, match.groups()[:5])
        return f"{year}-{month}-{day} {hour % 12 + 12 if match[6] else hour}:{minute:02}"
    return text if text[:1].isdigit() else date_in_prose(text) or ""
