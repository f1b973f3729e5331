"""What a worker process does with a photo or its text. Only workers import this, and with it the decoders."""

import io
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from photobrowser.annotations import likeness
from photobrowser.errors import PhotobrowserError
from photobrowser.indexing.results import Analysed, Described, Thumbnail
from photobrowser.language import lemmas
from photobrowser.learning.arrays import Floats
from photobrowser.networks import engines
from photobrowser.networks.analyser import Analyser
from photobrowser.networks.minilm import MiniLM
from photobrowser.networks.runtime import Pixels
from photobrowser.photos.finding import PhotoFile, scan_one
from photobrowser.photos.formats import decoding
from photobrowser.photos.formats.keys import picture_key
from photobrowser.photos.metadata import describing
from photobrowser.photos.metadata.description import Description, describing_lines
from photobrowser.photos.tables import reading
from photobrowser.store import analyses, database, kept_pixels, pictures
from photobrowser.workers import report_to_parent

THUMBNAIL_SIDE, THUMBNAIL_LONG_SIDE = 256, 512
THUMBNAIL_QUALITY, PREVIEW_QUALITY = 80, 92

_minilm = cache(MiniLM)


def start() -> None:
    """Calling this has the process started, and the decoders loaded, before they are needed."""


def prepare(engine: str) -> None:
    engines.prepare(engines.named(engine), report_to_parent)


def build_again(maker: str) -> None:
    engines.analyser_of(maker).prepare()


def describe(folder: Path, files: list[tuple[str, list[str], bool]]) -> list[tuple[Description, str | None]]:
    """For each path, its companions and whether its key is wanted: the description, and that key."""
    found = []
    for path, companions, wants_key in files:
        description, key = describing.describe(folder, path, companions), None
        if wants_key:
            with suppress(PhotobrowserError):  # its analysis reports the cause
                key = picture_key(decoding.read_photo(folder / path), description.orientation)
        found.append((description, key))
    return found


def identify(folder: Path, path: str) -> Described | None:
    """What one file holds right now. None if it is not there."""
    file = _photo_file(folder, path)
    if file is None:
        return None
    description = describing.describe(folder, path, [each.path for each in file.companions])
    data = decoding.read_photo(folder / path)
    found = Described(file, description, picture_key(data, description.orientation))
    with suppress(PhotobrowserError):
        picture = decoding.decode(data, description.orientation, THUMBNAIL_SIDE)
        return replace(found, preview=likeness.preview_of(_thumbnail(picture).jpeg))
    return found


def read_tables(folder: Path, tables: list[str], photos: list[str]) -> reading.TableCaptions:
    return reading.read_tables(folder, tables, photos)


def languages(texts: list[str]) -> list[str]:
    return lemmas.languages_of(texts)


def split(texts: list[list[str]], languages: list[str]) -> list[tuple[list[list[str]], list[str]]]:
    return [lemmas.searchable(lines, languages) for lines in texts]


def encode_texts(texts: list[list[str]]) -> Floats:
    return _minilm().encode_texts(texts)


def analyse(
    file: Path,
    orientation: int | None,
    makers: Sequence[str],
    directory: Path | None = None,
    picture: int | None = None,
    on_device: Collection[str] = (),
    later: Sequence[str] = (),
) -> Analysed:
    """Run those of the analysers that the picture lacks in the library in `directory`, decoding at most once.

    The stored pixels of `picture` serve where they suffice. Otherwise the file is read, and the result is
    for whichever picture it holds now. Of the analysers `on_device`, the input comes back. Of those that run
    `later`, it is kept.
    """
    analysers = [engines.analyser_of(maker) for maker in makers]
    waiting = [engines.analyser_of(maker) for maker in later]
    if directory and picture:
        with database.read_transaction(directory) as db:
            inputs = _stored_inputs(db, directory, picture, _lacking(db, picture, analysers))
        if inputs is not None:
            return _run(inputs, on_device)
    try:
        data = decoding.read_photo(file)
    except PhotobrowserError as error:
        return Analysed(failure=str(error))
    key, has_thumbnail = picture_key(data, orientation), False
    if directory:
        with database.read_transaction(directory) as db:
            picture = pictures.find(db, key)
            analysers = _lacking(db, picture, analysers)
            waiting = _lacking(db, picture, waiting)
            has_thumbnail = pictures.thumbnail(db, picture) is not None
    if has_thumbnail and not analysers:
        return Analysed(key)
    side = max([THUMBNAIL_SIDE, *(each.side for each in analysers)])
    try:
        decoded = decoding.decode(data, orientation, side)
    except PhotobrowserError as error:
        return Analysed(failure=str(error))
    thumbnail = None if has_thumbnail else _thumbnail(decoded)
    for each in waiting:
        if directory and each.side <= side:
            kept_pixels.put(directory, key, each.space.maker, each.pixels_of(decoded.image))
    inputs = {each.space.maker: each.pixels_of(decoded.image) for each in analysers}
    return replace(_run(inputs, on_device), key=key, thumbnail=thumbnail)


def run_analyser(maker: str, pixels: Pixels) -> Floats | None:
    vector = engines.analyser_of(maker).run(pixels)
    return None if vector is None else vector.astype(np.float16)


def inspect(path: str, makers: list[str]) -> dict[str, Any]:
    """All that is needed to compare a picture file outside the library with those in it."""
    file = Path(path)
    beside = _photo_file(file.parent, file.name)
    own = describing.describe(
        file.parent, file.name, [each.path for each in beside.companions] if beside else []
    )
    seen = analyse(file, own.orientation, makers)
    return (
        {"failure": seen.failure}
        if seen.failure
        else {"lines": describing_lines([own]), "vectors": seen.vectors}
    )


def preview(path: str, orientation: int | None, side: int) -> bytes:
    """An upright sRGB JPEG whose longer side is at most `side`."""
    image = decoding.decode(decoding.read_photo(Path(path)), orientation, side * 3 // 4).image
    return _jpeg(image, side / max(image.size), PREVIEW_QUALITY)


def _photo_file(folder: Path, path: str) -> PhotoFile | None:
    parent, slash, _ = path.rpartition("/")
    return next((each for each in scan_one(folder / parent, parent + slash) if each.stamp.path == path), None)


def _lacking(db: database.Database, picture: int | None, analysers: Sequence[Analyser]) -> list[Analyser]:
    done = analyses.done(db, picture)
    return [each for each in analysers if each.space.maker not in done]


def _stored_inputs(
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
            pixels = analyser.pixels_of(image)
        inputs[analyser.space.maker] = pixels
    return inputs


def _stored_thumbnail(db: database.Database, picture: int, side: int) -> Image.Image | None:
    """If it has that side, or is the whole picture."""
    with suppress(OSError):  # none, or damaged: the file itself will do
        image = Image.open(io.BytesIO(pictures.thumbnail(db, picture) or b""))
        if min(image.size) >= min(side, *pictures.size(db, picture)):
            return image.convert("RGB")
    return None


def _run(inputs: Mapping[str, Pixels], on_device: Collection[str]) -> Analysed:
    result = Analysed()
    for maker, pixels in inputs.items():
        if maker in on_device:
            result.pixels[maker] = pixels
        else:
            result.vectors[maker] = run_analyser(maker, pixels)
    return result


def _thumbnail(picture: decoding.Picture) -> Thumbnail:
    size = picture.image.size
    scale = min(THUMBNAIL_SIDE / min(size), THUMBNAIL_LONG_SIDE / max(size))
    return Thumbnail(_jpeg(picture.image, scale, THUMBNAIL_QUALITY), picture.width, picture.height)


def _jpeg(image: Image.Image, scale: float, quality: int) -> bytes:
    if scale < 1:
        size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
        image = image.resize(size, Image.Resampling.BICUBIC)
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=quality)
    return buffer.getvalue()
