"""A new folder's first thumbnails are stored before any network runs, at no cost to the results."""

import numpy as np
import pytest

from photobrowser import Library
from photobrowser.indexing import analyser_inputs, analysis, tasks, visible
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines, kcca_model, resnet
from photobrowser.photos.formats import decoding
from photobrowser.store import database, kept_pixels, photos, pictures, properties, spaces, vectors
from photobrowser.workers import Worker
from tests.folders import SAMPLE_PHOTOS, place

NAMES = [f"{number}.jpg" for number in range(5)]


@pytest.fixture
def folder(tmp_path, monkeypatch, quick):
    monkeypatch.setattr(analysis, "MANY", 4)
    monkeypatch.setattr(analysis, "SCREENFUL", 3)
    return place(tmp_path.resolve() / "photos", dict(zip(NAMES, SAMPLE_PHOTOS, strict=False)))


def with_thumbnails(folder):
    with database.read_transaction(OpenLibrary.of(folder).directory) as db:
        return [name for name in NAMES if pictures.thumbnail(db, photos.record(db, name).picture)]


def assert_as_from_the_files(folder):
    directory = OpenLibrary.of(folder).directory
    model = kcca_model.current()
    with database.read_transaction(directory) as db:
        for name in NAMES:
            picture = photos.record(db, name).picture
            features = tasks.analyse(folder / name, None, [resnet.NAME]).vectors[resnet.NAME]
            assert np.array_equal(vectors.one(db, spaces.FEATURES, picture), features)
            projected = model.space.project_pictures(np.float32([features]))[0]
            assert vectors.one(db, spaces.projections(model), picture) == pytest.approx(projected, abs=1e-3)
    assert not kept_pixels.names(directory)


def test_those_on_screen_come_first_and_a_stopped_run_goes_on_from_them(folder, monkeypatch):
    def announce(progress):
        if progress.stage != engines.DEFAULT.stage:
            visible.announce(OpenLibrary.of(folder).directory, NAMES[2:])

    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(analyser_inputs, "run_analyser", stop)
        Library(folder).index(progress=announce)
    assert with_thumbnails(folder) == NAMES[2:]
    assert len(Library(folder).photos()) == len(NAMES)
    assert not Library(folder).search("a cat").results
    assert Library(folder).index().analysed == len(NAMES)
    assert_as_from_the_files(folder)


def test_each_file_is_decoded_once_and_the_count_only_rises(folder, monkeypatch):
    calls, reports = [], []
    decode = decoding.decode
    monkeypatch.setattr(
        decoding, "decode", lambda *given, **named: calls.append(1) or decode(*given, **named)
    )
    (folder / "!empty.jpg").touch()
    visible.announce(OpenLibrary.of(folder, create=True).directory, ["!empty.jpg"])
    report = Library(folder).index(engine="detailed", progress=reports.append)
    assert [each.path for each in report.failed] == ["!empty.jpg"]
    assert len(calls) == len(NAMES) + 1
    done = [each.done for each in reports if each.stage == engines.DEFAULT.stage]
    assert done == sorted(done)
    assert_as_from_the_files(folder)


def number_in(directory):
    with database.read_transaction(directory) as db, database.read_transaction(directory) as within:
        return [properties.get(db, "number"), properties.get(within, "number")]


@pytest.mark.new_workers
def test_an_index_that_is_kept_open_shows_later_commits(tmp_path):
    with database.open_for_writing(tmp_path) as db, Worker() as worker:
        worker.begin(analysis.KEEP_OPEN, tmp_path)
        for value in (1, 2):
            properties.put(db, "number", value)
            database.commit(db)
            assert worker.call(f"{__name__}:number_in", tmp_path) == [value, value]
