"""What a worker does to analyse a video: each of a few frames is a picture of its own.

The frames are chosen once. Whatever is lacking later is made of the same ones.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.indexing import analyser_inputs, thumbnails
from photobrowser.indexing.results import Analysed
from photobrowser.networks.analyser import Analyser
from photobrowser.networks.runtime import Pixels
from photobrowser.photos import photo_or_video
from photobrowser.photos.formats.decoding import Picture
from photobrowser.photos.videos import frame_at, read_video, video_key
from photobrowser.photos.videos.bars import without_bars
from photobrowser.store import database, pictures, videos
from photobrowser.store.database import Database


@dataclass(frozen=True)
class _Known:
    """What the library has of a video, and what it lacks."""

    lacking: Sequence[Analyser]
    later: Sequence[Analyser]
    poster: float | None = None
    size: tuple[int, int] = (0, 0)
    has_poster: bool = False
    has_thumbnails: bool = False  # of its frames too
    # By second: the inputs of the lacking analysers, or None where the stored pixels do not suffice.
    inputs: dict[float, dict[str, Pixels] | None] = field(default_factory=dict)


def analyse_video(
    file: Path,
    analysers: Sequence[Analyser],
    directory: Path | None,
    picture: int | None,
    on_device: Collection[str],
    later: Sequence[Analyser],
) -> Analysed:
    """As `tasks.analyse` does for a photo. Without any analyser, no frames are chosen."""
    known = _Known(analysers, later)
    if directory and picture:
        with database.read_transaction(directory) as db:
            stored = _known(db, directory, picture, analysers, later)
        if (frames := _from_stored(stored, on_device)) is not None:
            return Analysed(frames=frames, poster=stored.poster)
    try:
        key = video_key(file)
        if directory:
            with database.read_transaction(directory) as db:
                if picture := pictures.find(db, key):
                    known = _known(db, directory, picture, analysers, later)
        if known.has_poster and not known.lacking:
            return Analysed(key)
        if not known.lacking and not known.inputs:
            start = photo_or_video.picture_of(file, None, thumbnails.SIDE)
            return Analysed(key, thumbnails.thumbnail_of(start), poster=0.0)
        if (frames := _from_stored(known, on_device)) is not None:
            return Analysed(key, frames=frames, poster=known.poster)
        side = analyser_inputs.side_for(known.lacking)
        decoded, poster = _decode(file, known, side)
    except PhotobrowserError as error:
        return Analysed(failure=str(error))
    frames = {}
    for second, frame in decoded.items():
        image = without_bars(frame.image)
        analyser_inputs.keep(directory, videos.frame_key(key, second), image, side, known.later)
        thumbnail = None if known.has_thumbnails else thumbnails.thumbnail_of(frame)
        seen = analyser_inputs.run(analyser_inputs.inputs_of(image, known.lacking), on_device)
        frames[second] = replace(seen, thumbnail=thumbnail)
    return Analysed(key, frames=frames, poster=poster)


def _known(
    db: Database, directory: Path, video: int, analysers: Sequence[Analyser], later: Sequence[Analyser]
) -> _Known:
    lacking = analyser_inputs.lacking(db, video, analysers)
    frames = videos.frames_of(db, video)
    has_poster = pictures.thumbnail(db, video) is not None
    return _Known(
        lacking,
        analyser_inputs.lacking(db, video, later),
        videos.poster_second(db, video),
        pictures.size(db, video),
        has_poster,
        has_poster and bool(frames) and all(pictures.thumbnail(db, each) for each in frames.values()),
        {
            second: analyser_inputs.stored_inputs(db, directory, frame, lacking)
            for second, frame in frames.items()
        },
    )


def _from_stored(known: _Known, on_device: Collection[str]) -> dict[float, Analysed] | None:
    at_hand = {second: inputs for second, inputs in known.inputs.items() if inputs is not None}
    if not known.has_thumbnails or len(at_hand) < len(known.inputs):
        return None
    return {second: analyser_inputs.run(inputs, on_device) for second, inputs in at_hand.items()}


def _decode(file: Path, known: _Known, side: int) -> tuple[dict[float, Picture], float]:
    """The frames by their seconds, and the poster's second."""
    if known.inputs and known.poster is not None:
        frames = {second: Picture(frame_at(file, second, side), *known.size) for second in known.inputs}
        return frames, known.poster
    video = read_video(file, side)
    frames = {second: Picture(image, video.width, video.height) for second, image in video.frames}
    return frames, video.frames[video.poster][0]
