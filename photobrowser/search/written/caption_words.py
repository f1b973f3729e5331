"""The words and phrases that say what some captions are about."""

from collections.abc import Iterator

from photobrowser.language import segmenting
from photobrowser.language.collocations import Phrases, spelled
from photobrowser.language.noise import Noise
from photobrowser.language.subjects import words_of
from photobrowser.language.words import is_unspaced
from photobrowser.search.facets import person
from photobrowser.search.snapshot import Snapshot

MIN_LETTERS = 3  # chosen


def of(snapshot: Snapshot, rows: list[int]) -> Iterator[tuple[str, str, int]]:
    """Each key with its spelling and its row, as topics read them. The noise is learned from these rows."""
    lines = [(row, line) for row, each in zip(rows, snapshot.lines(rows), strict=True) for line in each]
    if not lines:
        return
    every = [line for _, line in lines]
    cameras = [each for each in snapshot.catalogue.columns.cameras if each]
    noise = Noise.learn(every, snapshot.languages, person.rows_by_name(snapshot), cameras)
    unspaced = segmenting.language_of_characters(every)
    phrases = snapshot.remembered("phrases", lambda: _phrases(snapshot))
    for row, line in lines:
        clauses, language = noise.clauses(line, snapshot.languages)
        for clause in clauses:
            words = words_of(clause, language, unspaced)
            for key, start, end in phrases.subjects(words):
                if len(key.encode()) >= MIN_LETTERS:
                    yield key, spelled(words[start:end]), row


def _phrases(snapshot: Snapshot) -> Phrases:
    """Those that the topics were fitted with."""
    keys = snapshot.topics.model.vocabulary if snapshot.topics else []
    return Phrases(key for key in keys if " " in key or is_unspaced(key))
