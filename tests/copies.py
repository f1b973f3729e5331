"""Copies of a photo as people come by them, and look-alikes that are no copies."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont

MAKE, MODEL, ORIENTATION, EXIF, TAKEN = 0x010F, 0x0110, 0x0112, 0x8769, 0x9003
WORDS = (
    "milk bread total meeting at noon see you there invoice paid thanks order tomorrow call me back".split()
)


def saved(image, format="JPEG", *, taken=None, orientation=1, **options):
    """With `taken`, it has a camera's metadata."""
    if taken:
        exif = options["exif"] = Image.Exif()
        exif.update({MAKE: "Canon", MODEL: "Canon EOS R6", ORIENTATION: orientation})
        exif.get_ifd(EXIF)[TAKEN] = f"{taken:%Y:%m:%d %H:%M:%S}"
    buffer = io.BytesIO()
    image.save(buffer, format, **{"quality": 92, **options})
    return buffer.getvalue()


def scaled(image, scale, resampling=Image.Resampling.LANCZOS):
    return image.resize((round(image.width * scale), round(image.height * scale)), resampling)


def moved(image, random, shift, degrees=0.0):
    """The same view with the camera moved by `shift` of the frame's width, and with other noise."""
    angle = random.uniform(0, 2 * np.pi)
    by = shift * image.width * np.array([np.cos(angle), np.sin(angle)])
    margin = image.width // 8
    padded = Image.fromarray(
        np.pad(np.asarray(image), [(margin, margin), (margin, margin), (0, 0)], "reflect")
    )
    turned = padded.rotate(degrees, Image.Resampling.BICUBIC, translate=tuple(by))
    return noisy(turned.crop((margin, margin, margin + image.width, margin + image.height)), random)


def noisy(image, random):
    levels = np.asarray(image) + random.normal(0, 2, (image.height, image.width, 1))
    return Image.fromarray(levels.clip(0, 255).round().astype(np.uint8))


def with_a_part_moved(image, random):
    """From a tripod: something a tenth of the frame wide, near the middle, has moved."""
    side = max(image.size) // 10
    x, y = (round(each * random.uniform(0.3, 0.6)) for each in image.size)
    changed = image.copy()
    changed.paste(
        image.crop((x + side // 3, y + side // 4, x + side + side // 3, y + side + side // 4)), (x, y)
    )
    return noisy(changed, random)


def cropped(image, share):
    x, y = (round(each * share / 2) for each in image.size)
    return image.crop((x, y, image.width - x, image.height - y))


def screenshot(seed, size=(1080, 2340), changed=0):
    """Lines of text. `changed` gives two of its words others."""
    random = np.random.default_rng(seed)
    height = 42 if size[0] < size[1] else 16
    lines = [list(random.choice(WORDS, 5)) for _ in range(size[1] // (2 * height) - 4)]
    if changed:
        random = np.random.default_rng([seed, changed])
        for line in random.choice(len(lines), 2, replace=False):
            lines[line][-1] = random.choice([word for word in WORDS if word != lines[line][-1]])
    image = Image.new("RGB", size, "white")
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, size[0], 3 * height), "#075e54")
    font = ImageFont.load_default(height)
    for number, line in enumerate(lines):
        draw.text((height, (4 + 2 * number) * height), " ".join(line), "#222222", font)
    return image


def sky(random, size=(1200, 900)):
    top = np.array([70, 120, 200]) + random.normal(0, 2, 3)
    down = np.linspace(0, 1, size[1])[:, None, None] * np.ones((1, size[0], 1))
    return noisy(Image.fromarray((top + down * [60, 50, 30]).astype(np.uint8)), random)


# Each gives a file's bytes. None has metadata.
COPIES = {
    "re-saved at quality 75": lambda image: saved(image, quality=75),
    "re-saved at quality 40": lambda image: saved(image, quality=40),
    "as PNG": lambda image: saved(image, "PNG", compress_level=1),
    "as WebP, 80%": lambda image: saved(scaled(image, 0.8), "WEBP", quality=75, method=0),
    "75%, quality 85": lambda image: saved(scaled(image, 0.75), quality=85),
    "50%, quality 70": lambda image: saved(scaled(image, 0.5, Image.Resampling.BILINEAR), quality=70),
    "60%, sharpened": lambda image: saved(
        scaled(image, 0.6).filter(ImageFilter.UnsharpMask(1, 60)), quality=80
    ),
    "33%, quality 60": lambda image: saved(scaled(image, 1 / 3, Image.Resampling.BICUBIC), quality=60),
    "sent on twice": lambda image: saved(
        scaled(Image.open(io.BytesIO(saved(scaled(image, 0.8), quality=70))), 0.8), quality=60
    ),
    "on its side, 70%": lambda image: saved(scaled(image, 0.7).transpose(Image.Transpose.ROTATE_90)),
}
# Each gives an image.
LOOK_ALIKES = {
    "next frame, moved 0.5%": lambda image, random: moved(image, random, 0.005),
    "next frame, moved 2%": lambda image, random: moved(image, random, 0.02, 0.5),
    "next frame, a part moved": with_a_part_moved,
    "cropped by 3%": lambda image, _: cropped(image, 0.03),
    "cropped by 15%": lambda image, _: cropped(image, 0.15),
    "10% brighter": lambda image, _: ImageEnhance.Brightness(image).enhance(1.1),
    "15% more contrast": lambda image, _: ImageEnhance.Contrast(image).enhance(1.15),
    "30% more colour": lambda image, _: ImageEnhance.Color(image).enhance(1.3),
    "black and white": lambda image, _: image.convert("L").convert("RGB"),
}
