"""MPEG's streams, which have no header: the transport stream of AVCHD and TS, and MPG's program stream."""

import re
from bisect import bisect_left

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.formats.detection import Data
from photobrowser.photos.videos.containers.layout import CUT_OFF, Layout, Span

_PACKET, _STAMPED_PACKET = 188, 192  # AVCHD puts a time before each
_AVCHD_UNIT = 32 * _STAMPED_PACKET
_SYNC = b"G"
_PACKETS_TO_TELL = 5
_TAIL = 65536  # bytes in which the last packet is looked for
_NULL_PACKET = 0x1FFF
_PROGRAM_STREAM = re.compile(rb"\0*\0\0\x01\xba|RIFF....CDXA", re.DOTALL)


def layout_of(data: Data) -> Layout | None:
    for size in (_STAMPED_PACKET, _PACKET):
        if (first := _first_packet(data, 0, size)) is not None:
            return Layout("mpegts", Span(0, _end_of_packets(data, size, is_capture=first != size - _PACKET)))
    return Layout("mpeg", Span(0, len(data))) if _PROGRAM_STREAM.match(data[:4096]) else None


def _first_packet(data: Data, start: int, size: int) -> int | None:
    run = _SYNC * _PACKETS_TO_TELL
    return next(
        (at for at in range(start, start + size) if data[at : at + size * len(run) : size] == run), None
    )


def _end_of_packets(data: Data, size: int, *, is_capture: bool) -> int:
    """Other bytes may follow them. A capture of a broadcast starts anywhere, and so may it end."""
    zeros = bisect_left(range(len(data)), True, key=lambda at: not any(data[at : at + size]))
    first = _first_packet(data, max(zeros - _TAIL, 0), size)
    if first is None:
        return zeros
    syncs = data[first:zeros:size]
    end = first + size * (len(syncs) - len(syncs.lstrip(_SYNC)) - 1) + _PACKET
    # A copy that was broken off may have its full size, and zeros for the rest.
    is_doubtful = size == _STAMPED_PACKET or zeros <= end < len(data)
    if not is_capture and (end > len(data) or (is_doubtful and not _ends_with_a_frame(data, end))):
        raise PhotobrowserError(CUT_OFF)
    return min(end, len(data))


def _ends_with_a_frame(data: Data, end: int) -> bool:
    """Cameras write whole units, and a frame's last packet is nearly always padded."""
    last = data[end - _PACKET : end]
    is_null = int.from_bytes(last[1:3]) & _NULL_PACKET == _NULL_PACKET
    return end % _AVCHD_UNIT == 0 or bool(last[3] & 0x20) or last[-1] == 0xFF or is_null
