"""The engines, and making their networks ready."""

from dataclasses import dataclass

from photobrowser import locations
from photobrowser.jobs import Progress, Report, Stage
from photobrowser.networks import minilm, resnet, siglip
from photobrowser.networks.analyser import Analyser
from photobrowser.networks.downloads import Download, fetch


@dataclass(frozen=True)
class Engine:
    name: str
    analysers: tuple[Analyser, ...]
    stage: Stage  # what its pass over the pictures is called

    @property
    def makers(self) -> list[str]:
        """The names that its analysers' vectors carry."""
        return [analyser.space.maker for analyser in self.analysers]

    @property
    def downloads(self) -> list[Download]:
        """Every engine reads captions with MiniLM."""
        return [*(each for analyser in self.analysers for each in analyser.downloads), *minilm.DOWNLOADS]


# Each engine has all the analysers of the one before it, and is indexed after it.
ENGINES = (
    Engine("fast", (resnet.ANALYSER,), Stage.ANALYSING),
    Engine("detailed", (resnet.ANALYSER, siglip.ANALYSER), Stage.ANALYSING_IN_DETAIL),
)
DEFAULT = ENGINES[0]
BEST = ENGINES[-1]


def names() -> list[str]:
    return [engine.name for engine in ENGINES]


def named(name: str) -> Engine:
    return ENGINES[names().index(name)]


def up_to(engine: Engine) -> tuple[Engine, ...]:
    """The engines that a library passes through on its way to this one, the quickest first."""
    return ENGINES[: ENGINES.index(engine) + 1]


def analyser_of(maker: str) -> Analyser:
    """The analyser, present or replaced, whose vectors carry this name."""
    versions = [each for analyser in BEST.analysers for each in (analyser, analyser.replaces) if each]
    return next(each for each in versions if each.space.maker == maker)


def is_ready(engine: Engine) -> bool:
    return minilm.is_downloaded() and all(analyser.is_prepared() for analyser in engine.analysers)


def best_ready(engine: Engine) -> Engine:
    """The best one up to this whose networks are there, or else the quickest."""
    return next((step for step in reversed(up_to(engine)) if is_ready(step)), DEFAULT)


def bytes_to_download(engine: Engine) -> int:
    return sum(download.size for download in engine.downloads if not download.present)


def prepare(engine: Engine, report: Report) -> None:
    """Download and build whichever of the engine's networks are not ready."""
    from filelock import FileLock

    locations.cache().mkdir(parents=True, exist_ok=True)
    report(Progress(Stage.PREPARING))
    for step in up_to(engine):
        if is_ready(step):
            continue
        # A lock for each, so that a new library does not wait for another's large download.
        with FileLock(locations.cache() / f"{step.name}.lock"):
            unprepared = [analyser for analyser in step.analysers if not analyser.is_prepared()]
            fetch(
                [*(each for analyser in unprepared for each in analyser.downloads), *minilm.DOWNLOADS], report
            )
            for analyser in unprepared:
                if not analyser.is_prepared():  # it may have lacked only a file that it reads as it is
                    report(Progress(Stage.PREPARING))
                    analyser.prepare()
