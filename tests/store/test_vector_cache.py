import os

import numpy as np
import pytest

from photobrowser import Library
from photobrowser.learning.arrays import largest, unit
from photobrowser.library import OpenLibrary
from photobrowser.networks import kcca_model, siglip, vocabulary
from photobrowser.networks.analyser import Space
from photobrowser.search.facets.facet import Choice
from photobrowser.search.facets.folder import FACET as FOLDER
from photobrowser.search.request import SearchRequest, answer
from photobrowser.search.vectors import matrices
from photobrowser.search.vectors.matrices import Matrices
from photobrowser.store import database, spaces, vector_cache, vectors
from tests.folders import CAT, variant

SPACE = Space("picture", "tiny-1", 50)
OWNERS = np.arange(1, 201)
BYTES = 200 * 56  # with which a file begins; half as many of nibbles follow
ERROR = 0.005  # of a value or a product, from 8-bit codes


def random_vectors(seed, count=200, size=SPACE.size):
    rows = unit(np.random.default_rng(seed).standard_normal((count, size)))
    return rows.astype(np.float16).astype(np.float32)


PROBES = random_vectors(9, 3).T


@pytest.fixture(autouse=True)
def small_libraries_count_as_large(monkeypatch):
    monkeypatch.setattr(vector_cache, "SLACK", 5)
    monkeypatch.setattr(matrices, "BLOCK", 90)


@pytest.fixture
def directory(tmp_path):
    return OpenLibrary.of(tmp_path, create=True).directory


@pytest.fixture
def db(directory):
    """An index with 200 vectors, which are cached."""
    with database.open_for_writing(directory) as db:
        vectors.put(db, SPACE, OWNERS, random_vectors(0))
        database.commit(db)
        vector_cache.update(db, directory, [SPACE])
        yield db


def cached(db, directory):
    return vector_cache.entries(db, directory, SPACE)


def assert_holds(view, expected):
    assert view.present.tolist() == expected.any(axis=1).tolist()
    assert np.abs(view @ PROBES - expected @ PROBES).max() < ERROR
    assert view.combined(PROBES, lambda x: x.max(axis=1)) == pytest.approx((view @ PROBES).max(axis=1))
    assert np.abs(view[np.arange(len(expected))] - expected).max() < ERROR


def overwrite(file, at, data):
    with file.open("r+b") as stream:
        stream.seek(at)
        stream.write(data)


def flip(file, at):
    overwrite(file, at, bytes([file.read_bytes()[at] ^ 64]))


def swap_two_runs(file):
    data = file.read_bytes()
    overwrite(file, 560, data[1120:1680] + data[560:1120])


DAMAGE = {
    "garbage": lambda file: overwrite(file, 5000, np.random.default_rng(1).bytes(2048)),
    "zeros": lambda file: overwrite(file, 5100, bytes(2048)),
    "one bit": lambda file: flip(file, 5000),
    "one bit of a step": lambda file: flip(file, file.stat().st_size - 3001),
    "swapped": swap_two_runs,
    "cut": lambda file: os.truncate(file, 5001),
    "empty": lambda file: os.truncate(file, 0),
}


def test_a_sound_file_serves_and_is_not_written_again(db, directory, monkeypatch):
    before = cached(db, directory)
    vectors.put(db, SPACE, [201], random_vectors(1, 1))
    monkeypatch.delattr(vector_cache.Codes, "read")
    vector_cache.update(db, directory, [SPACE])
    view = Matrices(directory).view(db, SPACE, np.arange(203))
    assert_holds(view, np.pad(np.vstack([random_vectors(0), random_vectors(1, 1)]), ((1, 1), (0, 0))))
    assert cached(db, directory) == before


@pytest.mark.parametrize("is_very_large", [False, True])
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_never_used_and_is_rebuilt(db, directory, damage, is_very_large, monkeypatch):
    if is_very_large:
        monkeypatch.setattr(matrices, "MAX_SCANNED_BYTES", 100)
    (entry,) = cached(db, directory)
    sound = entry.file.read_bytes()
    DAMAGE[damage](entry.file)
    assert_holds(Matrices(directory).view(db, SPACE, OWNERS), random_vectors(0))
    vector_cache.update(db, directory, [SPACE])
    assert [each.file.read_bytes() for each in cached(db, directory)] == [sound]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_very_large_scan_is_rough_but_for_the_best(db, directory, monkeypatch, is_damaged):
    monkeypatch.setattr(matrices, "MAX_SCANNED_BYTES", 100)
    monkeypatch.setattr(matrices, "REFINED", 20)
    if is_damaged:
        overwrite(cached(db, directory)[0].file, BYTES + 100, bytes(2000))
    view = Matrices(directory).view(db, SPACE, OWNERS)
    for probe in PROBES.T:
        exact = random_vectors(0) @ probe
        errors = np.abs(view @ probe - exact)
        assert errors[largest(exact, 10)].max() < ERROR < errors.max() < 0.06
        assert ERROR < np.abs(view.unrefined() @ probe - exact).max() < 0.06


def test_a_sparing_scan_is_rough_sooner(db, directory, monkeypatch):
    monkeypatch.setattr(matrices, "MAX_SCANNED_BYTES", 2 * BYTES)
    monkeypatch.setattr(matrices, "REFINED", 20)
    view = Matrices(directory).view(db, SPACE, OWNERS)
    assert ERROR < np.abs(view.sparing() @ PROBES - random_vectors(0) @ PROBES).max() < 0.06
    assert_holds(view, random_vectors(0))


def test_a_very_large_library_scores_the_best_within_a_filter_as_precisely_as_the_best_of_all(
    folder, monkeypatch
):
    def pictures(asked):
        opened = OpenLibrary.of(folder)
        with opened.reading() as snapshot:
            scores = answer(snapshot, asked, opened.references()).found.scores
        return scores.picture, scores.allowed

    monkeypatch.setattr(matrices, "REFINED", 5)
    plants = SearchRequest("a cup of coffee folder:plants")
    chosen = SearchRequest("a cup of coffee", chosen=(Choice(FOLDER, "plants"),))
    for asked in (plants, chosen, SearchRequest("folder:plants", like=CAT)):
        fine, allowed = pictures(asked)
        with monkeypatch.context() as patch:
            patch.setattr(matrices, "MAX_SCANNED_BYTES", 100)
            rough, _ = pictures(asked)
        assert np.count_nonzero(allowed) == 5
        assert np.ptp((rough - fine)[allowed]) < 1e-4 < np.ptp(rough - fine)


def test_growing_in_any_order_keeps_few_files_and_every_vector(directory, monkeypatch):
    monkeypatch.setattr(vector_cache, "MAX_ROWS", 64)
    chance = np.random.default_rng(0)
    expected = np.zeros((200, SPACE.size), np.float32)
    shared = Matrices(directory)
    views = []
    with database.open_for_writing(directory) as db:
        for added in np.split(chance.permutation(200), np.sort(chance.integers(0, 200, 40))):
            expected[added] = random_vectors(0)[added]
            vectors.put(db, SPACE, OWNERS[added], expected[added])
            if chance.random() < 0.5:
                vector_cache.update(db, directory, [SPACE])
            views.append((shared.view(db, SPACE, OWNERS), expected.copy()))
        vector_cache.update(db, directory, [SPACE])
        assert not shared.is_disturbed()
        while views:
            assert_holds(*views.pop())
        del shared  # Windows keeps a file for as long as it is mapped
        vector_cache.update(db, directory, [SPACE])
        counts = [entry.count for entry in cached(db, directory)]
    assert 195 <= sum(counts) <= 200 and len(counts) <= 7


@pytest.mark.parametrize("owners", [OWNERS + 200, OWNERS], ids=["new owners", "the same owners"])
def test_as_many_other_vectors_make_a_file_stale(db, directory, owners):
    before = cached(db, directory)
    db.execute("DELETE FROM vectors")
    vectors.put(db, SPACE, owners, random_vectors(1))
    assert_holds(Matrices(directory).view(db, SPACE, owners), random_vectors(1))
    vector_cache.update(db, directory, [SPACE])
    (entry,) = cached(db, directory)
    assert entry.file != before[0].file and entry.count == 200


def test_a_file_is_not_used_beside_an_older_index_that_will_reuse_its_ids(db, directory):
    db.execute("DELETE FROM vectors WHERE owner > 197")
    shared = Matrices(directory)
    shared.view(db, SPACE, OWNERS[:197])
    vectors.put(db, SPACE, [198], random_vectors(1, 1))
    assert_holds(shared.view(db, SPACE, np.array([198])), random_vectors(1, 1))


def test_files_of_no_scanned_space_and_those_of_format_1_go(db, directory):
    packs = directory / vector_cache.FORMAT_1_FOLDER
    packs.mkdir()
    (packs / "any.200").touch()
    vector_cache.update(db, directory, [])
    assert not list((directory / vector_cache.FOLDER).iterdir()) and not packs.exists()


def test_hubness_and_meaning_lengths_come_with_the_codes(db, directory):
    pictures, meanings = siglip.ANALYSER.space, spaces.meanings(siglip.ANALYSER)
    rows = random_vectors(0, 12, pictures.size)
    for space in (pictures, meanings):
        vectors.put(db, space, OWNERS[:10], rows[:10])
    vector_cache.update(db, directory, [pictures, meanings])
    for space in (pictures, meanings):
        vectors.put(db, space, OWNERS[10:12], rows[10:])
    known = vocabulary.of(pictures)
    shared = Matrices(directory)
    assert shared.view(db, pictures, OWNERS[:12]).hubness == pytest.approx(known.hubness(rows), abs=1e-6)
    lengths = shared.view(db, meanings, OWNERS[:12]).meaning_lengths
    assert lengths == pytest.approx(known.meaning_lengths(rows), abs=1e-6)


def test_a_vector_that_is_not_finite_harms_no_other(db, directory):
    rows = random_vectors(1, 300)
    rows[0, 3], rows[7, 0] = np.nan, np.inf
    vectors.put(db, SPACE, np.arange(201, 501), rows)
    vector_cache.update(db, directory, [SPACE])
    products = Matrices(directory).view(db, SPACE, np.arange(201, 501)) @ PROBES[:, 0]
    assert np.flatnonzero(np.isnan(products)).tolist() == [0, 7]
    assert np.abs(products[8:] - rows[8:] @ PROBES[:, 0]).max() < ERROR


def test_a_library_scores_the_same_through_its_cache_whatever_befalls_it(library, folder, monkeypatch):
    def pictures():
        return {each.path: each.picture for each in opened.search("a cup of coffee", all=True).results}

    opened = library
    with monkeypatch.context() as patch:
        patch.setattr(vector_cache, "SLACK", 2000)
        exact = pictures()
    directory = OpenLibrary.of(folder).directory
    library.index(topics=5)
    with database.read_transaction(directory) as db:
        (entry,) = vector_cache.entries(db, directory, spaces.projections(kcca_model.current()))
    opened = Library(folder)
    coded = pictures()
    assert coded == pytest.approx(exact, abs=0.005)
    overwrite(entry.file, 300, bytes(1000))  # while it is mapped
    assert pictures() == pytest.approx(coded, abs=1e-5)
    variant(CAT, folder / "new.jpg")
    Library(folder).index()
    assert opened.similar(CAT, blend=0)[0].path == "new.jpg"
