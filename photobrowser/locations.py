"""Where photobrowser keeps things on this machine."""

import functools
import os
from pathlib import Path

import platformdirs

from photobrowser.system.files import real_path, with_home


def home() -> Path:
    """The folder that holds every library."""
    return Path(os.environ.get("PHOTOBROWSER_HOME") or platformdirs.user_data_dir("photobrowser", False))


def cache() -> Path:
    """The folder for networks prepared on this machine."""
    return Path(os.environ.get("PHOTOBROWSER_CACHE") or platformdirs.user_cache_dir("photobrowser", False))


def downloads() -> Path:
    """The folder for networks as their makers publish them."""
    return Path(os.environ.get("PHOTOBROWSER_NETWORKS") or cache() / "downloads")


@functools.cache
def shipped(name: str) -> Path:
    """A path under `models/` or `resources/`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return (package if (package / "models").is_dir() else package.parent) / name


def real_folder(path: str | os.PathLike[str]) -> Path:
    """Its `real_path`. As in a shell, `~name` is a plain name unless there is such a user.

    It need not exist, and a loop of links is left for whoever opens it to report.
    """
    return real_path(with_home(path))
