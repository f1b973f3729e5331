"""From a picture's pixels to its lines of text."""

from photobrowser.networks.ocr import detecting, recognising
from photobrowser.networks.ocr.lines import TextLine
from photobrowser.networks.ocr.recognising import Reading
from photobrowser.networks.runtime import Pixels

MIN_CONFIDENCE = 0.6


def read(pixels: Pixels) -> list[TextLine]:
    readings = [recognising.read(pixels, box) for box in detecting.boxes(pixels)]
    kept = [each for each in readings if each.confidence >= MIN_CONFIDENCE]
    return [_line(each, pixels, False) for each in sorted(kept, key=lambda each: each.box[0, 1])]


def _line(reading: Reading, pixels: Pixels, continues_row: bool) -> TextLine:
    height, width, _ = pixels.shape
    a, b, c, d = ((round(x / width, 5), round(y / height, 5)) for x, y in reading.box.tolist())
    edges = tuple(round(each, 3) for each in reading.edges.tolist())
    return TextLine(reading.text, (a, b, c, d), round(reading.confidence, 3), edges, continues_row)
