"""The sample photos, with seven more of its dogs. Four of those are captioned with a name."""

import shutil
from pathlib import Path

import pytest

from photobrowser import Library, locations
from photobrowser.library import OpenLibrary
from photobrowser.search import request
from photobrowser.search.request import SearchRequest
from photobrowser.search.scores import DEFAULT_BLEND
from tests.folders import DOGS, variant, write_table
from tests.quick import index_in_process

NAME = "Biscuit"
CAPTIONED = [f"{number}.jpg" for number in range(1, 5)]
GUESSED = ["5.jpg", "6.jpg", "7.jpg", DOGS]


@pytest.fixture
def pets(indexed_pets, tmp_path):
    return _copy(indexed_pets, tmp_path)


@pytest.fixture(scope="session")
def indexed_pets(indexed_sample, tmp_path_factory):
    root = tmp_path_factory.mktemp("pets")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHOTOBROWSER_HOME", str(root / "home"))
        index_in_process(patch)
        folder = _copy(indexed_sample, root).folder
        for number in range(1, 8):
            variant(DOGS, folder / f"{number}.jpg", number)
        write_table(folder, dict.fromkeys(CAPTIONED, NAME))
        Library(folder).index()
        return OpenLibrary.of(folder)


def _copy(library, root):
    stored = shutil.copytree(library.directory, locations.home() / "libraries" / "pets")
    copy = OpenLibrary(Path(stored))
    copy.locate(shutil.copytree(library.folder, root.resolve() / "photos"))
    return copy


def matches(pets, query=NAME, blend=DEFAULT_BLEND):
    """Whether each is a guess, by path and best first."""
    with pets.reading() as snapshot:
        found = request.answer(snapshot, SearchRequest(query), pets.references()).found
    ranking = found.scores.rank(blend)
    return {
        snapshot.catalogue.paths[row]: found.guessed is not None and bool(found.guessed[row])
        for row in ranking.rows[: ranking.matches]
    }


def guesses(pets, query=NAME):
    return sorted(path for path, is_guess in matches(pets, query).items() if is_guess)


def answers(pets):
    return {each.target.path: each.is_yes for each in pets.typed.corrections()}
