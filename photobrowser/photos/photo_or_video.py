"""The key and the picture of any file of a library. A photo is read whole, and a video never."""

from contextlib import suppress
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.photos import videos
from photobrowser.photos.formats import decoding
from photobrowser.photos.formats.decoding import Picture
from photobrowser.photos.formats.keys import picture_key
from photobrowser.photos.names import is_video_name


def key_of(file: Path, orientation: int | None) -> str:
    """`orientation` is a sidecar's, and replaces a photo's own."""
    if is_video_name(file.name):
        return videos.video_key(file)
    return picture_key(decoding.read_photo(file), orientation)


def picture_of(file: Path, orientation: int | None, side: int, second: float | None = None) -> Picture:
    """As `decoding.decode` gives it. Of a video it is the first frame, or the one at `second`.

    The latter does not know the video's full size, and has its own instead.
    """
    if not is_video_name(file.name):
        return decoding.decode(decoding.read_photo(file), orientation, side)
    if second is None:
        return _poster(videos.read_start(file, side))
    image = videos.frame_at(file, second, side)
    return Picture(image, *image.size)


def as_indexed(file: Path, orientation: int | None, side: int) -> Picture:
    """Of a video it is the poster, which is found only by looking through it."""
    if is_video_name(file.name):
        return _poster(videos.read_video(file, side))
    return picture_of(file, orientation, side)


def key_and_picture(file: Path, orientation: int | None, side: int) -> tuple[str, Picture | None]:
    """`key_of` and `as_indexed`, from one reading of a photo. The picture is None if it cannot be decoded."""
    data = None if is_video_name(file.name) else decoding.read_photo(file)
    key = videos.video_key(file) if data is None else picture_key(data, orientation)
    with suppress(PhotobrowserError):
        if data is None:
            return key, as_indexed(file, orientation, side)
        return key, decoding.decode(data, orientation, side)
    return key, None


def _poster(video: videos.Video) -> Picture:
    return Picture(video.frames[video.poster].image, video.width, video.height)
