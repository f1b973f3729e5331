import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from photobrowser.language.lemmas import languages_of, lemma, lemmas, subject_words
from photobrowser.language.words import fold, tokens, words


def test_lemmas_suit_captions():
    assert lemmas("Dogs sitting in leaves, wearing glasses") == [
        "dog",
        "sit",
        "in",
        "leaf",
        "wear",
        "glasses",
    ]


def test_stop_words_follow_the_language():
    found = subject_words("Der Mann und die Hunde spielen im Schnee", "de")
    assert [lemma(word, "de") for word in found] == ["mann", "hund", "spielen", "schnee"]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["Anna", "Rex 2019"], ["en"]),
        (["Die Kinder spielen am Strand", "Ein Hund im Schnee"], ["de"]),
        (["Oma am Strand", "Weihnachten bei Opa", "Max mit Hund"], ["de"]),
        (["Hana and Ben in Krakow", "Kofi, dog in Bergen"], ["en"]),
        (["Les enfants jouent sur la plage", "Un chien dans la neige"], ["fr"]),
        (["A dog runs in the snow with a ball"] * 3 + ["Los niños juegan en la playa"] * 2, ["en", "es"]),
    ],
)
def test_languages_are_told(texts, expected):
    assert languages_of(texts) == expected


def test_case_and_accents_fold_away():
    assert [fold(each) for each in ("ZÜRICH", "Łódź", "Straße", "ΑΘΉΝΑ")] == [
        "zurich",
        "lodz",
        "strasse",
        "αθηνα",
    ]


@given(st.text())
def test_tokens_do_not_depend_on_the_unicode_form(text):
    assert tokens(words(unicodedata.normalize("NFD", text))) == tokens(words(text))
