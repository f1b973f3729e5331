"""Which words get guesses, and what an answer to a guess does to a search."""

import random

import numpy as np

from photobrowser import Library
from photobrowser.learning import few_examples
from photobrowser.search.own_words import looks
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, SAMPLE_PHOTOS
from tests.pets import CAPTIONED, GUESSED, NAME, guesses, matches


def caption(pets, paths, text):
    pets.typed.save_captions({pets.typed.target(path): text for path in paths})


def answer(pets, path, is_yes, word=NAME):
    return pets.typed.correct({path: None}, word, is_yes)


def test_a_name_gets_guesses_without_an_indexing_run(pets):
    for name, query in (("Bear", "Bear"), ("Sea Breeze at last", "sea breeze"), ("ポチの散歩", "ポチ")):
        caption(pets, CAPTIONED, name)
        assert set(GUESSED[:3]) <= set(guesses(pets, query)) <= set(GUESSED), name


def test_a_word_that_the_engine_sees_or_that_has_no_look_gets_none(pets):
    caption(pets, CAPTIONED, "Dog, 4711")
    caption(pets, [CAT, COFFEE, FLOWER, JETTY], "Holiday with Zofia")
    assert [guesses(pets, word) for word in ("dog", "dogs", "4711", "holiday", "Zofia")] == [[]] * 5
    assert set(GUESSED) <= set(matches(pets, "dog"))


def test_the_detailed_engine_sees_everyday_words_in_any_language(pets, quick):
    for path in set(SAMPLE_PHOTOS[10:]) - {DOGS}:  # each costs a pass through the large network
        (pets.folder / path).unlink()
    Library(pets.folder).index(engine="detailed")
    caption(pets, CAPTIONED, "Hund, 犬, Bear, Biscuit")
    assert guesses(pets, "Hund") == guesses(pets, "犬") == []
    for name in ("Bear", "Biscuit"):
        assert set(GUESSED[:3]) <= set(guesses(pets, name)) <= set(GUESSED), name


def test_answers_hold_at_every_blend_and_for_every_spelling(pets, cli):
    answer(pets, JETTY, True)
    answer(pets, "5.jpg", True, "biscuit")
    answer(pets, "6.jpg", False)
    for blend in (0, 0.5, 0.9, 1):
        found = matches(pets, "BISCUITS", blend)
        assert (found[JETTY], found["5.jpg"], "6.jpg" in found) == (False, False, False)
    assert set(list(matches(pets))[4:6]) == {JETTY, "5.jpg"}
    assert "6.jpg" not in matches(pets, "Biscuit dog")
    assert "6.jpg" in matches(pets, "dog")
    assert "5.jpg" not in matches(pets, "dog without Biscuit")
    (printed,) = cli("search", pets.folder, NAME)
    assert {each["path"]: each["guess"] for each in printed["results"]} == matches(pets)


def test_a_refusal_moves_the_other_guesses_and_gives_way_to_a_caption(pets):
    library = Library(pets.folder)

    def score():
        return next(each.picture for each in library.search(NAME, all=True).results if each.path == "7.jpg")

    before = score()
    assert NAME in library.describe("6.jpg").words
    answer(pets, "6.jpg", False)
    assert score() < before
    assert NAME not in library.describe("6.jpg").words
    caption(pets, ["6.jpg"], NAME)
    assert matches(pets)["6.jpg"] is False


def test_a_look_is_fitted_again_only_after_an_edit_that_bears_on_it(pets, monkeypatch):
    def scores(library):
        return {each.path: each.picture for each in library.search(NAME, all=True).results}

    fits = []
    fit = few_examples.fit
    monkeypatch.setattr(few_examples, "fit", lambda *given: fits.append(given) or fit(*given))
    library = Library(pets.folder)
    scores(library)
    caption(pets, CAPTIONED[:1], f"{NAME} again")
    carried = scores(library)
    assert len(fits) == 1
    assert carried == scores(Library(pets.folder))
    caption(pets, GUESSED[:1], NAME)
    assert scores(library) != carried
    assert len(fits) == 3


def test_examples_that_do_not_stand_apart_have_no_common_look(pets):
    chance = random.Random(0)
    verdicts = set()
    with pets.reading() as snapshot:
        dogs = [snapshot.catalogue.rows[path] for path in (*CAPTIONED, *GUESSED)]
        for pool in (dogs, range(len(snapshot))) * 8:
            rows = tuple(chance.sample(pool, chance.randrange(2, 8)))
            written = chance.randrange(len(rows) + 1)
            examples = looks.Examples(rows[:written], rows[written:], ())
            look = looks.learn(snapshot, examples)
            verdicts.add((looks.may_be_common(snapshot, examples), bool(look and look.is_common)))
    assert {(True, True), (False, False)} <= verdicts and (False, True) not in verdicts


def test_the_background_is_spread_evenly_and_outlasts_most_new_photos():
    samples = [looks._drawn(np.arange(1, count), 100) for count in range(10_000, 10_200)]
    assert np.diff(samples[0]).max() < 300
    assert len({each.tobytes() for each in samples}) < 6


def test_a_large_library_is_sampled_and_shortlisted(pets, monkeypatch):
    monkeypatch.setattr(looks, "MAX_BACKGROUND", 20)
    monkeypatch.setattr(looks, "MAX_CANDIDATES", 10)
    assert guesses(pets) == sorted(GUESSED)
