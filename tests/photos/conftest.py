import io

import numpy as np
import pillow_heif
import pytest
from PIL import Image, TiffImagePlugin

from photobrowser.photos.finding import scan
from photobrowser.photos.metadata.describing import describe

pillow_heif.register_heif_opener()

COLOURS = {"r": (220, 30, 30), "g": (30, 200, 30), "b": (30, 30, 220), "y": (230, 220, 30)}


@pytest.fixture(scope="session")
def quarters():
    """Makes a picture of four colours, which `corners` reads as "rgby" when it is upright."""

    def make(width=96, height=64):
        image = Image.new("RGB", (2, 2))
        image.putdata(list(COLOURS.values()))
        return image.resize((width, height), Image.Resampling.NEAREST)

    return make


@pytest.fixture(scope="session")
def corners():
    def read(image):
        points = [(image.width * x // 4, image.height * y // 4) for y in (1, 3) for x in (1, 3)]
        return "".join(
            min(COLOURS, key=lambda name: np.abs(np.subtract(COLOURS[name], image.getpixel(point))).sum())
            for point in points
        )

    return read


@pytest.fixture(scope="session")
def encode():
    def save(image, kind="JPEG", orientation=None, **options):
        if kind == "DNG":
            return _dng(image, orientation or 1)
        if orientation is not None:
            exif = Image.Exif()
            exif[274] = orientation
            options["exif"] = exif.tobytes()
        stream = io.BytesIO()
        image.save(stream, kind, **options)
        return stream.getvalue()

    return save


@pytest.fixture
def jpeg(encode, quarters):
    def make(main=None, photo=None, gps=None, **options):
        exif = Image.Exif()
        exif.update(main or {})
        exif.get_ifd(0x8769).update(photo or {})
        exif.get_ifd(0x8825).update(gps or {})
        return encode(quarters(), exif=exif, **options)

    return make


def _dng(image, orientation):
    """Sensor data in an RGGB mosaic, without a preview."""
    pixels = np.asarray(image).astype(np.uint16) * 257
    mosaic = pixels[..., 1].copy()
    mosaic[::2, ::2], mosaic[1::2, 1::2] = pixels[::2, ::2, 0], pixels[1::2, 1::2, 2]
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    for tag, kind, value in (
        (262, 3, 32803),
        (271, 2, "Test"),
        (272, 2, "Mosaic"),
        (274, 3, orientation),
        (33421, 3, (2, 2)),
        (33422, 1, bytes((0, 1, 1, 2))),
        (50706, 1, bytes((1, 4, 0, 0))),
    ):
        tags.tagtype[tag] = kind
        tags[tag] = value
    stream = io.BytesIO()
    Image.fromarray(mosaic).save(stream, "TIFF", tiffinfo=tags)
    # Pillow insists on "black is zero" as the colour model.
    entry = b"\x06\x01\x03\0\x01\0\0\0"
    return stream.getvalue().replace(entry + b"\x01\0", entry + (32803).to_bytes(2, "little"), 1)


@pytest.fixture
def write(tmp_path):
    """Writes files into the temporary folder, from a dict of path to text or bytes."""

    def write_files(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return write_files


@pytest.fixture
def described(write):
    """Writes one photo with its companions, and describes it as indexing would."""

    def run(files):
        folder = write(files)
        (photo,) = scan(folder).photos
        return describe(folder, photo.stamp.path, [stamp.path for stamp in photo.companions])

    return run
