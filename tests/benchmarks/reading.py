"""The reader of text in pictures by itself: what it reads in each kind of picture, and what that costs.

python -m tests.benchmarks.reading [PART...] [--half dev|test]

The even-numbered pictures are the dev half. Words have four letters or more, and each counts once a picture.
Costs are processor time, in runs of the detailed pass's network, which is timed before and after each row.
"""

import io
import random
import re
import resource
import subprocess
import textwrap
import time
from contextlib import suppress

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from rapidfuzz.distance import Levenshtein

from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import ignore
from photobrowser.networks import engines, ocr, siglip
from photobrowser.photos.formats import decoding
from tests.benchmarks.reporting import SHARED, run, show

TEXT = SHARED / "data/text"
PERSONAL = sorted(SHARED.glob("data/personal/*/images/*.jpg"))
TWELVE_MEGAPIXELS = 4032, 3024
SAMPLES = {  # by script: a language for fontconfig, and a line
    "Latin with accents": ("fr", "Crème brûlée, Größe, mañana, smørrebrød"),
    "Polish, Czech, Turkish": ("pl", "Łódź żółty, příští řeka, ağaç şeker"),
    "Vietnamese": ("vi", "Phở bò và bánh mì đặc biệt ở Hà Nội"),
    "Greek": ("el", "Καλώς ήρθατε στο λιμάνι της Αθήνας"),
    "Greek capitals": ("el", "ΕΞΟΔΟΣ ΠΡΟΣ ΦΑΡΜΑΚΕΙΟ"),
    "Cyrillic": ("ru", "Добро пожаловать в наш город"),
    "simplified Chinese": ("zh-cn", "欢迎光临北京火车站请勿吸烟"),
    "traditional Chinese": ("zh-tw", "歡迎光臨臺北車站請勿吸菸"),
    "Japanese": ("ja", "東京駅へようこそ、ラーメンとコーヒー"),
    "Korean": ("ko", "서울역에 오신 것을 환영합니다"),
    "Arabic": ("ar", "مرحبا بكم في المدينة"),
    "Hebrew": ("he", "ברוכים הבאים לעיר"),
    "Thai": ("th", "ยินดีต้อนรับสู่กรุงเทพ"),
    "Devanagari": ("hi", "दिल्ली में आपका स्वागत है"),
}


def is_in(half, file):
    return int(re.search(r"\d+", file.name)[0]) % 2 == (half == "test")


def transcribed(kind, half):
    rows = (line.split("\t") for line in (TEXT / "words.tsv").read_text("utf-8").splitlines())
    return [
        (Image.open(TEXT / name), text) for name, text in rows if kind in name and is_in(half, TEXT / name)
    ]


def read(image):
    """As the pass does it, from a file's bytes. Returns the text, and the seconds."""
    file = io.BytesIO()
    image.convert("RGB").save(file, "JPEG", quality=92)
    began = time.process_time()
    picture = decoding.decode(file.getvalue(), None, ocr.ANALYSER.side)
    lines = ocr.ANALYSER.find(ocr.ANALYSER.pixels_of(picture.image))
    return ocr.plain_text(lines), time.process_time() - began


def detailed_seconds():
    engines.prepare(engines.BEST, ignore)
    pixels = siglip.ANALYSER.pixels_of(Image.open(PERSONAL[0]))
    siglip.ANALYSER.run(pixels)
    began = time.process_time()
    for _ in range(5):
        siglip.ANALYSER.run(pixels)
    return (time.process_time() - began) / 5


def measure(label, pictures):
    """Of pairs of a picture and its true text."""
    ocr.load()
    unit = detailed_seconds()
    whole, in_run, seconds, with_text = [], [], [], []
    for image, truth in pictures:
        text, spent = read(image)
        words = re.findall("[a-z]+", text.lower())
        for word in set(re.findall("[a-z]{4,}", truth.lower())):
            whole.append(word in words)
            in_run.append(word in "".join(words))
        seconds.append(spent)
        with_text.append(bool(text))
    cost = float(np.mean(seconds) / np.mean([unit, detailed_seconds()]))
    found = {"words": len(whole), "whole": np.mean(whole), "in_a_run": np.mean(in_run)} if whole else {}
    show(f"{label} ({len(seconds)})", **found, with_text=sum(with_text), seconds=np.mean(seconds), cost=cost)


def backdrop(size, number=0):
    return Image.open(PERSONAL[number]).resize(size, Image.Resampling.BICUBIC)


def large_photos():
    for file in sorted(SHARED.glob("data/real-files/*/*")):
        with suppress(PhotobrowserError):
            image = decoding.decode(decoding.read_photo(file), None, ocr.ANALYSER.side).image
            if min(image.size) > 1400:
                yield image


def photographed(paper, share, degrees=3):
    """It fills this share of the height of an upright 12-megapixel photo."""
    photo = backdrop(TWELVE_MEGAPIXELS[::-1])
    scale = share * photo.height / paper.height
    paper = paper.convert("RGBA").resize((round(paper.width * scale), round(paper.height * scale)))
    paper = paper.rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    photo.paste(paper, ((photo.width - paper.width) // 2, (photo.height - paper.height) // 2), paper)
    return photo


def typeset(size, height, spacing):
    """A page or a screen full of words from the receipts, with its text."""
    words = sorted(set(re.findall("[a-z]{4,}", (TEXT / "words.tsv").read_text("utf-8").lower())))
    prose = " ".join(random.Random(0).choices(words, k=5000))
    lines = textwrap.wrap(prose, int(1.7 * size[0] / height))[: int(size[1] / height / spacing) - 2]
    image = Image.new("RGB", size, "white")
    for number, line in enumerate(lines, 1):
        ImageDraw.Draw(image).text(
            (height, number * height * spacing), line, 0, ImageFont.load_default(height)
        )
    return image, " ".join(lines)


def shared(given):
    for kind in ("receipt", "street"):
        measure(kind, transcribed(kind, given.half))
    photos = [file for file in PERSONAL if is_in(given.half, file)][::4]
    measure("personal photos, 448 pixels", ((Image.open(file), "") for file in photos))


def sizes(given):
    receipts, streets = transcribed("receipt", given.half)[:3], transcribed("street", given.half)
    numbers = range(given.half == "test", len(PERSONAL), 40)
    page, text = typeset((2480, 3508), 42, 1.3)
    panorama = Image.new("RGB", (8 * 1280, 720))
    for number, (image, _) in enumerate(streets[:8]):
        panorama.paste(image, (1280 * number, 0))
    measure("12 MP, personal photos enlarged", ((backdrop(TWELVE_MEGAPIXELS, each), "") for each in numbers))
    measure("cameras' own files", ((image, "") for image in large_photos()))
    for share in (0.9, 0.3):
        label = f"12 MP, a receipt of {share:.0%} of its height"
        measure(label, ((photographed(image, share), truth) for image, truth in receipts))
    measure("12 MP, an A4 page in 10 points", [(photographed(page, 0.9), text)])
    measure("streets at 9 MP", ((image.resize((4032, 2268)), truth) for image, truth in streets[:8]))
    measure("the same streets as they are", streets[:8])
    measure("the same streets as one panorama", [(panorama, " ".join(truth for _, truth in streets[:8]))])
    measure("a phone's screen", [typeset((1170, 2532), 36, 2)])
    measure("a screenshot of eight screens", [typeset((1170, 20000), 36, 4)])
    measure("a 4K screen in small print", [typeset((3840, 2160), 22, 6)])
    measure("160 by 120 pixels", [typeset((160, 120), 10, 1.4)])


def turned(given):
    for degrees in (0, 90, 180, 270, 30):
        receipts = transcribed("receipt", given.half)[:2]
        pictures = ((image.rotate(degrees, Image.Resampling.BICUBIC, True), text) for image, text in receipts)
        measure(f"receipts turned by {degrees} degrees", pictures)


def scripts(given):
    """It needs fontconfig, and fonts for the scripts."""
    for name, (language, line) in SAMPLES.items():
        command = ["fc-match", "--format=%{lang}\n%{file}", f"sans:lang={language}"]
        languages, file = subprocess.run(command, capture_output=True, text=True).stdout.split("\n")
        if language not in languages.split("|"):
            show(name, skipped="no font")
            continue
        image = Image.new("RGB", (800, 100), "white")
        ImageDraw.Draw(image).text((20, 25), line, 0, ImageFont.truetype(file, 32))
        text, _ = read(image)
        show(name, characters_right=Levenshtein.normalized_similarity(line, text), read=repr(text))


def memory(given):
    """The process's peak, over pictures of differing sizes, every fiftieth of them large. Run it alone."""
    chance = random.Random(0)
    pictures = [image for image, _ in transcribed("street", given.half)[:8]]
    for number in range(1, given.pictures + 1):
        least, most = (32, 400) if number % 50 else (1000, 4000)
        size = [chance.randint(least, most) for _ in range(2)]
        read(chance.choice(pictures).resize(size))
        if number % (given.pictures // 10) == 0:
            show(f"after {number}", megabytes=resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000)


if __name__ == "__main__":
    run(
        __doc__,
        {each.__name__: each for each in (shared, sizes, turned, scripts, memory)},
        ("--half", {"choices": ("dev", "test"), "default": "test"}),
        ("--pictures", {"type": int, "default": 2000, "help": "for memory"}),
    )
