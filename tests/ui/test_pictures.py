"""Thumbnails and icons, pixel by pixel."""

import io

import pytest
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage

from photobrowser.errors import PhotobrowserError
from photobrowser.ui.tasks import pixels
from photobrowser.ui.tasks.images import as_image, as_pixels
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
    for y in (0, 85, 170):
        assert image.pixelColor(85, y).getRgb() == pytest.approx((*RED, 255), abs=6)
    assert [image.pixelColor(x, y).alpha() for x in (0, 170) for y in (0, 170)] == [0] * 4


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
