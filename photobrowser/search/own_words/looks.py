"""Learning a look, which is what a few example photos have in common, quickly enough for a search."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cached_property

import numpy as np

from photobrowser.learning import few_examples
from photobrowser.learning.arrays import Flags, Floats, Integers, evenly_spaced, largest
from photobrowser.learning.few_examples import MIN_EXAMPLES, Detector, Labels
from photobrowser.search import parallel, stills
from photobrowser.search.own_words.features import Features
from photobrowser.search.ranking.ranker import UNANALYSED
from photobrowser.search.recent import Recent
from photobrowser.search.references import Reference
from photobrowser.search.snapshot import EngineInUse, Snapshot
from photobrowser.store import spaces

# These were chosen for speed, or for sense.
MAX_EXAMPLES = 80  # and as many refused photos
MAX_BACKGROUND = 1000
MAX_CANDIDATES = 2000  # photos that get a close look, and so the most guesses that a word can have
MIN_COVERAGE = 0.5  # an engine learns once it has seen more than this share of the analysed photos
MAX_SHARING = 5  # photos; a caption that more of them have says little about what each one shows
MAX_LOOKS = 6  # that are remembered for each engine; each has a score for every photo
MAX_DETECTORS = 100
CHUNK = 256  # photos whose features are made at a time, so that these stay in the processor's cache
GAIN = 6.0  # log-odds, from the usual photo up to the cut-off
BEST_WITHOUT_LOOK = -1.0  # the log-odds of the nearest photo, where the examples have nothing in common
_GOLDEN_RATIO = 0x9E3779B9  # its fraction, in 32 bits

Rows = tuple[int, ...]


@dataclass(frozen=True)
class Examples:
    """The rows that have a word written, and those of which the user said yes or no to it."""

    written: Rows
    confirmed: Rows
    refused: Rows

    @cached_property
    def rows(self) -> Integers:
        return np.array([*self.written, *self.confirmed], np.int64)


@dataclass(frozen=True)
class Look:
    log_odds: Floats  # by still
    is_common: bool  # to the examples. If not, it only orders the photos, and all are below the cut-off.


def learn(snapshot: Snapshot, examples: Examples) -> Look | None:
    """Each still is scored by the best engine that has analysed it. None with too few analysed examples."""
    z = np.full(stills.count(snapshot), UNANALYSED, np.float32)
    waiting = _analysed(snapshot)
    is_common = None
    for learner in _learners(snapshot):
        if waiting.any() and is_common is not False and (look := learner.look(examples)):
            z = np.where(waiting & learner.is_covered, look.log_odds, z)
            waiting = waiting & ~learner.is_covered
            is_common = is_common or look.is_common
    return None if is_common is None else Look(z, is_common)


def may_be_common(snapshot: Snapshot, examples: Examples) -> bool:
    """If not, `learn` finds no common look. This tells it from the examples alone, without a scan."""
    verdicts = (learner.stand_apart(examples) for learner in _learners(snapshot))
    return next((each for each in verdicts if each is not None), False)


def fits(snapshot: Snapshot, examples: Sequence[Examples], reference: Reference) -> list[float]:
    """The log-odds that one picture has each of the looks. It takes no longer in a large library."""
    for learner in _learners(snapshot) if examples else ():
        if all(each.space.maker in reference.vectors for each in learner.engine.direct):
            direct = [reference.vectors[each.space.maker] for each in learner.engine.direct]
            vectors = [each[np.newaxis] for each in (reference.code, reference.projection, *direct)]
            x = learner.features.of(vectors)[0]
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
        return [each for each in learners if np.count_nonzero(each.is_covered[rows]) > needed]

    return snapshot.remembered("learners", make)


class _Fits:
    """For one engine, from one revision to the next. Each is kept under all that it was made from."""

    def __init__(self) -> None:
        self.features = Recent[Features](1)
        self.detectors = Recent[Detector](MAX_DETECTORS)


class _Learner:
    """For one engine and one snapshot, which it does not hold: the two would keep each other alive.

    It learns from one picture of each row, so that a video counts once, and scores every still.
    """

    def __init__(self, snapshot: Snapshot, engine: EngineInUse) -> None:
        self.engine = engine
        self.is_covered = stills.analysed_by(snapshot, engine) & _analysed(snapshot)
        self._stills = stills.stills_of(snapshot)
        self._row_count = len(snapshot)
        self._catalogue = snapshot.catalogue
        self._visual = snapshot.model.words
        self._direct = [each.space for each in engine.direct]
        used = spaces.codes(snapshot.model), spaces.projections(snapshot.model), *self._direct
        self._views = [stills.vectors(snapshot, space) for space in used]
        self._fits: _Fits = snapshot.carried.setdefault(f"looks in {used}", _Fits())
        self._looks = Recent[Look | None](MAX_LOOKS)
        self._verdicts = Recent[bool](MAX_LOOKS)

    @cached_property
    def features(self) -> Features:
        return self._fits.features.get(
            self._pictures[self._sample].tobytes(),
            lambda: Features(self._visual, self._direct, self._vectors(self._sample)),
        )

    @cached_property
    def _sample(self) -> Integers:
        rows = np.flatnonzero(self.is_covered[: self._row_count])
        return rows[_drawn(self._catalogue.covers[rows], MAX_BACKGROUND)]

    @cached_property
    def _pictures(self) -> Integers:
        return np.concatenate([self._catalogue.pictures, self._stills.pictures])

    @cached_property
    def _is_described(self) -> Flags:
        texts = self._catalogue.text_ids
        return self._catalogue.is_captioned & (np.bincount(texts) <= MAX_SHARING)[texts]

    def look(self, examples: Examples) -> Look | None:
        return self._looks.get(examples, lambda: self._look(examples))

    def stand_apart(self, examples: Examples) -> bool | None:
        """Whether they stand apart from the library, as a common look needs. None if too few are analysed."""
        if len(rows := self._chosen(examples)) < MIN_EXAMPLES:
            return None

        def judge() -> bool:
            x = self._features_of(self._shown(rows, rows, rows[:0]))
            confirmed = int(np.count_nonzero(np.isin(rows, examples.confirmed)))
            return few_examples.stand_apart(self.features.background, x, confirmed)

        return self._verdicts.get(examples, judge)

    def sampled(self, examples: Examples) -> Detector | None:
        """Fitted among the background alone."""
        return self._detector(examples, np.zeros(0, np.int64))

    def _detector(self, examples: Examples, candidates: Integers) -> Detector | None:
        """Its scores are those of the candidates, followed by others."""
        rows = self._chosen(examples)
        if len(rows) < MIN_EXAMPLES:
            return None
        refused = evenly_spaced(self._usable(examples.refused), MAX_EXAMPLES)
        wanted = np.concatenate([rows, refused, self._sample])
        among = np.concatenate([candidates, np.setdiff1d(wanted, candidates)])
        shown = self._shown(among, rows, refused)
        is_told = np.isin(among, examples.rows) | np.isin(among, examples.refused)
        labels = Labels(
            np.array([np.argmax(among == row) for row in rows]),
            np.flatnonzero(np.isin(among, refused)),
            np.flatnonzero(self._is_described[among] & ~is_told),
            confirmed=int(np.count_nonzero(np.isin(rows, examples.confirmed))),
            weight=len(examples.rows) / len(rows),
        )
        inputs = self._pictures[self._sample], self._pictures[shown], *astuple(labels)
        return self._fits.detectors.get(
            tuple(np.asarray(each).tobytes() for each in inputs),
            lambda: few_examples.fit(self.features.background, self._features_of(shown), labels),
        )

    def _features_of(self, shown: Integers) -> Floats:
        background = self.features.background.rows
        sampled = np.isin(shown, self._sample)
        x = np.empty((len(shown), background.shape[1]), np.float32)
        x[sampled] = background[np.searchsorted(self._sample, shown[sampled])]
        others = np.flatnonzero(~sampled)
        vectors = self._vectors(shown[others])

        def fill(start: int) -> None:
            chunk = others[start : start + CHUNK]
            x[chunk] = self.features.of([each[start : start + CHUNK] for each in vectors])

        parallel.each_of(fill, range(0, len(others), CHUNK))
        return x

    def _shown(self, among: Integers, examples: Integers, refused: Integers) -> Integers:
        """Their stills. What is said of a video is about its frame that is most like the example photos."""
        videos = np.isin(among, np.intersect1d(np.concatenate([examples, refused]), self._stills.videos))
        photos = np.setdiff1d(examples, self._stills.videos)
        if not videos.any() or not len(photos):
            return among
        best = self._stills.best(np.where(self.is_covered, self._roughly(photos), -np.inf))[among]
        return np.where(videos & self.is_covered[best], best, among)

    def _look(self, examples: Examples) -> Look | None:
        if len(rows := self._chosen(examples)) < MIN_EXAMPLES:
            return None
        if np.count_nonzero(self.is_covered) > MAX_CANDIDATES:
            rough = self._roughly(rows)
            is_open = self.is_covered.copy()
            is_open[examples.rows] = False  # the room is for guesses
            is_open[rows] = True
            candidates = np.flatnonzero(is_open)
            candidates = np.sort(candidates[largest(rough[candidates], MAX_CANDIDATES)])
            scores = np.minimum(rough - rough[candidates].min(), 0) - 1
        else:
            candidates = np.flatnonzero(self.is_covered)
            scores = np.zeros(len(self.is_covered), np.float32)
        frames = candidates[candidates >= self._row_count]
        candidates = candidates[candidates < self._row_count]
        detector = self._detector(examples, candidates)
        assert detector
        scores[candidates] = detector.scores[: len(candidates)]
        if len(frames):
            scores[frames] = self._features_of(frames) @ detector.weights + detector.constant
        z = GAIN * scores
        if not detector.has_common_look:
            best = np.delete(self._stills.by_row(z), examples.rows).max(initial=BEST_WITHOUT_LOOK)
            z = np.minimum(z + BEST_WITHOUT_LOOK - best, BEST_WITHOUT_LOOK)
        return Look(z, detector.has_common_look)

    def _roughly(self, rows: Integers) -> Floats:
        scores = np.zeros(len(self.is_covered), np.float32)
        probes = self.features.rough_probes(self._vectors(rows))
        for view, probe in zip(self._views, probes, strict=True):
            scores += view.unrefined() @ probe
        return scores

    def _chosen(self, examples: Examples) -> Integers:
        """Half of the room is for confirmed photos, so that they count beside a thousand captions too."""
        confirmed = evenly_spaced(self._usable(examples.confirmed), MAX_EXAMPLES // 2)
        return np.concatenate(
            [evenly_spaced(self._usable(examples.written), MAX_EXAMPLES - len(confirmed)), confirmed]
        )

    def _usable(self, rows: Rows) -> Integers:
        every = np.array(rows, np.int64)
        return every[self.is_covered[every]]

    def _vectors(self, rows: Integers) -> list[Floats]:
        return [view[rows] for view in self._views]


def _drawn(ids: Integers, count: int) -> Integers:
    """The positions of at most so many, ascending. They lie evenly, and a further id seldom changes them.

    They are the ids whose multiples of the golden ratio have the smallest fractions.
    """
    fractions = ids.astype(np.uint32) * np.uint32(_GOLDEN_RATIO)
    return np.sort(largest(-fractions.astype(np.float64), count))
