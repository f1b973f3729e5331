"""Search loops over an engine's analysers, with weights that name the networks they were fitted for."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from photobrowser import PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines, resnet, themes, vocabulary
from photobrowser.networks.analyser import Analyser
from photobrowser.search.own_words import features as look_features
from photobrowser.search.ranking import evidence, tuning
from photobrowser.search.ranking.tuning import EngineWeights, Gains, Tuning, WeightsForLength
from photobrowser.search.snapshot import EngineInUse
from photobrowser.store import database, vectors
from tests.folders import CAT, COFFEE, DOGS, JETTY, found, variant, write_table

THINGS = ["quokka", "zither", "other"]


def tiny(version, replaces=None):
    """A network with an axis for each of `THINGS`. Its versions put them in different orders."""
    axes = np.roll(np.eye(len(THINGS), dtype=np.float32), version, axis=1)

    def encode(texts):
        return axes[[THINGS.index(text) if text in THINGS else -1 for text in texts]]

    return Analyser(
        name="tiny",
        version=version,
        size=len(THINGS),
        side=8,
        pixels_of=np.asarray,
        run=lambda pixels: None,
        load_text_encoder=lambda threads: encode,
        replaces=replaces,
    )


def weights_for(analyser, gain):
    picture = {"tiny": gain, "constant": -gain / 2}
    both = WeightsForLength(picture, picture, {"needed": 1})
    return EngineWeights("tiny", tuning.makers([resnet.ANALYSER, analyser]), both, both)


@pytest.fixture
def use(folder, monkeypatch):
    """Gives the library an engine with this analyser, and the ranker these weights."""
    shipped = tuning.shipped()

    def use(analyser, *weights):
        engine = replace(engines.BEST, name="tiny", analysers=(resnet.ANALYSER, analyser))
        networks = {**shipped.networks, "tiny-1": Gains(2), "tiny-2": Gains(2)}
        monkeypatch.setattr(engines, "ENGINES", (engines.DEFAULT, engine))
        monkeypatch.setattr(tuning, "shipped", lambda: Tuning(networks, [*shipped.engines, *weights]))
        OpenLibrary.of(folder).change(engine="tiny")

    return use


def analyse(folder, analyser, shown):
    """Stores the vectors of some photos, from a dict of path to what it shows."""
    opened = OpenLibrary.of(folder)
    catalogue = opened.snapshot().catalogue
    owners = [catalogue.pictures[catalogue.rows[path]] for path in shown]
    with database.open_for_writing(opened.directory) as db:
        vectors.put(db, analyser.space, owners, analyser.load_text_encoder(1)(list(shown.values())))
        database.commit(db)


def pictures(library, text):
    return {each.path: each.picture for each in library.search(text, all=True).results}


def test_the_shipped_weights_are_for_the_shipped_networks():
    shipped = tuning.shipped()
    assert shipped.to_json() == Tuning.from_json(shipped.to_json()).to_json()
    for engine in engines.ENGINES:
        versions = [[each for each in (new, new.replaces) if each] for new in engine.analysers]
        for serving in itertools.product(*versions):
            readers = EngineInUse.of(engine, serving).with_text_encoder
            columns = {*evidence.KCCA_COLUMNS, "constant"}
            columns |= {name for each in readers for name in (each.name, evidence.hubness_column(each))}
            assert set(shipped.weights(engine.name, serving).sentence.known) == columns
            for each in serving:
                assert shipped.gains(each.space.maker).suggestions > 0
            for each in readers:
                assert vocabulary.of(each.space).vectors.shape == (len(themes.words()), each.size)


def test_each_photo_is_scored_by_the_best_engine_that_it_has_had(library, folder, use):
    before = pictures(library, "quokka")
    use(tiny(1), weights_for(tiny(1), 16))
    assert pictures(library, "quokka") == before
    assert library.search("quokka").unknown_words == ("quokka",)
    analyse(folder, tiny(1), {JETTY: "quokka", CAT: "zither"})
    sigmoid_of_two = 1 / (1 + np.exp(-2))
    expected = before | {JETTY: sigmoid_of_two, CAT: 1 - sigmoid_of_two}
    assert pictures(library, "quokka") == pytest.approx(expected)
    assert library.search("quokka").unknown_words == ()


def test_a_replaced_network_serves_with_its_own_weights_until_its_vectors_go(library, folder, use):
    old = tiny(1)
    new = tiny(2, replaces=old)
    use(new, weights_for(old, 16), weights_for(new, 8))
    analyse(folder, old, {JETTY: "quokka", COFFEE: "zither"})
    analyse(folder, new, {JETTY: "zither", COFFEE: "quokka"})
    assert pictures(library, "quokka")[JETTY] == pytest.approx(1 / (1 + np.exp(-2)))
    with database.open_for_writing(OpenLibrary.of(folder).directory) as db:
        db.execute("DELETE FROM vectors WHERE maker = 'tiny-1'")
        database.commit(db)
    assert pictures(library, "quokka")[COFFEE] == pytest.approx(1 / (1 + np.exp(-1)))


def test_weights_for_other_networks_are_refused_by_name(library, folder, use):
    use(tiny(2), weights_for(tiny(1), 16))
    analyse(folder, tiny(2), {JETTY: "quokka"})
    with pytest.raises(PhotobrowserError, match=r"tiny engine uses .*tiny-2.*ranker\.json.*tiny-1"):
        library.search("quokka")
    with pytest.raises(PhotobrowserError, match="no gains for the network tiny-3"):
        tuning.shipped().gains("tiny-3")


@pytest.fixture
def with_bolek(library, folder, quick):
    for number in range(1, 8):
        variant(DOGS, folder / f"{number}.jpg", number)
    write_table(folder, {f"{number}.jpg": "Bolek" for number in range(1, 5)} | {JETTY: "Our jetty"})
    library.index()


def test_own_words_are_learned_from_a_new_network(with_bolek, library, folder, use, monkeypatch):
    assert COFFEE not in found(library, "Bolek")
    use(tiny(1), weights_for(tiny(1), 16))
    monkeypatch.setattr(look_features, "DIRECT_GAIN", 30)
    alike = [COFFEE, *(f"{number}.jpg" for number in range(1, 5))]
    analyse(
        folder, tiny(1), {each.path: "other" for each in library.photos()} | dict.fromkeys(alike, "quokka")
    )
    assert set(alike) <= set(found(library, "Bolek")) <= {*alike, "5.jpg", "6.jpg", "7.jpg", DOGS}
    assert "Bolek" in library.describe(COFFEE).words
