"""The nouns of English captions, which stand in for the paper's WordNet synsets.

TextBlob's tagger judges each word without its context, so its verdicts on Flickr8k's words ship as a list,
and `evaluate` runs without it. This makes the list again:

python -m photobrowser.training.papers.nouns Flickr8k.token.txt resources/not-nouns.txt
"""

import sys
from collections import Counter
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from photobrowser import locations
from photobrowser.extras import how_to_get
from photobrowser.language.lemmas import ENGLISH, is_stop_word, lemma
from photobrowser.language.words import words

NOT_NOUNS = locations.shipped("resources/not-nouns.txt")
_HEADING = "# The words of Flickr8k's captions that TextBlob's tagger does not take for nouns."


def count_nouns(captions: Iterable[str]) -> Counter[str]:
    """How often each lemma occurs, for those that are a noun at least half the time. Commonest first.

    An unknown word is a noun, which is the tagger's guess too.
    """
    not_nouns = set(NOT_NOUNS.read_text("utf-8").splitlines())
    uses: Counter[str] = Counter()
    as_noun: Counter[str] = Counter()
    for word in _content_words(captions):
        uses[lemma(word, ENGLISH)] += 1
        if word not in not_nouns:
            as_noun[lemma(word, ENGLISH)] += 1
    return Counter({word: count for word, count in uses.most_common() if 2 * as_noun[word] >= count})


def list_not_nouns(caption_table: Path) -> str:
    """The text of the shipped list."""
    from textblob.en import parser  # its lexicon is inside the package, so nothing is downloaded

    captions = (line.partition("\t")[2] for line in caption_table.read_text("utf-8").splitlines())
    tagged = parser.find_tags(sorted(set(_content_words(captions))))
    return "\n".join([_HEADING, *(word for word, tag in tagged if not tag.startswith("NN"))]) + "\n"


def _content_words(captions: Iterable[str]) -> list[str]:
    found = (word.lower() for caption in captions for word in words(caption))
    return [word for word in found if len(word) > 1 and not is_stop_word(word, ENGLISH)]


if __name__ == "__main__":
    if find_spec("textblob") is None:
        sys.exit(f"This needs textblob. {how_to_get('papers')}")
    Path(sys.argv[2]).write_text(list_not_nouns(Path(sys.argv[1])), "utf-8")
