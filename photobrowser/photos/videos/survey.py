"""Looking at more moments of a video than are kept, within a bounded amount of work.

Keyframes are cheap, so an even spread of them comes first. Wherever two neighbouring samples differ,
something may lie between them, and the longest such gap is closed next: by a keyframe in its middle, or
else by decoding it through. In a video of still scenes that finds every scene. In one that moves all the time
it would never end and gain little, so the work that only finds motion has a small allowance of its own.
"""

import heapq
from itertools import pairwise

from photobrowser.photos.videos.pixels import Converter
from photobrowser.photos.videos.samples import ALIKE, SAME, Sample, sample_of
from photobrowser.photos.videos.timeline import TimedFrame, Timeline

STEP = 0.3  # seconds between samples; a scene of one second gets three
LONG_GAP = 1.5  # times the spacing of the wanted frames; it is closed even where all moves
MAX_MOTION_WORK = 0.25e9  # ten keyframes of 1080p from a phone
MAX_SAMPLES = 120  # that differ, since each holds its pixels
SCALED_PIXEL_WORK = 1.5


def survey(timeline: Timeline, converter: Converter, first: TimedFrame, wanted: int) -> list[Sample]:
    """In the order of time. `wanted` is the number of frames that may be kept."""
    return _Survey(timeline, converter, wanted).run(first)


class _Survey:
    def __init__(self, timeline: Timeline, converter: Converter, wanted: int) -> None:
        self._timeline = timeline
        self._converter = converter
        self._wanted = wanted
        self._end = timeline.duration
        self._spacing = self._end / wanted
        self._samples: dict[float, Sample] = {}  # by their seconds
        self._gaps: list[tuple[float, float, float]] = []  # a heap of minus the length, start and end
        self._motion_work = 0.0

    def run(self, first: TimedFrame) -> list[Sample]:
        self._keep(self._sample(first))
        self._spread()
        for start, end in pairwise([*sorted(self._samples), self._end]):
            self._note_gap(start, end)
        while self._gaps and not self._is_spent:
            _, start, end = heapq.heappop(self._gaps)
            if self._is_worth_closing(start, end) and not self._split(start, end):
                self._walk(start, end)
        return [self._samples[second] for second in sorted(self._samples)]

    @property
    def _is_spent(self) -> bool:
        return self._timeline.is_spent or len(self._samples) >= MAX_SAMPLES

    def _is_worth_closing(self, start: float, end: float) -> bool:
        return self._motion_work < MAX_MOTION_WORK or end - start > LONG_GAP * self._spacing

    def _spread(self) -> None:
        """Coarse to fine, so that the whole video is covered even if the work runs out."""
        for number in sorted(range(1, self._wanted), key=lambda each: -(each & -each)):
            second = number * self._spacing
            after = max((each for each in self._samples if each <= second), default=second)
            before = min((each for each in self._samples if each > second), default=self._end)
            if shown := self._timeline.keyframe_near(second, after, before):
                self._keep(self._sample(shown))

    def _note_gap(self, start: float, end: float) -> None:
        left, right = self._samples[start], self._samples.get(end)
        if end - left.until > STEP and (right is None or left.distance(right) > ALIKE):
            heapq.heappush(self._gaps, (start - end, start, end))

    def _split(self, start: float, end: float) -> bool:
        work = self._timeline.work
        shown = self._timeline.keyframe_near((start + end) / 2, start, end)
        if shown is None:
            return False
        sample = self._keep(self._sample(shown))
        if all(sample.distance(self._samples[each]) > SAME for each in (start, end) if each in self._samples):
            self._motion_work += self._timeline.work - work
        self._note_gap(start, sample.second)
        self._note_gap(sample.second, end)
        return True

    def _walk(self, start: float, end: float) -> None:
        last, right = self._samples[start], self._samples.get(end)
        work = self._timeline.work
        due = start + STEP
        changes = 0  # in a row; one alone is a cut
        for shown in self._timeline.frames_from(start):
            if shown.second >= end:
                return
            if shown.until <= due:
                continue
            sample = self._sample(shown)
            if sample.distance(last) <= SAME:
                last = self._keep(last.extended(sample))
                changes = 0
            else:
                last = self._keep(sample)
                changes += 1
            if changes > 1:
                self._motion_work += self._timeline.work - work
            work = self._timeline.work
            has_arrived = right is not None and sample.distance(right) <= SAME
            if has_arrived or self._is_spent or not self._is_worth_closing(sample.second, end):
                return
            is_moving = changes > 1 and self._motion_work >= MAX_MOTION_WORK
            due = shown.until + (max(STEP, self._spacing / 2) if is_moving else STEP)

    def _sample(self, shown: TimedFrame) -> Sample:
        self._timeline.work += SCALED_PIXEL_WORK * shown.frame.width * shown.frame.height
        return sample_of(self._converter.reduced(shown.frame), shown.second, shown.until)

    def _keep(self, sample: Sample) -> Sample:
        self._samples[sample.second] = sample
        return sample
