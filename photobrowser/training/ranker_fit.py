"""Fitting the shipped ranker, and the vocabulary's vectors for a new network.

    python -m photobrowser.training.ranker_fit DATA_DIR SHORT_QUERIES WORK_DIR

The KCCA model in use must not have seen COCO's tuning photos: models/ranker.md has the steps.
"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from photobrowser import locations
from photobrowser.jobs import Progress
from photobrowser.networks import engines, vocabulary
from photobrowser.networks.analyser import Analyser
from photobrowser.search.ranking import tuning
from photobrowser.search.ranking.tuning import EngineWeights, Gains, Tuning
from photobrowser.training import personal, ranker_data, ranker_weights, trials, vocabulary_fit
from photobrowser.training.trials import Trial

PUBLIC_PHOTOS = 500  # of each public set
FIRST_GAINS = Gains(suggestions=2.0)  # for a new network: SigLIP 2's, which has unit vectors


def merged(before: Tuning, fitted: Sequence[EngineWeights]) -> Tuning:
    """The new weights, and of the old ones those that libraries need while a replaced network serves."""
    versions = [each for new in engines.BEST.analysers for each in new.versions]
    makers = set(tuning.makers(versions))
    refitted = [(each.engine, each.networks) for each in fitted]
    kept = [
        each
        for each in before.engines
        if each.engine in engines.names()
        and makers.issuperset(each.networks)
        and (each.engine, each.networks) not in refitted
    ]
    networks = {maker: gains for maker, gains in before.networks.items() if maker in makers}
    return Tuning(networks, [*fitted, *kept])


def _introduce(analyser: Analyser) -> None:
    """Give a network the gains and vocabulary that indexing and gathering evidence need, if it lacks them."""
    maker = analyser.space.maker
    shipped = tuning.shipped()
    inherited = shipped.networks.get(analyser.replaces.space.maker) if analyser.replaces else None
    gains = shipped.networks.get(maker) or inherited or FIRST_GAINS
    _ship(replace(shipped, networks={**shipped.networks, maker: gains}))
    file = vocabulary.file_of(analyser.space)
    if analyser.load_text_encoder and not file.exists():
        file.write_bytes(vocabulary_fit.fit(analyser.load_text_encoder(1)))


def _ship(fitted: Tuning) -> None:
    locations.shipped(tuning.FILE).write_text(fitted.to_json(), encoding="utf-8")
    tuning.shipped.cache_clear()


def main(data: Path, queries: Path, work: Path) -> None:
    @cache
    def say_once(stage: str) -> None:
        print(stage, file=sys.stderr)

    def report(progress: Progress) -> None:
        say_once(progress.stage)

    engines.prepare(engines.BEST, report)
    for analyser in engines.BEST.analysers:
        _introduce(analyser)
    splits = trials.flickr8k(data / "flickr8k", "dev"), trials.coco(data / "coco", "tuning")
    public = [each.first(PUBLIC_PHOTOS) for each in splits]
    words = ranker_data.nameable_words(public)
    gathered = [ranker_data.of_public_set(Trial(each, work, report), words, report) for each in public]
    own = Trial(ranker_data.personal_set(data / "personal"), work, report)
    gathered.append(ranker_data.of_personal_set(own, personal.short_queries(queries), report))
    fitted = ranker_weights.fit(
        [example for each in gathered for example in each.sentences],
        [example for each in gathered for example in each.short],
    )
    _ship(merged(tuning.shipped(), fitted))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
