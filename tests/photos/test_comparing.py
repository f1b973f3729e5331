"""Telling copies from look-alikes by their thumbnails."""

import io

import numpy as np
import pytest
from PIL import Image

from photobrowser.indexing import tasks
from photobrowser.photos.duplicates import comparing, fingerprints
from photobrowser.photos.duplicates.comparing import Verdict
from photobrowser.photos.duplicates.families import Families, Match
from photobrowser.photos.duplicates.files import Candidate
from photobrowser.photos.duplicates.groups import groups
from tests import copies
from tests.copies import COPIES, LOOK_ALIKES, saved, scaled
from tests.duplicated import sample
from tests.folders import CAT, COFFEE, DOGS


@pytest.fixture
def verdict(tmp_path):
    def seen(data):
        (tmp_path / "photo").write_bytes(data)
        jpeg = tasks.analyse(tmp_path / "photo", None, []).thumbnail.jpeg
        colours = fingerprints.as_colours(fingerprints.fingerprint(jpeg))[0]
        return comparing.Decoded(comparing.greys_of(jpeg), colours)

    return lambda one, other: comparing.compare(seen(one), seen(other))[0]


@pytest.mark.parametrize("kind", COPIES)
def test_a_copy_is_recognised(verdict, kind):
    dogs = sample(DOGS)
    assert verdict(saved(dogs), COPIES[kind](dogs)) != Verdict.DIFFERENT


@pytest.mark.parametrize("kind", LOOK_ALIKES)
def test_another_frame_or_an_edit_is_no_copy(verdict, kind):
    coffee = sample(COFFEE)
    other = scaled(LOOK_ALIKES[kind](coffee, np.random.default_rng(0)), 0.7)
    assert verdict(saved(coffee), saved(other)) == Verdict.DIFFERENT


def test_a_copy_is_certain_although_decoding_rounded_the_original_up(verdict):
    whole = sample(COFFEE).resize((1073, 1161))
    assert verdict(saved(whole), saved(scaled(whole, 0.4))) == Verdict.CERTAIN


@pytest.mark.parametrize("size", [(1080, 2340), (1920, 1080)])
def test_screenshots_differ_by_two_words_and_their_copies_are_never_certain(verdict, size):
    one, other = (copies.screenshot(1, size, changed) for changed in (0, 1))
    assert verdict(saved(one), saved(other)) == Verdict.DIFFERENT
    assert verdict(saved(one), saved(scaled(other, 0.6))) == Verdict.DIFFERENT
    assert verdict(saved(one), saved(scaled(one, 0.6))) == Verdict.LIKELY


def test_plain_skies_slivers_and_other_shapes_are_no_copies(verdict):
    random = np.random.default_rng(0)
    cat = sample(CAT)
    assert verdict(saved(copies.sky(random)), saved(copies.sky(random))) == Verdict.DIFFERENT
    assert verdict(saved(cat.resize((900, 1))), saved(cat.resize((901, 1)))) == Verdict.DIFFERENT
    assert verdict(saved(cat.resize((400, 300))), saved(cat.resize((400, 350)))) == Verdict.DIFFERENT


def test_a_grey_thumbnail_has_a_fingerprint_too():
    buffer = io.BytesIO()
    Image.new("L", (3, 2), 90).save(buffer, "JPEG")
    assert set(fingerprints.fingerprint(buffer.getvalue())) == {90, 128}


def test_thousands_of_alike_pictures_give_few_pairs_and_hide_no_copy():
    random = np.random.default_rng(0)
    shape = fingerprints.SIDE, fingerprints.SIDE, 3
    distinct = random.integers(20, 230, (1000, *shape))
    turned = np.rot90(distinct[:100], axes=(1, 2)) + random.integers(-1, 2, (100, *shape))
    crowd = distinct[-1] + random.integers(-1, 2, (3000, *shape))
    black = np.zeros((3000, *shape))
    colours = np.concatenate([distinct, turned, crowd, black]).astype(np.uint8)
    sizes = np.tile([400, 300], (len(colours), 1))
    sizes[1000:1100] = 150, 200
    sizes[1100:4100] += np.arange(3000)[:, None] * [4, 3]
    pairs = {tuple(pair) for pair in fingerprints.candidates(colours, sizes).tolist()}
    assert {(row, 1000 + row) for row in range(100)} <= pairs
    assert {row for pair in pairs for row in pair} == {*range(100), *range(999, 4100)}
    assert len(pairs) <= 3 * 3100


@pytest.mark.parametrize(
    ("large", "small", "are_copies"),
    [
        ("a.jpg", "mail/b.jpg", True),
        ("a.nef", "a.jpg", False),
        ("a.nef", "mail/b.jpg", False),
        ("a.jpg", "a-edited.jpg", False),
    ],
)
def test_a_raw_file_or_an_edit_is_no_copy_even_where_the_pixels_agree(large, small, are_copies):
    files = [
        Candidate(id, path, id, id, False, 1000, side, side, None, None, None, False, None)
        for id, path, side in ((1, large, 4000), (2, small, 1000))
    ]
    matches = [Match(1, 2, Verdict.CERTAIN)]
    assert [each.paths for each in groups(files, matches, {}, {}, set(), {})] == [(large, small)] * are_copies
    assert Families(files, matches, {}).originals() == ({2: 1} if are_copies else {})
