"""The engines, and making their networks ready."""

from dataclasses import dataclass

from photobrowser.jobs import Progress, Report, Stage
from photobrowser.networks import gpu, minilm, prepared, resnet, siglip
from photobrowser.networks.analyser import Analyser
from photobrowser.networks.downloads import Download
from photobrowser.networks.prepared import PreparedFile


@dataclass(frozen=True)
class Engine:
    name: str
    analysers: tuple[Analyser, ...]
    stage: Stage  # what its pass over the pictures is called

    @property
    def makers(self) -> list[str]:
        """The names that its analysers' vectors carry."""
        return [analyser.maker for analyser in self.analysers]

    @property
    def files(self) -> list[PreparedFile]:
        """Every engine reads captions with MiniLM."""
        return [*minilm.FILES, *(file for analyser in self.analysers for file in analyser.files)]

    @property
    def downloads(self) -> list[Download]:
        return prepared.sources_of(self.files)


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
    versions = [each for analyser in BEST.analysers for each in analyser.versions]
    return next(each for each in versions if each.maker == maker)


def is_ready(engine: Engine) -> bool:
    """Its networks can be loaded without a download."""
    return all(file.is_ready for file in engine.files)


def is_built(engine: Engine) -> bool:
    """There is nothing left for `prepare` to build."""
    return all(file.is_built for file in engine.files)


def best_ready(engine: Engine) -> Engine:
    """The best one up to this whose networks are there, or else the quickest."""
    return next((step for step in reversed(up_to(engine)) if is_ready(step)), DEFAULT)


def bytes_to_download(engine: Engine) -> int:
    sources = prepared.sources_of([file for file in engine.files if not file.is_ready])
    return sum(source.size for source in sources if not source.present)


def prepare(engine: Engine, report: Report) -> None:
    """Download and build whichever of the engine's networks are not there."""
    report(Progress(Stage.PREPARING))
    for step in up_to(engine):
        prepared.prepare(step.files, report)
        remove_downloads()


def remove_downloads() -> None:
    """Those that have served. A GPU runs from the published weights, so with one they stay."""
    if not any(each.is_removable for each in BEST.downloads):
        return
    for_gpu = [each.on_device.weights for each in BEST.analysers if each.on_device]
    prepared.remove_sources(BEST.files, keeping=for_gpu if gpu.is_wanted() else [])
