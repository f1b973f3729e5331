"""Skimming: the pointer's way across a video's tile runs through its frames."""

from collections.abc import Callable
from dataclasses import dataclass

from photobrowser.search.videos import Frame
from photobrowser.ui.grid.videos import ShownVideo
from photobrowser.ui.tasks.thumbnails import TileContent

AHEAD = (3, -3, 2, -2, 1, -1, 0)  # the frames that are loaded around the pointer's, the most urgent last


@dataclass
class Skim:
    path: str
    video: ShownVideo
    index: int = 0  # of the frame under the pointer
    # What is on show, which stays until the frame under the pointer is loaded:
    frame: Frame | None = None
    content: TileContent | None = None

    @property
    def share(self) -> float:
        """How much of the video lies before the frame on show."""
        length = max(self.video.duration, self.video.frames[-1].second)
        return self.frame.second / length if self.frame and length else 0

    def move_to(self, across: float) -> bool:
        """From 0 to 1. Each frame has an equal stretch. Returns whether that is another frame."""
        before = self.index
        count = len(self.video.frames)
        self.index = min(max(int(across * count), 0), count - 1)
        return self.index != before

    def catch_up(self, load: Callable[[Frame], TileContent | None]) -> None:
        frames = self.video.frames
        for by in AHEAD:
            content = load(frames[self.index + by]) if 0 <= self.index + by < len(frames) else None
            if by == 0 and content and not content.image.isNull():
                self.frame = frames[self.index]
                self.content = content
