"""How often a slip is put right, and how often a real word is wrongly "corrected".

python -m tests.benchmarks.spelling FOLDER

The folder must be indexed. Each slip is one random change to one of its own words.
"""

import random
import string
import sys
from pathlib import Path

import wordfreq

from photobrowser.library import OpenLibrary
from photobrowser.search.query import parse
from photobrowser.search.written import lexicon, spelling

SAMPLE = 500
REAL_LANGUAGES = "en de fr es it nl sv pl".split()
COMMONEST = 30_000  # words of each, from which its sample is drawn


def slipped(word, chance):
    at = chance.randrange(1, len(word) - 1)
    letter = chance.choice(string.ascii_lowercase)
    return chance.choice(
        [
            word[:at] + word[at + 1 :],
            word[:at] + word[at] + word[at:],
            word[:at] + letter + word[at + 1 :],
            word[:at] + word[at + 1] + word[at] + word[at + 2 :],
        ]
    )


def main(folder):
    chance = random.Random(0)
    with OpenLibrary.of(Path(folder)).reading() as snapshot:

        def corrected(word):
            return spelling.corrected(snapshot, parse(word))

        known = lexicon.of(snapshot).counts
        own = sorted(word for word in known if len(word) >= spelling.MIN_LETTERS and word.isascii())
        slips = [(word, slipped(word, chance)) for word in chance.choices(own, k=SAMPLE)]
        answers = [(word, corrected(typed)) for word, typed in slips if typed not in known]
        right = sum(meant is not None and meant.lower() == word for word, meant in answers)
        left = sum(meant is None for _, meant in answers)
        print(f"{len(answers)} slips: {right} put right, {left} left, {len(answers) - right - left} others")
        for language in REAL_LANGUAGES:
            real = [word for word in wordfreq.top_n_list(language, COMMONEST) if word.isalpha()]
            changed = {word: meant for word in chance.sample(real, SAMPLE) if (meant := corrected(word))}
            print(f"{language}: {len(changed)} of {SAMPLE} changed", changed or "")


if __name__ == "__main__":
    main(sys.argv[1])
