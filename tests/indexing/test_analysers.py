"""A new network is one `Analyser` in an engine. Indexing needs to know nothing else of it."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from photobrowser import Library
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines, resnet
from photobrowser.networks.analyser import Analyser
from photobrowser.photos.formats import decoding
from photobrowser.store import database, photos, vectors
from photobrowser.workers import TaskFailed
from tests.folders import CAT, DOGS, shoot

pytestmark = pytest.mark.usefixtures("quick")


class MeanColour:
    def __init__(self, version=1, side=8, replaces=None):
        self.sizes_seen = []
        self.outcome = lambda colour: colour
        self.analyser = Analyser(
            name="colour",
            version=version,
            size=3,
            side=side,
            pixels_of=np.asarray,
            run=self.run,
            replaces=replaces and replaces.analyser,
        )

    def run(self, pixels):
        self.sizes_seen.append(min(pixels.shape[:2]))
        return self.outcome(pixels.mean(axis=(0, 1)))


@pytest.fixture
def folder(tmp_path):
    shoot(CAT, tmp_path / "photos/a.jpg")
    shoot(DOGS, tmp_path / "photos/b.jpg")
    shoot(DOGS, tmp_path / "photos/copy of b.jpg")
    Library(tmp_path / "photos").index()
    return (tmp_path / "photos").resolve()


@pytest.fixture
def index(folder, monkeypatch):
    def index(network, **options):
        engine = replace(engines.BEST, name="colours", analysers=(resnet.ANALYSER, network.analyser))
        monkeypatch.setattr(engines, "ENGINES", (engines.DEFAULT, engine))
        monkeypatch.setattr(engines, "BEST", engine)
        return Library(folder).index(engine="colours", **options)

    return index


def stored(folder, network):
    with database.read_transaction(OpenLibrary.of(folder).directory) as db:
        rows = [
            vectors.one(db, network.analyser.space, photos.record(db, path).picture)
            for path in photos.ids(db)
        ]
    return [row for row in rows if row is not None]


def test_it_runs_once_for_each_picture_on_the_stored_thumbnail(folder, index, monkeypatch):
    monkeypatch.setattr(decoding, "read_photo", lambda file: pytest.fail(f"{file} was read again"))
    network = MeanColour()
    assert [index(network).analysed for _ in range(2)] == [2, 0]
    assert len(network.sizes_seen) == 2
    assert len(stored(folder, network)) == 3


def test_one_that_needs_more_pixels_gets_them_from_the_file(folder, index):
    with Image.open(folder / "a.jpg") as small:
        small.resize((1500, 1000)).save(folder / "a.jpg")
    network = MeanColour(side=900)
    index(network)
    assert max(network.sizes_seen) >= 900


def test_an_empty_result_is_not_sought_again(folder, index):
    network = MeanColour()
    network.outcome = lambda colour: None
    index(network)
    report = index(network)
    assert (len(network.sizes_seen), stored(folder, network), report.warnings) == (2, [], ())


def test_a_failure_hides_no_photo_and_is_tried_again(folder, index):
    def fail(colour):
        raise TaskFailed("out of memory")

    network = MeanColour()
    network.outcome = fail
    report = index(network)
    assert (report.photos, report.failed) == (3, ())
    assert [each.reason for each in report.warnings] == ["a part of its analysis failed: out of memory"] * 2
    report = index(MeanColour())
    assert (report.analysed, report.warnings) == (2, ())


def test_an_old_versions_vectors_go_only_once_the_new_one_covers_the_library(folder, index):
    def stop(progress):
        if progress.stage == engines.BEST.stage:
            raise KeyboardInterrupt

    old = MeanColour()
    new = MeanColour(version=2, replaces=old)
    index(old)
    with pytest.raises(KeyboardInterrupt):
        index(new, progress=stop)
    assert len(stored(folder, old)) == 3
    index(new)
    assert (len(stored(folder, old)), len(stored(folder, new))) == (0, 3)
