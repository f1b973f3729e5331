"""What people write on photos that says nothing of their subject: gear, technique and a credit line.

python -m tests.benchmarks.noise [PART...]

It reads the captions alone, so it needs no network and no index.
"""

import random
import time
from collections import Counter

from photobrowser.indexing.topics import documents
from photobrowser.language.lemmas import ENGLISH, lemma, subject_words
from photobrowser.training import personal
from tests.benchmarks.reporting import SHARED, run, show

PHOTOGRAPHERS = ["Kenji Watanabe", "Maria Lindqvist"]
CREDITS = ["Photo by {}", "© 2019 {}, all rights reserved", "Foto: {}", "Photo: {} (CC BY-SA 4.0)"]
GEAR = [
    ["Canon EOS 5D Mark III", "EF 50mm f/1.4", "canon"],
    ["nikon d750", "Nikkor 24-70mm", "ISO 200"],
    ["Fujifilm X-T3", "XF23mmF2 R WR", "fuji", "SOOC"],
    ["iPhone 12 Pro", "iphoneography", "instagood", "nofilter"],
]
TECHNIQUE = [
    ["bokeh", "depth of field", "dof"],
    ["HDR", "long exposure", "tripod"],
    ["Lightroom", "raw", "35mm"],
    ["geotagged", "geo:lat=35.0116", "geo:lon=135.7681"],
]
KEYWORDS_SHARE = 0.6  # of the photos
CREDIT_SHARE = 0.4
MANY = 100_000  # captions
SESSION = 12  # photos in a row that share their gear and photographer


def added(captions: dict[str, str], seed: int = 0) -> dict[str, str]:
    """The captions with keywords and a credit line on many of them. Give "" for a photo without a caption."""
    chance = random.Random(seed)
    noisy = {}
    for number, (photo, caption) in enumerate(captions.items()):
        if number % SESSION == 0:
            gear = chance.choice(GEAR)
            credit = chance.choice(CREDITS).format(chance.choice(PHOTOGRAPHERS))
        parts = [caption.rstrip(".")]
        if chance.random() < KEYWORDS_SHARE:
            parts.append(", ".join(gear + chance.choice(TECHNIQUE)))
        if chance.random() < CREDIT_SHARE:
            parts.append(credit)
        noisy[photo] = ". ".join(part for part in parts if part)
    return noisy


def read(captions):
    return documents.of([(at, at, [each] if each else []) for at, each in enumerate(captions)], [ENGLISH])


def lemmas_of(captions):
    """Those of each caption's document, with its phrases taken apart."""
    return [Counter(" ".join(each).split()) for each in read(captions).written]


def beyond(these, those):
    return sum((one - other for one, other in zip(these, those, strict=True)), Counter())


def personal_captions():
    return {each.name: each.english for each in personal.photos(SHARED / "data/personal")}


def kept_out(given):
    """What the filter takes from real captions, and what added noise changes."""
    captions = personal_captions()
    noisy = added(captions)
    unfiltered, unfiltered_noisy = (
        [Counter(lemma(word, ENGLISH) for word in subject_words(line, ENGLISH)) for line in each.values()]
        for each in (captions, noisy)
    )
    clean = lemmas_of(captions.values())
    cleaned = lemmas_of(noisy.values())
    show("real captions", words=sum(each.total() for each in unfiltered))
    for label, found in (
        ("taken from them", beyond(unfiltered, clean)),
        ("noise added", beyond(unfiltered_noisy, unfiltered)),
        ("noise let through", beyond(cleaned, clean)),
        ("subjects lost beside it", beyond(clean, cleaned)),
    ):
        show(label, words=found.total(), commonest=" ".join(word for word, _ in found.most_common(15)))


def phrases(given):
    captions = list(personal_captions().values())
    for some in (captions, captions[:100], captions[::6][:100]):
        found = read(some)
        photos = Counter(key for each in found.written for key in set(each) if " " in key)
        commonest = ", ".join(found.spelling(key) for key, _ in photos.most_common(12))
        show(f"{len(some)} captions", phrases=len(photos), commonest=commonest)


def speed(given):
    """Flickr8k's captions, each made distinct by a word of another."""
    table = (SHARED / "data/flickr8k/Flickr8k.token.txt").read_text("utf-8").splitlines()
    real = [line.partition("\t")[2].rstrip(" .") for line in table]
    chance = random.Random(0)
    captions = [f"{real[at % len(real)]} at {chance.choice(real).split()[-1]}" for at in range(MANY)]
    start = time.process_time()
    read(captions)
    show(f"{MANY:,} captions", cpu_seconds=time.process_time() - start)


if __name__ == "__main__":
    run(__doc__, {each.__name__: each for each in (kept_out, phrases, speed)})
