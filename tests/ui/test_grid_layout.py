"""Where tiles lie, for any shapes, days and window. No window is opened."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photobrowser.places.address import Address, Name
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.places import Addresses
from photobrowser.ui.grid import headings, layout
from photobrowser.ui.grid.layout import HEADING, MARGIN, MAX_SHAPE, MIN_SHAPE, GridLayout, Groups
from photobrowser.ui.grid.lines import MIN_GROUP_WIDTH

SHAPES = [4 / 3, 4 / 3, 3 / 2, 3 / 4, 2 / 3, 16 / 9, 1]
HEIGHT = 600
EVERYTHING = 10**9


def sheet_of(days, width=900, wanted=170, shapes=SHAPES, seed=0, **options):
    """`days` are the numbers of photos on each."""
    starts = np.cumsum([0, *days])
    chosen = np.random.default_rng(seed).choice(shapes, starts[-1])
    return GridLayout(chosen, Groups(starts[:-1], True), (width, HEIGHT), wanted, **options), chosen, starts


CASES = st.builds(
    sheet_of,
    days=st.lists(st.sampled_from([1, 1, 1, 2, 3, 7, 40, 350]), min_size=1, max_size=12),
    width=st.integers(0, 2500),
    wanted=st.integers(layout.MIN_TILE_SIDE, layout.MAX_TILE_SIDE),
    shapes=st.sampled_from([SHAPES, [0.01, 1, 40], [0.01], [40]]),
    seed=st.integers(0, 9),
    is_square=st.booleans(),
    below=st.sampled_from([0, 31]),
)


@settings(max_examples=60)
@given(CASES)
def test_each_photo_has_one_tile_of_its_shape_under_its_day(case):
    sheet, shapes, starts = case
    lines = list(sheet.lines(0, EVERYTHING))
    assert [each for line, _ in lines for each in line.positions] == list(range(len(shapes)))
    assert [each.position for line, _ in lines for each in line.headings] == starts[:-1].tolist()
    for (upper, top), (lower, following) in pairwise(lines):
        assert top + upper.height + sheet.below + (HEADING if lower.headings else 0) < following
    for line, _ in lines:
        assert all(left + width < following for (left, width), (following, _) in pairwise(line.spans))
        assert sum(line.spans[-1]) <= sheet.measures.room
        for position, (_, width) in zip(line.positions, line.spans, strict=True):
            shape = 1 if sheet.measures.is_square else np.clip(shapes[position], MIN_SHAPE, MAX_SHAPE)
            assert width == pytest.approx(shape * line.height, abs=1 + shape)


@settings(max_examples=60)
@given(CASES, st.floats(0, 1))
def test_scrolling_reaches_every_photo_and_a_value_always_shows_the_same(case, share):
    sheet, shapes, _ = case
    position = round(share * (len(shapes) - 1))
    sheet.put(position, 50)
    box = sheet.box(position)
    assert box.y == 50 or (box.y > 50 and sheet.value == sheet.maximum)
    assert sheet.at(box.x, box.y) == position and position in sheet.between(0, HEIGHT)
    firsts = []
    sheet.scroll_to(EVERYTHING)
    values = np.linspace(0, sheet.maximum, 9).astype(int).tolist()
    for value in [*values, *reversed(values)]:
        sheet.scroll_to(value)
        firsts.append(sheet.between(0, HEIGHT).start)
        if value == sheet.maximum:
            assert sheet.bottom <= HEIGHT - MARGIN
    assert firsts[0] == 0 and firsts[:9] == sorted(firsts[:9]) == firsts[:8:-1]


def test_a_large_day_has_full_lines_of_about_one_height_also_where_its_blocks_meet():
    sheet, _, _ = sheet_of([1000])
    for line, _ in list(sheet.lines(0, EVERYTHING))[:-1]:
        assert sum(line.spans[-1]) == sheet.measures.room
        assert 0.75 < line.height / sheet.side < 1.3


@pytest.mark.parametrize(("is_square", "share"), [(False, 0.85), (True, 0.75)])
def test_days_of_one_or_two_photos_fill_the_screen(is_square, share):
    """A line for each day would fill a third. Squares cannot grow to close a gap."""
    sheet, _, _ = sheet_of([1, 1, 2, 1, 3] * 60, is_square=is_square)
    filled = [sum(width for _, width in line.spans) for line, _ in sheet.lines(0, EVERYTHING)]
    assert np.mean(filled) > share * sheet.measures.room


@pytest.mark.parametrize("width", range(600, 1000, 25))
def test_days_of_one_upright_photo_neither_shrink_their_line_nor_leave_it(width):
    """Their headings are wider than they are."""
    sheet, _, _ = sheet_of([1] * 150, width, 150, shapes=[9 / 16, 9 / 16, 3 / 4, 3 / 2])
    for line, _ in sheet.lines(0, EVERYTHING):
        assert line.height >= 0.79 * sheet.measures.height
        assert line.headings[-1].width >= MIN_GROUP_WIDTH - 1


def test_up_and_down_go_to_the_tile_under_the_same_x():
    sheet, _, _ = sheet_of([60])
    (first, _), (second, top), *_ = sheet.lines(0, HEIGHT)
    for x in range(MARGIN, MARGIN + sheet.measures.room, 7):
        assert sheet.at(x, top) in (sheet.neighbour(0, 1, x), None)
        assert sheet.neighbour(second.positions[0], -5, x) in first.positions
        assert sheet.neighbour(1, -1, x) == 1


def test_only_the_photos_near_the_viewport_are_laid_out(monkeypatch):
    broken = []
    break_lines = layout.break_lines

    def counted(groups, *rest, **options):
        broken.extend(map(len, groups))
        return break_lines(groups, *rest, **options)

    monkeypatch.setattr(layout, "break_lines", counted)
    sheet, _, _ = sheet_of([1, 2, 30, 467] * 2000)
    sheet.put(500_000, 0)
    assert 500_000 in sheet.between(0, HEIGHT) and sheet.box(0).y < 0 < sheet.box(999_999).y
    assert sum(broken) < 3000


def test_a_heading_stays_until_the_next_takes_its_place():
    sheet, _, _ = sheet_of([40, 40])
    for position, y, start in ((20, 10, 0), (40, HEADING + 60, 0), (40, 10, 40), (55, 10, 40)):
        sheet.put(position, y)
        band = headings.bands(sheet, HEIGHT)[0]
        assert (band.is_pinned, [each.position for each in band.headings]) == (True, [start])


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        ([0, 0], ""),
        ([0, 1], "Edinburgh"),
        ([2, 1, 1], "Edinburgh and Stirling"),
        ([3], "near Stirling"),
        ([3, 2], "Stirling"),
        ([4, 4, 2, 1], "Norway, Edinburgh and Stirling"),
        ([1, 1, 1, 2, 2, 4, 5], "Edinburgh, Stirling and 2 more"),
        ([6], ""),
    ],
)
def test_the_places_of_a_day(ids, expected):
    by_id = {
        1: Address(district=Name("Leith"), city=Name("Edinburgh")),
        2: Address(city=Name("Stirling")),
        3: Address(city=Name("Stirling"), is_near=True),
        4: Address(country=Name("Norway")),
        5: Address(city=Name("Oban")),
        6: Address(),
    }
    rows = np.arange(len(ids))
    catalogue = Catalogue([], {}, None, None, None, None, None, rows, rows)
    places = headings.KnownPlaces(catalogue, Addresses(np.array(ids), by_id))
    assert places.named(np.append(rows, 99)) == expected  # the last is newer than these places


@pytest.mark.parametrize("days", [[14], [1] * 30, [3, 400]])
def test_going_back_to_a_view_shows_what_was_left(days):
    left, _, _ = sheet_of(days, shapes=[0.7, 3, 3], width=500)
    left.scroll_to(EVERYTHING)
    for value in range(left.maximum, 0, -97):
        left.scroll_to(value)
        again, _, _ = sheet_of(days, shapes=[0.7, 3, 3], width=500)
        again.scroll_to(value)
        assert list(again.boxes(0, HEIGHT)) == list(left.boxes(0, HEIGHT))
