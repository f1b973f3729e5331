"""Photos like a given one: by CNN features, and by topic mixture and sentence vector (Boon et al.)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.language.lemmas import language_of, lemma, subject_words
from photobrowser.learning import lda
from photobrowser.learning.arrays import Floats, sigmoid
from photobrowser.search.scores import Scores
from photobrowser.search.snapshot import Snapshot

# Log-odds are gain · (cosine - even). The gains give the two sides about the same spread among near photos.
PICTURE_GAIN, PICTURE_EVEN = 18.0, 0.35
CAPTION_GAIN, CAPTION_EVEN = 18.0, 0.4
KL_GAIN, KL_EVEN = 0.5, 2.0


@dataclass(frozen=True)
class Reference:
    """A photo of the library, which has a row, or any other picture."""

    path: str
    row: int | None
    code: Floats
    projection: Floats
    detailed: Floats | None
    lines: Sequence[str]  # what is written about it


@dataclass(frozen=True)
class Likeness:
    scores: Scores
    inferred: list[str]  # the words that stand in for the reference's caption, if it needs them


def in_library(snapshot: Snapshot, row: int, path: str) -> Reference | None:
    """None until the photo is analysed."""
    if not snapshot.codes.present[row]:
        return None
    detailed = snapshot.detailed[row] if snapshot.detailed and snapshot.detailed.present[row] else None
    return Reference(
        path, row, snapshot.codes[row], snapshot.projections[row], detailed, snapshot.lines([row])[0]
    )


def like(snapshot: Snapshot, reference: Reference) -> Likeness:
    others = np.ones(len(snapshot), bool)
    if reference.row is not None:
        others[reference.row] = False
    cosines = np.where(snapshot.codes.present, np.nan_to_num(snapshot.codes @ reference.code), -1)
    picture = (PICTURE_GAIN * (cosines - PICTURE_EVEN)).astype(np.float32)
    visual = snapshot.model.words
    columns = visual.infer(reference.code[np.newaxis])[0]
    inferred = [visual.spellings[column] for column in columns]
    written = snapshot.is_written & snapshot.sentences.present
    if (written & others).any():
        lines = reference.lines or [", ".join(inferred)]
        cosines = snapshot.sentences @ snapshot.encoders.minilm.encode_texts([lines])[0]
        inferred = [] if reference.lines else inferred
    else:
        written, cosines = snapshot.codes.present, _shared_words(snapshot, reference.code, columns)
    divergence = _divergence(snapshot, [] if inferred else reference.lines, columns)
    caption = CAPTION_GAIN * (np.nan_to_num(cosines) - CAPTION_EVEN) - KL_GAIN * (divergence - KL_EVEN)
    caption = np.where(written, caption, _stand_in(picture, caption, written & others)).astype(np.float32)
    return Likeness(Scores(picture, caption, written, others, has_cut_off=False), inferred)


def _shared_words(snapshot: Snapshot, code: Floats, columns: Sequence[int]) -> Floats:
    """How far each photo suggests the reference's words too, each word counting alike: 0 to about 0.8."""
    visual = snapshot.model.words
    own = sigmoid(visual.log_odds(code, columns))
    ratios = snapshot.codes.apply(lambda codes: sigmoid(visual.log_odds(codes, columns)) / own)
    return 0.8 * np.sqrt(np.minimum(ratios, 1)).sum(axis=1) / max(len(columns), 1)


def _divergence(snapshot: Snapshot, lines: Sequence[str], inferred: Sequence[int]) -> Floats:
    """Symmetric KL between the reference's topic mixture and each photo's."""
    if snapshot.topics is None:
        return np.full(len(snapshot), KL_EVEN, np.float32)
    model, placing = snapshot.topics
    languages = [language_of(line, snapshot.languages) for line in lines]
    lemmas = [
        lemma(w, each) for line, each in zip(lines, languages, strict=True) for w in subject_words(line, each)
    ]
    document = [model.columns[each] for each in lemmas if each in model.columns]
    if document or model.inferred.shape[1] != len(snapshot.model.words.lemmas):
        own = lda.topic_counts([document], model.written)
    else:
        own = lda.topic_counts([inferred], model.inferred)
    mixture, divergence = lda.even_mixtures(own), np.zeros(len(snapshot), np.float32)
    for rows in (slice(start, start + 4096) for start in range(0, len(snapshot), 4096)):
        divergence[rows] = lda.symmetric_kl(mixture, lda.even_mixtures(placing.spread(rows, own.shape[1])))
    return divergence


def _stand_in(picture: Floats, caption: Floats, written: np.ndarray) -> Floats:
    """The caption score to be expected of a photo that looks so much alike, so that having none is no loss.

    It is a regression among the captioned photos that look most alike, drawn towards a slope of a half.
    """
    rows = np.flatnonzero(written)
    if not len(rows):
        return picture
    if len(rows) > 50:
        rows = rows[np.argpartition(-picture[rows], 50)[:50]]
    x, y = picture[rows] - picture[rows].mean(), caption[rows]
    slope = np.clip((x @ (y - y.mean()) + 0.5 * 50) / (x @ x + 50), 0, 1)
    return y.mean() + slope * (picture - picture[rows].mean()) + 0.3 * y.std()
