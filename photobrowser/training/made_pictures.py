"""Made-up screenshots, papers and signs, of which the public data has too few."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from photobrowser.networks import themes

Colour = tuple[int, int, int]
Pair = tuple[int, int]  # a point or a size, in pixels
SCREENS = (390, 844), (360, 800), (412, 915), (768, 1024), (1280, 720), (1440, 900), (900, 640)
PAPERS = (620, 877), (620, 877), (877, 620), (320, 860), (820, 340), (900, 600)


def screenshot(chance: Random, photos: Sequence[Path]) -> Image.Image:
    """A chat, a list, an article or a table, in a light or a dark theme."""
    width, height = chance.choice(SCREENS)
    is_dark = chance.random() < 0.35
    ground = _grey(chance, 0, 40) if is_dark else _grey(chance, 240, 255)
    panel = _grey(chance, 45, 70) if is_dark else _grey(chance, 215, 238)
    ink = _grey(chance, 210, 255) if is_dark else _grey(chance, 0, 60)
    accent = _colour(chance)
    image = Image.new("RGB", (width, height), ground)
    draw = ImageDraw.Draw(image)
    size = chance.randint(13, 19)
    left = chance.choice([0, width // 5]) if width > 500 else 0
    draw.rectangle((0, 0, left, height), panel)
    for y in range(90, height if left else 0, 34):
        _write(draw, chance, (14, y), left - 28, size, ink)
    draw.rectangle((0, 0, width, 72), chance.choice([accent, panel, ground]))
    draw.text((20, 6), f"{chance.randint(1, 23)}:{chance.randint(10, 59)}", ink, _font(14))
    draw.rounded_rectangle((width - 42, 8, width - 16, 20), 3, ink)
    _write(draw, chance, (40, 36), 220, size + 4, ink)
    kinds = chance.sample(["bubble", "row", "text", "photo", "table", "button"], chance.randint(1, 3))
    x, y, room = left + 16, 88, width - left - 32
    while y < height:
        kind = chance.choice(kinds)
        tall = chance.randint(2, 4) * (size + 6)
        if kind == "bubble":
            start, fill = chance.choice([(x, panel), (x + room // 3, accent)])
            draw.rounded_rectangle((start, y, start + room * 2 // 3, y + tall + 8), 14, fill)
            _paragraph(draw, chance, (start + 10, y + 6), (room * 2 // 3 - 20, tall), size, ink)
        elif kind == "row":
            tall = 44
            draw.rounded_rectangle((x, y, x + 36, y + 36), chance.choice([8, 18]), _colour(chance))
            _write(draw, chance, (x + 50, y + 8), chance.randint(100, room - 60), size, ink)
            draw.line((x, y + 50, x + room, y + 50), panel)
        elif kind == "photo" and photos and len(kinds) > 1:
            tall = chance.randint(120, 260)
            image.paste(_photo(chance, photos, (min(room, 2 * tall), tall)), (x, y))
        elif kind == "table":
            _table(draw, chance, (x, y), (room, tall), size - 2, ink)
        elif kind == "button":
            tall = 40
            draw.rounded_rectangle((x, y, x + 200, y + tall), 8, chance.choice([accent, panel]))
            _write(draw, chance, (x + 16, y + 10), 170, size, ink)
        else:
            _paragraph(draw, chance, (x, y), (room, tall), size, ink)
        y += tall + 18
    return image


def document(chance: Random, photos: Sequence[Path]) -> Image.Image:
    """A page, a bill, a ticket or a board: scanned, or photographed at a slant on some ground."""
    width, height = chance.choice(PAPERS)
    is_board = chance.random() < 0.12
    tint = tuple(chance.randint(225, 255) - less for less in (0, 4, chance.choice([4, 40])))
    page = Image.new("RGB", (width, height), _grey(chance, 15, 60) if is_board else tint)
    draw = ImageDraw.Draw(page)
    ink = _grey(chance, 210, 255) if is_board else chance.choice([_grey(chance, 0, 80)] * 4 + [(20, 40, 140)])
    size = chance.choice([11, 13, 15, 18, 24, 30])
    x, y, room = width // 12, height // 14, width * 5 // 6
    _write(draw, chance, (x, y), room * 2 // 3, 2 * size, chance.choice([ink, _colour(chance)]))
    y += 3 * size
    kinds = chance.sample(["text", "text", "prices", "table", "code"], 2)
    end = height * chance.uniform(0.6, 0.85)
    while y < end:
        kind = chance.choice(kinds)
        tall = chance.randint(2, 6) * (size + 6)
        if kind == "prices":
            _paragraph(draw, chance, (x, y), (room * 2 // 3, tall), size, ink)
            for line in range(y, y + tall, size + 6):
                draw.text((x + room, line), f"{chance.uniform(1, 60):.2f}", ink, _font(size), "ra")
        elif kind == "table":
            _table(draw, chance, (x, y), (room, tall), size, ink)
        elif kind == "code" and chance.random() < 0.4:
            for bar in range(x, x + room // 2, 6):
                draw.rectangle((bar, y, bar + chance.randint(0, 4), y + min(tall, 70)), ink)
        else:
            _paragraph(draw, chance, (x, y), (room, tall), size, ink)
        y += tall + size
    return _photographed(page, chance, photos) if photos and chance.random() < 0.8 else page


def lettered(chance: Random, photos: Sequence[Path]) -> Image.Image:
    """A photo with a few words on it, which may stand on a board of their own."""
    image = _photo(chance, photos, (448, 448))
    size = chance.choice([11, 14, 18, 24, 34, 48])
    room = min(size * chance.randint(4, 11), 400), chance.randint(1, 3) * (size + 6)
    is_light = chance.random() < 0.5
    light, dark = _grey(chance, 200, 255), _grey(chance, 0, 60)
    board = chance.choice([None, _colour(chance), dark if is_light else light])
    sign = Image.new("RGBA", (room[0] + size, room[1] + size), board or (0, 0, 0, 0))
    _paragraph(ImageDraw.Draw(sign), chance, (size // 2, size // 2), room, size, light if is_light else dark)
    sign = sign.rotate(chance.gauss(0, 8), Image.Resampling.BICUBIC, expand=True)
    x, y = (chance.randint(0, max(448 - side, 0)) for side in sign.size)
    image.paste(sign, (x, y), sign)
    return image


def graphic(chance: Random, photos: Sequence[Path]) -> Image.Image:
    """Flat shapes, or a small photo, on a plain ground. It is as clean as a screenshot, and is none."""
    ground = chance.choice([_grey(chance, 235, 255), _grey(chance, 0, 255), _colour(chance)])
    image = Image.new("RGB", (chance.randint(300, 600), chance.randint(300, 600)), ground)
    draw = ImageDraw.Draw(image)
    for _ in range(chance.choice([0, 1, 2, 5, 12])):
        x, y = (chance.randint(0, side - 100) for side in image.size)
        box = x, y, x + chance.randint(20, 200), y + chance.randint(20, 200)
        shape = getattr(draw, chance.choice(["ellipse", "rectangle", "line"]))
        shape(box, _colour(chance))
    if photos and chance.random() < 0.3:
        image.paste(_photo(chance, photos, (200, 160)), (image.width // 2 - 100, image.height // 2 - 80))
    if chance.random() < 0.3:
        _write(draw, chance, (40, image.height // 2), 200, chance.randint(30, 70), _colour(chance))
    return image


def _photographed(page: Image.Image, chance: Random, photos: Sequence[Path]) -> Image.Image:
    size = (600, 800) if page.height > page.width else (800, 600)
    ground = _photo(chance, photos, size).filter(ImageFilter.GaussianBlur(chance.choice([3, 12, 60])))
    margins = np.array(page.size) * chance.uniform(-0.04, 0.2)
    corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])
    quad = corners * (page.size + 2 * margins) - margins
    quad += np.reshape([chance.gauss(0, 25) for _ in range(8)], (4, 2))
    slanted = page.convert("RGBA").transform(
        size, Image.Transform.QUAD, quad.ravel().tolist(), Image.Resampling.BICUBIC
    )
    ground.paste(slanted, mask=slanted)
    top, bottom, left, right = (chance.uniform(0.3, 0.52) for _ in range(4))
    light = np.add.outer(np.linspace(top, bottom, size[1]), np.linspace(left, right, size[0]))
    lit = np.clip(np.asarray(ground) * light[..., np.newaxis], 0, 255).astype(np.uint8)
    return Image.fromarray(lit).filter(ImageFilter.GaussianBlur(chance.uniform(0, 1)))


def _paragraph(
    draw: ImageDraw.ImageDraw, chance: Random, at: Pair, room: Pair, size: int, ink: Colour
) -> None:
    for y in range(at[1], at[1] + room[1], size + 6):
        _write(draw, chance, (at[0], y), room[0], size, ink)


def _table(draw: ImageDraw.ImageDraw, chance: Random, at: Pair, room: Pair, size: int, ink: Colour) -> None:
    wide = room[0] // chance.randint(2, 5)
    for x in range(at[0], at[0] + room[0] - wide + 1, wide):
        for y in range(at[1], at[1] + room[1], size + 8):
            draw.rectangle((x, y, x + wide, y + size + 8), outline=(150, 150, 150))
            _write(draw, chance, (x + 4, y + 3), wide - 8, size, ink)


def _write(draw: ImageDraw.ImageDraw, chance: Random, at: Pair, width: int, size: int, ink: Colour) -> None:
    """Words and numbers, as many as roughly fit."""
    words = [
        *chance.choices(themes.words(), k=24),
        *"the of and to in is for".split(),
        str(chance.randrange(999)),
    ]
    chance.shuffle(words)
    draw.text(at, " ".join(words)[: int(2 * width / size)].capitalize(), ink, _font(size))


def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _photo(chance: Random, photos: Sequence[Path], size: Pair) -> Image.Image:
    with Image.open(chance.choice(photos)) as photo:
        return ImageOps.fit(photo.convert("RGB"), size)


def _grey(chance: Random, darkest: int, lightest: int) -> Colour:
    level = chance.randint(darkest, lightest)
    return level, level, level


def _colour(chance: Random) -> Colour:
    return chance.randint(20, 220), chance.randint(60, 200), chance.randint(60, 240)
