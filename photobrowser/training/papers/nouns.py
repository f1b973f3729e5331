"""The nouns of English captions, which stand in for the paper's WordNet synsets."""

from collections import Counter
from collections.abc import Iterable

from photobrowser.language.lemmas import ENGLISH, is_stop_word, lemma
from photobrowser.language.words import words


def count_nouns(captions: Iterable[str]) -> Counter[str]:
    """How often each lemma occurs, for those tagged as a noun at least half the time. Commonest first."""
    from textblob.en import parser  # its lexicon is inside the package, so nothing is downloaded

    uses: Counter[str] = Counter()
    as_noun: Counter[str] = Counter()
    for caption in captions:
        for word, tag in parser.find_tags([word.lower() for word in words(caption)]):
            if len(word) > 1 and not is_stop_word(word, ENGLISH):
                uses[lemma(word, ENGLISH)] += 1
                as_noun[lemma(word, ENGLISH)] += tag.startswith("NN")
    return Counter({word: count for word, count in uses.most_common() if 2 * as_noun[word] >= count})
