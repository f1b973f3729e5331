"""What counts as a match: nothing for nonsense and absent things, and the same in any language."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from photobrowser import Library
from photobrowser.library import OpenLibrary
from photobrowser.networks import siglip, themes, vocabulary
from photobrowser.search import examples, notices
from photobrowser.search.ranking import adjusting, ranker, tuning
from photobrowser.search.ranking import shown_words as seen_words
from photobrowser.search.ranking.ranker import Peak
from photobrowser.store import spaces
from photobrowser.training import personal
from tests.benchmarks.short_queries import QUERIES
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, SAMPLE_PHOTOS, found, place, write_table

NAMES = {path: f"{number:03}.jpg" for number, path in enumerate(SAMPLE_PHOTOS)}
NAMES[COFFEE] = "Windermere/IMG_0001.jpg"
# They say what the pictures do not show, so only their meaning can find them.
FOREIGN = {
    NAMES[JETTY]: "おばあちゃんの誕生日ケーキ",
    NAMES[FLOWER]: "Die Reparatur meines alten Fahrrads",
    NAMES[CAT]: "Свадьба моего брата",
}
CUT_OFFS = st.sampled_from([each.cut_off for each in tuning.shipped().engines])
SCORES = st.floats(-20, 20)


@pytest.fixture(scope="module")
def detailed(tmp_path_factory, networks):
    """The sample photos without their names and captions, and one `Library`, which keeps its networks."""
    root = tmp_path_factory.mktemp("detailed")
    place(root / "photos", {name: path for path, name in NAMES.items()})
    write_table(root / "photos", FOREIGN)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHOTOBROWSER_HOME", str(root / "home"))
        library = Library(root / "photos")
        library.index(engine="detailed")
        return library, OpenLibrary.of(root / "photos")


@pytest.mark.parametrize("query", ["asdfgh", "plixtor", "sdf sdf sdf", "giraffe", "a wedding in a church"])
def test_nonsense_and_absent_things_match_nothing(detailed, library, query):
    assert found(detailed[0], query, blend=0) == []
    assert found(library, query) == []


def test_the_suggested_searches_find_something_with_the_detailed_engine(detailed):
    library, opened = detailed
    with opened.reading() as snapshot:
        suggested = examples.of_library(snapshot, opened.references())
    assert suggested and all(found(library, each.text) for each in suggested)


def test_a_word_finds_the_same_in_any_language(detailed):
    english = found(detailed[0], "dog")
    assert NAMES[DOGS] in english
    assert [found(detailed[0], word) for word in ("Hund", "perro", "犬")] == [english] * 3


def test_a_colour_finds_photos_of_that_colour(detailed):
    yellow = found(detailed[0], "yellow", blend=0)
    assert NAMES[FLOWER] in yellow
    assert NAMES["people-and-things/coins.jpg"] not in yellow
    assert len(yellow) < len(NAMES) / 3


def test_captions_count_by_meaning_in_any_language(detailed):
    queries = ["grandma's birthday cake", "fixing my old bicycle", "my brother's wedding"]
    assert [found(detailed[0], each, blend=1, all=True)[0] for each in queries] == list(FOREIGN)


def test_look_alikes_match_a_name_only_if_the_engine_recognises_its_photos(detailed, monkeypatch):
    assert found(detailed[0], "windermere") == [NAMES[COFFEE]]
    monkeypatch.setattr(adjusting, "RECOGNISED", -np.inf)
    assert NAMES["landscapes/boats.jpg"] in found(detailed[0], "windermere")


def test_a_file_name_that_is_not_there_matches_nothing(detailed):
    assert found(detailed[0], "IMG 0001") == [NAMES[COFFEE]]
    assert [found(detailed[0], each) for each in ("IMG_9999.jpg", "img 9999")] == [[], []]


@pytest.mark.parametrize("blend", [0.5, 0.6, 0.75, 0.9])
def test_a_fitting_caption_makes_no_match_of_photos_without_one(detailed, blend):
    matches = found(detailed[0], "the repair of my old bicycle at home", blend=blend)
    assert set(matches) <= set(FOREIGN)


def test_every_caption_gets_its_meaning(detailed):
    snapshot = detailed[1].snapshot()
    assert np.array_equal(snapshot.vectors(spaces.meanings(siglip.ANALYSER)).present, snapshot.is_written)


def test_the_words_that_photos_show(detailed):
    snapshot = detailed[1].snapshot()
    shown = seen_words.shown(snapshot, np.arange(len(snapshot)))
    assert [snapshot.catalogue.paths[row] for row in np.flatnonzero(shown["cat"])] == [NAMES[CAT]]
    assert np.array_equal(seen_words.shows(snapshot, "Cat"), shown["cat"])
    assert "giraffe" not in shown
    assert seen_words.shows(snapshot, "plixtor") is None


def test_an_unknown_word_matches_only_where_it_is_written(library):
    library.set_caption(JETTY, "Zorblat")
    assert found(library, "zorblat") == [JETTY]
    assert CAT not in found(library, "zorblat cat")
    assert found(library, "zorblat cat", blend=0, all=True)[0] == CAT
    assert notices.unknown_words("zorblat", ["zorblat"]).endswith("only where it is written.")
    assert notices.unknown_words("zorblat cat", ["zorblat"]).endswith("ranked by the other words.")


@given(CUT_OFFS, SCORES, st.integers(1, 10**7), st.integers(1, 10**7))
def test_more_photos_or_nonsense_never_loosen_the_cut_off(fitted, best, one, other):
    few, many = (Peak(best, best, photos) for photos in sorted((one, other)))
    assert ranker.cut_off(fitted, few) <= ranker.cut_off(fitted, many)
    assert ranker.cut_off(fitted, few) <= ranker.cut_off(fitted, few, is_nonsense=True)


@given(CUT_OFFS, SCORES, SCORES, st.integers(1, 10**7))
def test_a_better_best_photo_is_never_less_of_a_match(fitted, one, other, photos):
    low, high = (best - ranker.cut_off(fitted, Peak(best, best, photos)) for best in sorted((one, other)))
    assert low <= high + 1e-9


@given(CUT_OFFS, st.sampled_from([1000, 100_000]))
def test_a_thing_that_many_photos_probably_show_is_found(fitted, photos):
    z = np.full(photos, -8, np.float32)
    z[: photos // 5] = -0.5
    assert -8 < ranker.cut_off(fitted, Peak.of(z)) < -0.5
    z[1:] = -8
    z[0] = -2
    assert ranker.cut_off(fitted, Peak.of(z)) > -2


def test_the_shipped_vectors_are_those_of_the_words(detailed):
    known = vocabulary.of(siglip.ANALYSER.space)
    encoders = detailed[1].snapshot().encoders
    for row in (0, len(known.vectors) // 2, -1):
        assert encoders.for_pictures(siglip.ANALYSER, themes.words()[row]) @ known.vectors[row] > 0.98
    meanings = np.stack([known.meaning(each) for each in known.vectors[:5]])
    cosines = known.vectors[:5] @ meanings[0] / known.meaning_lengths(known.vectors[:5])
    assert cosines == pytest.approx(meanings @ meanings[0], abs=0.01)


def test_the_short_queries_name_photos_that_exist(shared_data):
    names = {each.name for each in personal.photos(shared_data / "personal")}
    assert len({each.text for each in QUERIES}) == len(QUERIES)
    for query in QUERIES:
        assert query.relevant | query.unsure <= names
        assert not query.relevant & query.unsure
        assert bool(query.relevant) != (query.kind in (personal.ABSENT, personal.NONSENSE))
