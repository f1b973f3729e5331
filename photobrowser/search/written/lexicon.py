"""The library's own words: those of its texts, and of its folder and file names."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from photobrowser.language.words import fold, words
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import changes, word_index
from photobrowser.store.database import Database

SPELLING_SAMPLE = 12  # texts, and as many names, that are read to tell a word's usual spelling
RECOUNT_SHARE = 0.01  # of the photos, that may change before all words are counted again
MAX_RECOUNTED = 1000  # uses. A commoner word is slow to count, and a few more uses hardly move it.


@dataclass(frozen=True)
class Lexicon:
    """Its words are tokens of the word index, so they are folded. Numbers are left out.

    It has the words of hidden photos too, and for a while those that have gone. `occurrences` is exact.
    """

    counts: Mapping[str, int]  # of the texts and names that hold each

    @cached_property
    def tokens(self) -> list[str]:
        """The commonest first."""
        return sorted(sorted(self.counts), key=self.counts.__getitem__, reverse=True)

    def containing(self, part: str) -> list[str]:
        """The longer words, the commonest first."""
        found = dict.fromkeys(self._around(each.start()) for each in re.finditer(re.escape(part), self._text))
        return [token for token in found if token != part]

    def beginning_with(self, part: str) -> list[str]:
        """The commonest first."""
        return re.findall(rf"\n({re.escape(part)}.*)", self._text)

    def with_counts(self, counts: Mapping[str, int]) -> "Lexicon":
        return self if counts.items() <= self.counts.items() else Lexicon({**self.counts, **counts})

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
        followed = _followed(db, earlier, int(RECOUNT_SHARE * len(snapshot))) if earlier else None
        carried = followed or _counted(db)
        snapshot.carried["lexicon"] = carried
        return carried.lexicon

    return snapshot.loaded("lexicon", load)


def has(snapshot: Snapshot, token: str) -> bool:
    if token not in of(snapshot).counts:
        return False
    with snapshot.transaction() as db:
        return word_index.has(db, token)


def spelling(snapshot: Snapshot, token: str) -> str:
    """As it is usually written. A capital at the start of a line says little, and counts less."""
    known: dict[str, str] = snapshot.remembered("spellings", dict)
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
    return _Carried(Lexicon(word_index.counts(db)), changes.latest(db), word_index.unindexed_texts(db), 0)


def _followed(db: Database, earlier: _Carried, max_changed: int) -> _Carried | None:
    """None where it is time to count all words again."""
    photos = changes.since(db, earlier.change)
    if photos is None or earlier.changed + len(photos) + len(earlier.waiting) > max_changed:
        return None
    tokens, waiting = word_index.counts_in(db, photos.tolist(), earlier.waiting)
    rare = [token for token in tokens if earlier.lexicon.counts.get(token, 0) < MAX_RECOUNTED]
    lexicon = earlier.lexicon.with_counts(word_index.counts_of(db, rare))
    return _Carried(lexicon, changes.latest(db), waiting, earlier.changed + len(photos))
