"""The ranker: weights, fitted on dev data, that turn evidence into log-odds with the cut-off at zero.

Each engine has weights for single words and for sentences, and for words that the KCCA model has and has not
learned. A query lies between these, and so do the weights used for it.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Flags, Floats
from photobrowser.search.ordering import leading
from photobrowser.search.ranking import tuning
from photobrowser.search.ranking.evidence import SLOW_COLUMNS, Columns, Coverage, PictureEvidence, of_pictures
from photobrowser.search.ranking.tuning import CutOff, EngineWeights, Weights
from photobrowser.search.scores import MARGIN
from photobrowser.search.snapshot import EngineInUse, Snapshot

# These were chosen, not fitted.
SENTENCE_WORDS = 4  # from this many words on, a query counts as a sentence
UNANALYSED = -12.0  # the log-odds of a picture that no engine has seen
EASING = 6.0  # how fast the cut-off drops to its level once the thing is surely there
NONSENSE = 4.0  # how much surer it must be where the query looks like random letters, as rare names do too
RIVALS = 3  # the best pictures that have a caption
TIE_BREAK = 0.001  # of the cosine, which orders captions that the fitted weights cannot tell apart
USUAL_PHOTOS = 1000  # the size of library for which `CutOff.sure` is given
# Outside these sizes the cut-off stays as it is. In a larger library, few things are really absent.
MIN_PHOTOS = 100
MAX_PHOTOS = 5000


@dataclass(frozen=True)
class CaptionOdds:
    added: Floats  # by each caption to its picture's log-odds
    needed: float  # what it must add to match by itself


@dataclass(frozen=True)
class Peak:
    """What the cut-off needs to know of a library's scores."""

    best: float
    total: float  # log Σ exp(z); in a large library, over the best photo and MAX_PHOTOS typical ones
    photos: int

    @classmethod
    def of(cls, z: Floats) -> "Peak":
        best = float(z.max())
        others = float(np.exp(z - best).sum()) - 1
        counted_share = min(MAX_PHOTOS / len(z), 1)
        return cls(best, best + math.log1p(max(others, 0) * counted_share), len(z))


def picture(evidence: PictureEvidence) -> Floats:
    """The picture's log-odds by row."""
    return evidence.stills.by_row(by_still(evidence))


def for_text(snapshot: Snapshot, text: str) -> Floats:
    """The picture's log-odds by row. It costs a scan of all pictures."""
    return picture(of_pictures(snapshot, text))


def for_text_by_still(snapshot: Snapshot, text: str, wanted: Flags | None = None) -> Floats:
    return by_still(of_pictures(snapshot, text, wanted))


def by_still(evidence: PictureEvidence) -> Floats:
    """The picture's log-odds of each still, by the best engine that has analysed it."""
    analysed = evidence.analysed
    complete = [at for at, each in enumerate(evidence.engines) if (each.is_covered >= analysed).all()]
    first, *better = evidence.engines[max(complete, default=0) :]
    z = by_engine(_weights_of(first.engine), evidence, first)
    for each in better:
        weights = _weights_of(each.engine)
        # The cut-offs are not equally strict, so the photos still waiting would win too often.
        waiting = z + _length(evidence) * weights.waiting
        z = np.where(each.is_covered, by_engine(weights, evidence, each), waiting)
    z[~(analysed & np.isfinite(z))] = UNANALYSED
    return z


def unweighted(evidence: PictureEvidence) -> list[str]:
    """The slow columns that `caption` has no use for."""
    weights = _caption_weights(evidence)
    return [name for name in SLOW_COLUMNS if not weights.get(name)]


def caption(evidence: PictureEvidence, columns: Columns, pictures: Floats) -> CaptionOdds:
    """`pictures` is what `picture` gives for the evidence, in the rows of the columns."""
    weights = _caption_weights(evidence)
    needed = weights.pop("needed")
    weights["cosine"] = weights.get("cosine", 0) + TIE_BREAK
    added = np.nan_to_num(weigh(columns, weights), copy=False)
    for_sentences = _weights_of(evidence.engines[-1].engine).sentence.caption
    expected = _length(evidence) * for_sentences.get("standing out", 0)
    if expected and (written := np.flatnonzero(columns["written"] > 0)).size:
        # Any photo that fits a sentence well would have a caption that fits it somewhat. Only what a caption
        # has beyond that counts against photos without one. Its own score, added - needed, stays.
        rivals = written[leading(pictures[written], RIVALS)]
        expected *= float(columns["standing out"][rivals].mean())
        return CaptionOdds(added - np.float32(expected) * columns["written"], needed - expected)
    return CaptionOdds(added, needed)


def by_engine(fitted: EngineWeights, evidence: PictureEvidence, coverage: Coverage) -> Floats:
    """By still, with the cut-off at 0."""
    z = uncut(fitted, evidence)
    judged: Flags = coverage.is_covered & evidence.analysed & np.isfinite(z)
    if not judged.any():
        return z
    # A video counts once and with its discount, or its frames would make it sure that a thing is there.
    if judged.all():
        by_row = evidence.stills.by_row(z)
    else:
        by_row = evidence.stills.by_row(np.where(judged, z, -np.inf))
        by_row = by_row[np.isfinite(by_row)]
    peak = Peak.of(by_row if len(by_row) else z[judged])  # the engine may have had nothing but a poster
    cut = cut_off(fitted.cut_off, peak, coverage.is_nonsense)
    if coverage.is_colour:
        cut = min(cut, fitted.cut_off.level)
    return z - np.float32(max(cut, peak.best + MARGIN) if coverage.is_blind else cut)


def cut_off(fitted: CutOff, peak: Peak, is_nonsense: bool = False) -> float:
    """max(level + follows · best, best - d), where d = total - sure, times EASING where it is positive.

    Some photo always comes nearest, and the more photos, the nearer. So nothing matches unless it is sure
    that the thing is in the library, by one clear photo or by many likely ones. Then less certain photos
    count too. Exact queries score higher than vague ones on all photos, so the level follows the best.
    """
    sure = fitted.sure + fitted.growth * size_term(peak.photos) + (NONSENSE if is_nonsense else 0)
    surplus = peak.total - sure
    return max(fitted.level + fitted.follows * peak.best, peak.best - max(surplus, EASING * surplus))


def size_term(photos: int) -> float:
    return math.log(min(max(photos, MIN_PHOTOS), MAX_PHOTOS) / USUAL_PHOTOS)


def uncut(fitted: EngineWeights, evidence: PictureEvidence) -> Floats:
    """The log-odds by still, before the cut-off is taken off."""
    length = _length(evidence)
    parts = []
    for share, weights in ((1 - length, fitted.word), (length, fitted.sentence)):
        parts.append((share * evidence.known, weights.known))
        parts.append((share * (1 - evidence.known), weights.unknown))
    return weigh(evidence.columns, _mixed(parts))


def weigh(columns: Columns, weights: Mapping[str, float]) -> Floats:
    """constant + Σ weight · column."""
    z = np.full(len(next(iter(columns.values()))), weights.get("constant", 0), np.float32)
    for name, weight in weights.items():
        if weight and name != "constant":
            z += np.float32(weight) * columns[name]
    return z


def _weights_of(engine: EngineInUse) -> EngineWeights:
    return tuning.shipped().weights(engine.name, engine.analysers)


def _caption_weights(evidence: PictureEvidence) -> Weights:
    fitted = _weights_of(evidence.engines[-1].engine)
    length = _length(evidence)
    return _mixed([(1 - length, fitted.word.caption), (length, fitted.sentence.caption)])


def _mixed(parts: Iterable[tuple[float, Weights]]) -> Weights:
    """Σ share · weights."""
    mixed: Weights = {}
    for share, weights in parts:
        for name, weight in weights.items():
            mixed[name] = mixed.get(name, 0) + share * weight
    return mixed


def _length(evidence: PictureEvidence) -> float:
    """0 for a single word and 1 for a sentence."""
    return min(max(evidence.words - 1, 0) / (SENTENCE_WORDS - 1), 1)
