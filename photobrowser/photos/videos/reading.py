"""From a file to its frames."""

from pathlib import Path

from PIL import Image

from photobrowser.photos.videos import choosing
from photobrowser.photos.videos.opening import opened
from photobrowser.photos.videos.pixels import Developer
from photobrowser.photos.videos.survey import survey
from photobrowser.photos.videos.timeline import Timeline
from photobrowser.photos.videos.video import Frame, Video, frame_count


def read_video(path: Path, side: int) -> Video:
    with opened(path) as video:
        timeline = Timeline(video)
        first = timeline.first()
        duration = timeline.duration
        developer = Developer(first.frame, video.stream.sample_aspect_ratio, side)
        looks = survey(timeline, developer, first, frame_count(duration))
    chosen = choosing.choose(looks, duration)
    frames = [Frame(round(min(each.middle, duration), 3), developer.finished(each.pixels)) for each in chosen]
    return Video(*developer.size, duration, frames, choosing.poster_among(chosen))


def read_start(path: Path, side: int) -> Video:
    with opened(path) as video:
        timeline = Timeline(video)
        first = timeline.first()
        developer = Developer(first.frame, video.stream.sample_aspect_ratio, side)
        image = developer.finished(developer.reduced(first.frame))
        return Video(*developer.size, timeline.duration, [Frame(0.0, image)], 0)


def frame_at(path: Path, second: float, side: int) -> Image.Image:
    with opened(path) as video:
        timeline = Timeline(video)
        first = timeline.first()
        developer = Developer(first.frame, video.stream.sample_aspect_ratio, side)
        shown = next(timeline.frames_from(min(second, timeline.duration)), first)
        return developer.finished(developer.reduced(shown.frame))
