"""From a file to its frames."""

from pathlib import Path

from PIL import Image

from photobrowser.photos.videos import choosing
from photobrowser.photos.videos.opening import opened
from photobrowser.photos.videos.pixels import Converter
from photobrowser.photos.videos.survey import survey
from photobrowser.photos.videos.timeline import Timeline
from photobrowser.photos.videos.video import Frame, Video, frame_count


def read_video(path: Path, side: int) -> Video:
    with opened(path) as video:
        timeline = Timeline(video)
        first = timeline.first()
        duration = timeline.duration
        converter = Converter(first.frame, video.stream.sample_aspect_ratio, side)
        samples = survey(timeline, converter, first, frame_count(duration))
    chosen = choosing.choose(samples, duration)
    frames = [Frame(round(min(each.middle, duration), 3), converter.finished(each.pixels)) for each in chosen]
    return Video(*converter.size, duration, frames, choosing.poster_among(chosen))


def read_start(path: Path, side: int) -> Video:
    with opened(path) as video:
        timeline = Timeline(video)
        first = timeline.first()
        converter = Converter(first.frame, video.stream.sample_aspect_ratio, side)
        image = converter.finished(converter.reduced(first.frame))
        return Video(*converter.size, timeline.duration, [Frame(0.0, image)], 0)


def frame_at(path: Path, second: float, side: int) -> Image.Image:
    with opened(path) as video:
        timeline = Timeline(video)
        first = timeline.first()
        converter = Converter(first.frame, video.stream.sample_aspect_ratio, side)
        shown = next(timeline.frames_from(min(second, timeline.duration)), first)
        return converter.finished(converter.reduced(shown.frame))
