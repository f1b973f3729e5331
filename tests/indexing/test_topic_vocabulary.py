import numpy as np
import pytest
from gensim.corpora import Dictionary

from photobrowser.indexing.topics import model


@pytest.mark.parametrize("seed", range(30))
def test_the_vocabulary_is_that_of_gensim_in_its_order(seed, monkeypatch):
    chance = np.random.default_rng(seed)
    monkeypatch.setattr(model, "MAX_VOCABULARY", int(chance.integers(5, 60)))
    texts = [
        [f"w{number}" for number in chance.zipf(1.3, chance.integers(0, 12))]
        for _ in range(chance.integers(1, 3 * model.MIN_DOCUMENTS_TO_PRUNE))
    ]
    dictionary = Dictionary(texts)
    if len(texts) >= model.MIN_DOCUMENTS_TO_PRUNE:
        dictionary.filter_extremes(model.MIN_WORD_DOCUMENTS, model.MAX_WORD_SHARE, model.MAX_VOCABULARY)
    assert model.vocabulary_of(texts) == [dictionary[number] for number in range(len(dictionary))]


def test_where_pruning_would_leave_no_word_all_are_kept():
    assert model.vocabulary_of([["dog", "cat"]] * model.MIN_DOCUMENTS_TO_PRUNE) == ["cat", "dog"]
