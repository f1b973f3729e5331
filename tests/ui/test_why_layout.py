"""Sorting photos into corners and laying them out, for any scores and any size of window."""

from itertools import combinations

import numpy as np
import pytest

from photobrowser.search.scores import Scores
from photobrowser.search.sides import sides_of
from photobrowser.ui.views.why.corners import BLENDS, Corner, has_something_to_say, sort_into_corners
from photobrowser.ui.views.why.layout import SMALL_SIDES, Box, lay_out, neighbour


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


@pytest.mark.parametrize("seed", range(40))
def test_any_layout_is_tidy_and_truthful(seed):
    random = np.random.default_rng(seed)
    scores = random_scores(random)
    width, height = int(random.integers(480, 2400)), int(random.integers(300, 1400))
    members = sort_into_corners(scores, sides_of(scores), scores.written)
    layout = lay_out(members, width, height)
    assert all(holds(Box(0, 0, width, height), box) for box in layout.corners.values())
    assert not any(overlap(*pair) for pair in combinations(layout.corners.values(), 2))
    assert not any(overlap(a.box, b.box) or a.row == b.row for a, b in combinations(layout.tiles, 2))
    for tile in layout.tiles:
        assert holds(layout.corners[tile.corner], tile.box) and scores.allowed[tile.row]
        assert tile.corner is Corner.LANE or (tile.corner.row == 0) == (scores.picture[tile.row] > 0)
        assert (tile.corner is Corner.LANE) == (not scores.written[tile.row])
        assert tile.corner.is_described == scores.literal[tile.row]
    for a, b in combinations(layout.tiles, 2):
        if a.corner is b.corner and a.box.y != b.box.y:
            assert (b.box.y - a.box.y) * (scores.picture[a.row] - scores.picture[b.row]) >= 0
        elif a.corner is b.corner and a.corner.column:
            assert (a.box.x - b.box.x) * (scores.caption[a.row] - scores.caption[b.row]) >= 0
    for blend in BLENDS:
        ranking = scores.rank(blend)
        assert set(ranking.rows[: min(layout.complete, ranking.matches)]) <= {
            tile.row for tile in layout.tiles
        }
    assert all(tile.box.width >= SMALL_SIDES[0] for tile in layout.tiles)
    shown = {tile.corner for tile in layout.tiles}
    assert shown >= {corner for corner in Corner if members[corner].total} - {Corner.NEITHER}


@pytest.mark.parametrize("seed", range(3))
def test_arrow_keys_reach_every_photo(seed):
    scores = random_scores(np.random.default_rng(seed))
    boxes = [
        tile.box
        for tile in lay_out(sort_into_corners(scores, sides_of(scores), scores.written), 700, 520).tiles
    ]
    reached = set(range(len(boxes))[:1])
    for _ in boxes:
        reached |= {
            neighbour(boxes, at, *way) for at in reached for way in ((1, 0), (-1, 0), (0, 1), (0, -1))
        }
    assert len(reached) == len(boxes)


@pytest.mark.parametrize("size", [(0, 0), (-60, -50), (30, 900), (900, 30)])
def test_a_page_without_room_has_no_photos(size):
    scores = Scores(np.ones(3, np.float32), np.ones(3, np.float32), np.ones(3, bool), np.ones(3, bool))
    assert lay_out(sort_into_corners(scores, sides_of(scores), scores.written), *size).tiles == []


def test_there_is_something_to_say_only_where_each_side_finds_photos_and_they_differ():
    def has(picture, caption, allowed=(True, True)):
        sides = (np.array(each, np.float32) for each in (picture, caption))
        return has_something_to_say(sides_of(Scores(*sides, np.ones(2, bool), np.array(allowed))))

    assert has([2, -2], [-2, 2]) and has([2, 2], [2, -2])
    assert not has([2, 2], [-2, -2]) and not has([-2, -2], [2, 2]) and not has([2, -2], [2, -2])
    assert not has([2, 2], [2, -2], allowed=(True, False))


def test_a_file_name_describes_a_photo_only_where_it_matches():
    scores = Scores(np.ones(2, np.float32), np.array([2, -2], np.float32), np.ones(2, bool), np.ones(2, bool))
    members = sort_into_corners(scores, sides_of(scores), has_caption=np.zeros(2, bool))
    assert (members[Corner.BOTH].rows.tolist(), members[Corner.LANE].rows.tolist()) == ([0], [1])


def test_a_small_page_shows_the_first_photos_before_it_makes_any_large():
    picture = np.array([9, 8, 7, 6, 5, 4, 3, 2, 1, -2, -3], np.float32)
    caption = np.array([1, 2, 3, 4, 5, -3, -3, -3, -3, 2, 1], np.float32)
    written = np.arange(11) != 8
    scores = Scores(picture, caption, written, np.ones(11, bool))
    layout = lay_out(sort_into_corners(scores, sides_of(scores), written), 500, 360)
    assert {tile.row for tile in layout.tiles if tile.corner is Corner.BOTH} == set(range(5))


@pytest.mark.parametrize("height", range(220, 300, 10))
def test_the_lowest_window_has_a_photo_in_each_corner_with_a_match(height):
    picture = np.array([2, 2, -2], np.float32)
    caption = np.array([2, -2, 2], np.float32)
    scores = Scores(picture, caption, np.ones(3, bool), np.ones(3, bool))
    layout = lay_out(sort_into_corners(scores, sides_of(scores), scores.written), 640, height)
    assert {tile.corner for tile in layout.tiles} == {Corner.BOTH, Corner.PICTURE, Corner.CAPTION}
