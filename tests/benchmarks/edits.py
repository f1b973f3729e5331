"""Knowing an edited photo again, on two people's own collections.

python -m tests.benchmarks.edits [--dev]

It reports on the odd-numbered photos. With --dev it runs on the even-numbered ones, which are for tuning.
"""

import io
from itertools import pairwise

from PIL import Image, ImageEnhance, ImageOps

from photobrowser.training import personal
from tests.benchmarks.reporting import SHARED, run, show


def cropped(image, left, top, right, bottom):
    width, height = image.size
    return image.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))


EDITS = {
    "brighter": lambda image: ImageEnhance.Brightness(image).enhance(1.3),
    "more contrast": lambda image: ImageEnhance.Contrast(image).enhance(1.4),
    "black and white": lambda image: ImageOps.grayscale(image).convert("RGB"),
    "half the size": lambda image: image.reduce(2),
    "turned": lambda image: image.rotate(90, expand=True),
    "mirrored": ImageOps.mirror,
    "a tenth off each side": lambda image: cropped(image, 0.1, 0.1, 0.1, 0.1),
    "a quarter off two sides": lambda image: cropped(image, 0.25, 0, 0, 0.25),
    "square": lambda image: ImageOps.fit(image, (min(image.size),) * 2),
    "straightened by 2 degrees": lambda image: cropped(
        image.rotate(2, Image.Resampling.BICUBIC), 0.04, 0.04, 0.04, 0.04
    ),
}


def edits(given):
    """How many edits of every fourth photo are known as such, and how many strangers pass for one."""
    from photobrowser.annotations import likeness

    def thumbnail(image):
        buffer = io.BytesIO()
        image = ImageOps.cover(image, (256, 256)) if min(image.size) > 256 else image
        image.save(buffer, "JPEG", quality=80)
        return buffer.getvalue()

    def looks_the_same(old, new):
        return likeness.looks_the_same(likeness.preview_of(thumbnail(old)), thumbnail(new))

    files = [
        each.file for each in personal.photos(SHARED / "data/personal") if each.is_for_tuning == given.dev
    ]
    images = {file.name: Image.open(file).convert("RGB") for file in files}
    edited = list(images.values())[::4]
    for name, edit in EDITS.items():
        show(name, known=sum(looks_the_same(image, edit(image)) for image in edited), of=len(edited))
    pairs = [(one, other) for one, other in pairwise(images) if looks_the_same(images[one], images[other])]
    show(f"{len(images) - 1} pairs of neighbours", taken_for_edits=pairs)


if __name__ == "__main__":
    run(__doc__, {"edits": edits}, ("--dev", {"action": "store_true"}))
