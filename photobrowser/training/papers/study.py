"""What several experiments need, each computed once and only when first asked for."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, partial

from photobrowser.jobs import Progress, Report
from photobrowser.networks.kcca_model import SharedSpace
from photobrowser.training import features, model
from photobrowser.training.papers import kernels, topic_models
from photobrowser.training.papers.dataset import AnalysedSet, Flickr8k
from photobrowser.training.papers.judging import Judge, read_judgements
from photobrowser.training.papers.nouns import count_nouns
from photobrowser.training.papers.protocol import Candidate, Kernel, TaskScores, candidates

GAMMAS = (0.01, 0.03, 0.1, 0.3, 1.0)


@dataclass(frozen=True)
class VisualSystem:
    gamma: float
    validation: dict[float, float]  # by gamma
    candidates: list[Candidate]


@dataclass(frozen=True)
class Study:
    data: Flickr8k
    report: Report

    @cached_property
    def train(self) -> AnalysedSet:
        return self.data.train.analyse(self.report)

    @cached_property
    def dev(self) -> AnalysedSet:
        return self.data.dev.analyse(self.report)

    @cached_property
    def test(self) -> AnalysedSet:
        return self.data.test.analyse(self.report)

    @property
    def features(self) -> Kernel:
        return Kernel(self.train.features, self.dev.features, self.test.features)

    @cached_property
    def logits(self) -> Kernel:
        return kernels.logits(self.features, self.report)

    @cached_property
    def nouns(self) -> Counter[str]:
        self.report(Progress("Finding the nouns"))
        return count_nouns(caption for each in self.data.train.captions for caption in each)

    @cached_property
    def capima(self) -> kernels.CapIma:
        return kernels.capima(self.features, self.train, self.nouns, self.report)

    @cached_property
    def bags(self) -> kernels.Bags:
        return kernels.Bags.of(self.train, self.dev, self.test)

    @cached_property
    def image_kernels(self) -> dict[str, Kernel]:
        return {"ILS": kernels.ils(self.logits), "CapIma": self.capima.probabilities}

    @cached_property
    def plain_systems(self) -> dict[str, list[Candidate]]:
        """Each image kernel with BoW5'."""
        text = self.bags.plain()
        found = {}
        for name, image in self.image_kernels.items():
            self.report(Progress(f"Tuning {name} with BoW5'"))
            found[name] = candidates(image, text)
        return found

    @cached_property
    def visual_system(self) -> VisualSystem:
        """CapIma with BoW5'V. Gamma is chosen at the kappa that suits BoW5', and the rest is tuned again."""
        image = self.capima.probabilities
        plain = self.plain_systems["CapIma"][0]
        validation = {0.0: plain.validation}
        for done, gamma in enumerate(GAMMAS):
            self.report(Progress("Choosing gamma for BoW5'V", done, len(GAMMAS)))
            best, *_ = candidates(image, self.bags.visual(self.capima, gamma), [plain.kappa])
            validation[gamma] = best.validation
        gamma = max(GAMMAS, key=validation.__getitem__)  # at 0 it would be BoW5' again
        self.report(Progress("Tuning CapIma with BoW5'V"))
        return VisualSystem(gamma, validation, candidates(image, self.bags.visual(self.capima, gamma)))

    def training(self) -> model.Training:
        """The product's own training, on Flickr8k's train split. It holds large arrays, so it is not kept."""
        encode = partial(features.of_sentences, report=self.report)
        return model.Training(self.train.features, self.train.captions, encode, self.report)

    @cached_property
    def best(self) -> SharedSpace:
        return self.training().shared_space()

    def scores(self, space: SharedSpace, split: AnalysedSet) -> TaskScores:
        texts = space.project_texts(split.queries, features.of_sentences(split.queries, self.report))
        return TaskScores.of(texts @ space.project_pictures(split.features).T)

    @cached_property
    def judge(self) -> Judge:
        """Of neighbours among the test photos."""
        return Judge.of(self.data.test, self.data.train, read_judgements(self.data))

    @cached_property
    def documents(self) -> topic_models.TrainingDocuments:
        return topic_models.TrainingDocuments.of(
            [topic_models.subjects(each) for each in self.data.train.captions]
        )

    @cached_property
    def topics(self) -> topic_models.Topics:
        self.report(Progress("Fitting our LDA"))
        return topic_models.ours(self.documents)
