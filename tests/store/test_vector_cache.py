import os

import numpy as np
import pytest

from photobrowser import Library
from photobrowser.learning.arrays import unit
from photobrowser.library import OpenLibrary
from photobrowser.networks import kcca_model
from photobrowser.networks.analyser import Space
from photobrowser.search.matrices import Matrices
from photobrowser.store import database, properties, spaces, vector_cache, vectors
from tests.folders import CAT, variant

SPACE = Space("picture", "tiny-1", 48)
OWNERS = np.arange(1, 201)


def random_vectors(seed, count=200):
    rows = unit(np.random.default_rng(seed).standard_normal((count, SPACE.size)))
    return rows.astype(np.float16).astype(np.float32)


@pytest.fixture(autouse=True)
def small_libraries_count_as_large(monkeypatch):
    monkeypatch.setattr(vector_cache, "SLACK", 5)


@pytest.fixture
def directory(tmp_path):
    return OpenLibrary.of(tmp_path, create=True).directory


@pytest.fixture
def db(directory):
    """An index with 200 vectors, which are cached."""
    with database.open_for_writing(directory) as db:
        vectors.put(db, SPACE, OWNERS, random_vectors(0))
        vector_cache.update(db, directory, [SPACE])
        yield db


def cached_file(directory):
    (file,) = (directory / vector_cache.FOLDER).iterdir()
    return file


def as_format_1(db, directory):
    """Bare rows, under a name that ends in their count."""
    file = directory / vector_cache.FORMAT_1_FOLDER / f"{properties.identity(db)}-{SPACE.maker}.200"
    file.parent.mkdir()
    file.write_bytes(cached_file(directory).read_bytes()[: 205 * SPACE.size * 4])
    cached_file(directory).unlink()
    return file


def overwrite(file, at, data):
    with file.open("r+b") as stream:
        stream.seek(at)
        stream.write(data)


def swap_two_runs(file):
    data = file.read_bytes()
    overwrite(file, 3072, data[6144:9216] + data[3072:6144])


DAMAGE = {
    "garbage": lambda file: overwrite(file, 5000, np.random.default_rng(1).bytes(2048)),
    "zeros": lambda file: overwrite(file, 5100, bytes(2048)),
    "one bit": lambda file: overwrite(file, 5000, bytes([file.read_bytes()[5000] ^ 1])),
    "other vectors": lambda file: overwrite(file, SPACE.size * 4, random_vectors(1).tobytes()),
    "swapped": swap_two_runs,
    "cut": lambda file: os.truncate(file, 5001),
    "empty": lambda file: os.truncate(file, 0),
}


def test_a_sound_file_serves_and_is_not_written_again(db, directory):
    found = vector_cache.mapped(db, directory, SPACE)
    assert np.array_equal(found.rows[OWNERS], random_vectors(0))
    vectors.put(db, SPACE, [201], random_vectors(1, 1))
    vector_cache.update(db, directory, [SPACE])
    vector_cache.mend(db, directory, [SPACE])
    assert found.stamp.holds()


@pytest.mark.parametrize("rebuild", [vector_cache.update, vector_cache.mend])
@pytest.mark.parametrize("is_format_1", [False, True])
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_never_used_and_is_rebuilt(db, directory, damage, is_format_1, rebuild):
    DAMAGE[damage](as_format_1(db, directory) if is_format_1 else cached_file(directory))
    assert vector_cache.mapped(db, directory, SPACE) is None
    assert np.array_equal(Matrices(directory).view(db, SPACE, OWNERS)[OWNERS - 1], random_vectors(0))
    rebuild(db, directory, [SPACE])
    assert np.array_equal(vector_cache.mapped(db, directory, SPACE).rows[OWNERS], random_vectors(0))


def test_format_1_files_serve_until_the_next_update(db, directory):
    file = as_format_1(db, directory)
    assert vector_cache.mapped(db, directory, SPACE).stamp.file == file
    vector_cache.mend(db, directory, [SPACE])
    assert vector_cache.mapped(db, directory, SPACE).stamp.file == cached_file(directory)
    assert not file.parent.exists()


@pytest.mark.parametrize("owners", [OWNERS + 200, OWNERS], ids=["new owners", "the same owners"])
def test_as_many_other_vectors_make_a_file_stale(db, directory, owners):
    db.execute("DELETE FROM vectors")
    vectors.put(db, SPACE, owners, random_vectors(1))
    assert np.array_equal(Matrices(directory).view(db, SPACE, owners)[OWNERS - 1], random_vectors(1))
    vector_cache.update(db, directory, [SPACE])
    assert np.array_equal(vector_cache.mapped(db, directory, SPACE).rows[owners], random_vectors(1))
    assert cached_file(directory).exists()


def test_a_space_that_is_no_longer_scanned_loses_its_file(db, directory):
    vector_cache.update(db, directory, [])
    assert not list((directory / vector_cache.FOLDER).iterdir())


def test_a_library_scores_the_same_through_its_cache_whatever_befalls_it(library, folder):
    def pictures():
        return {each.path: each.picture for each in opened.search("a cup of coffee", all=True).results}

    opened = library
    before = pictures()
    directory = OpenLibrary.of(folder).directory
    library.index(topics=5)
    with database.read_transaction(directory) as db:
        file = vector_cache.mapped(db, directory, spaces.projections(kcca_model.current())).stamp.file
    opened = Library(folder)
    assert pictures() == pytest.approx(before, abs=1e-5)
    DAMAGE["garbage"](file)  # while it is mapped
    assert pictures() == pytest.approx(before, abs=1e-5)
    variant(CAT, folder / "new.jpg")
    Library(folder).index()
    assert opened.similar(CAT, blend=0)[0].path == "new.jpg"
