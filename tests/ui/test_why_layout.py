"""Sorting photos into corners and laying them out, for any scores and any size of window."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from photobrowser.search.scores import Scores
from photobrowser.ui.views.why.corners import BLENDS, Corner, has_something_to_say, sort_into_corners
from photobrowser.ui.views.why.layout import WANTED_LIT, Box, lay_out, neighbour


def random_scores(random):
    """Most captions bunch at one low score, as real ones do."""
    count = int(random.choice([1, 4, 30, 700]))
    written = random.random(count) < random.choice([0.2, 1])
    says_it = written & (random.random(count) < random.choice([0, 0.01, 0.3, 1]))
    picture = random.normal(random.uniform(-6, 3), 3, count)
    caption = np.where(says_it, random.normal(6, 1, count), random.normal(-6, 0.2, count).round(1))
    allowed = random.random(count) < random.choice([0.5, 1])
    return Scores(picture.astype(np.float32), caption.astype(np.float32), written, allowed, 6, says_it)


def overlap(a, b):
    return a.x < b.x + b.width and b.x < a.x + a.width and a.y < b.y + b.height and b.y < a.y + a.height


def holds(outer, inner):
    return (
        outer.x <= inner.x <= outer.x + outer.width - inner.width
        and outer.y <= inner.y <= outer.y + outer.height - inner.height
    )


@pytest.mark.parametrize("seed", range(16))
def test_any_layout_is_tidy_and_truthful(seed):
    random = np.random.default_rng(seed)
    scores = random_scores(random)
    width, height = int(random.integers(280, 2400)), int(random.integers(300, 1400))
    layout = lay_out(sort_into_corners(scores), width, height)
    assert all(holds(Box(0, 0, width, height), box) for box in layout.corners.values())
    assert not any(overlap(*pair) for pair in combinations(layout.corners.values(), 2))
    assert not any(overlap(a.box, b.box) or a.row == b.row for a, b in combinations(layout.tiles, 2))
    for tile in layout.tiles:
        assert holds(layout.corners[tile.corner], tile.box) and scores.allowed[tile.row]
        assert (tile.corner.row == 0) == (scores.picture[tile.row] > 0)
        assert (tile.corner.column == 0) == (not scores.written[tile.row])
        assert (tile.corner.column == 2) == scores.literal[tile.row]
    for a, b in combinations(layout.tiles, 2):
        if a.corner is b.corner and a.box.y != b.box.y:
            assert (b.box.y - a.box.y) * (scores.picture[a.row] - scores.picture[b.row]) >= 0
        elif a.corner is b.corner and a.corner.column:
            assert (a.box.x - b.box.x) * (scores.caption[a.row] - scores.caption[b.row]) >= 0
    for blend in BLENDS:
        ranking = scores.rank(blend)
        assert set(ranking.rows[: min(layout.lit, ranking.matches)]) <= {tile.row for tile in layout.tiles}
    if width > 1000 and height > 700:
        assert layout.lit >= WANTED_LIT


@pytest.mark.parametrize("seed", range(3))
def test_arrow_keys_reach_every_photo(seed):
    scores = random_scores(np.random.default_rng(seed))
    boxes = [tile.box for tile in lay_out(sort_into_corners(scores), 700, 520).tiles]
    reached = set(range(len(boxes))[:1])
    for _ in boxes:
        reached |= {
            neighbour(boxes, at, *way) for at in reached for way in ((1, 0), (-1, 0), (0, 1), (0, -1))
        }
    assert len(reached) == len(boxes)


@pytest.mark.parametrize("size", [(0, 0), (-60, -50), (30, 900), (900, 30)])
def test_a_page_without_room_has_no_photos(size):
    scores = Scores(np.ones(3, np.float32), np.ones(3, np.float32), np.ones(3, bool), np.ones(3, bool))
    assert lay_out(sort_into_corners(scores), *size).tiles == []


def test_there_is_nothing_to_say_without_a_caption_or_a_match():
    low = np.full(2, -3, np.float32)
    scores = Scores(np.array([2, -3], np.float32), low, np.array([False, True]), np.ones(2, bool))
    assert has_something_to_say(scores)
    assert sort_into_corners(scores)[Corner.UNCAPTIONED].rows.tolist() == [0]
    assert not has_something_to_say(replace(scores, picture=low))
    assert not has_something_to_say(replace(scores, allowed=np.array([True, False])))
