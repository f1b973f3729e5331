"""Many paths as flags by row do what a plain set of them does."""

import operator

from hypothesis import given, settings
from hypothesis import strategies as st

from photobrowser.library import OpenLibrary
from photobrowser.ui.grid import path_sets
from photobrowser.ui.views import counts
from photobrowser.ui.views.following import SelectionFollower
from tests.folders import CAT, JETTY, SAMPLE_PHOTOS

OPERATORS = operator.or_, operator.and_, operator.xor, operator.sub
COMPARISONS = operator.eq, operator.le, operator.ge


def test_they_agree_with_plain_sets_while_files_change(folder, library, quick, monkeypatch):
    monkeypatch.setattr(path_sets, "MANY", 2)
    opened = OpenLibrary.of(folder)
    before = opened.snapshot()
    (folder / CAT).rename(folder / "renamed.jpg")
    (folder / JETTY).unlink()
    library.index()
    now = opened.snapshot()
    catalogues = st.sampled_from([before.catalogue, now.catalogue])
    plain = st.sets(st.sampled_from([CAT, JETTY, "renamed.jpg", "nowhere.mp4", *sorted(SAMPLE_PHOTOS)[:4]]))

    @settings(max_examples=60)
    @given(plain, plain, catalogues, catalogues)
    def check(one, other, first, second):
        many, more = path_sets.by_row(first, one), path_sets.by_row(second, other)
        assert sorted(many) == sorted(one) and all((path in many) == (path in one) for path in other)
        for pair in ((many, more), (many, other), (one, more)):
            assert [set(each(*pair)) for each in OPERATORS] == [each(one, other) for each in OPERATORS]
            assert [each(*pair) for each in COMPARISONS] == [each(one, other) for each in COMPARISONS]
        rows = [second.rows[path] for path in one if path in second.rows]
        assert sorted(path_sets.rows_of(second, many)) == sorted(rows)
        assert counts.of_paths(many) == counts.of_paths(one)
        followed, _ = SelectionFollower().follow_set(many, before, now)
        assert set(followed) == set(SelectionFollower().follow(one, before, now).values())

    check()
