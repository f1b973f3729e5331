"""What a worker process does with a photo or its text. Only workers import this, and with it the decoders."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from photobrowser.annotations import likeness
from photobrowser.errors import PhotobrowserError
from photobrowser.indexing import analyser_inputs, thumbnails
from photobrowser.indexing.analyser_inputs import run_analyser as run_analyser
from photobrowser.indexing.results import Analysed, Described
from photobrowser.indexing.video_tasks import analyse_video
from photobrowser.language import lemmas
from photobrowser.learning.arrays import Floats
from photobrowser.networks import downloads, engines
from photobrowser.networks.minilm import MiniLM
from photobrowser.photos import photo_or_video
from photobrowser.photos.finding import PhotoFile, scan_one
from photobrowser.photos.formats import decoding
from photobrowser.photos.formats.keys import picture_key
from photobrowser.photos.metadata import describing
from photobrowser.photos.metadata.description import Description, describing_lines
from photobrowser.photos.metadata.embedded import read_embedded
from photobrowser.photos.names import is_video_name
from photobrowser.photos.tables import reading
from photobrowser.photos.videos.bars import without_bars
from photobrowser.store import database, pictures
from photobrowser.workers import report_to_parent

PREVIEW_QUALITY = 92

_minilm = cache(MiniLM)


def start() -> None:
    """Calling this has the process started, and the decoders loaded, before they are needed."""


def prepare(engine: str) -> None:
    engines.prepare(engines.named(engine), report_to_parent)


def fetch_device_weights(maker: str) -> None:
    on_device = engines.analyser_of(maker).on_device
    assert on_device
    downloads.fetch([on_device.weights], report_to_parent)


def describe(folder: Path, files: list[tuple[str, list[str], bool]]) -> list[tuple[Description, str | None]]:
    """For each path, its companions and whether its key is wanted: the description, and that key."""
    found = []
    for path, companions, wants_key in files:
        description = describing.describe(folder, path, companions)
        key = None
        if wants_key:
            with suppress(PhotobrowserError):  # its analysis reports the cause
                key = photo_or_video.key_of(folder / path, description.orientation)
        found.append((description, key))
    return found


def identify(folder: Path, path: str) -> Described | None:
    """What one file holds right now. None if it is not there."""
    file = _photo_file(folder, path)
    if file is None:
        return None
    description = describing.describe(folder, path, [each.path for each in file.companions])
    key, picture = photo_or_video.key_and_picture(folder / path, description.orientation, thumbnails.SIDE)
    small = likeness.preview_of(thumbnails.thumbnail_of(picture).jpeg) if picture else None
    return Described(file, description, key, small)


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
    if is_video_name(file.name):
        return analyse_video(file, analysers, directory, picture, on_device, waiting)
    if directory and picture:
        with database.read_transaction(directory) as db:
            inputs = analyser_inputs.stored_inputs(
                db, directory, picture, analyser_inputs.lacking(db, picture, analysers)
            )
        if inputs is not None:
            return analyser_inputs.run(inputs, on_device)
    try:
        data = decoding.read_photo(file)
    except PhotobrowserError as error:
        return Analysed(failure=str(error))
    embedded = read_embedded(data)
    key = picture_key(data, orientation, embedded)
    has_thumbnail = False
    if directory:
        with database.read_transaction(directory) as db:
            picture = pictures.find(db, key)
            analysers = analyser_inputs.lacking(db, picture, analysers)
            waiting = analyser_inputs.lacking(db, picture, waiting)
            has_thumbnail = pictures.thumbnail(db, picture) is not None
    if has_thumbnail and not analysers:
        return Analysed(key)
    side = analyser_inputs.side_for(analysers)
    try:
        decoded = decoding.decode(data, orientation, side, embedded, by_preview=True)
    except PhotobrowserError as error:
        return Analysed(failure=str(error))
    thumbnail = None if has_thumbnail else thumbnails.thumbnail_of(decoded)
    analyser_inputs.keep(directory, key, decoded.image, side, waiting)
    inputs = analyser_inputs.inputs_of(decoded.image, analysers)
    return replace(analyser_inputs.run(inputs, on_device), key=key, thumbnail=thumbnail)


def inspect(path: str, makers: list[str]) -> dict[str, Any]:
    """All that is needed to compare a picture file outside the library with those in it."""
    file = Path(path)
    beside = _photo_file(file.parent, file.name)
    own = describing.describe(
        file.parent, file.name, [each.path for each in beside.companions] if beside else []
    )
    analysers = [engines.analyser_of(maker) for maker in makers]
    try:
        picture = photo_or_video.as_indexed(file, own.orientation, analyser_inputs.side_for(analysers))
    except PhotobrowserError as error:
        return {"failure": str(error)}
    image = without_bars(picture.image) if is_video_name(file.name) else picture.image
    seen = analyser_inputs.run(analyser_inputs.inputs_of(image, analysers), ())
    return {"lines": describing_lines([own]), "vectors": seen.vectors}


def preview(path: str, orientation: int | None, side: int, second: float | None = None) -> bytes:
    """An upright sRGB JPEG whose longer side is at most `side`."""
    image = photo_or_video.picture_of(Path(path), orientation, side * 3 // 4, second).image
    return thumbnails.jpeg_of(image, side / max(image.size), PREVIEW_QUALITY)


def _photo_file(folder: Path, path: str) -> PhotoFile | None:
    parent, slash, _ = path.rpartition("/")
    return next((each for each in scan_one(folder / parent, parent + slash) if each.stamp.path == path), None)
