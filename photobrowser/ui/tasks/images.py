"""Between `Pixels` and Qt's images, on the window's thread."""

from PySide6.QtGui import QImage

from photobrowser.ui.tasks.pixels import Pixels


def as_image(pixels: Pixels | None) -> QImage:
    if pixels is None:
        return QImage()
    format = QImage.Format.Format_RGB32 if pixels.is_opaque else QImage.Format.Format_ARGB32_Premultiplied
    # A copy, as the clipboard may hold an image for longer than Python holds its bytes.
    return QImage(pixels.data, pixels.width, pixels.height, format).copy()


def as_pixels(image: QImage) -> Pixels:
    converted = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    return Pixels(bytes(converted.constBits()), image.width(), image.height(), is_opaque=False)
