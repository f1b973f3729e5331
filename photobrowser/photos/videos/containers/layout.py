"""What the outline of a video file tells, without a decoder."""

from dataclasses import dataclass
from typing import NamedTuple

CUT_OFF = "the file is cut off"
DAMAGED = "the video is damaged"


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True)
class Layout:
    demuxer: str  # FFmpeg's name for the container
    media: Span  # the coded pictures and sound, which an edit of the metadata leaves as they are
    # What else tells one video from another: the sizes of its frames, its rotation, what is trimmed off
    tables: tuple[Span, ...] = ()
    duration: float | None = None  # where the header's is to be preferred to FFmpeg's
    lacks_index: bool = False  # a live recording in Matroska, in which FFmpeg seeks by reading all the way
