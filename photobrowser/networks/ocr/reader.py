"""From a picture's pixels to its lines of text."""

from photobrowser.networks.ocr import detecting, ordering, recognising
from photobrowser.networks.ocr.boxes import Reading
from photobrowser.networks.ocr.lines import TextLine
from photobrowser.networks.runtime import Pixels

# Leaves, windows and railings are read as one or two characters, and mostly with little confidence.
# These were chosen on the even-numbered pictures of tests/benchmarks/reading.py.
MIN_CONFIDENCE = 0.65
MIN_SHORT_CONFIDENCE = 0.85
SHORT = 3  # letters and digits


def read(pixels: Pixels) -> list[TextLine]:
    """In reading order. A picture in which no line has two different characters has no text."""
    readings = [each for each in recognising.read(pixels, detecting.boxes(pixels)) if _is_text(each)]
    if all(len(set(_letters(each))) == 1 for each in readings):
        return []
    return [_line(each, pixels, each is not row[0]) for row in ordering.rows(readings) for each in row]


def _is_text(reading: Reading) -> bool:
    count = len(_letters(reading))
    return count > 0 and reading.confidence >= (MIN_CONFIDENCE if count > SHORT else MIN_SHORT_CONFIDENCE)


def _letters(reading: Reading) -> list[str]:
    return [each for each in reading.text if each.isalnum()]


def _line(reading: Reading, pixels: Pixels, continues_row: bool) -> TextLine:
    height, width, _ = pixels.shape
    a, b, c, d = ((round(x / width, 5), round(y / height, 5)) for x, y in reading.box.tolist())
    edges = tuple(round(each, 3) for each in reading.edges.tolist())
    return TextLine(reading.text, (a, b, c, d), round(reading.confidence, 3), edges, continues_row)
