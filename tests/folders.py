"""Making and inspecting folders of photos."""

import csv
import hashlib
import shutil

from PIL import Image

from photobrowser import locations
from photobrowser.library import OpenLibrary

SAMPLE = locations.shipped("resources/sample")
CAT, DOGS, COFFEE = "animals/cat.jpg", "animals/dogs.jpg", "people-and-things/coffee.jpg"
FLOWER, JETTY = "plants/yellow-flower.jpg", "landscapes/jetty.jpg"  # these two have no caption
WHOLE_SAMPLE = sorted(file.relative_to(SAMPLE).as_posix() for file in SAMPLE.rglob("*.jpg"))
# Most tests use only the thirty photos of the first release, which are quicker to analyse.
_FIRST_PHOTOS = {
    "animals": "cat dogs dragonfly ladybird nuthatch",
    "landscapes": "autumn-hills boats bridge dune forest-path jetty mountain-trail stream sunset",
    "people-and-things": "astronaut clock coffee coins galaxies kite "
    "paintbrushes photographer rocket toy-bird wine",
    "plants": "dandelions fallen-leaves fig marigold yellow-flower",
}
SAMPLE_PHOTOS = [f"{folder}/{name}.jpg" for folder, names in _FIRST_PHOTOS.items() for name in names.split()]


def place(folder, names):
    """Copies sample photos, from a dict of new path to sample path."""
    for name, source in names.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(SAMPLE / source, folder / name)
    return folder


def first_sample(folder):
    """The sample as the first release had it: `SAMPLE_PHOTOS`, with their captions and credits."""
    place(folder, {path: path for path in SAMPLE_PHOTOS})
    later = set(WHOLE_SAMPLE) - set(SAMPLE_PHOTOS)
    for name in ("captions.csv", "CREDITS.md"):
        lines = (SAMPLE / name).read_text("utf-8").splitlines(keepends=True)
        kept = [line for line in lines if not any(path in line for path in later)]
        (folder / name).write_text("".join(kept), "utf-8")
    return folder


def copy_with_library(indexed, tmp_path, name):
    """A copy of an `OpenLibrary`'s folder, whose own copy of the library is stored under `name`."""
    folder = shutil.copytree(indexed.folder, tmp_path.resolve() / "photos")
    OpenLibrary(shutil.copytree(indexed.directory, locations.home() / "libraries" / name)).locate(folder)
    return folder


def variant(source, target, number=1, taken=None):
    """Another picture of the same scene, cropped a little differently."""
    image, exif = Image.open(SAMPLE / source), Image.Exif()
    if taken:
        exif.get_ifd(0x8769)[0x9003] = taken
    target.parent.mkdir(parents=True, exist_ok=True)
    left, top = 7 * number, 5 * (number % 4)
    image.crop((left, top, image.width - top, image.height - left // 2)).save(target, exif=exif)


def write_table(folder, captions):
    with (folder / "captions.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("file_name", "caption"), *captions.items()])


def contents(folder):
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): hashlib.sha256(file.read_bytes()).digest() for file in files}


def captions(library):
    return {photo.path: list(photo.captions) for photo in library.photos()}


def found(library, query, **options):
    return [result.path for result in library.search(query, **options).results]


def shoot(source, target, taken=None, camera=None, description=None, fraction=None):
    """A small copy of a sample photo, with only this EXIF."""
    exif = Image.Exif()
    exif.update({tag: value for tag, value in {0x0110: camera, 0x010E: description}.items() if value})
    if taken:
        exif.get_ifd(0x8769)[0x9003] = taken
    if fraction:
        exif.get_ifd(0x8769)[0x9291] = fraction
    image = Image.open(SAMPLE / source)
    image.thumbnail((320, 320))
    target.parent.mkdir(parents=True, exist_ok=True)
    image.save(target, "JPEG", exif=exif)


def retouch(file, change, *, keep_exif=False):
    """Edits a photo in its place."""
    image = Image.open(file)
    image.load()
    change(image).save(file, "JPEG", exif=image.getexif() if keep_exif else b"")
