"""The viewer's arithmetic, which needs no window."""

from types import SimpleNamespace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from photobrowser.library import open_photo
from photobrowser.photos.formats import parts
from photobrowser.photos.formats.source import Source
from photobrowser.ui.viewer.cursor import Cursor
from photobrowser.ui.viewer.framing import MAX_SCALE, Framing
from photobrowser.ui.viewer.reading import MARGIN, Crop
from photobrowser.ui.viewer.sequence import PhotoSequence
from tests.folders import CAT, SAMPLE

sizes = st.tuples(st.integers(1, 30_000), st.integers(1, 30_000))
rooms = st.tuples(st.integers(100, 5000), st.integers(100, 3000))
shares = st.tuples(st.floats(0, 1), st.floats(0, 1))
ways = st.tuples(st.integers(-50_000, 50_000), st.integers(-50_000, 50_000))


@settings(max_examples=200)
@given(sizes, rooms, st.floats(0.001, 20), shares, ways)
def test_a_photo_never_leaves_the_room_and_what_is_read_of_it_is_bounded(photo, room, scale, at, way):
    fitted = Framing(photo, room)
    assert not fitted.can_pan
    framing = fitted.zoomed(scale, (at[0] * room[0], at[1] * room[1])).panned(way)
    for start, drawn, side in zip(framing.origin, framing.size, room, strict=True):
        assert start == (side - drawn) // 2 if drawn <= side else side - drawn <= start <= 0
    left, top, right, bottom = box = framing.in_sight(MARGIN)
    assert 0 < right - left <= room[0] + 2 * MARGIN + 2
    assert 0 < bottom - top <= room[1] + 2 * MARGIN + 2
    assert Crop(photo, framing.sharp_size, box).serves(framing)  # or it would be read again and again


@given(shares, st.floats(1.01, 4))
def test_what_is_under_the_pointer_stays_there(at, factor):
    before = Framing((4000, 3000), (1200, 800)).zoomed(0.5)
    point = 1200 * at[0], 800 * at[1]
    after = before.zoomed(0.5 * factor, point)
    in_file = (np.array(point) - before.origin) / before.scale
    assert np.abs(in_file * after.scale + after.origin - point).max() <= 1


@given(sizes, rooms)
def test_the_keys_stop_at_100_percent_and_at_fitting(photo, room):
    framing = Framing(photo, room).zoomed(MAX_SCALE)
    zooms = [(framing := framing.stepped(-1)).zoom for _ in range(16)]
    assert None in zooms
    assert 1 in zooms or framing.fitted_scale == 1


def test_a_picture_that_comes_in_bands_has_no_seams(monkeypatch):
    monkeypatch.setattr(open_photo, "BAND_PIXELS", 2000)
    worker = SimpleNamespace(call=lambda _, *arguments, timeout: parts.part(*arguments))
    source = Source(SAMPLE / CAT, None, 0, 10_000)
    read = open_photo.OpenPhoto(worker, source, parts.size(source)).part((201, 133), (20, 10, 190, 130))
    parts.forget()
    whole = np.asarray(Image.open(SAMPLE / CAT).resize((201, 133), Image.Resampling.BICUBIC), int)
    assert np.abs(np.frombuffer(read, np.uint8).reshape(120, 170, 3) - whole[10:130, 20:190]).max() <= 1


def reel_of(paths):
    catalogue = type("Catalogue", (SimpleNamespace,), {"__len__": lambda _: len(paths)})
    rows = {path: row for row, path in enumerate(paths)}
    return PhotoSequence(catalogue(paths=paths, rows=rows, copies={}), np.arange(len(paths)))


@given(st.integers(0, 7), st.sets(st.sampled_from("abcdefgh")), st.sampled_from([-1, 1]))
def test_the_cursor_keeps_its_position_among_the_photos_that_stay(position, gone, by):
    every = list("abcdefgh")
    viewed = every[position]
    staying = [path for path in every if path not in gone | {viewed}]
    later = [path for path in staying if path > viewed]
    earlier = [path for path in staying if path < viewed]

    hidden = Cursor(reel_of(every), position)
    assert hidden.follow(reel_of(staying), viewed, gives_way=True) == bool(staying)
    if staying:
        assert hidden.path == (later[0] if later else earlier[-1])
        hidden.follow(reel_of(every), hidden.path, gives_way=True)
        hidden.go_to_returned()
        assert (hidden.path, hidden.position) == (viewed, position)

    kept = Cursor(reel_of(every), position)
    for _ in range(2):
        kept.follow(reel_of(staying), viewed, gives_way=False)
    assert [kept.sequence.path(at) for at in range(len(kept.sequence))] == [*earlier, viewed, *later]
    if later if by > 0 else earlier:
        kept.go(kept.position + by)
        assert (kept.path, len(kept.sequence)) == (later[0] if by > 0 else earlier[-1], len(staying))
