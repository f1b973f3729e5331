"""Thumbnails and icons, pixel by pixel."""

import io
from contextlib import closing
from types import SimpleNamespace

import pytest
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage

from photobrowser.errors import PhotobrowserError
from photobrowser.ui.tasks import pixels
from photobrowser.ui.tasks.images import as_image, as_pixels
from photobrowser.ui.tasks.scheduler import Scheduler, TaskGroup
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets import icons, theme

RED = (220, 30, 10)
BLUE = (10, 30, 220)


def jpeg(image):
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=95)
    return buffer.getvalue()


def test_a_thumbnail_is_the_upper_square_with_round_corners():
    upright = Image.new("RGB", (100, 400), BLUE)
    upright.paste(RED, (0, 90, 100, 210))
    image = as_image(pixels.rounded_square(jpeg(upright), 171))
    assert image.size() == QSize(171, 171)
    for y in (1, 85, 169):
        assert image.pixelColor(85, y).getRgb() == pytest.approx((*RED, 255), abs=6)
    assert [image.pixelColor(x, y).alpha() for x in (0, 170) for y in (0, 170)] == [0] * 4


@pytest.mark.parametrize("size", [(90, 160), (3, 3), (1, 40)])
def test_a_white_page_has_an_outline(size):
    image = as_image(pixels.rounded(jpeg(Image.new("RGB", (90, 160), "white")), *size))
    middle = size[1] // 2
    assert image.pixelColor(0, middle).red() < 230 and image.pixelColor(size[0] - 1, middle).red() < 230
    assert size[0] < 10 or image.pixelColor(1, middle).red() == 255


@pytest.mark.parametrize(
    ("size", "can_be_read"), [((450, 150), True), ((450, 150), False), ((120, 40), True)]
)
def test_a_tile_that_outgrows_its_thumbnail_is_read_from_the_file(qapp, tmp_path, size, can_be_read):
    """The stored thumbnail of this panorama is blue, and its file red."""

    def preview(worker, path, side, second):
        if not can_be_read:
            raise PhotobrowserError("the drive is away")
        assert side >= 8 * size[1]
        return jpeg(Image.new("RGB", (side, side // 8), RED))

    stored = [(jpeg(Image.new("RGB", (512, 64), BLUE)), "")]
    library = SimpleNamespace(folder=tmp_path, thumbnails=lambda _: stored, preview=preview)
    catalogue = SimpleNamespace(paths=["wide.jpg"], pictures=[1], text_ids=[0])
    with closing(Scheduler(synchronous=True)) as scheduler:
        thumbnails = Thumbnails(library, TaskGroup(scheduler), None)
        *_, tile = [thumbnails.sized(catalogue, 0, size) for _ in range(3)]
    expected = RED if can_be_read and size[1] > 64 else BLUE
    assert (tile.image.size(), tile.is_soft) == (QSize(*size), False)
    assert tile.image.pixelColor(20, 20).getRgb()[:3] == pytest.approx(expected, abs=6)


@pytest.mark.parametrize(("mode", "colour", "expected"), [("RGB", RED, RED), ("L", 90, (90, 90, 90))])
def test_a_preview_has_its_size_and_colours(mode, colour, expected):
    image = as_image(pixels.whole(jpeg(Image.new(mode, (33, 17), colour))))
    assert image.size() == QSize(33, 17)
    assert image.pixelColor(32, 16).getRgb() == pytest.approx((*expected, 255), abs=3)


@pytest.mark.parametrize("length", [0, 10, 700])
def test_a_thumbnail_that_is_cut_off_is_refused(length):
    with pytest.raises(PhotobrowserError, match="damaged"):
        pixels.rounded_square(jpeg(Image.effect_noise((99, 99), 50))[:length], 50)


def test_a_pasted_picture_is_written_as_it_is(tmp_path):
    image = QImage(33, 17, QImage.Format.Format_RGB888)
    image.fill(QColor(*RED))
    pixels.save_png(as_pixels(image), str(tmp_path / "pasted.png"))
    with Image.open(tmp_path / "pasted.png") as written:
        assert (written.size, written.getcolors()) == ((33, 17), [(33 * 17, (*RED, 255))])


def solid_colours(pixmap):
    image = pixmap.toImage()
    colours = [image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height())]
    return {each.name() for each in colours if each.alpha() == 255}


def test_every_icon_follows_the_theme_and_has_the_screens_pixels(qapp):
    made = {name: icons.icon(name) for name in icons.GLYPHS}
    for scheme, ink in (("dark", "#a3a8b3"), ("light", "#5f636d")):
        theme.apply(scheme)
        for name, icon in made.items():
            pixmap = icon.pixmap(QSize(18, 18), 3.0)
            assert (pixmap.width(), solid_colours(pixmap)) == (54, {ink}), name
