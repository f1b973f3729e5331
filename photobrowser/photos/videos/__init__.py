"""Reading a video file: its key, a few frames that stand for it, and the frame at any second.

PyAV is loaded at the first call that decodes, so this can be imported where the extra is missing.
Errors name the cause and leave the path to the caller.
"""

from pathlib import Path

from PIL import Image

from photobrowser.extras import VIDEOS
from photobrowser.photos.videos.keys import video_key
from photobrowser.photos.videos.video import MAX_FRAMES, Frame, Video, frame_count

__all__ = ["MAX_FRAMES", "Frame", "Video", "frame_at", "frame_count", "read_start", "read_video", "video_key"]


def read_video(path: Path, side: int) -> Video:
    """The frames have the shorter side `side`, or their full size if that is smaller."""
    VIDEOS.require()
    from photobrowser.photos.videos import frames

    return frames.read_video(path, side)


def read_start(path: Path, side: int) -> Video:
    """As `read_video`, with the first frame alone, which costs least."""
    VIDEOS.require()
    from photobrowser.photos.videos import frames

    return frames.read_start(path, side)


def frame_at(path: Path, second: float, side: int) -> Image.Image:
    """What a player shows at that second, in the form of `read_video`'s frames."""
    VIDEOS.require()
    from photobrowser.photos.videos import frames

    return frames.frame_at(path, second, side)
