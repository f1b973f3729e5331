import pytest

from photobrowser import Library
from photobrowser.library import OpenLibrary
from photobrowser.store import vector_cache, vectors
from tests.folders import CAT, variant


@pytest.fixture
def packed(library, folder, monkeypatch):
    """The files of a library that counts as large, and what it found while it had none."""
    before = library.search("a cup of coffee", all=True)
    monkeypatch.setattr(vector_cache, "SLACK", 2)
    library.index(topics=len(library.topics()))
    return sorted((OpenLibrary.of(folder).directory / vector_cache.FOLDER).iterdir()), before


def pictures(answer):
    return {each.path: each.picture for each in answer.results}


def test_packs_give_the_same_scores_without_reading_the_rows(packed, folder, monkeypatch):
    files, before = packed
    asked, chunks = [], vectors.chunks
    monkeypatch.setattr(vectors, "chunks", lambda *given: asked.extend(given[2]) or chunks(*given))
    assert len(files) == 3
    assert pictures(Library(folder).search(before.query, all=True)) == pytest.approx(
        pictures(before), abs=1e-5
    )
    assert not any(asked)


def test_photos_newer_than_a_pack_are_found(packed, folder):
    variant(CAT, folder / "new.jpg")
    Library(folder).index()
    assert all(file.exists() for file in packed[0])
    assert Library(folder).similar(CAT, blend=0)[0].path == "new.jpg"


def test_cut_or_missing_packs_change_nothing(packed, folder):
    (first, second, third), before = packed
    first.write_bytes(first.read_bytes()[:5001])
    second.write_bytes(b"")
    third.unlink()
    assert pictures(Library(folder).search(before.query, all=True)) == pytest.approx(
        pictures(before), abs=1e-5
    )
