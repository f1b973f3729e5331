"""The tags of an MP4, MOV or 3GP file. FFmpeg leaves out many of them, and lets others replace each other."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from photobrowser.photos.formats.detection import Data
from photobrowser.photos.metadata.fields import LIVE_ID
from photobrowser.photos.videos.containers.layout import Span
from photobrowser.photos.videos.containers.quicktime import MAX_BOXES, children, find
from photobrowser.photos.videos.tags import makers
from photobrowser.photos.videos.tags.raw import RawTags, Tag, content, text_of

_XMP_UUID = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")
_CANON_UUID = bytes.fromhex("85c0b687820f11e08111f4ce462b6a48")
_MAC_EPOCH = datetime(1904, 1, 1)
_SECONDS_TO_1970 = 2_082_844_800

_KEYS = {
    b"title": Tag.TITLE,
    b"displayname": Tag.SHOWN_NAME,
    b"description": Tag.DESCRIPTION,
    b"comment": Tag.COMMENT,
    b"keywords": Tag.KEYWORD_LIST,
    b"rating.user": Tag.STARS,
    b"make": Tag.MAKE,
    b"model": Tag.MODEL,
    b"com.android.manufacturer": Tag.MAKE,
    b"com.android.model": Tag.MODEL,
    b"location.ISO6709": Tag.POSITION,
    b"location": Tag.POSITION,
    b"creationdate": Tag.RECORDED,
    b"date": Tag.DATE,
    b"com.samsung.android.utc_offset": Tag.OFFSET,
    b"content.identifier": LIVE_ID,
    b"camera.lens_model": "Exif.Photo.LensModel",
}
_BOXES = {
    b"\xa9nam": Tag.TITLE,
    b"titl": Tag.TITLE,
    b"desc": Tag.DESCRIPTION,
    b"\xa9des": Tag.DESCRIPTION,
    b"dscp": Tag.DESCRIPTION,
    b"ldes": Tag.DESCRIPTION,
    b"\xa9cmt": Tag.COMMENT,
    b"keyw": Tag.KEYWORD_LIST,
    b"\xa9key": Tag.KEYWORD_LIST,
    b"\xa9mak": Tag.MAKE,
    b"manu": Tag.MAKE,
    b"\xa9mod": Tag.MODEL,
    b"\xa9mdl": Tag.MODEL,
    b"modl": Tag.MODEL,
    b"CNMN": Tag.MODEL,
    b"\xa9xyz": Tag.POSITION,
    b"date": Tag.RECORDED,
    b"\xa9day": Tag.DATE,
}
_WINDOWS = {b"WM/Category": Tag.KEYWORD, b"WM/SharedUserRating": Tag.PERCENT, b"WM/SubTitle": Tag.DESCRIPTION}
_UTF_8, _UTF_16, _SIGNED, _UNSIGNED, _FLOAT = 1, 2, 21, 22, 23  # an item's types
_WINDOWS_TEXT = 8


def read(data: Data, found: RawTags) -> None:
    for kind, span in children(data):
        if kind == b"moov":
            # Apple's keys come first: an edit on an Apple device changes only those.
            for meta in find(data, span, b"meta"):
                _read_meta(data, meta, found)
            for header in find(data, span, b"mvhd"):
                _read_header(content(data, header), found)
            _read_user_data(data, span, found, is_nested=False)
        elif kind == b"meta":
            _read_meta(data, span, found)
        elif kind == b"uuid" and data[span.start : span.start + 16] == _XMP_UUID:
            found.xmp = content(data, span)[16:]


def _read_header(header: bytes, found: RawTags) -> None:
    seconds = int.from_bytes(header[4:12] if header[:1] == b"\1" else header[4:8])
    if seconds < _SECONDS_TO_1970:  # some programs count from 1970
        seconds += _SECONDS_TO_1970
    with suppress(OverflowError):
        found.add(Tag.CREATED, (_MAC_EPOCH + timedelta(seconds=seconds)).isoformat())


def _read_user_data(data: Data, parent: Span, found: RawTags, *, is_nested: bool) -> None:
    for kind, span in children(data, parent):
        if kind == b"udta" and not is_nested:
            _read_user_data(data, span, found, is_nested=True)
        elif kind == b"uuid" and data[span.start : span.start + 16] == _CANON_UUID:
            for inner, part in children(data, Span(span.start + 16, span.end)):
                makers.read_box(inner, content(data, part), found)
        elif not is_nested:
            continue
        elif kind == b"meta":
            _read_meta(data, span, found)
        else:
            with suppress(struct.error):  # one odd box does not cost the others
                _read_user_box(kind, content(data, span), found)


def _read_user_box(kind: bytes, box: bytes, found: RawTags) -> None:
    if kind in _BOXES:
        found.add(_BOXES[kind], _user_text(kind, box))
    elif kind == b"XMP_":
        found.xmp = box
    elif kind == b"loci":  # a name, a role, then the position
        at = box.find(b"\0\0", 6) + 3 if box[6:8] == b"\xfe\xff" else box.find(b"\0", 6) + 2
        longitude, latitude = (each / 65536 for each in struct.unpack_from(">ii", box, at))
        found.add(Tag.POSITION, f"{latitude:+.5f}{longitude:+.5f}")
    elif kind == b"Xtra":
        for name, value in _windows_properties(box):
            if name in _WINDOWS:
                found.add(_WINDOWS[name], value)
    else:
        makers.read_box(kind, box, found)


def _user_text(kind: bytes, box: bytes) -> str:
    if box.startswith(bytes(4)):  # 3GP's: a version and a language
        return text_of(box[6:])
    size = int.from_bytes(box[:2])
    if not kind.startswith(b"\xa9") or size > len(box):
        return text_of(box)
    is_old_language = int.from_bytes(box[2:4]) < 0x400
    return text_of(box[4 : 4 + size], "mac_roman" if is_old_language else None)


def _read_meta(data: Data, meta: Span, found: RawTags) -> None:
    if data[meta.start : meta.start + 4] == bytes(4):  # MP4's has a version, and QuickTime's has none
        meta = Span(meta.start + 4, meta.end)
    names = [
        content(data, key).removeprefix(b"com.apple.quicktime.")
        for start, end in find(data, meta, b"keys")
        for _, key in children(data, Span(start + 8, end))
    ]
    numbered = {number.to_bytes(4): _KEYS.get(name) for number, name in enumerate(names, 1)}
    for items in find(data, meta, b"ilst"):
        for kind, item in children(data, items):
            if tag := numbered.get(kind) or _BOXES.get(kind):
                for value in find(data, item, b"data"):
                    found.add(tag, _item_text(content(data, value)))
    for xml in find(data, meta, b"xml "):
        makers.read_sony_xml(content(data, xml), found)


def _item_text(box: bytes) -> str:
    kind, value = int.from_bytes(box[:4]), box[8:]
    if kind == _UTF_16:
        return value.decode("utf-16-be", "ignore")
    if kind in (_SIGNED, _UNSIGNED):
        return str(int.from_bytes(value[:8], signed=kind == _SIGNED))
    if kind == _FLOAT and len(value) == 4:
        return str(struct.unpack(">f", value)[0])
    return text_of(value) if kind <= _UTF_8 else ""


def _windows_properties(box: bytes) -> Iterator[tuple[bytes, str]]:
    """What Explorer's "Details" write: each a name and a list of values."""
    at = 0
    for _ in range(MAX_BOXES):
        size, name_size = struct.unpack_from(">II", box, at)
        name, end = box[at + 8 : at + 8 + name_size], at + size
        at += 12 + name_size
        while at < end:
            length, kind = struct.unpack_from(">IH", box, at)
            value = box[at + 6 : at + length]
            if kind == _WINDOWS_TEXT:
                yield name, value.decode("utf-16-le", "ignore").partition("\0")[0]
            else:
                yield name, str(int.from_bytes(value[:8], "little"))
            at += max(length, 6)
