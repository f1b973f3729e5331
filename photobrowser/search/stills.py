"""Scoring videos by their frames.

A still is a picture that search scores. The first stills are the rows' own pictures, in the rows' order, and
the videos' frames follow. So a row is also the number of a still, and without videos the two are the same.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.networks.analyser import Space
from photobrowser.search.snapshot import EngineInUse, Snapshot
from photobrowser.search.vectors.matrices import MatrixView
from photobrowser.search.videos import Frame, all_frames
from photobrowser.store import spaces
from photobrowser.store.database import Database

# Both were chosen on Flickr8k's dev split and the even-numbered personal photos.
FREE_FRAMES = 4.0  # so that a clip of five scenes is found nearly as well as each of them alone
DISCOUNT_GAIN = 1.4  # the least at which no longer video passes the right photo more often than that clip
NEARLY_ALL = 0.9  # of the stills; chosen


def _no_integers() -> Integers:
    return np.zeros(0, np.int64)


@dataclass(frozen=True, eq=False)
class Stills:
    """The frames that are analysed, video after video. A video that has none yet is scored as its poster."""

    videos: Integers = field(default_factory=_no_integers)  # their rows, ascending
    counts: Integers = field(default_factory=_no_integers)  # of each one's frames
    pictures: Integers = field(default_factory=_no_integers)  # of the frames
    seconds: Floats = field(default_factory=lambda: np.zeros(0))

    @cached_property
    def starts(self) -> Integers:
        """Of each video, among the frames."""
        return np.cumsum(self.counts) - self.counts

    def spread(self, by_row: np.ndarray) -> np.ndarray:
        """Each frame gets its video's value."""
        return np.concatenate([by_row, np.repeat(by_row[self.videos], self.counts)])

    def by_row(self, z: Floats) -> Floats:
        """From log-odds by still. A video has its best frame's, less the `discount`."""
        if not len(self.videos):
            return z
        own, frames = self._parted(z)
        best = np.maximum.reduceat(frames, self.starts)
        with np.errstate(invalid="ignore"):  # a video in which no frame has a score gets none
            near_best = np.add.reduceat(np.exp(frames - np.repeat(best, self.counts)), self.starts)
        scores = own.copy()
        scores[self.videos] = best - discount(self.counts / near_best)
        return scores

    def best(self, z: Floats) -> Integers:
        """For each row, its still with the highest of these scores; the earliest among equals."""
        own, frames = self._parted(z)
        stills = np.arange(len(own))
        if len(self.videos):
            is_worse = frames < np.repeat(np.maximum.reduceat(frames, self.starts), self.counts)
            found = np.flatnonzero(~is_worse)  # each video has one, even if a damaged vector gives NaN
            stills[self.videos] = len(own) + found[np.searchsorted(found, self.starts)]
        return stills

    def best_frames(self, z: Floats, but_for: Flags | None = None) -> Mapping[int, Frame]:
        """By row, the best frame of each video, except for the rows in `but_for`."""
        if not len(self.videos):
            return {}
        rows = self.videos if but_for is None else self.videos[~but_for[self.videos]]
        best = self.best(z)
        frames = best[rows] - len(best)
        return _FramesByRow(rows, self.pictures[frames], self.seconds[frames])

    def _parted(self, by_still: Floats) -> tuple[Floats, Floats]:
        rows = len(by_still) - len(self.pictures)
        return by_still[:rows], by_still[rows:]


def discount(different: Floats) -> Floats:
    """gain · max(0, log(m / K)), for m effectively different frames, of which K are free.

    The best of many frames is good by chance. For one query, n frames amount to m = n / Σ exp(z - best): 1 if
    all fit as the best does, and n if it stands alone. With a gain of 1, a video's odds would be at most K
    times the mean of its frames' odds, and chance gives no more to a mean of many than to one photo. The gain
    is higher because wrong photos thin out more slowly near the cut-off than exp(-z) does.
    """
    return DISCOUNT_GAIN * np.log(np.maximum(different / FREE_FRAMES, 1))


def stills_of(snapshot: Snapshot) -> Stills:
    def load(db: Database) -> Stills:
        frames = all_frames(snapshot)
        if not len(frames.pictures):
            return Stills()
        is_analysed = snapshot.matrices.view(db, spaces.projections(snapshot.model), frames.pictures).present
        analysed = np.flatnonzero(is_analysed)
        owners = frames.videos[analysed]
        rows = np.flatnonzero(np.isin(snapshot.catalogue.pictures, owners))
        starts = np.searchsorted(owners, snapshot.catalogue.pictures[rows])
        counts = np.searchsorted(owners, snapshot.catalogue.pictures[rows], "right") - starts
        chosen = analysed[np.repeat(starts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())]
        return Stills(rows, counts, frames.pictures[chosen], frames.seconds[chosen])

    return snapshot.loaded("stills", load)


def frames_of(snapshot: Snapshot, row: int) -> list[int]:
    """The pictures of a video's frames. A photo has none."""
    stills = stills_of(snapshot)
    at = np.searchsorted(stills.videos, row)
    if at == len(stills.videos) or stills.videos[at] != row:
        return []
    pictures: list[int] = stills.pictures[stills.starts[at] : stills.starts[at] + stills.counts[at]].tolist()
    return pictures


def vectors(snapshot: Snapshot, space: Space, wanted: Flags | None = None) -> MatrixView:
    """As `Snapshot.vectors`, by still. `wanted` are the rows that a search may show."""
    stills = stills_of(snapshot)

    def load(db: Database) -> MatrixView:
        return snapshot.matrices.view(
            db, space, np.concatenate([snapshot.catalogue.pictures, stills.pictures])
        )

    view = snapshot.loaded(("stills", space), load) if len(stills.pictures) else snapshot.vectors(space)
    is_of_kcca = space in (spaces.codes(snapshot.model), spaces.projections(snapshot.model))
    if is_of_kcca and _kcca_weighs_little(snapshot, view):
        view = view.sparing()
    return view if wanted is None else view.wanting(stills.spread(wanted))


def _kcca_weighs_little(snapshot: Snapshot, analysed: MatrixView) -> bool:
    """It does once an analyser with a text encoder has seen nearly all of the analysed stills."""
    best = snapshot.best_engine
    if not best.with_text_encoder:
        return False
    return bool(
        np.count_nonzero(analysed_by(snapshot, best)) > NEARLY_ALL * np.count_nonzero(analysed.present)
    )


def for_sentences(snapshot: Snapshot, space: Space, wanted: Flags | None = None) -> MatrixView:
    """One of the KCCA model's spaces, which is not refined where it weighs little."""
    view = vectors(snapshot, space, wanted)
    return view.unrefined() if _kcca_weighs_little(snapshot, view) else view


def by_words(
    snapshot: Snapshot,
    columns: Sequence[int],
    combine: Callable[[Floats], Floats],
    codes: MatrixView | None = None,
) -> Floats:
    """For every still, the one value that `combine` makes of its `VisualWords.log_odds` for these words."""
    visual = snapshot.model.words
    return (codes or vectors(snapshot, spaces.codes(snapshot.model))).combined(
        visual.weights[:, columns], lambda products: combine(products + visual.bias[columns])
    )


def analysed_by(snapshot: Snapshot, engine: EngineInUse) -> Flags:
    """The stills that have vectors from all of the engine's direct analysers."""
    flags = np.ones(count(snapshot), bool)
    for analyser in engine.direct:
        flags &= vectors(snapshot, analyser.space).present
    return flags


def count(snapshot: Snapshot) -> int:
    """Of stills: the rows, and then the frames."""
    return len(snapshot) + len(stills_of(snapshot).pictures)


class _FramesByRow(Mapping[int, Frame]):
    """Makes a frame only when asked, as few of a large library's videos are ever shown."""

    def __init__(self, rows: Integers, pictures: Integers, seconds: Floats) -> None:
        self._rows = rows
        self._pictures = pictures
        self._seconds = seconds

    def __getitem__(self, row: int) -> Frame:
        at = np.searchsorted(self._rows, row)
        if at == len(self._rows) or self._rows[at] != row:
            raise KeyError(row)
        return Frame(int(self._pictures[at]), float(self._seconds[at]))

    def __iter__(self) -> Iterator[int]:
        return iter(self._rows.tolist())

    def __len__(self) -> int:
        return len(self._rows)
