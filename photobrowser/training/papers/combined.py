"""Similar photos by picture and caption together (Boon et al., sections 4.4 and 5.3)."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from photobrowser.jobs import Progress
from photobrowser.learning import distances, metrics
from photobrowser.learning.arrays import Floats
from photobrowser.training.papers import judging
from photobrowser.training.papers.dataset import PhotoSet
from photobrowser.training.papers.study import Study
from photobrowser.training.papers.table import Chart, ResultTable

WEIGHTS = (0.0, 0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 1.0)  # of the caption
Form = Callable[[float], Floats]  # from the weight to the distances


def tables(study: Study) -> Iterator[ResultTable]:
    # Section 4.4: picture features get the standard deviation that the topic features have, in training.
    scale = float(study.topics.mixtures(study.train.captions).std() / study.logits.train.std())
    study.report(Progress("Mixing picture and caption"))
    on_dev = _forms(study, study.dev, scale * study.logits.dev)
    dev_judge = judging.Judge.of(study.dev, study.train)
    judge = study.judge
    curve = []
    verdicts = []
    for name, form in _forms(study, study.test, scale * study.logits.test).items():
        orders = {weight: judging.nearest(form(weight)) for weight in WEIGHTS}
        curve += [{"form": name, "caption_weight": w, **judge.figures(order)} for w, order in orders.items()]
        mixes = WEIGHTS[1:-1]
        on_dev_by_mix = [dev_judge.agreements(judging.nearest(on_dev[name](w))).mean() for w in mixes]
        chosen = mixes[np.argmax(on_dev_by_mix)]
        gains = {
            f"gain_over_{end}": metrics.interval(
                judge.agreements(orders[chosen]) - judge.agreements(orders[weight])
            )
            for end, weight in (("picture", 0.0), ("caption", 1.0))
        }
        verdicts.append(
            {
                "form": name,
                "weight_chosen_on_dev": chosen,
                **{key: (round(low, 1), round(high, 1)) for key, (low, high) in gains.items()},
                "beats_both_ends": all(low > 0 for low, _ in gains.values()),
            }
        )
    notes = [
        "Pictures are the features before the softmax; captions are mixtures of our LDA.",
        *judging.LEGEND,
    ]
    chart = Chart("caption_weight", ["agreement", "mAP"], "form")
    yield ResultTable("combined", "The combined model (Boon et al., section 5.3)", curve, notes, chart=chart)
    note = "Gains in agreement on the test split, as 95% intervals over the same queries."
    yield ResultTable("combined_verdict", "Does the mix beat both ends?", verdicts, [note])


def _forms(study: Study, split: PhotoSet, pictures: Floats) -> dict[str, Form]:
    mixtures = study.topics.mixtures(judging.seen(split))
    by_picture = distances.euclidean(pictures)
    return {
        "L2 on joined features": partial(distances.joined, by_picture, distances.euclidean(mixtures)),
        "L2 plus KL": partial(distances.summed, by_picture, distances.divergences(mixtures)),
    }
