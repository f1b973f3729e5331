"""packaging/set_up.py, in a made-up checkout and with a pip that only pretends."""

import importlib.util
import shutil
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="makes its environments with links")


class Checkout:
    def __init__(self, folder):
        self.folder = folder
        self.done = []
        self.failure = None  # "offline", or "half-way"

    def set_up(self, *extras):
        """What had to be done."""
        spec = importlib.util.spec_from_file_location("set_up", self.folder / "packaging/set_up.py")
        script = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(script)
        vars(script).update(make_venv=self._make_venv, pip=self._pip, IMPORT_ALL="")
        script.missing_system_packages = lambda extras: []
        self.script = script
        self.done = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "argv", ["set_up.py", *extras])
            script.main()
        return self.done

    def _make_venv(self, python, folder):
        venv.create(folder, symlinks=True)
        self.done.append("new")

    def _pip(self, folder, option, requirement, failure):
        if option != "--editable":
            return
        if self.failure == "offline":
            sys.exit(failure)
        (packages,) = folder.glob(self.script.PACKAGES)
        (packages / requirement.lstrip(".")).touch()
        if self.failure == "half-way":
            raise KeyboardInterrupt
        self.done.append(requirement)


@pytest.fixture
def checkout(tmp_path, capfd):
    folder = tmp_path / "checkout"
    (folder / "packaging").mkdir(parents=True)
    for name in ("pyproject.toml", "packaging/set_up.py"):
        shutil.copy(ROOT / name, folder / name)
    checkout = Checkout(folder)
    assert checkout.set_up() == ["new", ".[text,videos]"]
    assert capfd.readouterr().out == ""
    return checkout


def test_only_what_has_changed_is_installed(checkout):
    assert checkout.set_up() == []
    assert checkout.set_up("dev") == [".[dev,text,videos]"]
    assert checkout.set_up() == checkout.set_up("dev") == []
    with (checkout.folder / "pyproject.toml").open("a") as file:
        file.write("\n")
    assert checkout.set_up() == [".[text,videos]"]


def test_packages_that_were_half_unpacked_are_not_trusted(checkout):
    checkout.failure = "half-way"
    with pytest.raises(KeyboardInterrupt):
        checkout.set_up("dev")
    checkout.failure = None
    assert checkout.set_up() == ["new", ".[text,videos]"]


def test_an_extra_that_cannot_be_fetched_leaves_the_installation_working(checkout):
    checkout.failure = "offline"
    with pytest.raises(SystemExit, match="did not finish"):
        checkout.set_up("torch")
    assert checkout.set_up() == []


def test_a_moved_checkout_is_set_up_anew(checkout, tmp_path):
    checkout.folder = checkout.folder.rename(tmp_path / "elsewhere")
    assert checkout.set_up() == ["new", ".[text,videos]"]


def test_an_environment_whose_python_has_gone_is_made_anew(checkout, tmp_path):
    python = checkout.folder / ".venv/bin/python"
    python.unlink()
    python.symlink_to(tmp_path / "uninstalled")
    assert checkout.set_up() == ["new", ".[text,videos]"]


def test_a_second_set_up_leaves_the_first_alone(checkout):
    with checkout.script.alone(), pytest.raises(SystemExit, match="Another set-up"):
        checkout.set_up("dev")
    assert checkout.done == []
