import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from photobrowser.search.scores import Scores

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
