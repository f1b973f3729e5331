"""MPEG's streams, which have no header: AVCHD's transport stream, and the program stream of MPG and MOD."""

import re

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats.detection import Data
from photobrowser.photos.videos.containers.layout import CUT_OFF, Layout, Span

_PACKET, _STAMPED_PACKET = 188, 192  # AVCHD puts a time before each
_AVCHD_UNIT = 32 * _STAMPED_PACKET
_SYNC = b"G"
_PACKETS_TO_TELL = 5
_NULL_PACKET = 0x1FFF
_PROGRAM_STREAM = re.compile(rb"\0*\0\0\x01\xba|RIFF....CDXA", re.DOTALL)


def layout_of(data: Data) -> Layout | None:
    whole = Span(0, len(data))
    for size in (_STAMPED_PACKET, _PACKET):
        if data[size - _PACKET : size * _PACKETS_TO_TELL : size] == _SYNC * _PACKETS_TO_TELL:
            if len(data) % size or (size == _STAMPED_PACKET and _ends_within_a_frame(data)):
                raise PhotobrowserError(CUT_OFF)
            return Layout("mpegts", whole)
    return Layout("mpeg", whole) if _PROGRAM_STREAM.match(data[:4096]) else None


def _ends_within_a_frame(data: Data) -> bool:
    """Cameras write whole units, and a frame's last packet is nearly always padded."""
    last = data[-_PACKET:]
    is_padded = last[3] & 0x20 or last[-1] == 0xFF or int.from_bytes(last[1:3]) & _NULL_PACKET == _NULL_PACKET
    return len(data) % _AVCHD_UNIT != 0 and not is_padded
