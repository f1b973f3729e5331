"""The commonest caption nouns, and how many of them have a classifier (Fig. 1 and 2)."""

from collections.abc import Iterator

from photobrowser.language.lemmas import lemmas
from photobrowser.training.papers.study import Study
from photobrowser.training.papers.table import Chart, ResultTable

COMMONEST = 20
TOPS = (10, 20, 50, 100, 200, 300, 500, 750, 1000, 1500, 2000, 3000)


def tables(study: Study) -> Iterator[ResultTable]:
    from torchvision.models import ResNet50_Weights

    classes = ResNet50_Weights.IMAGENET1K_V2.meta["categories"]
    learned = {"ILS": {" ".join(lemmas(name)) for name in classes}, "CapIma": set(study.capima.nouns)}
    nouns = list(study.nouns)
    rows = [
        {"noun": noun, "uses": study.nouns[noun], **{name: noun in has for name, has in learned.items()}}
        for noun in nouns[:COMMONEST]
    ]
    title = "The commonest nouns of the training captions, and whether each has a classifier (Fig. 1)"
    yield ResultTable("nouns", title, rows, chart=Chart("noun", ["uses"]))
    rows = [
        {"image": name, "commonest_nouns": top, "with_classifier": count, "share": round(count / top, 3)}
        for name, has in learned.items()
        for top in [*(top for top in TOPS if top < len(nouns)), len(nouns)]
        for count in [len(has.intersection(nouns[:top]))]
    ]
    note = "A noun has an ILS classifier when it is the name of an ImageNet class."
    chart = Chart("commonest_nouns", ["share"], "image")
    yield ResultTable("coverage", "Nouns that have a classifier (Fig. 2)", rows, [note], chart=chart)
