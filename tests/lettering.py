"""Pictures of rendered text, and text as if it had been read."""

from PIL import Image, ImageDraw, ImageFont

from photobrowser.networks.ocr import TextLine
from photobrowser.store import database, picture_texts

_WHOLE_PICTURE = (0, 0), (1, 0), (1, 1), (0, 1)
_KINDS = "Hot Chili Cheese Giant Spicy Classic Veggie".split()


def put_text(library, texts):
    """Lines by path, parted by "|". The other pictures of the `OpenLibrary` have none."""
    catalogue = library.snapshot().catalogue
    by_row = {catalogue.rows[path]: text.split("|") for path, text in texts.items()}
    with database.write_transaction(library.directory) as db:
        for row, picture in enumerate(catalogue.pictures.tolist()):
            picture_texts.put(
                db, picture, [TextLine(each, _WHOLE_PICTURE, 1) for each in by_row.get(row, ())]
            )
    library.change(text=True)


def page(file, lines, size=(420, 560), ground="white", ink="black", height=26):
    image = Image.new("RGB", size, ground)
    draw = ImageDraw.Draw(image)
    for number, line in enumerate(lines):
        draw.text((20, 20 + number * height * 1.7), line, ink, ImageFont.load_default(height))
    file.parent.mkdir(parents=True, exist_ok=True)
    image.save(file)


def menu(file, dishes, number):
    """By turns a menu of one dish, a chat that names all the dishes, and a sign with one of them."""
    dish = dishes[number // 3 % len(dishes)] if number % 2 else dishes[0]
    ground = f"hsl({number * 47 % 360}, 60%, {85 + number % 10}%)"
    kinds = (_KINDS * 2)[number % len(_KINDS) :]
    if number % 3 == 0:
        lines = [f"{kind} {dish.title()}   {at + 3}.{number + 10}" for at, kind in enumerate(kinds[:6])]
        page(file, ["MENU", *lines, "Fries   2.00", "Lemonade   1.50"], ground=ground)
    elif number % 3 == 1:
        lines = [f"{'      ' * ((at + number) % 3)}Did you see the {each}?" for at, each in enumerate(dishes)]
        page(file, [f"9:{number + 10}   Messages", *lines], (400, 500 + 12 * number), ground, height=22)
    else:
        page(file, [f"{kinds[0]} {dish}".upper(), f"${number}"], (600, 300), ground, "darkred", 56)
