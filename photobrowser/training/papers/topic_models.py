"""Three ways to fit LDA to captions: the product's, the paper's and gensim's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from photobrowser.errors import PhotobrowserError
from photobrowser.language.lemmas import ENGLISH, lemma, subject_words
from photobrowser.learning import lda
from photobrowser.learning.arrays import Floats, largest
from photobrowser.learning.bag_of_words import BagOfWords

TOPICS = 50
TOP_WORDS = 10


def subjects(captions: Sequence[str]) -> list[str]:
    """One document of lemmas, without stop words, as the product makes it."""
    return [lemma(word, ENGLISH) for caption in captions for word in subject_words(caption, ENGLISH)]


@dataclass(frozen=True)
class TrainingDocuments:
    texts: Sequence[Sequence[str]]
    bag: BagOfWords

    @classmethod
    def of(cls, texts: Sequence[Sequence[str]]) -> Self:
        bag = BagOfWords.fit(texts, min_documents=2)
        if len(bag.words) < TOP_WORDS:
            raise PhotobrowserError("The training captions have too few words in common to form topics.")
        return cls(texts, bag)

    def numbered(self, texts: Sequence[Sequence[str]]) -> list[list[int]]:
        return [[self.bag.columns[word] for word in text if word in self.bag.columns] for text in texts]


@dataclass(frozen=True)
class Topics:
    documents: TrainingDocuments
    words: Floats  # φ
    infer: Callable[[list[list[int]]], Floats]

    def mixtures(self, captions: Sequence[Sequence[str]]) -> Floats:
        """The smoothed θ of each photo's captions."""
        return self.infer(self.documents.numbered([subjects(each) for each in captions]))

    def top_words(self, count: int = TOP_WORDS) -> list[list[str]]:
        return [[self.documents.bag.words[column] for column in row] for row in largest(self.words, count)]

    def coherence(self, window: int) -> float:
        """The mean NPMI of each topic's likeliest words, in windows of so many words of the captions."""
        from gensim.corpora import Dictionary
        from gensim.models import CoherenceModel

        texts = self.documents.texts
        return float(
            CoherenceModel(
                topics=self.top_words(),
                texts=texts,
                dictionary=Dictionary(texts),
                coherence="c_npmi",
                window_size=window,
                processes=1,
            ).get_coherence()
        )


def ours(documents: TrainingDocuments, count: int = TOPICS) -> Topics:
    fitted_on = documents.numbered([lda.once(text) for text in documents.texts])
    words = lda.LDA(count).fit(fitted_on, len(documents.bag.words)).words_
    return Topics(documents, words, lambda numbered: lda.even_mixtures(lda.topic_counts(numbered, words)))


def papers(documents: TrainingDocuments, count: int = TOPICS) -> Topics:
    """α = 50 / T and β = 200 / W (section 5.2), TF-IDF weights, and add-one smoothing (section 4.3)."""
    alpha = 50 / count
    size = len(documents.bag.words)
    idf = np.maximum(documents.bag.idf, 0)
    model = lda.LDA(count, alpha, 200 / size, idf_weighted=True)
    words = model.fit(documents.numbered(documents.texts), size).words_
    return Topics(
        documents, words, lambda numbered: lda.mixtures(lda.topic_counts(numbered, words, alpha, idf), 1)
    )


def gensims(documents: TrainingDocuments, count: int = TOPICS) -> Topics:
    """Online variational Bayes with gensim's default priors, in ten passes."""
    from gensim.models import LdaModel

    def counted(numbered: list[list[int]]) -> list[list[tuple[Any, Any]]]:
        return [list(zip(*np.unique(np.array(d, int), return_counts=True), strict=True)) for d in numbered]

    model = LdaModel(
        counted(documents.numbered(documents.texts)),
        count,
        dict(enumerate(documents.bag.words)),
        passes=10,
        eval_every=None,
        random_state=0,
    )
    # Its γ already holds the prior, which is the smoothing.
    return Topics(
        documents, model.get_topics(), lambda numbered: lda.mixtures(model.inference(counted(numbered))[0], 0)
    )
