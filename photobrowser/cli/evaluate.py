"""`photobrowser evaluate`: the experiments of the two papers, and ours beside them."""

import argparse
import importlib
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from photobrowser.cli.output import remark, say, say_json
from photobrowser.errors import PhotobrowserError
from photobrowser.extras import how_to_get
from photobrowser.jobs import Report

_PACKAGE = "photobrowser.training.papers"
_EXTRAS = {"torch": "torch", "torchvision": "torch", "cv2": "papers", "matplotlib": "papers"}


@dataclass(frozen=True)
class Experiment:
    name: str  # of the module whose `tables` runs it
    help: str
    needs: tuple[str, ...] = ()

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")


EXPERIMENTS = (
    Experiment("systems", "the KCCA paper's three systems and our best (the default)"),
    Experiment("quoted", "the rows that the KCCA paper only quotes"),
    Experiment("variations", "each similarity alone, no rank aggregation, other class probabilities"),
    Experiment("class_curve", "recall over the number of classes (Fig. 3)"),
    Experiment("coverage", "the commonest nouns, and which have a classifier (Fig. 1, 2)", ("torchvision",)),
    Experiment("examples", "example rankings (Tables 6, 7)"),
    Experiment("ideas", "our ideas one by one, on the dev split"),
    Experiment("codes", "similar photos by CNN features, autoencoder and PCA", ("torch",)),
    Experiment("topics", "similar photos by LDA, and the topics' coherence"),
    Experiment("combined", "similar photos by picture and caption together, over the weight"),
    Experiment("baselines", "similar photos by SIFT pyramids, and by TF-IDF with kurtosis", ("cv2",)),
    Experiment("scale", "time and memory of 500 topics over 32,000 synthetic photos' captions"),
)


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--coco", type=Path, metavar="DIR", help="also test the shipped model, on both sets")
    parser.add_argument("--plots", type=Path, metavar="DIR", help="draw the figures of what is run, as PNG")
    group = parser.add_argument_group("experiments", "Name one or more to run them instead of the default.")
    for experiment in EXPERIMENTS:
        group.add_argument(experiment.flag, action="store_true", help=experiment.help)
    group.add_argument("--all", action="store_true", help="every one of these")


def run(arguments: argparse.Namespace, report: Report) -> None:
    chosen = [each for each in EXPERIMENTS if arguments.all or getattr(arguments, each.name)]
    for experiment in chosen:
        _require(experiment.flag, experiment.needs)
    if arguments.plots:
        _require("--plots", ("matplotlib",))

    from photobrowser.training.papers import dataset, shipped
    from photobrowser.training.papers.study import Study

    # Whatever is wrong with a folder is said before any long work.
    study = Study(dataset.list_flickr8k(arguments.flickr8k), report)
    coco = dataset.list_coco(arguments.coco) if arguments.coco else None
    if arguments.plots:
        _make_folder(arguments.plots)
    jobs = [importlib.import_module(f"{_PACKAGE}.{each.name}").tables for each in chosen or EXPERIMENTS[:1]]
    if coco:
        jobs.append(lambda study: shipped.tables(study, coco))
    for table in (table for job in jobs for table in job(study)):
        if arguments.json:
            for row in table.rows if table.in_json else []:
                say_json({"table": table.name, **row})
        else:
            remark("")  # ends the line of progress
            say(table.text())
        print(end="", flush=True)
        if arguments.plots and table.chart:
            from photobrowser.training.papers import plots

            remark(f"Wrote {plots.draw(table, table.chart, arguments.plots)}")


def _require(flag: str, modules: tuple[str, ...]) -> None:
    for module in modules:
        if find_spec(module) is None:
            advice = how_to_get(_EXTRAS[module])
            raise PhotobrowserError(f"{flag} needs {module}, which is not installed. {advice}")


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PhotobrowserError(
            f"Cannot make the folder {folder} for the plots: {error.strerror}."
        ) from error
