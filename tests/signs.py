"""Small pictures with text in them."""

from PIL import Image, ImageDraw, ImageFont


def sign(words, size=(224, 64), height=22, background="white"):
    """From a dict of each line's top left corner to its text."""
    image = Image.new("RGB", size, background)
    for corner, text in words.items():
        ImageDraw.Draw(image).text(corner, text, "black", ImageFont.load_default(height))
    return image


def save_sign(file, text, background="white"):
    file.parent.mkdir(parents=True, exist_ok=True)
    sign({(12, 18): text}, background=background).save(file)
