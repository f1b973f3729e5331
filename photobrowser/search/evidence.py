"""Everything that speaks for or against each photo for one sentence, as named columns for the ranker."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from photobrowser.language.lemmas import ENGLISH, lemma, subject_words
from photobrowser.learning import lda
from photobrowser.learning.arrays import Flags, Floats
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.terms import Hits

SYNONYM = 0.75  # the cosine from which an unknown word is taken for the known one
SHORT, LONG = 20, 60  # characters: "Anna in Rome" against a caption that describes its picture
ALIKE = 0.3  # sentence cosines below this say little
Columns = dict[str, Floats]


@dataclass(frozen=True)
class PictureEvidence:
    columns: Columns
    words: int  # how many say what the sentence is about
    unknown: list[str]  # those of them that the fast engine has not learned
    analysed: Flags
    detailed: Flags | None  # which photos have SigLIP 2's columns

    @property
    def known(self) -> float:
        return 1 - len(self.unknown) / self.words if self.words else 0


def of_pictures(snapshot: Snapshot, sentence: str) -> PictureEvidence:
    words = list(dict.fromkeys(subject_words(sentence, ENGLISH)))[:32]
    zero: Floats = np.zeros(len(snapshot), np.float32)
    vector = snapshot.encoders.sentence(sentence)
    if vector is None:
        columns = dict.fromkeys(("kcca", "likelihood", "lift"), zero)
        return PictureEvidence(columns, len(words), [], zero.astype(bool), None)
    visual = snapshot.model.words
    known = {word: column for word in words if (column := _visual_word(snapshot, word)) is not None}
    projected = snapshot.model.space.project_texts([sentence], vector[np.newaxis])[0]
    columns = {"kcca": snapshot.projections @ projected, "likelihood": zero, "lift": zero}
    if chosen := sorted(set(known.values())):
        total = snapshot.codes.apply(lambda codes: _log_sigmoid(visual.log_odds(codes, chosen)).sum(axis=1))
        columns["likelihood"] = total / len(chosen)
        columns["lift"] = (total - np.log(visual.shares[chosen]).sum()) / len(chosen) ** 0.5
    detailed = None
    if snapshot.detailed and (vector := snapshot.encoders.detailed(sentence)) is not None:
        columns |= {"siglip": snapshot.detailed @ vector, "hubness": snapshot.detailed.derived}
        detailed = snapshot.detailed.present
    unknown = [word for word in words if word not in known]
    return PictureEvidence(columns, len(words), unknown, snapshot.projections.present, detailed)


def of_captions(snapshot: Snapshot, sentence: str, hits: Hits, unknown: Collection[str]) -> Columns:
    """Every column is zero where nothing written applies. `unknown` are the words that no picture tells."""
    written = snapshot.is_written.astype(np.float32)
    cosine = written * (0.1 + 0.5 * hits.share)  # a guess, for captions that have no vector yet
    vector = snapshot.encoders.sentence(sentence)
    if vector is not None and snapshot.is_written.any():
        cosine = np.where(snapshot.sentences.present, snapshot.sentences @ vector, cosine)
    long = np.clip((snapshot.lengths - SHORT) / (LONG - SHORT), 0, 1)
    return {
        "written": written,
        "long": long,
        "cosine": cosine,
        "alike": np.maximum(cosine - ALIKE, 0),
        "long cosine": long * cosine,
        "words": hits.share,
        # "A couch" is little reason to expect "a dog on a couch", but "Anna" is one for "Anna on a couch".
        "sure words": np.where(hits.literal, 1, hits.share_of(unknown)),
        "short words": (1 - long) * hits.share,
        "topics": _shared_topics(snapshot, hits),
        # A caption that repeats its picture fits the same queries, and would have them counted twice.
        "echo": snapshot.echoes if snapshot.is_written.any() else written,
    }


def _visual_word(snapshot: Snapshot, word: str) -> int | None:
    visual = snapshot.model.words
    if (column := visual.columns.get(lemma(word, ENGLISH))) is not None:
        return column
    vector = snapshot.encoders.sentence(word.lower())
    cosines = visual.sentences @ vector if vector is not None else np.zeros(1)
    return int(cosines.argmax()) if cosines.max(initial=0) >= SYNONYM else None


def _shared_topics(snapshot: Snapshot, hits: Hits) -> Floats:
    """The chance that a word of the query and a word of the photo are of one topic."""
    shared = np.zeros(len(snapshot), np.float32)
    if snapshot.is_written.any() and snapshot.topics:
        model, placing = snapshot.topics
        document = [
            model.columns[each] for term in hits.terms for each in term.lemmas if each in model.columns
        ]
        query = lda.topic_counts([document], model.written)[0] / max(len(hits.terms), 1)
        rows = np.flatnonzero(snapshot.is_written)
        counts = placing.counts[rows]
        shared[rows] = np.einsum("ij,ij->i", counts, query[placing.numbers[rows]]) / (counts.sum(axis=1) + 1)
    return shared


def _log_sigmoid(x: Floats) -> Floats:
    return np.minimum(x, 0) - np.log1p(np.exp(-np.abs(x)))
