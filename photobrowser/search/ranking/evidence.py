"""Everything that speaks for or against each photo for one sentence, as named columns for the ranker."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from photobrowser.language.collocations import known_keys
from photobrowser.language.lemmas import ENGLISH, lemma, subject_words
from photobrowser.learning import lda
from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.networks import vocabulary
from photobrowser.networks.analyser import Analyser
from photobrowser.search import stills
from photobrowser.search.ranking.agreement import agreement
from photobrowser.search.snapshot import EngineInUse, Snapshot
from photobrowser.search.stills import Stills
from photobrowser.search.vectors import query_vectors
from photobrowser.search.written.terms import MAX_TERMS, Hits
from photobrowser.store import spaces

# These were chosen, not fitted. The ranker's weights were fitted with them, so a change calls for a refit.
SYNONYM_COSINE = 0.75  # from which an unknown word is taken for the known one
BLIND_SHARE = 0.5  # of a query's words being unknown, from which the rest cannot make a picture a match
MIN_DOUBT = 0.01  # that is left of any word classifier's answer
SHORT_TEXT = 20  # characters, as in "Anna in Rome"
LONG_TEXT = 60  # characters, as in a caption that describes its picture
ALIKE_COSINE = 0.3  # sentence cosines below this say little
STANDING_OUT = 0.1  # the cosine above the usual one from which a caption's meaning counts
PRIOR_CAPTIONS = 20  # imagined beside the real ones, so that a few captions can all stand out
PRIOR_MEANING = 0.15  # their cosine
# A text that has no vector yet is given a cosine from the share of the query's words that it has.
GUESSED_COSINE = 0.1
GUESSED_COSINE_PER_SHARE = 0.5

KCCA_COLUMNS = ("kcca", "likelihood", "certainty", "lift")
MEANING_COLUMNS = ("meaning", "standing out")
AGREEMENT = "caption-picture agreement"
TOPICS = "topics"
SLOW_COLUMNS = (TOPICS, AGREEMENT)
Columns = dict[str, Floats]


@dataclass(frozen=True)
class Coverage:
    """Which stills one engine can judge, and how well it understands the query."""

    engine: EngineInUse
    is_covered: Flags  # the stills for which the engine's columns hold
    is_blind: bool = False  # it knows too little of the query for any picture to match
    is_nonsense: bool = False  # to it, the query looks like random letters
    is_colour: bool = False  # which every library has some of


@dataclass(frozen=True)
class PictureEvidence:
    """By still."""

    columns: Columns
    words: int  # how many say what the sentence is about
    unknown: list[str]  # those of them that the KCCA model has not learned
    analysed: Flags
    engines: list[Coverage]  # the quickest, and each better one that has something to say
    stills: Stills = field(default_factory=Stills)

    @property
    def known(self) -> float:
        """The share of the words that the KCCA model has learned."""
        return 1 - len(self.unknown) / self.words if self.words else 0

    @property
    def unseen(self) -> list[str]:
        """The words that nothing can tell from a picture. A text encoder takes any word."""
        return [] if self.engines[-1].engine.with_text_encoder else self.unknown


def hubness_column(analyser: Analyser) -> str:
    """An analyser with a text encoder has two columns: its cosine, under its name, and this one."""
    return f"{analyser.name} hubness"


def of_pictures(snapshot: Snapshot, sentence: str, wanted: Flags | None = None) -> PictureEvidence:
    """Of all rows. In a very large library it is more precise for the best of the wanted ones."""
    analysers = snapshot.best_engine.with_text_encoder
    if analysers and stills.analysed_by(snapshot, snapshot.best_engine).any():
        sentence = query_vectors.in_english(snapshot.encoders, analysers[-1], sentence)
    words = list(dict.fromkeys(subject_words(sentence, ENGLISH)))[:MAX_TERMS]
    columns: Columns = dict.fromkeys(KCCA_COLUMNS, np.zeros(stills.count(snapshot), np.float32))
    quickest, *better = snapshot.engines
    vector = snapshot.encoders.sentence(sentence)
    if vector is None:
        engines = [Coverage(quickest, stills.analysed_by(snapshot, quickest))]
        analysed = np.zeros(stills.count(snapshot), bool)
        return PictureEvidence(columns, len(words), [], analysed, engines, stills.stills_of(snapshot))
    projections = stills.for_sentences(snapshot, spaces.projections(snapshot.model), wanted)
    projected = snapshot.model.space.project_texts([sentence], vector[np.newaxis])[0]
    columns["kcca"] = projections @ projected
    known = {word: column for word in words if (column := _visual_word(snapshot, word)) is not None}
    if known:
        columns |= _by_visual_words(snapshot, sorted(set(known.values())), wanted)
    unknown = [word for word in words if word not in known]
    is_blind = len(unknown) >= BLIND_SHARE * len(words)
    _add_cosines(snapshot, quickest, sentence, columns, wanted)
    engines = [
        Coverage(
            quickest, stills.analysed_by(snapshot, quickest), is_blind and not quickest.with_text_encoder
        )
    ]
    for engine in better:
        is_covered = stills.analysed_by(snapshot, engine)
        if is_covered.any() and _add_cosines(snapshot, engine, sentence, columns, wanted):
            analysers = (
                [] if known else engine.with_text_encoder
            )  # a word that the KCCA model knows is a real one
            is_nonsense = any(
                query_vectors.is_nonsense(snapshot.encoders, each, sentence) for each in analysers
            )
            is_blind = is_blind and not engine.with_text_encoder
            engines.append(
                Coverage(engine, is_covered, is_blind, is_nonsense, query_vectors.is_colour(sentence))
            )
    return PictureEvidence(
        columns, len(words), unknown, projections.present, engines, stills.stills_of(snapshot)
    )


def of_captions(
    snapshot: Snapshot,
    sentence: str,
    hits: Hits,
    unknown: Collection[str],
    rows: Integers | None = None,
    unwanted: Collection[str] = (),
) -> Columns:
    """For all rows, or for some that include the written ones. A column is zero where nothing applies.

    `unknown` are the words that no picture tells. The slow columns are left out if they are unwanted.
    """
    rows = np.arange(len(snapshot)) if rows is None else rows
    is_written = snapshot.is_written[rows]
    written = is_written.astype(np.float32)
    share = hits.share[rows]
    cosine = written * (GUESSED_COSINE + GUESSED_COSINE_PER_SHARE * share)
    vector = snapshot.encoders.sentence(sentence)
    if vector is not None and is_written.any():
        sentences = snapshot.vectors(spaces.SENTENCES)
        cosine = np.where(sentences.present[rows], (sentences @ vector)[rows], cosine)
    meaning = _by_meaning(snapshot, sentence, rows, cosine)
    long = np.clip((snapshot.lengths[rows] - SHORT_TEXT) / (LONG_TEXT - SHORT_TEXT), 0, 1)
    columns = {
        "written": written,
        "long": long,
        "cosine": cosine,
        "alike": np.maximum(cosine - ALIKE_COSINE, 0),
        "long cosine": long * cosine,
        "meaning": meaning,
        "standing out": standing_out(meaning, is_written),
        "words": share,
        # "A couch" is little reason to expect "a dog on a couch", but "Anna" is one for "Anna on a couch".
        "sure words": np.where(hits.literal[rows], 1, hits.share_of(unknown, rows)),
        "short words": (1 - long) * share,
    }
    if TOPICS not in unwanted:
        columns[TOPICS] = _shared_topics(snapshot, sentence, hits, rows) * written
    if AGREEMENT not in unwanted:
        # A caption that repeats its picture fits the same queries, and would have them counted twice.
        columns[AGREEMENT] = agreement(snapshot)[rows]
    return columns


def standing_out(meaning: Floats, is_written: Flags) -> Floats:
    """How much nearer a caption is to the query than the library's captions usually are."""
    total = meaning[is_written].sum() + PRIOR_CAPTIONS * PRIOR_MEANING
    usual = total / (np.count_nonzero(is_written) + PRIOR_CAPTIONS)
    return np.maximum(meaning - np.float32(usual + STANDING_OUT), 0)


def _add_cosines(
    snapshot: Snapshot, engine: EngineInUse, sentence: str, columns: Columns, wanted: Flags | None
) -> bool:
    """Adds the columns of the analysers with a text encoder. False if one of those is not downloaded."""
    for analyser in engine.with_text_encoder:
        if analyser.name not in columns:
            vector = query_vectors.for_pictures(snapshot.encoders, analyser, sentence)
            if vector is None:
                return False
            pictures = stills.vectors(snapshot, analyser.space, wanted)
            columns[analyser.name] = pictures @ vector
            columns[hubness_column(analyser)] = pictures.hubness
    return True


def _by_meaning(snapshot: Snapshot, sentence: str, rows: Integers, otherwise: Floats) -> Floats:
    """The cosine of each caption with the sentence, whatever their languages, where a network has read it."""
    analysers = snapshot.best_engine.with_text_encoder
    if not analysers or not snapshot.is_written.any():
        return otherwise
    known = vocabulary.of(analysers[-1].space)
    texts = snapshot.vectors(spaces.meanings(analysers[-1])).sparing()
    vector = snapshot.encoders.for_pictures(analysers[-1], sentence) if texts.present.any() else None
    if known is None or vector is None:
        return otherwise
    cosines = (texts @ known.meaning(vector))[rows]
    lengths = texts.meaning_lengths[rows]
    return np.divide(cosines, lengths, out=otherwise.astype(np.float32), where=texts.present[rows])


def certainty(likelihood: Floats) -> Floats:
    """-log(1 - P). It tells 0.99 from 0.9, which log P hardly does, and a common word has little lift."""
    return -np.log(np.maximum(1 - np.exp(likelihood), MIN_DOUBT))


def _by_visual_words(snapshot: Snapshot, chosen: list[int], wanted: Flags | None) -> Columns:
    """likelihood = Σ log P(word | picture) / n, and lift = Σ log (P(word | picture) / P(word)) / √n."""
    visual = snapshot.model.words
    codes = stills.for_sentences(snapshot, spaces.codes(snapshot.model), wanted)
    total = stills.by_words(snapshot, chosen, _total_log_sigmoid, codes)
    likelihood = total / len(chosen)
    return {
        "likelihood": likelihood,
        "certainty": certainty(likelihood),
        "lift": (total - np.log(visual.shares[chosen]).sum()) / len(chosen) ** 0.5,
    }


def _visual_word(snapshot: Snapshot, word: str) -> int | None:
    """The column of the word's classifier, or of a synonym's."""
    visual = snapshot.model.words
    if (column := visual.columns.get(lemma(word, ENGLISH))) is not None:
        return column
    vector = snapshot.encoders.sentence(word.lower())
    if vector is None:
        return None
    cosines = visual.sentences @ vector
    return int(cosines.argmax()) if cosines.max(initial=0) >= SYNONYM_COSINE else None


def _shared_topics(snapshot: Snapshot, sentence: str, hits: Hits, rows: Integers) -> Floats:
    """The chance that a word of the query and a word of the photo are of one topic.

    Its weight is negative, and corrects that of matching words. So a word that no caption has is left out.
    """
    used = [term for term, where in zip(hits.terms, hits.written, strict=True) if where.any()]
    if not used or not (fitted := snapshot.topics):
        return np.zeros(len(rows), np.float32)
    columns = fitted.model.columns
    forms = {form for term in used for form in (term.word, *term.lemmas)}
    keys = known_keys(sentence, snapshot.languages, columns)
    document = [columns[key] for key in keys if key.split()[-1] in forms]
    query = lda.topic_counts([document], fitted.model.words)[0] / len(hits.terms)
    counts = fitted.assignments.counts.take(rows, axis=0)
    numbers = fitted.assignments.numbers.take(rows, axis=0)
    shared: Floats = np.einsum("ij,ij->i", counts, query.take(numbers)) / (np.einsum("ij->i", counts) + 1)
    return shared


def _total_log_sigmoid(columns: Floats) -> Floats:
    """Σ log sigmoid(x) = Σ min(x, 0) - log Π (1 + exp(-|x|)) in each row, which takes one logarithm."""
    total = np.zeros(len(columns), np.float32)
    product = np.ones(len(columns), np.float32)
    part = np.empty_like(total)
    for x in columns.T:
        total += np.minimum(x, 0, out=part)
        np.exp(np.negative(np.abs(x, out=part), out=part), out=part)
        part += 1
        product *= part
    total -= np.log(product, out=part)
    return total
