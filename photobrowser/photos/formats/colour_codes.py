"""The codes of ITU-T H.273 by which a file names its colour space: in nclx, cICP, or a profile's cicp tag."""

import re
import struct
from contextlib import suppress
from typing import NamedTuple

from photobrowser.photos.formats import heif
from photobrowser.photos.formats.detection import Data, format_of

BT_709, BT_2020, DISPLAY_P3 = 1, 9, 12  # primaries
SRGB, PQ, HLG = 13, 16, 18  # transfer curves

_MAX_PROFILE_TAGS = 200  # real profiles have up to about 30
_HDR_IN_NAME = re.compile(r"(?<![a-z])(PQ|HLG)(?![a-z])", re.IGNORECASE)


class Codes(NamedTuple):
    primaries: int
    transfer: int
    is_narrow: bool = False  # black is 16 and white is 235, also after decoding

    @property
    def is_hdr(self) -> bool:
        return self.transfer in (PQ, HLG)


def of_file(data: Data) -> Codes | None:
    """Those that outrank the file's profile, if it has one."""
    with suppress(ValueError, LookupError, struct.error):
        match format_of(data):
            case "PNG":
                return _of_png(data)
            case "HEIF" | "AVIF":
                return _of_heif(data)
    return None


def of_hdr_profile(profile: bytes, name: str) -> Codes | None:
    """Applied as a profile, one for HDR would give a dark picture. Older ones tell only by their names."""
    for number in range(min(int.from_bytes(profile[128:132]), _MAX_PROFILE_TAGS)):
        entry = profile[132 + 12 * number :][:12]
        if entry.startswith(b"cicp") and len(tag := profile[int.from_bytes(entry[4:8]) :][8:12]) == 4:
            codes = Codes(tag[0], tag[1])
            return codes if codes.is_hdr else None
    curve = _HDR_IN_NAME.search(name)
    if curve and re.search("P3|2020|2100", name):
        return Codes(DISPLAY_P3 if "P3" in name else BT_2020, PQ if curve[1].upper() == "PQ" else HLG)
    return None


def _of_png(data: Data) -> Codes | None:
    at = 8
    while True:
        length, kind = struct.unpack(">I4s", data[at : at + 8])
        if kind == b"IDAT":
            return None
        if kind == b"cICP":
            primaries, transfer, _, is_full = data[at + 8 : at + 12]
            return Codes(primaries, transfer, not is_full)
        at += length + 12


def _of_heif(data: Data) -> Codes | None:
    boxes = {content[:4]: content[4:] for content in heif.colour_boxes(data)}
    codes = Codes(*struct.unpack_from(">HH", boxes[b"nclx"]))
    # Beside a profile, the codes are mostly there for their matrix, and the rest is left at any value.
    return codes if codes.is_hdr or boxes.keys().isdisjoint((b"prof", b"rICC")) else None
