"""The videos of a view: which frame stands for each, and the words for its length."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.photos.names import is_video_name
from photobrowser.phrases import clock_time, counted
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.shapes import USUAL_SHAPE
from photobrowser.search.videos import Frame, Videos


@dataclass(frozen=True)
class ShownVideo:
    duration: float  # seconds; 0 where the file does not say
    frames: list[Frame]  # in order of time; none until it is analysed
    poster: Frame
    match: Frame | None  # the one that a search has found
    shape: float = USUAL_SHAPE  # its width divided by its height

    @property
    def matching_frame(self) -> Frame | None:
        """The frame that stands for it in the place of its poster."""
        return self.unless_poster(self.match)

    @property
    def length(self) -> str:
        return length_text(self.duration)

    @property
    def label(self) -> str:
        """Such as "3:10", or "0:42 of 3:10" where a frame has matched."""
        return self.label_of(self.match)

    @property
    def tip(self) -> str:
        return f"Video · {self.label}" if self.label else "Video"

    @property
    def spoken(self) -> str:
        """A screen reader would take 3:10 for a time of day."""
        parts = ["video"]
        if self.duration:
            parts.append(spoken_time(_whole_seconds(self.duration)))
        if self.match:
            parts.append(f"matches at {spoken_time(self.match.second)}")
        return ", ".join(parts)

    def label_of(self, frame: Frame | None) -> str:
        return " of ".join(filter(None, [clock_time(frame.second) if frame else "", self.length]))

    def unless_poster(self, frame: Frame | None) -> Frame | None:
        """None for the poster, which is the video's own picture and may be loaded already."""
        return None if frame is None or frame.second == self.poster.second else frame


@dataclass(frozen=True)
class ShownVideos:
    videos: Videos
    # By row:
    shapes: Floats
    matches: Mapping[int, Frame]
    _made: dict[int, ShownVideo] = field(default_factory=dict)  # as each painting asks again

    def has(self, row: int) -> bool:
        return row >= 0 and bool(self.videos.is_video[row])

    def count(self, rows: Integers) -> int:
        return int(self.videos.is_video[rows].sum())

    def at(self, row: int) -> ShownVideo | None:
        """None for a photo, and for the row -1."""
        if self.has(row) and row not in self._made:
            frames = self.videos.frames(row)
            match = self.matches.get(row) if len(frames) > 1 else None
            duration = float(self.videos.durations[row])
            self._made[row] = ShownVideo(
                duration, frames, self.videos.poster(row), match, float(self.shapes[row])
            )
        return self._made.get(row)

    def of_file(self, catalogue: Catalogue, path: str) -> ShownVideo | None:
        """None also for a video under a cover, as an edit's frames and times are not its original's."""
        row = catalogue.rows.get(path, -1)
        return self.at(row) if row >= 0 and catalogue.paths[row] == path else None


def live_video(catalogue: Catalogue, row: int) -> str | None:
    """The video that lies under a Live Photo's still."""
    copies = catalogue.copies.get(row)
    if not copies or is_video_name(catalogue.paths[row]):
        return None
    return next(filter(is_video_name, copies), None)


def file_to_play(catalogue: Catalogue, path: str) -> str | None:
    return path if is_video_name(path) else live_video(catalogue, catalogue.rows.get(path, -1))


def length_text(duration: float) -> str:
    """Empty where the file does not say."""
    return clock_time(_whole_seconds(duration)) if duration else ""


def spoken_time(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    parts = (hours, "hour"), (minute, "minute"), (second, "second")
    return " ".join(counted(count, unit) for count, unit in parts if count) or "0 seconds"


def _whole_seconds(duration: float) -> int:
    return max(round(duration), 1)
