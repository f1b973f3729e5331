"""Learning the look of a few photos, quickly enough to do it within a search."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from photobrowser.learning import few_examples
from photobrowser.learning.arrays import Flags, Floats, Integers, largest, sigmoid, unit
from photobrowser.learning.few_examples import MIN_EXAMPLES, Background, Detector, Labels
from photobrowser.networks import vocabulary
from photobrowser.search import stills
from photobrowser.search.references import Reference
from photobrowser.search.snapshot import EngineInUse, Snapshot
from photobrowser.store import spaces

# These were chosen on the tuning photos, not fitted. A gain is the length of a part of the features.
CODE_GAIN = 0.35
PROJECTION_GAIN = 0.5
VISUAL_WORDS_GAIN = 0.6
DIRECT_GAIN = 0.5
VOCABULARY_GAIN = 1.0
VOCABULARY_SHARPNESS = 60  # of the softmax over a picture's cosines with everyday words
# These were chosen for speed, or for sense.
MAX_EXAMPLES = 80  # and as many refused photos
MAX_BACKGROUND = 1000
MAX_CANDIDATES = 2000  # photos that get a close look, and so the most guesses that a word can have
MIN_COVERAGE = 0.5  # an engine learns once more than this share of the analysed photos has had it
MAX_SHARING = 5  # photos; a caption that more of them have says little about what each one shows
MAX_LOOKS = 16  # that are remembered for each engine; each has a score for every photo
MAX_DETECTORS = 200
GAIN = 6.0  # log-odds, from the usual photo up to the cut-off
UNANALYSED = -12.0
BEST_WITHOUT_LOOK = -1.0  # the log-odds of the nearest photo, where the examples have nothing in common

T = TypeVar("T")
Rows = tuple[int, ...]


@dataclass(frozen=True)
class Examples:
    written: Rows
    confirmed: Rows
    refused: Rows

    @property
    def rows(self) -> Integers:
        return np.array([*self.written, *self.confirmed], np.int64)


@dataclass(frozen=True)
class Look:
    log_odds: Floats  # by still
    is_common: bool  # to the examples. If not, it only orders the photos, and all are below the cut-off.


def learn(snapshot: Snapshot, examples: Examples) -> Look | None:
    """Each still by the best engine that it has had. None where too few examples are analysed."""
    z = np.full(stills.count(snapshot), UNANALYSED, np.float32)
    waiting = _analysed(snapshot)
    is_common = None
    for learner in _learners(snapshot):
        if waiting.any() and is_common is not False and (look := learner.look(examples)):
            z = np.where(waiting & learner.has_had, look.log_odds, z)
            waiting = waiting & ~learner.has_had
            is_common = is_common or look.is_common
    return None if is_common is None else Look(z, is_common)


def fits(snapshot: Snapshot, examples: Sequence[Examples], reference: Reference) -> list[float]:
    """The log-odds that one picture has each of the looks. It takes no longer in a large library."""
    for learner in _learners(snapshot):
        if all(each.space.maker in reference.vectors for each in learner.engine.direct):
            direct = [reference.vectors[each.space.maker] for each in learner.engine.direct]
            x = learner.features(
                [each[np.newaxis] for each in (reference.code, reference.projection, *direct)]
            )[0]
            found = [learner.sampled(each) for each in examples]
            return [
                GAIN * float(x @ each.weights + each.constant) if each and each.has_common_look else -GAIN
                for each in found
            ]
    return [UNANALYSED] * len(examples)


def _analysed(snapshot: Snapshot) -> Flags:
    codes = stills.vectors(snapshot, spaces.codes(snapshot.model))
    return codes.present & stills.vectors(snapshot, spaces.projections(snapshot.model)).present


def _learners(snapshot: Snapshot) -> list["_Learner"]:
    """The best engine's first."""

    def make() -> list[_Learner]:
        learners = [_Learner(snapshot, engine) for engine in reversed(snapshot.engines)]
        rows = slice(len(snapshot))
        needed = MIN_COVERAGE * np.count_nonzero(_analysed(snapshot)[rows])
        return [each for each in learners if np.count_nonzero(each.has_had[rows]) > needed]

    return snapshot.remembered("learners", make)


class _Recent(Generic[T]):
    """Safe for several threads. `lru_cache` on a method would keep its object's arrays alive in a cycle."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: dict[Examples, T] = {}

    def get(self, examples: Examples, make: Callable[[Examples], T]) -> T:
        kept = self._kept
        if examples not in kept:
            kept = self._kept = dict(list(kept.items())[1 - self._size :]) | {examples: make(examples)}
        return kept[examples]


class _Learner:
    """For one engine and one snapshot, which it does not hold: the two would keep each other alive.

    It learns from one picture of each row, so that a video counts once, and scores every still.
    """

    def __init__(self, snapshot: Snapshot, engine: EngineInUse) -> None:
        self.engine = engine
        self.has_had = stills.has_had(snapshot, engine) & _analysed(snapshot)
        self._stills = stills.stills_of(snapshot)
        self._row_count = len(snapshot)
        texts = snapshot.catalogue.text_ids
        self._is_described = snapshot.catalogue.is_captioned & (np.bincount(texts)[texts] <= MAX_SHARING)
        self._visual = snapshot.model.words
        direct = [each.space for each in engine.direct]
        used = spaces.codes(snapshot.model), spaces.projections(snapshot.model), *direct
        self._views = [stills.vectors(snapshot, space) for space in used]
        self._gains = [CODE_GAIN, PROJECTION_GAIN, *[DIRECT_GAIN] * len(direct)]
        self._vocabularies = [vocabulary.of(space) for space in direct]
        self._sample = spread(np.flatnonzero(self.has_had[: len(snapshot)]), MAX_BACKGROUND)
        self._looks = _Recent[Look | None](MAX_LOOKS)
        self._sampled = _Recent[Detector | None](MAX_DETECTORS)

    def look(self, examples: Examples) -> Look | None:
        return self._looks.get(examples, self._look)

    def sampled(self, examples: Examples) -> Detector | None:
        """Fitted among the background alone."""
        return self._sampled.get(examples, lambda each: self._detector(each, np.zeros(0, np.int64)))

    def _detector(self, examples: Examples, candidates: Integers) -> Detector | None:
        """Its scores are those of the candidates, followed by others."""
        rows = self._chosen(examples)
        if len(rows) < MIN_EXAMPLES:
            return None
        refused = spread(self._usable(examples.refused), MAX_EXAMPLES)
        wanted = np.concatenate([rows, refused, self._sample])
        among = np.concatenate([candidates, np.setdiff1d(wanted, candidates)])
        shown = self._shown(among, rows, refused)
        sampled = np.isin(shown, self._sample)
        x = np.empty((len(among), self._background.rows.shape[1]), np.float32)
        x[sampled] = self._background.rows[np.searchsorted(self._sample, among[sampled])]
        x[~sampled] = self.features(self._vectors(shown[~sampled]))
        unlike = self._is_described[among] & ~np.isin(among, [*examples.rows, *examples.refused])
        labels = Labels(
            np.array([np.argmax(among == row) for row in rows]),
            np.flatnonzero(np.isin(among, refused)),
            np.flatnonzero(unlike),
            confirmed=int(np.count_nonzero(np.isin(rows, examples.confirmed))),
            weight=len(examples.rows) / len(rows),
        )
        return few_examples.fit(self._background, x, labels)

    def _shown(self, among: Integers, examples: Integers, refused: Integers) -> Integers:
        """Their stills. What is said of a video is about its frame that is most like the example photos."""
        videos = np.isin(among, np.intersect1d(np.concatenate([examples, refused]), self._stills.videos))
        photos = np.setdiff1d(examples, self._stills.videos)
        if not videos.any() or not len(photos):
            return among
        best = self._stills.best(np.where(self.has_had, self._roughly(photos), -np.inf))[among]
        return np.where(videos & self.has_had[best], best, among)

    def features(self, vectors: Sequence[Floats]) -> Floats:
        """From pictures' codes, projections and direct vectors."""
        parts = zip(self._parts(vectors), self._means, strict=True)
        return np.hstack([gain * unit(part - mean) for (gain, part), mean in parts])

    def _look(self, examples: Examples) -> Look | None:
        if len(rows := self._chosen(examples)) < MIN_EXAMPLES:
            return None
        candidates = np.flatnonzero(self.has_had)
        scores = np.zeros(len(self.has_had), np.float32)
        if len(candidates) > MAX_CANDIDATES:
            rough = self._roughly(rows)
            candidates = np.setdiff1d(
                candidates, np.setdiff1d(examples.rows, rows)
            )  # the room is for guesses
            candidates = candidates[largest(rough[candidates], MAX_CANDIDATES)]
            scores = np.minimum(rough - rough[candidates[-1]], 0) - 1
        frames = candidates[candidates >= self._row_count]
        candidates = candidates[candidates < self._row_count]
        detector = self._detector(examples, candidates)
        assert detector
        scores[candidates] = detector.scores[: len(candidates)]
        if len(frames):
            scores[frames] = self.features(self._vectors(frames)) @ detector.weights + detector.constant
        z = GAIN * scores
        if not detector.has_common_look:
            best = np.delete(self._stills.by_row(z), examples.rows).max(initial=BEST_WITHOUT_LOOK)
            z = np.minimum(z + BEST_WITHOUT_LOOK - best, BEST_WITHOUT_LOOK)
        return Look(z, detector.has_common_look)

    def _roughly(self, rows: Integers) -> Floats:
        """A score that is linear in the stored vectors, and so takes one pass over a large library."""
        mean, background = self._rough_background
        direction = background.whitened(self._joined(rows).mean(axis=0) - mean)
        parts = np.split(direction, np.cumsum([view.size for view in self._views[:-1]]))
        return np.sum(
            [view @ (gain * part) for view, gain, part in zip(self._views, self._gains, parts, strict=True)],
            axis=0,
        )

    def _chosen(self, examples: Examples) -> Integers:
        """Half of the room is for confirmed photos, so that they count beside a thousand captions too."""
        confirmed = spread(self._usable(examples.confirmed), MAX_EXAMPLES // 2)
        return np.concatenate(
            [spread(self._usable(examples.written), MAX_EXAMPLES - len(confirmed)), confirmed]
        )

    def _usable(self, rows: Rows) -> Integers:
        every = np.array(rows, np.int64)
        return every[self.has_had[every]]

    def _vectors(self, rows: Integers) -> list[Floats]:
        return [view[rows] for view in self._views]

    def _joined(self, rows: Integers) -> Floats:
        return np.hstack([gain * each for gain, each in zip(self._gains, self._vectors(rows), strict=True)])

    def _parts(self, vectors: Sequence[Floats]) -> list[tuple[float, Floats]]:
        """The vectors, and √P(word | picture) for every word that a network knows, each with its gain.

        The words hold what a picture is of, and leave out how it was taken.
        """
        codes, _, *direct = vectors
        parts = list(zip(self._gains, vectors, strict=True))
        parts.append((VISUAL_WORDS_GAIN, np.sqrt(sigmoid(self._visual.log_odds(codes)))))
        for known, pictures in zip(self._vocabularies, direct, strict=True):
            if known:
                parts.append(
                    (VOCABULARY_GAIN, unit(np.exp(VOCABULARY_SHARPNESS / 2 * (pictures @ known.vectors.T))))
                )
        return parts

    @cached_property
    def _means(self) -> list[Floats]:
        return [part.mean(axis=0) for _, part in self._parts(self._vectors(self._sample))]

    @cached_property
    def _background(self) -> Background:
        return Background.fit(self.features(self._vectors(self._sample)))

    @cached_property
    def _rough_background(self) -> tuple[Floats, Background]:
        joined = self._joined(self._sample)
        mean = joined.mean(axis=0)
        return mean, Background.fit(joined - mean)


def spread(rows: Integers, count: int) -> Integers:
    """At most so many, evenly from first to last."""
    return rows if len(rows) <= count else rows[np.linspace(0, len(rows) - 1, count).astype(int)]
