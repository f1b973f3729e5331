"""The engines, and making their networks ready."""

from typing import Literal

from photobrowser import locations
from photobrowser.jobs import Progress, Report
from photobrowser.networks import minilm, resnet, siglip
from photobrowser.networks.downloads import Download, fetch

Engine = Literal["fast", "detailed"]
ENGINES: tuple[Engine, ...] = ("fast", "detailed")
DOWNLOADS: dict[Engine, list[Download]] = {
    "fast": [resnet.WEIGHTS, minilm.NETWORK, minilm.TOKENIZER],
    "detailed": [siglip.WEIGHTS, siglip.TOKENIZER],
}


def is_ready(engine: Engine) -> bool:
    """Whether the networks that this engine adds can run."""
    if engine == "detailed":
        return siglip.is_prepared()
    return resnet.prepared_path().exists() and minilm.NETWORK.present and minilm.TOKENIZER.present


def bytes_to_download(engine: Engine) -> int:
    return sum(download.size for download in DOWNLOADS[engine] if not download.present)


def prepare(engine: Engine, report: Report) -> None:
    """Download and build the networks that this engine adds."""
    from filelock import FileLock

    locations.cache().mkdir(parents=True, exist_ok=True)
    report(Progress("Preparing networks"))
    with FileLock(locations.cache() / f"{engine}.lock"):
        if not is_ready(engine):
            fetch(DOWNLOADS[engine], report)
            report(Progress("Preparing networks"))
            (siglip if engine == "detailed" else resnet).prepare()
