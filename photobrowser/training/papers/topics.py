"""Similar photos by their captions' topics (Boon et al., sections 4.3 and 5.2)."""

from collections.abc import Iterator

import numpy as np

from photobrowser.jobs import Progress
from photobrowser.learning import distances, lda
from photobrowser.training.papers import judging, topic_models
from photobrowser.training.papers.study import Study
from photobrowser.training.papers.table import ResultTable

WINDOWS = {"NPMI": 10, "NPMI_by_photo": 1000}


def tables(study: Study) -> Iterator[ResultTable]:
    fitted = {"ours: Gibbs": study.topics}
    study.report(Progress("Fitting the paper's LDA"))
    fitted["paper: Gibbs, its priors, TF-IDF"] = topic_models.papers(study.documents)
    study.report(Progress("Fitting gensim's LDA"))
    fitted["gensim: variational, 10 passes"] = topic_models.gensims(study.documents)
    study.report(Progress("Measuring topics"))
    captions = judging.seen(study.data.test)
    rows = []
    for name, topics in fitted.items():
        mixtures = topics.mixtures(captions)
        by_kl = study.judge.figures(judging.nearest(distances.divergences(mixtures)))
        coherence = {key: round(topics.coherence(window), 3) for key, window in WINDOWS.items()}
        rows.append({"lda": name, **coherence, "neighbours": "symmetric KL", **by_kl})
        by_topic = [
            lda.topic_wise(mixtures, row, judging.NEIGHBOURS, 1)[1][:, 0] for row in range(len(mixtures))
        ]
        rows.append({"lda": name, "neighbours": "topic-wise", **study.judge.figures(np.array(by_topic))})
    notes = [
        f"{topic_models.TOPICS} topics, fitted on the training photos' five captions.",
        "NPMI is coherence: of words within ten of each other, and of words anywhere in a photo's captions.",
        "Topic-wise neighbours are the most typical photo of each of the query's three likeliest topics.",
        *judging.LEGEND,
    ]
    yield ResultTable("topics", "Similar photos by topics (Boon et al., section 5.2)", rows, notes)
    yield _example(study)


def _example(study: Study) -> ResultTable:
    captions = judging.seen(study.data.test)
    words = study.topics.top_words(3)
    mixtures = study.topics.mixtures(captions)
    names = [file.name for file in study.data.test.files]
    rows = [
        {
            "words": words[topic],
            "share": round(float(mixtures[0, topic]), 2),
            "photos": [names[r] for r in typical],
        }
        for topic, typical in zip(*lda.topic_wise(mixtures, 0, 3, 3), strict=True)
    ]
    title = f"Topic-wise similar photos of {names[0]}, by our LDA (Fig. 8)"
    return ResultTable("topic_wise", title, rows, [f"Its captions: {' '.join(captions[0])}"])
