"""Choosing the samples that stand for a video, and its poster among them."""

import math
from collections.abc import Sequence
from dataclasses import replace

from photobrowser.photos.videos.samples import ALIKE, SAME, Sample
from photobrowser.photos.videos.video import MAX_FRAMES, frame_count

HELD = 0.5  # seconds for which a picture stays the same, to count as a scene of its own
UNRELATED = 40.0  # the distance between sketches beyond which more says nothing more
POSTER_DETAIL = 0.6  # the least share of the most detailed frame's


def choose(samples: Sequence[Sample], duration: float) -> list[Sample]:
    """In the order of time. Each next one is the least like those so far, in picture and in time.

    Scenes that are held still come first, and get a frame each even where few are wanted.
    """
    scenes = [_typical(scene) for scene in _runs(samples, ALIKE)]
    candidates = [each for each in scenes if not each.is_blank] or scenes
    wanted = frame_count(duration)
    chosen = [max(candidates, key=lambda each: (_is_held(each), each.detail))]
    distances = dict.fromkeys(candidates, math.inf)
    while len(chosen) < MAX_FRAMES:
        last = chosen[-1]
        distances = {
            each: min(so_far, each.distance(last))
            for each, so_far in distances.items()
            if not _repeats(each, last) and (_is_held(each) or len(chosen) < wanted)
        }
        if not distances:
            break
        spacing = duration / wanted
        chosen.append(max(distances, key=lambda each: _merit(each, distances[each], chosen, spacing)))
    return sorted(chosen, key=lambda each: each.second)


def poster_among(samples: Sequence[Sample]) -> int:
    """The earliest that is clear, since people know a video by its beginning."""
    details = [each.detail for each in samples]
    return next(index for index, detail in enumerate(details) if detail >= POSTER_DETAIL * max(details))


def _runs(samples: Sequence[Sample], tolerance: float) -> list[list[Sample]]:
    runs = [[samples[0]]]
    for sample in samples[1:]:
        if sample.distance(runs[-1][0]) <= tolerance:
            runs[-1].append(sample)
        else:
            runs.append([sample])
    return runs


def _typical(scene: Sequence[Sample]) -> Sample:
    """Away from the cuts at its ends."""
    start, end = scene[0].second, scene[-1].until
    middle = (start + end) / 2
    stills = [run[0].extended(run[-1]) for run in _runs(scene, SAME)]
    best = max(stills, key=lambda each: (_is_held(each), -abs(each.middle - middle)))
    if end - start >= 2 * HELD and min(best.middle - start, end - best.middle) < HELD / 2:
        return replace(best, second=middle, until=middle)  # only its ends were looked at, and they are alike
    return best


def _is_held(sample: Sample) -> bool:
    return sample.until - sample.second >= HELD


def _repeats(sample: Sample, other: Sample) -> bool:
    return sample.distance(other) <= ALIKE or (not _is_held(sample) and sample.is_shaken_copy(other))


def _merit(sample: Sample, distance: float, chosen: Sequence[Sample], spacing: float) -> tuple[bool, float]:
    apart = min(abs(sample.middle - each.middle) for each in chosen)
    return _is_held(sample), min(distance / UNRELATED, 1) * (1 + apart / (apart + spacing))
