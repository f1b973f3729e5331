import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from photobrowser import Library
from photobrowser.cli import main
from photobrowser.library import OpenLibrary
from tests import loaded_networks, published, spare_workers, topics, wine
from tests.folders import SAMPLE, copy_with_library, first_sample
from tests.pets import indexed_pets, pets  # noqa: F401
from tests.quick import index_in_process

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
# These go first, or one core would still be at one of them long after the other has run out of tests.
SLOW_GROUPS = "ui", "test_survival", "test_training", "test_any_series"

if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
loaded_networks.use()
published.use()


def pytest_configure(config):
    config.addinivalue_line("markers", "new_workers: each worker starts a process, as outside the tests")
    config.addinivalue_line(
        "markers", "links: makes symbolic links, and is skipped where that cannot be done"
    )


def pytest_runtest_setup(item):
    if item.get_closest_marker("links") and not _can_link():
        pytest.skip("Wine makes no symbolic links" if wine.IS_WINE else "symbolic links need Developer Mode")


@cache
def _can_link():
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, "link")
        with suppress(OSError):
            link.symlink_to(__file__)
        return link.is_symlink()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Two windows on one screen would take the keyboard from each other, so one process has them all."""

    def group(item):
        return "ui" if item.path.parent.name == "ui" else item.path.stem

    items.sort(key=lambda item: group(item) not in SLOW_GROUPS)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group(item)))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the libraries of the person who runs it."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PHOTOBROWSER_HOME", str(folder))
    monkeypatch.delenv("PHOTOBROWSER_MODEL", raising=False)
    return folder


@pytest.fixture(autouse=True)
def workers(request, monkeypatch):
    if not request.node.get_closest_marker("new_workers"):
        spare_workers.use(monkeypatch.setattr)


@pytest.fixture(scope="session")
def shared_data():
    if not (SHARED_DATA / "real-files").is_dir():
        pytest.skip("needs the third-party files in ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="session")
def exiftool():
    if not (wine.IS_WINE or shutil.which("exiftool")):
        pytest.skip("needs ExifTool")

    def run(*arguments):
        command = ["exiftool", "-q", "-m", "-overwrite_original", *arguments]
        return (wine.linux_output if wine.IS_WINE else subprocess.check_output)(command).decode()

    return run


@pytest.fixture(scope="session")
def networks():
    published.prepare()


def _indexed(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHOTOBROWSER_HOME", str(folder.with_name("home")))
        Library(folder).index()
        return OpenLibrary.of(folder)


@pytest.fixture(scope="session")
def indexed_sample(tmp_path_factory, networks):
    """The folder, and the stored library, of the thirty `SAMPLE_PHOTOS`."""
    return _indexed(first_sample(tmp_path_factory.mktemp("sample") / "photos"))


@pytest.fixture(scope="session")
def whole_sample(tmp_path_factory, networks):
    """The `OpenLibrary` of all the sample photos, on the fast engine. No test may change it."""
    return _indexed(Path(shutil.copytree(SAMPLE, tmp_path_factory.mktemp("whole-sample") / "photos")))


@pytest.fixture
def folder(indexed_sample, tmp_path):
    """A copy of the sample photos that has a library already. No test may change a photo's bytes in place."""
    return copy_with_library(indexed_sample, tmp_path, "sample")


@pytest.fixture
def library(folder):
    return Library(folder)


@pytest.fixture
def themed(folder):
    """The `OpenLibrary` of `folder`, whose topics are `tests.topics.THEMES` whatever a fit would find."""
    return topics.fit(OpenLibrary.of(folder))


@pytest.fixture
def cli(capsys):
    """Runs a command with --json, and returns the objects that it printed."""

    def run(*arguments):
        capsys.readouterr()
        status = main([*map(str, arguments), "--json"])
        printed = capsys.readouterr()
        assert status == 0, printed.err
        return [json.loads(line) for line in printed.out.splitlines()]

    return run


@pytest.fixture
def quick(monkeypatch, networks):
    index_in_process(monkeypatch)
