"""Getting a picture's pixels to the analysers, be it a photo or a frame. Only workers import this."""

import io
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image

from photobrowser.indexing import thumbnails
from photobrowser.indexing.results import Analysed
from photobrowser.learning.arrays import Floats
from photobrowser.networks import engines
from photobrowser.networks.analyser import Analyser
from photobrowser.networks.runtime import Pixels
from photobrowser.photos.videos.bars import without_bars
from photobrowser.store import analyses, database, kept_pixels, pictures, videos


def side_for(analysers: Sequence[Analyser]) -> int:
    """The shorter side to decode, which also serves for the thumbnail."""
    return max([thumbnails.SIDE, *(each.side for each in analysers)])


def inputs_of(image: Image.Image, analysers: Sequence[Analyser]) -> dict[str, Pixels]:
    return {each.space.maker: each.pixels_of(image) for each in analysers}


def keep(directory: Path | None, key: str, image: Image.Image, side: int, later: Sequence[Analyser]) -> None:
    """The inputs of those for which a picture that was decoded to this side is large enough."""
    for each in later:
        if directory and each.side <= side:
            kept_pixels.put(directory, key, each.space.maker, each.pixels_of(image))


def run_analyser(maker: str, pixels: Pixels) -> Floats | None:
    vector = engines.analyser_of(maker).run(pixels)
    return None if vector is None else vector.astype(np.float16)


def lacking(db: database.Database, picture: int | None, analysers: Sequence[Analyser]) -> list[Analyser]:
    done = analyses.done(db, picture)
    return [each for each in analysers if each.space.maker not in done]


def stored_inputs(
    db: database.Database, directory: Path, picture: int, analysers: Sequence[Analyser]
) -> dict[str, Pixels] | None:
    """By maker: the pixels that were kept for it, or else the thumbnail's. None if any needs the file."""
    key = pictures.key_of(db, picture)
    inputs = {}
    for analyser in analysers:
        pixels = kept_pixels.get(directory, key, analyser.space.maker) if key else None
        if pixels is None:
            image = _stored_thumbnail(db, picture, analyser.side)
            if image is None:
                return None
            is_of_video = videos.poster_second(db, picture) is not None
            pixels = analyser.pixels_of(without_bars(image) if is_of_video else image)
        inputs[analyser.space.maker] = pixels
    return inputs


def _stored_thumbnail(db: database.Database, picture: int, side: int) -> Image.Image | None:
    """If it has that side, or is the whole picture."""
    with suppress(OSError):  # none, or damaged: the file itself will do
        image = Image.open(io.BytesIO(pictures.thumbnail(db, picture) or b""))
        if min(image.size) >= min(side, *pictures.size(db, picture)):
            return image.convert("RGB")
    return None


def run(inputs: Mapping[str, Pixels], on_device: Collection[str]) -> Analysed:
    result = Analysed()
    for maker, pixels in inputs.items():
        if maker in on_device:
            result.pixels[maker] = pixels
        else:
            result.vectors[maker] = run_analyser(maker, pixels)
    return result
