"""Photos like a given one: by CNN features, and by topic mixture and sentence vector (Boon et al.).

As in any search, the scores are above 0 for the photos that are alike. Only the window cuts off there.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.language.collocations import known_keys
from photobrowser.learning import lda
from photobrowser.learning.arrays import Flags, Floats, sigmoid
from photobrowser.search import stills
from photobrowser.search.references import Reference
from photobrowser.search.scores import Scores
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.vectors.matrices import MatrixView
from photobrowser.search.videos import Frame
from photobrowser.store import spaces

# These were all chosen, not fitted. Those that place the cut-off were chosen from contact sheets of the
# even-numbered personal photos, and from the captions on either side of it.
# Log-odds are gain · (cosine - even). The gains give the two sides about the same spread among near photos.
PICTURE_GAIN = 18.0
PICTURE_EVEN = 0.4
MAX_TYPICAL = 0.2  # so that in a library of one subject its photos are still alike
# stretch · (cosine - zero) gives SigLIP 2's cosines the spread and the cut-off of the codes'.
DETAILED_STRETCH = 1.8
DETAILED_ZERO = 0.41
CAPTION_GAIN = 18.0
CAPTION_EVEN = 0.45
KL_GAIN = 0.5
KL_EVEN = 2.0
ALL_WORDS_SHARED = 0.8  # the cosine that stands in where a photo suggests all of the reference's words
INFERRED_DISCOUNT = 0.06  # off that cosine, as many unlike photos suggest the same few words
# The regression that gives a photo without a caption its caption score.
STAND_IN_PHOTOS = 50
STAND_IN_SLOPE = 0.5  # what the slope is drawn towards
STAND_IN_PRIOR = 50  # and how strongly, as a sum of squared log-odds
STAND_IN_BONUS = 0.3  # in deviations of the captions' scores

CHUNK = 8192  # photos whose mixtures are compared at a time


@dataclass(frozen=True)
class Likeness:
    scores: Scores
    inferred: list[str]  # the words that stand in for the reference's caption, if it needs them
    by_still: Floats  # the picture's log-odds
    frames: Mapping[int, Frame]  # by row: each video's one that is most alike


def like(snapshot: Snapshot, reference: Reference, wanted: Flags | None = None) -> Likeness:
    """`wanted` are the rows that the search may show."""
    others = np.ones(len(snapshot), bool)
    if reference.row is not None:
        others[reference.row] = False
    codes = snapshot.vectors(spaces.codes(snapshot.model))
    sentences = snapshot.vectors(spaces.SENTENCES)
    every = stills.stills_of(snapshot)
    by_still = _by_picture(snapshot, reference, wanted)
    picture = every.by_row(by_still)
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
        cosines = _shared_words(snapshot, reference.code, columns)[every.best(by_still)] - INFERRED_DISCOUNT
    divergence = _divergence(snapshot, [] if inferred else reference.lines, columns)
    caption = CAPTION_GAIN * (np.nan_to_num(cosines) - CAPTION_EVEN) - KL_GAIN * (divergence - KL_EVEN)
    slope, at_cut_off = _stand_in(picture, caption, written & others)
    caption = np.where(written, caption, at_cut_off + slope * picture).astype(np.float32)
    # So in the middle of the slider, a photo whose caption says nothing is alike just when its picture is.
    scores = Scores(picture, caption, written, others, -at_cut_off, has_cut_off=False)
    return Likeness(scores, inferred, by_still, every.best_frames(by_still))


def _by_picture(snapshot: Snapshot, reference: Reference, wanted: Flags | None) -> Floats:
    """gain · (likeness - typical - even), where likeness is the mean cosine of the networks that saw both.

    `typical` is the median cosine of the codes. They are centred on the model's training photos, which show
    people and dogs, so any two landscapes have a high one.

    It is by still. A video as the reference compares each with its nearest frame, less the usual discount.
    """
    frames = reference.frames or [reference]
    codes = stills.vectors(snapshot, spaces.codes(snapshot.model), wanted)
    cosines = np.where(codes.present, np.nan_to_num(_cosines(codes, [each.code for each in frames])), -1)
    rows = np.flatnonzero(codes.present[: len(snapshot)])
    typical = np.clip(np.median(cosines[:, rows], axis=1, keepdims=True), 0, MAX_TYPICAL) if len(rows) else 0
    networks = np.ones(cosines.shape[1])
    for analyser in snapshot.best_engine.with_text_encoder:
        maker = analyser.space.maker
        if all(maker in each.vectors for each in frames):
            vectors = stills.vectors(snapshot, analyser.space, wanted)
            own = [each.vectors[maker] for each in frames]
            cosines += vectors.present * DETAILED_STRETCH * (_cosines(vectors, own) - DETAILED_ZERO)
            networks += vectors.present
    z = (PICTURE_GAIN * (cosines / networks - typical - PICTURE_EVEN)).astype(np.float32)
    if len(frames) == 1:
        return z[0]
    best = z.max(axis=0)
    return best - stills.discount(len(frames) / np.exp(z - best).sum(axis=0))


def _cosines(vectors: MatrixView, own: Sequence[Floats]) -> Floats:
    """A row for each of the reference's vectors."""
    return (vectors @ own[0])[np.newaxis] if len(own) == 1 else (vectors @ np.transpose(own)).T.copy()


def _shared_words(snapshot: Snapshot, code: Floats, columns: Sequence[int]) -> Floats:
    """How far each still suggests the reference's words too, each word counting alike."""
    visual = snapshot.model.words
    own = sigmoid(visual.log_odds(code, columns))
    shared = stills.by_words(
        snapshot, columns, lambda x: np.sqrt(np.minimum(sigmoid(x) / own, 1)).sum(axis=1)
    )
    return ALL_WORDS_SHARED * shared / max(len(columns), 1)


def _divergence(snapshot: Snapshot, lines: Sequence[str], inferred: Sequence[int]) -> Floats:
    """Symmetric KL between the reference's topic mixture and each photo's."""
    divergence = np.full(len(snapshot), KL_EVEN, np.float32)
    fitted = snapshot.topics
    if fitted is None:
        return divergence
    model = fitted.model
    written = [key for line in lines for key in known_keys(line, snapshot.languages, model.columns)]
    seen = [snapshot.model.words.lemmas[column] for column in inferred]
    document = [model.columns[key] for key in written or seen if key in model.columns]
    mixture = lda.even_mixtures(lda.topic_counts([document], model.words))[0].astype(np.float32)
    assigned = fitted.assignments
    for start in range(0, len(snapshot), CHUNK):
        rows = slice(start, start + CHUNK)
        counts = assigned.counts[rows].astype(np.float32)
        divergence[rows] = lda.even_divergences(mixture, assigned.numbers[rows], counts)
    return divergence


def _stand_in(picture: Floats, caption: Floats, written: Flags) -> tuple[float, float]:
    """The caption score to be expected of a photo that looks so much alike, so that having none is no loss.

    It is the slope and intercept of a ridge regression among the captioned photos that look most alike.
    """
    rows = np.flatnonzero(written)
    if not len(rows):
        return 1, 0
    if len(rows) > STAND_IN_PHOTOS:
        rows = rows[np.argpartition(-picture[rows], STAND_IN_PHOTOS)[:STAND_IN_PHOTOS]]
    x = picture[rows] - picture[rows].mean()
    y = caption[rows]
    slope = np.clip((x @ (y - y.mean()) + STAND_IN_SLOPE * STAND_IN_PRIOR) / (x @ x + STAND_IN_PRIOR), 0, 1)
    return float(slope), float(y.mean() - slope * picture[rows].mean() + STAND_IN_BONUS * y.std())
