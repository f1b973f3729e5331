from dataclasses import astuple
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from photobrowser.search.ranking.pacing import FIRST, paced
from photobrowser.search.ranking.runners_up import KEPT, chosen_by_both
from photobrowser.search.scores import DEFAULT_BLEND, Scores
from photobrowser.search.sentences import STEEPNESS
from photobrowser.search.sides import sides_of

odds = st.integers(-120, 120).map(lambda eighths: eighths / 8)
rows = st.lists(st.tuples(odds, odds, st.booleans(), st.booleans()), min_size=1, max_size=20)


def scores_of(rows):
    picture, caption, written, allowed = zip(*rows, strict=True)
    return Scores(np.float32(picture), np.float32(caption), np.array(written), np.array(allowed))


@given(rows)
def test_the_ends_of_the_slider_order_by_one_score_with_nulls_last(rows):
    scores = scores_of(rows)
    by_picture, by_caption = (scores.rank(blend) for blend in (0, 1))
    pictures = scores.picture[by_picture.rows[: by_picture.allowed]].tolist()
    assert pictures == sorted(pictures, reverse=True)
    captions = np.where(scores.written, scores.caption, -99)[by_caption.rows[: by_caption.allowed]].tolist()
    assert captions == sorted(captions, reverse=True)


@given(rows, st.floats(0, 1))
def test_a_ranking_holds_every_photo_once_with_the_filtered_last(rows, blend):
    scores = scores_of(rows)
    ranking = scores.rank(blend)
    assert sorted(ranking.rows) == list(range(len(rows)))
    assert scores.allowed[ranking.rows[: ranking.allowed]].all()
    assert ranking.matches <= ranking.allowed


@given(rows, st.lists(st.floats(0, 1), min_size=2, max_size=2))
def test_the_pace_keeps_the_ends_and_the_default_and_never_turns_back(rows, blends):
    even = scores_of(rows)
    scores = paced(even)
    for blend in (0, DEFAULT_BLEND, 1):
        assert np.array_equal(scores.mix(blend), even.mix(blend))
    assert scores.pace.balance(min(blends)) <= scores.pace.balance(max(blends))


@pytest.mark.parametrize("spread", [0.05, 20])
def test_the_pace_shares_out_the_change_whichever_side_is_the_louder(spread):
    picture, caption = np.random.default_rng(0).normal(size=(2, 2000)).astype(np.float32)
    everywhere = np.ones(2000, bool)
    even = Scores(picture - 9, spread * (caption - 9), everywhere, everywhere)
    quarters = (0, 0.25, 0.5) if spread > 1 else (0.5, 0.75, 1)

    def replaced(scores):
        firsts = [scores.best(blend, FIRST) for blend in quarters]
        return [len(np.setdiff1d(*pair)) for pair in pairwise(firsts)]

    assert min(replaced(even)) < 3
    assert min(replaced(paced(even))) >= 7


@given(rows)
def test_each_photo_that_the_ends_or_the_default_find_is_on_exactly_one_side(rows):
    scores = scores_of(rows)
    sides = sides_of(scores)
    rankings = [scores.rank(blend) for blend in (0, DEFAULT_BLEND, 1)]
    found = np.isin(np.arange(len(rows)), np.concatenate([each.rows[: each.matches] for each in rankings]))
    assert np.array_equal(np.sum(astuple(sides), axis=0), found)
    assert (scores.picture[sides.picture_only | sides.both] > 0).all()
    assert ((scores.caption > 0) & scores.written)[sides.caption_only | sides.both].all()


@given(st.integers(0, 1000), st.sampled_from([-6, -2.5, -1.5]), st.sampled_from([0.3, 1]))
def test_captions_reorder_only_captioned_weaker_matches_and_only_between_the_ends(seed, level, captioned):
    chance = np.random.default_rng(seed)
    picture, caption = chance.normal(size=(2, 300)).astype(np.float32)
    written, allowed = chance.random((2, 300)) < [[captioned], [0.9]]
    plain = Scores(picture + level, written * caption / 100, written, allowed)
    scores = chosen_by_both(plain)
    before, after = (each.rank(DEFAULT_BLEND) for each in (plain, scores))
    moved = np.flatnonzero(before.rows != after.rows)
    assert after.matches == before.matches and (moved >= max(KEPT, before.matches)).all()
    assert (written & allowed)[before.rows[moved]].all()
    first = [each.rows[:FIRST] for each in (before, after)]
    assert plain.caption[first[1]].sum() >= plain.caption[first[0]].sum() - 1e-6
    if captioned == 1 and before.matches <= KEPT:
        assert len(np.setdiff1d(*first)) >= 3
    for end in (0, 1):
        assert np.array_equal(scores.mix(end), plain.mix(end))


def test_matches_do_not_all_leave_at_a_nudge_towards_the_caption():
    picture, caption = np.random.default_rng(0).normal(size=(2, 2000)).astype(np.float32)
    everywhere = np.ones(2000, bool)
    scores = paced(Scores(3 * picture - 7, caption / 10 - 6, everywhere, everywhere, 6, steepness=STEEPNESS))
    at_default, nudged, at_end = (scores.rank(blend).matches for blend in (DEFAULT_BLEND, 0.52, 1))
    assert nudged > 0.6 * at_default > at_end == 0
