"""Photos like a given one: by CNN features, and by topic mixture and sentence vector (Boon et al.)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.language.lemmas import language_of, lemma, subject_words
from photobrowser.learning import lda
from photobrowser.learning.arrays import Flags, Floats, sigmoid
from photobrowser.search.references import Reference
from photobrowser.search.scores import Scores
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import spaces

# These were all chosen, not fitted.
# Log-odds are gain · (cosine - even). The gains give the two sides about the same spread among near photos.
PICTURE_GAIN = 18.0
PICTURE_EVEN = 0.35
CAPTION_GAIN = 18.0
CAPTION_EVEN = 0.4
KL_GAIN = 0.5
KL_EVEN = 2.0
ALL_WORDS_SHARED = 0.8  # the cosine that stands in where a photo suggests all of the reference's words
# The regression that gives a photo without a caption its caption score.
STAND_IN_PHOTOS = 50
STAND_IN_SLOPE = 0.5  # what the slope is drawn towards
STAND_IN_PRIOR = 50  # and how strongly, as a sum of squared log-odds
STAND_IN_BONUS = 0.3  # in deviations of the captions' scores

CHUNK = 4096  # photos whose mixtures are spread out at a time


@dataclass(frozen=True)
class Likeness:
    scores: Scores
    inferred: list[str]  # the words that stand in for the reference's caption, if it needs them


def like(snapshot: Snapshot, reference: Reference) -> Likeness:
    others = np.ones(len(snapshot), bool)
    if reference.row is not None:
        others[reference.row] = False
    codes = snapshot.vectors(spaces.codes(snapshot.model))
    sentences = snapshot.vectors(spaces.SENTENCES)
    cosines = np.where(codes.present, np.nan_to_num(codes @ reference.code), -1)
    picture = (PICTURE_GAIN * (cosines - PICTURE_EVEN)).astype(np.float32)
    visual = snapshot.model.words
    columns = visual.infer(reference.code[np.newaxis])[0]
    inferred = [visual.spellings[column] for column in columns]
    written = snapshot.is_written & sentences.present
    if (written & others).any():
        lines = reference.lines or [", ".join(inferred)]
        cosines = sentences @ snapshot.encoders.minilm.encode_texts([lines])[0]
        inferred = [] if reference.lines else inferred
    else:
        written = codes.present
        cosines = _shared_words(snapshot, reference.code, columns)
    divergence = _divergence(snapshot, [] if inferred else reference.lines, columns)
    caption = CAPTION_GAIN * (np.nan_to_num(cosines) - CAPTION_EVEN) - KL_GAIN * (divergence - KL_EVEN)
    caption = np.where(written, caption, _stand_in(picture, caption, written & others)).astype(np.float32)
    return Likeness(Scores(picture, caption, written, others, has_cut_off=False), inferred)


def _shared_words(snapshot: Snapshot, code: Floats, columns: Sequence[int]) -> Floats:
    """How far each photo suggests the reference's words too, each word counting alike."""
    visual = snapshot.model.words
    own = sigmoid(visual.log_odds(code, columns))
    codes = snapshot.vectors(spaces.codes(snapshot.model))
    ratios = codes.apply(lambda rows: sigmoid(visual.log_odds(rows, columns)) / own)
    return ALL_WORDS_SHARED * np.sqrt(np.minimum(ratios, 1)).sum(axis=1) / max(len(columns), 1)


def _divergence(snapshot: Snapshot, lines: Sequence[str], inferred: Sequence[int]) -> Floats:
    """Symmetric KL between the reference's topic mixture and each photo's."""
    divergence = np.full(len(snapshot), KL_EVEN, np.float32)
    fitted = snapshot.topics
    if fitted is None:
        return divergence
    model = fitted.model
    lemmas = []
    for line in lines:
        language = language_of(line, snapshot.languages)
        lemmas += [lemma(word, language) for word in subject_words(line, language)]
    document = [model.columns[each] for each in lemmas if each in model.columns]
    if document or model.inferred.shape[1] != len(snapshot.model.words.lemmas):
        own = lda.topic_counts([document], model.written)
    else:
        own = lda.topic_counts([inferred], model.inferred)
    mixture = lda.even_mixtures(own)
    for start in range(0, len(snapshot), CHUNK):
        rows = slice(start, start + CHUNK)
        counts = fitted.assignments.spread(rows, own.shape[1])
        divergence[rows] = lda.symmetric_kl(mixture, lda.even_mixtures(counts))
    return divergence


def _stand_in(picture: Floats, caption: Floats, written: Flags) -> Floats:
    """The caption score to be expected of a photo that looks so much alike, so that having none is no loss.

    It is a ridge regression among the captioned photos that look most alike.
    """
    rows = np.flatnonzero(written)
    if not len(rows):
        return picture
    if len(rows) > STAND_IN_PHOTOS:
        rows = rows[np.argpartition(-picture[rows], STAND_IN_PHOTOS)[:STAND_IN_PHOTOS]]
    x = picture[rows] - picture[rows].mean()
    y = caption[rows]
    slope = np.clip((x @ (y - y.mean()) + STAND_IN_SLOPE * STAND_IN_PRIOR) / (x @ x + STAND_IN_PRIOR), 0, 1)
    return y.mean() + slope * (picture - picture[rows].mean()) + STAND_IN_BONUS * y.std()
