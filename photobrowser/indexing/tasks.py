"""What a worker process does with a photo or its text. Only workers import this, and with it the decoders."""

import io
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from photobrowser.errors import PhotobrowserError
from photobrowser.language import lemmas
from photobrowser.learning.arrays import Floats
from photobrowser.networks import engines, resnet, siglip
from photobrowser.networks.minilm import MiniLM
from photobrowser.networks.runtime import Pixels
from photobrowser.photos.finding import scan_one
from photobrowser.photos.formats import decoding
from photobrowser.photos.formats.keys import picture_key
from photobrowser.photos.metadata import describing
from photobrowser.photos.tables.reading import read_tables as read_caption_tables
from photobrowser.store import database, pictures, spaces
from photobrowser.workers import report_to_parent

DECODED_SIDE = 256
THUMBNAIL_SIDE, THUMBNAIL_LONG_SIDE = 256, 512

_minilm = cache(MiniLM)


def start() -> None:
    """Calling this has the process started, and the decoders loaded, before they are needed."""


def prepare(engine: str) -> None:
    engines.prepare(engines.named(engine), report_to_parent)


def describe(folder: str, files: list[tuple[str, list[str]]]) -> list[dict[str, Any]]:
    return [asdict(describing.describe(Path(folder), path, companions)) for path, companions in files]


def read_tables(folder: str, names: list[str], photos: list[str]) -> dict[str, Any]:
    found = read_caption_tables(Path(folder), names, photos)
    return {
        "captions": {path: [(c.text, c.source) for c in each] for path, each in found.captions.items()},
        "warnings": [(each.path, each.reason) for each in found.warnings],
    }


def languages(texts: list[str]) -> list[str]:
    return lemmas.languages_of(texts)


def split(writings: list[list[str]], languages: list[str]) -> list[tuple[list[list[str]], list[str]]]:
    return [lemmas.searchable(lines, languages) for lines in writings]


def encode_texts(writings: list[list[str]]) -> Floats:
    return _minilm().encode_texts(writings)


def analyse(path: str, orientation: int | None, directory: str | None, defer: bool = False) -> dict[str, Any]:
    """Decode once for both thumbnail and features, unless the library in `directory` has them.

    With `defer`, the network's input comes back as "pixels", in place of its output as "vector".
    """
    try:
        data = decoding.read_photo(Path(path))
    except PhotobrowserError as error:
        return {"failure": str(error)}
    key, known = picture_key(data, orientation), None
    if directory:
        with database.read_transaction(Path(directory)) as db:
            known, has_thumbnail = pictures.analysed(db, key, spaces.FEATURES)
        if has_thumbnail:
            return {"picture": known}
    try:
        picture = decoding.decode(data, orientation, DECODED_SIDE)
    except PhotobrowserError as error:
        return {"failure": str(error)}
    size = picture.image.size
    thumbnail = _jpeg(picture.image, min(THUMBNAIL_SIDE / min(size), THUMBNAIL_LONG_SIDE / max(size)), 80)
    found = {"key": key, "size": (picture.width, picture.height), "thumbnail": thumbnail}
    return found if known else found | _encoded("fast", resnet.pixels_of(picture.image), defer)


def analyse_in_detail(path: str, orientation: int | None, defer: bool = False) -> dict[str, Any]:
    try:
        picture = decoding.decode(decoding.read_photo(Path(path)), orientation, DECODED_SIDE)
    except PhotobrowserError as error:
        return {"failure": str(error)}
    return _encoded("detailed", siglip.pixels_of(picture.image), defer)


def encode_pixels(engine: str, batch: Pixels) -> Floats:
    network = resnet if engine == "fast" else siglip
    return np.array([network.encode(pixels) for pixels in batch], np.float16)


def _encoded(engine: str, pixels: Pixels, defer: bool) -> dict[str, Any]:
    return {"pixels": pixels} if defer else {"vector": encode_pixels(engine, pixels[np.newaxis])[0]}


def inspect(path: str, makers: list[str]) -> dict[str, Any]:
    """All that is needed to compare a picture file outside the library with those in it."""
    file = Path(path)
    beside = next((each.companions for each in scan_one(file.parent) if each.stamp.path == file.name), ())
    own = describing.describe(file.parent, file.name, [each.path for each in beside])
    lines = [*(caption.text for caption in own.captions), own.title, ", ".join(own.keywords + own.people)]
    seen = analyse(path, own.orientation, None) | {"lines": [line for line in lines if line]}
    if "failure" in seen:
        return seen
    image = decoding.decode(decoding.read_photo(file), own.orientation, DECODED_SIDE).image
    analysers = {maker: engines.analyser_of(maker) for maker in makers}
    vectors = {maker: each.run(each.pixels_of(image)) for maker, each in analysers.items()}
    return {"lines": seen["lines"], "vectors": vectors}


def preview(path: str, orientation: int | None, side: int) -> bytes:
    """An upright sRGB JPEG whose longer side is at most `side`."""
    image = decoding.decode(decoding.read_photo(Path(path)), orientation, side * 3 // 4).image
    return _jpeg(image, side / max(image.size), 92)


def _jpeg(image: Image.Image, scale: float, quality: int) -> bytes:
    if scale < 1:
        size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
        image = image.resize(size, Image.Resampling.BICUBIC)
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=quality)
    return buffer.getvalue()
