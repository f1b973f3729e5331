"""Makes the shipped list of English adjectives and verbs, from the lexicon inside TextBlob.

python -m photobrowser.training.word_classes resources/word-classes.toml
"""

import sys
import textwrap
from importlib.util import find_spec
from pathlib import Path

from photobrowser.extras import how_to_get
from photobrowser.language.frequencies import zipf
from photobrowser.language.lemmas import ENGLISH

MIN_ZIPF = 2.5  # a rarer word counts as a noun; chosen, not fitted
WIDTH = 110
_HEADING = """\
# English words whose commonest use is not as a noun. photobrowser/training/word_classes.py makes this file.
# From the lexicon of Brill's tagger, as TextBlob ships it: copyright 1993 by the Massachusetts Institute of
# Technology and the University of Pennsylvania, MIT licence. It has additions from the Twitter Part-of-Speech
# Annotated Data (Gimpel et al. 2011, Carnegie Mellon University), CC BY 3.0.
"""


def listing() -> str:
    from textblob.en import lexicon

    found: dict[str, list[str]] = {"adjective": [], "verb": [], "other": []}
    for word, tag in sorted(lexicon.items()):
        if tag.startswith(("NN", "FW")) or not word.isalpha() or zipf(word, ENGLISH) < MIN_ZIPF:
            continue
        if word.islower():
            found[{"JJ": "adjective", "VB": "verb"}.get(tag[:2], "other")].append(word)
        elif word.istitle() and tag == "JJ" and word.lower() not in lexicon:  # "Japanese"
            found["adjective"].append(word)
    lists = (f'{name} = """\n{textwrap.fill(" ".join(words), WIDTH)}\n"""\n' for name, words in found.items())
    return "\n".join([_HEADING, *lists])


if __name__ == "__main__":
    if find_spec("textblob") is None:
        sys.exit(f"This needs textblob. {how_to_get('papers')}")
    Path(sys.argv[1]).write_text(listing(), "utf-8")
