"""Which topics a fit finds, what they are called, and which photos they hold."""

import itertools
import shutil
from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from photobrowser import Library
from photobrowser.indexing.topics import choosing, documents, model, seen, twins
from photobrowser.indexing.topics.candidates import Candidate, Kind
from photobrowser.library import OpenLibrary
from photobrowser.networks import resnet, siglip, themes, word_chances
from photobrowser.store import database, seen_words, topics
from photobrowser.store.seen_words import KEPT_WORDS, SeenWords
from tests.benchmarks import noise
from tests.folders import CAT, COFFEE, DOGS, SAMPLE, variant
from tests.topics import listed

LOOKS = {
    "dog": ["dog", "puppy", "grass"],
    "bird": ["bird", "heron", "lake"],
    "fox": ["fox", "deer", "grass"],
    "lizard": ["lizard", "frog", "rocks"],
    "food": ["meal", "pasta", "lunch"],
    "peak": ["mountain", "summit", "clouds"],
    "aurora": ["northern lights", "stars", "night"],
    "boat": ["boat", "harbour", "sea"],
    "umbrella": ["umbrella", "parasol", "rain"],
    "wall": ["wall", "texture", "bricks"],
}


def found_in(*groups, languages=("en",), count=None):
    """Each group is a number of photos, what they look like, and their captions. Photos count from 1."""
    looks = [look for size, look, *_ in groups for _ in range(size)]
    texts = [
        text for size, _, *its in groups for text in itertools.islice(itertools.cycle(its or [""]), size)
    ]
    rows = [(at, at * bool(text), [text] if text else []) for at, text in enumerate(texts, 1)]
    read = documents.of(rows, languages)
    words = np.zeros((len(rows), KEPT_WORDS), np.int16)
    words[:, :3] = [[themes.words().index(word) for word in LOOKS[look]] for look in looks]
    chances = np.zeros(words.shape, np.float16)
    chances[:, :3] = 0.6, 0.25, 0.05
    sights = SeenWords(read.pairs[:, 0], words, chances, ["any"], np.ones(len(rows), np.int8))
    fitted = model.fit(read, sights, count, [])
    assigned = model.assign(read, sights, fitted, None, np.ones(len(rows), bool))
    return {each.name: each for each in choosing.choose(read, sights, fitted, assigned, count)}


def members(topic):
    return sorted(topic.pictures.tolist())


def test_a_photo_is_in_a_topic_only_if_it_fits_the_name():
    found = found_in((12, "dog"), (12, "peak"), (9, "food", "Lunch"), (1, "food", "A mountain"), (9, "wall"))
    assert {name: members(each) for name, each in found.items()} == {
        "Dogs": [*range(1, 13)],
        "Mountains": [*range(13, 25)],
        "Lunch": [*range(25, 35)],
    }
    assert set(found["Dogs"].words) == set(LOOKS["dog"])


def test_small_subjects_share_a_wider_theme():
    assert list(found_in((3, "fox"), (3, "bird"), (3, "lizard"), (20, "wall"))) == ["Animals"]
    found = found_in((3, "fox"), (3, "lizard"), (20, "bird"))
    assert list(found) == ["Birds", "Animals"]
    assert members(found["Animals"]) == [*range(1, 7)]


def test_a_place_and_the_themes_in_it_are_all_topics():
    there = [(10, look, "Our week in Lofoten", "Lofoten at last") for look in ("aurora", "boat", "wall")]
    found = found_in(*there, (40, "food"))
    assert set(found) == {"Lofoten", "Northern lights", "Boats", "Food"}
    assert members(found["Northern lights"]) == [*range(1, 11)]
    assert set(range(21, 31)) < set(members(found["Lofoten"])) < set(range(1, 31))


def test_the_narrower_of_two_places_names_their_photos():
    for look in "boat", "wall":
        for place, country in ("Lofoten", "Norway"), ("Tuscany", "Italy"):
            assert set(found_in((20, look, f"{place}, {country}"), (40, "food"))) == {place, "Food"}


def test_a_few_captions_with_a_name_make_a_topic_among_many_seen_words():
    others = [(40, look) for look in LOOKS if look != "peak"]
    found = found_in((30, "peak"), (8, "peak", "Below Annapurna", "Annapurna at last"), *others)
    assert members(found["Annapurna"]) == [*range(31, 39)]


def test_the_users_own_words_are_the_better_name():
    pet = 10, "dog", "A walk with Bruno", "Our Bruno asleep", "Here comes Bruno"
    assert set(found_in(pet, (12, "food"), (8, "umbrella", "Umbrellas", "My umbrella"))) == {
        "Bruno",
        "Food",
        "Umbrellas",
    }
    dogs = 10, "dog", "Die Hunde spielen im Garten", "Ein Hund und ein Ball", "Unser Hund"
    peaks = 10, "peak", "Wir wandern auf den Berg", "Zwei hohe Berge"
    assert set(found_in(dogs, peaks, languages=["de"])) == {"Hund", "Berg"}


def test_gear_credits_and_a_name_on_everything_make_no_topic():
    noisy = list(noise.added({str(number): "A day in Norway" for number in range(60)}).values())
    found = found_in((30, "boat", *noisy[:30]), (30, "peak", *noisy[30:]))
    assert set(found) == {"Boats", "Mountains"}
    assert set(found_in((3, "bird", "A day in Lofoten"))) == {"Birds"}
    assert {word for each in found.values() for word in each.words} <= {*themes.words(), "Norway"}


def test_a_number_of_topics_keeps_the_largest():
    assert set(found_in((20, "dog"), (6, "boat"), (30, "food"), (5, "peak"), count=2)) == {"Dogs", "Food"}


@st.composite
def some_candidates(draw):
    found = []
    for name, wider in ("Dogs", "Animals"), ("Cats", "Animals"), ("Animals", ""), ("Caves", ""), ("Cave", ""):
        rows = np.array(draw(st.lists(st.integers(0, 24), unique=True, max_size=20)), np.int64)
        kind = draw(st.sampled_from([Kind.PROPER_NAME, Kind.SUBJECT])) if name == "Cave" else Kind.THEME
        found.append(Candidate(name, kind, 2, rows, np.linspace(1, 0.2, len(rows)), wider))
    return found


@given(some_candidates())
def test_no_two_topics_are_twins(found):
    chosen = twins.distinct(found, 3, 4.5)
    for each in chosen:
        assert len(each) >= 3
        assert set(each.rows) <= set(next(other for other in found if other.name == each.name).rows)
    for one, other in itertools.combinations(chosen, 2):
        assert not one.has_name_of(other)
        assert 2 * len(one.shared(other)) < min(len(one), len(other))


def test_the_shipped_words_and_themes_agree():
    assert len(set(themes.words())) == len(themes.words())
    assert all(1 <= len(each.name.split()) <= 3 for each in themes.themes())
    for analyser in resnet.ANALYSER, siglip.ANALYSER:
        chances = word_chances.chances(analyser.space, np.eye(1, analyser.size, dtype=np.float32))
        assert chances.shape == (1, len(themes.words()))


def test_the_sample_has_clear_topics(whole_sample):
    found = {name: {Path(path).stem for path in paths} for name, paths in listed(whole_sample).items()}
    assert {"heron", "kingfisher", "osprey", "toucan"} <= found["Birds"]
    assert {"chambord", "schwerin"} <= found["Castles and ruins"]
    assert "mountain-trail" in found["Mountains"]
    assert not {"pancakes", "breaker", "red-panda"} & found["Mountains"]  # only their captions say so
    assert len(set().union(*found.values())) >= 70


def test_a_few_more_photos_join_the_topics_as_they_are(library, folder):
    directory = OpenLibrary.of(folder).directory
    with database.read_transaction(directory) as db:
        fitted = topics.load(db)
    before = {each.label for each in library.topics()}
    variant(CAT, folder / "new.jpg")
    library.index()
    with database.read_transaction(directory) as db:
        assert np.array_equal(topics.load(db).words, fitted.words)
    assert {each.label for each in library.topics()} == before
    assert any({"new.jpg", CAT} <= set(each.photos) for each in library.topics())


def test_words_are_seen_by_the_best_network_that_has_seen_the_picture(tmp_path, networks):
    def best_words():
        with database.read_transaction(OpenLibrary.of(tmp_path).directory) as db:
            stored = seen_words.load(db, list(seen.methods(db)))
        return sorted(zip(stored.seen_with.tolist(), stored.words[:, 0].tolist(), strict=True))

    for path in CAT, COFFEE:
        shutil.copy(SAMPLE / path, tmp_path)
    library = Library(tmp_path)
    library.index()
    assert [network for network, _ in best_words()] == [1, 1]
    library.index(engine="detailed")
    shutil.copy(SAMPLE / DOGS, tmp_path)
    library.index(engine="fast")
    (fast, _), *detailed = best_words()
    assert fast == 1
    assert [(network, themes.words()[word].split()[-1]) for network, word in detailed] == [
        (2, "cat"),
        (2, "coffee"),
    ]
