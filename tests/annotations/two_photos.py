"""Fixtures: a library of a cat, 1.jpg, and dogs, 2.jpg, with sidecars on."""

import shutil

import pytest

from photobrowser import Library
from photobrowser.library import OpenLibrary
from tests.folders import CAT, DOGS, shoot
from tests.quick import quickly_indexed

__all__ = ["folder", "indexed", "library", "opened"]


@pytest.fixture(scope="session")
def indexed(tmp_path_factory, networks):
    folder = tmp_path_factory.mktemp("rated").resolve() / "photos"
    shoot(CAT, folder / "1.jpg", "2019:07:14 10:15:30", "Camera", "From the camera")
    shoot(DOGS, folder / "2.jpg")
    return quickly_indexed(folder, sidecars=True)


@pytest.fixture
def opened(indexed, tmp_path, home, quick):
    opened = OpenLibrary(shutil.copytree(indexed.directory, home / "libraries/rated"))
    opened.locate(shutil.copytree(indexed.folder, tmp_path.resolve() / "photos"))
    opened.typed._sentence_encoder = lambda: None
    Library(opened.folder).index()
    return opened


@pytest.fixture
def folder(opened):
    return opened.folder


@pytest.fixture
def library(folder, opened):
    library = Library(folder)
    library._opened = opened  # which loads no network
    return library
