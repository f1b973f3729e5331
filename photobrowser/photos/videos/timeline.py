"""Moving about in a video's picture stream, and counting the work that it takes."""

import math
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

import av
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.videos.containers import matroska
from photobrowser.photos.videos.containers.layout import DAMAGED
from photobrowser.photos.videos.opening import Opened

# Work is counted and not timed, so that every machine picks the same frames. A unit is about a nanosecond.
PIXEL_WORK = 0.6
DECODED_BYTE_WORK = 60
READ_BYTE_WORK = 3
PACKET_WORK = 50_000
MAX_WORK = 3.5e9  # for one video, whatever its length

_USUAL_RATE = 25  # frames a second, where a file does not say
_MAX_HELD_BACK = 4  # frames that wait in a decoder for their turn
_LATE_START = 0.5  # seconds
_FAR_END = 1e7  # seconds; beyond any video's end
_LAST_FRAME_STAYS = 1  # seconds
_ROUNDING = 1e-4  # seconds

Packet: TypeAlias = "av.Packet[VideoStream]"


class TimedFrame(NamedTuple):
    """A frame is on screen from `second` to `until`."""

    frame: VideoFrame
    second: float
    until: float


class Timeline:
    """All of it stops early once `work` is above `MAX_WORK`. One iterator is valid at a time."""

    def __init__(self, video: Opened) -> None:
        self.work = 0.0
        self._video = video
        self._stream = stream = video.stream
        self._tick = float(stream.time_base or 1)
        self._origin = (video.container.start_time or 0) / av.time_base
        self._frame_length = 1 / float(stream.guessed_rate or stream.average_rate or _USUAL_RATE)
        self._is_interlaced = False
        self._has_times = video.layout.demuxer != "avi"  # which only counts its frames
        if video.container.start_time is None:  # a transport stream of one frame
            self._seek(0)
            self._origin = next(map(self._second, self._packets()), 0.0)

    @property
    def is_spent(self) -> bool:
        return self.work > MAX_WORK

    @cached_property
    def duration(self) -> float:
        """The length that a player gives."""
        video = self._video
        if video.layout.duration:
            return video.layout.duration
        stated = max(self._stream.duration or 0, 0) * self._tick
        # Matroska's writers disagree on whether the time before a late start counts.
        if not stated and self._origin < _LATE_START:
            stated = max(video.container.duration or 0, 0) / av.time_base
        if stated and video.layout.demuxer != "mpeg":  # whose last frames may have no time of their own
            return stated
        if last := self._cluster_at(_FAR_END):  # which may hold only sound
            stated = last.ticks * self._tick - self._origin
        self._seek(stated - 1 if stated else _FAR_END)
        ends = (self._second(each) + self._length(each) for each in self._packets())
        return max(stated, self._frame_length, *ends)

    def first(self) -> TimedFrame:
        for shown in self.frames_from(0):
            self._is_interlaced = shown.frame.interlaced_frame
            return shown
        raise PhotobrowserError(DAMAGED)

    def keyframe_near(self, second: float, after: float, before: float) -> TimedFrame | None:
        """The one that seeking leads to, if it lies between the two bounds."""
        self._seek(second)
        packets = self._from_keyframe(before - _ROUNDING)
        key = next(packets, None)
        if key is None or self._second(key) <= after + _ROUNDING:
            return None
        second_field = islice(packets, int(self._is_interlaced))  # may be a packet of its own
        for frame in self._decoded(chain([key], second_field)):
            start = self._second(frame)
            return TimedFrame(frame, start, start + self._length(key)) if after < start < before else None
        return None

    def frames_from(self, second: float) -> Iterator[TimedFrame]:
        """From the one that is on screen at that second. Where that is out of reach, the nearest."""
        last: TimedFrame | None = None
        for frame in self._decoded(self._rewound(second)):
            start = max(self._second(frame), last.second if last else 0)
            if last and start > second + _ROUNDING:
                yield last._replace(until=start)
            last = TimedFrame(frame, start, start + self._length(frame))
        if last:  # it stays while the sound goes on, however brief it is said to be
            end = last.until if self.is_spent else min(last.second + _LAST_FRAME_STAYS, self.duration)
            yield last._replace(until=max(last.until, end))

    def _rewound(self, second: float) -> Iterator[Packet]:
        """The packets from a keyframe at or before that second. Seeking in MPEG's streams ignores them."""
        margin = 0.0
        while True:
            is_at_start = margin > second + 1
            self._seek(second - margin)
            packets = self._from_keyframe(math.inf if is_at_start else second + _ROUNDING)
            if key := next(packets, None):
                return chain([key], packets)
            if is_at_start or self.is_spent:
                return iter(())
            margin = max(2 * margin, 0.5)

    def _from_keyframe(self, latest: float) -> Iterator[Packet]:
        packets = self._packets()
        for packet in packets:
            if packet.is_keyframe and self._second(packet) <= latest:
                yield packet
                yield from packets
            elif packet.is_keyframe or self._second(packet) > latest + 1:  # packets are not quite in order
                return

    def _seek(self, second: float) -> None:
        container = self._video.container
        if cluster := self._cluster_at(second):
            with suppress(av.FFmpegError):
                container.seek(0, stream=self._stream, any_frame=True)  # only a seek by time resets FFmpeg
                container.seek(cluster.at, unsupported_byte_offset=True)
            return
        for backward in (True, False):
            with suppress(av.FFmpegError):  # nothing lies on that side
                container.seek(self._ticks(second), stream=self._stream, backward=backward)
                return

    def _cluster_at(self, second: float) -> matroska.Cluster | None:
        """Only where FFmpeg has no index to go by."""
        data, layout = self._video.data, self._video.layout
        return matroska.cluster_at(data, layout.media, self._ticks(second)) if layout.lacks_index else None

    def _ticks(self, second: float) -> int:
        return round((self._origin + min(second, _FAR_END)) / self._tick)

    def _packets(self) -> Iterator[Packet]:
        with suppress(av.FFmpegError):  # what lies before the damage serves
            for packet in self._video.container.demux(self._stream):
                self.work += PACKET_WORK + READ_BYTE_WORK * packet.size
                if self.is_spent:
                    return
                if not self._has_times:
                    packet.pts = packet.dts
                if packet.size:
                    yield packet

    def _decoded(self, packets: Iterator[Packet]) -> Iterator[VideoFrame]:
        decoder = self._stream.codec_context
        decoder.flush_buffers()
        waiting: deque[int | None] = deque(maxlen=_MAX_HELD_BACK)
        for packet in chain(packets, [None]):  # None asks for the frames that are held back
            if packet is not None:
                self.work += PIXEL_WORK * decoder.width * decoder.height + DECODED_BYTE_WORK * packet.size
                waiting.append(packet.pts)
            try:
                frames = decoder.decode(packet)
            except av.FFmpegError:  # a damaged frame
                continue
            for frame in frames:
                if waiting and not self._has_times:
                    frame.pts = waiting.popleft()
                yield frame

    def _second(self, item: "Packet | VideoFrame") -> float:
        stamp = item.dts if item.pts is None else item.pts
        return 0.0 if stamp is None else stamp * self._tick - self._origin

    def _length(self, item: "Packet | VideoFrame") -> float:
        return item.duration * self._tick if item.duration and item.duration > 0 else self._frame_length
