"""The library's own words: those of its texts, and of its folder and file names."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from photobrowser.language.words import fold, words
from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.snapshot import Occurrences, Snapshot
from photobrowser.store import changes, word_index
from photobrowser.store.database import Database

SPELLING_SAMPLE = 12  # texts, and as many names, that are read to tell a word's usual spelling
RECOUNT_SHARE = 0.01  # of the photos, that may change before all words are counted again


@dataclass(frozen=True)
class Lexicon:
    """Its words are tokens of the word index, so they are folded. Numbers are left out.

    Between two counts, new words come last and those that have gone stay. So ask the index before using one.
    """

    tokens: list[str]  # the commonest first
    listed: frozenset[str]  # the same
    spellings: dict[str, str] = field(default_factory=dict)  # those that have been looked up

    def containing(self, part: str) -> list[str]:
        """The longer words, the commonest first."""
        found = dict.fromkeys(self._around(each.start()) for each in re.finditer(re.escape(part), self._text))
        return [token for token in found if token != part]

    def beginning_with(self, part: str) -> list[str]:
        """The commonest first."""
        return re.findall(rf"\n({re.escape(part)}.*)", self._text)

    def with_uses(self, counts: Counter[str]) -> "Lexicon":
        """After texts or names with these words have come, which may spell them in another way."""
        new = [token for token, _ in counts.most_common() if token not in self.listed]
        spellings = {token: each for token, each in self.spellings.copy().items() if token not in counts}
        return Lexicon(self.tokens + new, self.listed.union(new) if new else self.listed, spellings)

    @cached_property
    def _text(self) -> str:
        return "\n".join(["", *self.tokens, ""])

    def _around(self, at: int) -> str:
        return self._text[self._text.rfind("\n", 0, at) + 1 : self._text.find("\n", at)]


@dataclass(frozen=True)
class _Carried:
    lexicon: Lexicon
    change: int  # the last one that it has seen
    waiting: list[int]  # the texts that were not in the word index yet
    changed: int  # photos, since the words were counted


def of(snapshot: Snapshot) -> Lexicon:
    def load(db: Database) -> Lexicon:
        earlier = snapshot.carried.get("lexicon")
        now = earlier and _followed(db, earlier, int(RECOUNT_SHARE * len(snapshot)))
        carried: _Carried = now or _counted(db)
        snapshot.carried["lexicon"] = carried
        return carried.lexicon

    return snapshot.loaded("lexicon", load)


def has(snapshot: Snapshot, token: str) -> bool:
    if token not in of(snapshot).listed:
        return False
    with snapshot.transaction() as db:
        return word_index.has(db, token)


def occurrences(snapshot: Snapshot, tokens: Sequence[str]) -> Occurrences:
    """Of any of these words."""

    def rows(
        ids_with: Callable[[Database, Sequence[str]], Integers], with_ids: Callable[[Integers], Flags]
    ) -> Flags:
        if not tokens:
            return np.zeros(len(snapshot), bool)
        return snapshot.recent((ids_with, *tokens), lambda: with_ids(ids_with(db, tokens)))

    with snapshot.transaction() as db:
        return Occurrences(
            rows(word_index.texts_with_any, snapshot.catalogue.with_texts),
            rows(word_index.photos_named_any, snapshot.catalogue.with_photos),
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


def _counted(db: Database) -> _Carried:
    tokens = [token for token, _ in word_index.counts(db).most_common()]
    return _Carried(Lexicon(tokens, frozenset(tokens)), changes.latest(db), word_index.unindexed_texts(db), 0)


def _followed(db: Database, earlier: _Carried, max_changed: int) -> _Carried | None:
    """None where it is time to count again."""
    photos = changes.since(db, earlier.change)
    if photos is None or earlier.changed + len(photos) + len(earlier.waiting) > max_changed:
        return None
    counts, waiting = word_index.counts_in(db, photos.tolist(), earlier.waiting)
    return _Carried(
        earlier.lexicon.with_uses(counts), changes.latest(db), waiting, earlier.changed + len(photos)
    )
