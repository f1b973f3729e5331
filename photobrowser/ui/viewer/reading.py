"""Reading what the stage shows. This runs in the background, and so uses no Qt."""

from dataclasses import dataclass
from typing import NamedTuple

from photobrowser.library import OpenLibrary
from photobrowser.library.open_photo import Box, OpenPhoto, Size
from photobrowser.ui.tasks.pixels import Pixels, from_rgb
from photobrowser.ui.viewer.framing import Framing
from photobrowser.workers import Worker

MARGIN = 256  # pixels read around what is in sight, so that a short pan finds them
# Below this scale a photo is decoded at this scale, which JPEG does quickly. Above it, it is decoded once
# in full, and not anew for each step of a zoom.
COARSE_SCALE = 1 / 4


class File(NamedTuple):
    path: str
    picture: int  # 0 until it is analysed
    second: float | None = None  # of a video's frame; None for its poster, and for a photo


@dataclass(frozen=True)
class Crop:
    """The part `box` of a photo, as that would be at the size `whole`."""

    photo: Size
    whole: Size
    box: Box

    def serves(self, framing: Framing) -> bool:
        """Whether it has all that is in sight, with all the pixels that are of use."""
        if self.box == (0, 0, *self.whole):
            return all(have >= needed for have, needed in zip(self.whole, framing.sharp_size, strict=True))
        left, top, right, bottom = framing.in_sight()
        is_inside = self.box[0] <= left and self.box[1] <= top
        return (
            self.whole == framing.sharp_size and is_inside and right <= self.box[2] and bottom <= self.box[3]
        )


def fitted(library: OpenLibrary, worker: Worker, file: File, room: Size) -> tuple[Crop, Pixels]:
    photo = OpenPhoto.of(library, worker, file.path, file.picture, min(room), file.second)
    whole = Framing(photo.size, room).sharp_size
    return _read(photo, whole, (0, 0, *whole))


def in_sight(library: OpenLibrary, worker: Worker, file: File, framing: Framing) -> tuple[Crop, Pixels]:
    scale = COARSE_SCALE if framing.scale <= COARSE_SCALE else 1
    side = max(int(scale * min(framing.photo)), 1)
    photo = OpenPhoto.of(library, worker, file.path, file.picture, side, file.second)
    return _read(photo, framing.sharp_size, framing.in_sight(MARGIN))


def _read(photo: OpenPhoto, whole: Size, box: Box) -> tuple[Crop, Pixels]:
    left, top, right, bottom = box
    return Crop(photo.size, whole, box), from_rgb(photo.part(whole, box), right - left, bottom - top)
