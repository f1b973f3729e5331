"""The words that stand under a topic's name."""

import math
from collections import Counter
from collections.abc import Sequence

from photobrowser.indexing.topics.documents import Documents
from photobrowser.indexing.topics.model import seen_document, seen_keys
from photobrowser.learning.arrays import Integers
from photobrowser.networks import themes
from photobrowser.store.seen_words import SeenWords

# These were chosen, not fitted.
SHOWN_WORDS = 10
MAX_READ = 2000  # photos of the library, and of each topic
SEEN_WORDS = 3  # of each photo; the rest are too often only near the truth


class SecondLine:
    def __init__(self, documents: Documents, seen: SeenWords) -> None:
        self._documents = documents
        self._seen = seen
        self._seen_spellings = dict(zip(seen_keys(), themes.words(), strict=True))
        self._overall = self._shares(range(len(documents.pictures)))

    def of(self, rows: Integers) -> list[str]:
        """By p · log(1 + p / q), where p is the share of these photos that have a word, and q that of all."""
        shares = self._shares(rows.tolist())
        telling = {key: p * math.log1p(p / self._overall.get(key, 1 / MAX_READ)) for key, p in shares.items()}
        best = sorted(telling, key=lambda key: (-telling[key], key))[:SHOWN_WORDS]
        return [self._seen_spellings.get(key) or self._documents.spelling(key) for key in best]

    def _shares(self, rows: Sequence[int]) -> dict[str, float]:
        rows = rows[:: 1 + len(rows) // MAX_READ]
        counts: Counter[str] = Counter()
        seen = set()
        for row in rows:
            own = seen_document(self._seen, row)[:SEEN_WORDS]
            seen.update(own)
            counts.update({*self._documents.counted[row], *own})
        return {
            key: count / len(rows)
            for key, count in counts.items()
            if key in seen or (count > 1 and self._documents.can_name(key))
        }
