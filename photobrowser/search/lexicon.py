"""The library's own words: those of its texts, and of its folder and file names."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from photobrowser.language.words import fold, words
from photobrowser.search.snapshot import Occurrences, Snapshot
from photobrowser.store import word_index

SPELLING_SAMPLE = 12  # texts, and as many names, that are read to tell a word's usual spelling


class Lexicon:
    """Its words are tokens of the word index, so they are folded. Numbers are left out."""

    def __init__(self, counts: Counter[str]) -> None:
        self.counts = counts  # of the texts and names that hold each
        self.tokens = [token for token, _ in counts.most_common()]
        self.spellings: dict[str, str] = {}  # those that have been looked up

    def containing(self, part: str) -> list[str]:
        """The longer words, the commonest first."""
        found = dict.fromkeys(self._around(each.start()) for each in re.finditer(re.escape(part), self._text))
        return [token for token in found if token != part]

    def beginning_with(self, part: str) -> list[str]:
        """The commonest first."""
        return re.findall(rf"\n({re.escape(part)}.*)", self._text)

    @cached_property
    def _text(self) -> str:
        return "\n".join(["", *self.tokens, ""])

    def _around(self, at: int) -> str:
        return self._text[self._text.rfind("\n", 0, at) + 1 : self._text.find("\n", at)]


def of(snapshot: Snapshot) -> Lexicon:
    return snapshot.loaded("lexicon", lambda db: Lexicon(word_index.counts(db)))


def occurrences(snapshot: Snapshot, tokens: Sequence[str]) -> Occurrences:
    """Of any of these words."""
    with snapshot.transaction() as db:
        return Occurrences(
            snapshot.catalogue.with_texts(word_index.texts_with_any(db, tokens)),
            snapshot.catalogue.with_photos(word_index.photos_named_any(db, tokens)),
        )


def spelling(snapshot: Snapshot, token: str) -> str:
    """As it is usually written. A capital at the start of a line says little, and counts less."""
    known = of(snapshot).spellings
    if token not in known:
        with snapshot.transaction() as db:
            lines = word_index.lines_with(db, token, SPELLING_SAMPLE)
            lines = lines or word_index.paths_with(db, token, SPELLING_SAMPLE)
        found = [(at, word) for line in lines for at, word in enumerate(words(line)) if fold(word) == token]
        forms = Counter(word for at, word in found if at or not word.istitle())
        forms = forms or Counter(word for _, word in found)
        known[token] = max(forms, key=forms.__getitem__, default=token)
    return known[token]
