"""What people write on photos that says nothing of their subject: gear, technique and a credit line."""

import random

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
