"""Giving new photos and captions the topics that there are, until the library is fitted again."""

from collections.abc import Iterator, Sequence

import numpy as np

from photobrowser.indexing.topics import candidates, model, seen
from photobrowser.indexing.topics.documents import MAX_DOCUMENT_WORDS
from photobrowser.language.collocations import known_keys
from photobrowser.learning.arrays import Floats, Integers
from photobrowser.networks import themes
from photobrowser.store import named_topics, recent_topics, seen_words, texts, topics
from photobrowser.store.database import Database
from photobrowser.store.named_topics import Rule
from photobrowser.store.seen_words import SeenWords


def update(db: Database, pairs: Integers) -> None:
    """Each row is a picture and its text. Only words that the model knows count."""
    fitted = topics.load(db) if len(pairs) else None
    if fitted is None or not fitted.vocabulary:
        return
    languages = texts.languages(db)
    written = []
    for text in pairs[:, 1].tolist():
        keys = [key for line in texts.lines(db, text) for key in known_keys(line, languages, fitted.columns)]
        written.append(keys[:MAX_DOCUMENT_WORDS])
    words, _ = seen.update(db, pairs[:, 0], seen_words.none(list(seen.methods(db))))
    numbers, counts = model.largest_topics(written, words, fitted, range(len(pairs)))
    members = np.array(list(_members(named_topics.rules(db), written, words)), np.int64).reshape(-1, 2)
    recent_topics.add(db, recent_topics.Recent(pairs, numbers, counts, members))


def _members(
    rules: Sequence[Rule], written: Sequence[list[str]], words: SeenWords
) -> Iterator[tuple[int, int]]:
    """Pairs of a named topic's position and a picture that has its word, or fits its theme well enough."""
    every = {theme.name: theme for theme in themes.themes()}
    for row, document in enumerate(written):
        keys = {*document, *(each.rpartition(" ")[2] for each in document)}
        chances = np.zeros(len(themes.words()), np.float32)
        chances[words.words[row]] = words.chances[row]
        fits = {name: _fit(theme, chances, keys) for name, theme in every.items()}
        least = candidates.MIN_SHARE_OF_BEST * max(fits.values())
        fitting = {
            rule.theme
            for rule in rules
            if rule.theme in every
            and fits[rule.theme] >= rule.least_fit
            and fits[every[rule.theme].wider or rule.theme] >= least
        }
        fitting -= {every[name].wider for name in fitting}
        for position, rule in enumerate(rules):
            if rule.theme in fitting or rule.key in keys:
                yield position, int(words.pictures[row])


def _fit(theme: themes.Theme, chances: Floats, keys: set[str]) -> float:
    """As `candidates` has it, with the picture's own chance in place of what its LDA topics say."""
    fit = max(float(chances[list(theme.words)].sum()) - len(theme.words) / len(chances), 0)
    if any(model.seen_keys()[word] in keys for word in theme.words):
        return candidates.when_named(fit)
    return fit
