"""The detailed pass decodes no photo again, and its vectors are as good as if it had."""

import numpy as np
import pytest
from PIL import Image

from photobrowser import Library
from photobrowser.indexing import tasks
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines, siglip
from photobrowser.photos.formats import decoding
from photobrowser.store import database, kept_pixels, photos, vectors
from tests.folders import CAT, DOGS, SAMPLE, place

pytestmark = pytest.mark.usefixtures("quick")
NAMES = ["a.jpg", "b.jpg"]


@pytest.fixture
def folder(tmp_path):
    return place(tmp_path.resolve() / "photos", dict(zip(NAMES, (CAT, DOGS), strict=True)))


@pytest.fixture
def decoded(monkeypatch):
    calls = []
    decode = decoding.decode
    monkeypatch.setattr(
        decoding, "decode", lambda *given, **named: calls.append(1) or decode(*given, **named)
    )
    return calls


def directory(folder):
    return OpenLibrary.of(folder).directory


def cosines_to_the_files(folder, names=NAMES):
    with database.read_transaction(directory(folder)) as db:
        stored = [vectors.one(db, siglip.ANALYSER.space, photos.record(db, name).picture) for name in names]
    fresh = [tasks.analyse(folder / name, None, [siglip.NAME]).vectors[siglip.NAME] for name in names]
    return (np.float32(stored) * np.float32(fresh)).sum(axis=1)


def stop_before_the_detailed_pass(folder):
    def stop(progress):
        if progress.stage == engines.BEST.stage:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Library(folder).index(engine="detailed", progress=stop)


def test_each_photo_is_decoded_once_a_panorama_too_and_nothing_is_left(folder, decoded):
    Image.open(SAMPLE / CAT).resize((2000, 400)).save(folder / "b.jpg")
    Library(folder).index(engine="detailed")
    assert len(decoded) == 2
    assert cosines_to_the_files(folder) == pytest.approx(1, abs=0.001)
    assert not (directory(folder) / kept_pixels.FOLDER).exists()


def test_a_library_that_had_the_fast_engine_gives_its_thumbnails(folder, decoded):
    Library(folder).index()
    assert not kept_pixels.names(directory(folder))
    Library(folder).index(engine="detailed")
    assert len(decoded) == 2
    assert cosines_to_the_files(folder).min() > 0.88


def test_they_are_kept_from_the_moment_that_the_engine_is_chosen(folder):
    def choose(progress):
        if progress.stage == engines.DEFAULT.stage and not progress.done:
            OpenLibrary.of(folder).change(engine="detailed")

    Library(folder).index(progress=choose)
    assert len(kept_pixels.names(directory(folder))) == 2


def test_beyond_the_limit_and_for_a_damaged_file_the_thumbnail_serves(folder, decoded, monkeypatch):
    monkeypatch.setattr(kept_pixels, "MAX_FILES", 1)
    stop_before_the_detailed_pass(folder)
    (file,) = (directory(folder) / kept_pixels.FOLDER).iterdir()
    whole = file.read_bytes()
    file.write_bytes(whole[:9000] + bytes(4096) + whole[9000 + 4096 :])
    assert Library(folder).index().analysed == 2
    assert len(decoded) == 2
    assert cosines_to_the_files(folder).min() > 0.88


def test_they_go_with_their_photo_and_with_the_engine(folder):
    stop_before_the_detailed_pass(folder)
    assert len(kept_pixels.names(directory(folder))) == 2
    (folder / "b.jpg").unlink()
    stop_before_the_detailed_pass(folder)
    assert len(kept_pixels.names(directory(folder))) == 1
    Library(folder).index(engine="fast")
    assert not kept_pixels.names(directory(folder))
