"""Install photobrowser into .venv, on any system. Doing it again is quick.

Usage: set_up.py [EXTRA ...]    The extras text and videos are always installed.

This runs on whichever Python the machine has, so it keeps to Python 3.8 and its standard library.
It writes to stderr only: stdout belongs to the command that follows.
"""

from __future__ import annotations

import hashlib
import json
import os
import platform
import re
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
RECORD = VENV / "installed.json"  # what a finished set-up was for
UNFINISHED = VENV / "unfinished"  # holds `package_names` from before a change that has not ended
LOCK = ROOT / "build" / "set-up.lock"
IS_WINDOWS = sys.platform == "win32"
PACKAGES = "Lib/site-packages" if IS_WINDOWS else "lib/python*/site-packages"
USUAL_EXTRAS = {"text", "videos"}
PIP = "pip>=25.2"  # it resumes downloads, and shows the progress of installing
STEPS = 4
VISUAL_CPP = "https://aka.ms/vs/17/release/vc_redist.x64.exe"
# Parts of our dependencies that photobrowser never loads, as patterns under site-packages.
UNUSED = (
    "gensim/test",
    "onnxruntime/capi/libonnxruntime.*",  # for C programs: Python's module holds its own copy
    "scipy/**/tests",
    "sklearn/**/tests",
    "PySide6/**/metatypes",
    "PySide6/**/qml",
    "PySide6/**/qmltooling",
    "PySide6/**/*Qt*Designer*",
    "PySide6/**/*Qt*Labs*",
    "PySide6/**/*Qt*Quick*",
)
# Importing a module compiles it. pip would compile three times as much, most of which is never imported.
IMPORT_ALL = """
import contextlib, importlib, pkgutil, photobrowser
ours = [each.name for each in pkgutil.walk_packages(photobrowser.__path__, "photobrowser.")]
for name in (*ours, "av", "gensim.models", "simplemma", "tomotopy"):
    if not any(part in name for part in ("__main__", "training", "torch")):
        with contextlib.suppress(Exception):  # it is for another system, or lacks a library
            importlib.import_module(name)
"""
TEST_PACKAGES = {
    "xvfb-run": "xvfb",
    "xauth": "xauth",
    "exiftool": "libimage-exiftool-perl",
}


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def step(number: int, text: str) -> None:
    say(f"\n[{number}/{STEPS}] {text}")


def run(*command: str | Path, failure: str) -> None:
    if subprocess.run(command, stdout=sys.stderr, cwd=ROOT).returncode:
        sys.exit(f"\n{failure}")


def output(*command: str | Path, failure: str, cwd: str | Path = ROOT) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, cwd=cwd, encoding="utf-8")
    if done.returncode:
        sys.exit(f"\n{failure}")
    return done.stdout.strip()


def program(venv: Path, name: str) -> Path:
    return venv / "Scripts" / f"{name}.exe" if IS_WINDOWS else venv / "bin" / name


def supported_pythons() -> list[int]:
    """The x of each Python 3.x that pyproject.toml allows."""
    text = (ROOT / "pyproject.toml").read_text("utf-8")
    found = re.search(r'requires-python = ">=3\.(\d+),<3\.(\d+)"', text)
    assert found
    return list(range(int(found[1]), int(found[2])))


def is_this_python_supported() -> bool:
    """Some dependencies have no wheel for a free-threaded Python, or on Windows for ARM or 32 bits."""
    return (
        sys.version_info[1] in supported_pythons()
        and platform.python_implementation() == "CPython"
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
        and (not IS_WINDOWS or sysconfig.get_platform() == "win-amd64")
    )


def python_from_uv() -> str:
    """uv finds a supported Python on this machine, or else downloads one."""
    versions = supported_pythons()
    wanted = f"Python 3.{versions[0]} to 3.{versions[-1]}" + (" for x86-64" if IS_WINDOWS else "")
    say(f"This is Python {platform.python_version()}, and photobrowser needs {wanted}. Getting one with uv.")
    failure = (
        f"No suitable Python was found or downloaded; the reason is above. Check the connection, or install\n"
        f"{wanted} from https://www.python.org/downloads/, and run this again."
    )
    request = f">=3.{versions[0]},<3.{versions[-1] + 1}"
    if IS_WINDOWS:
        request = f"cpython-{request}-windows-x86_64-none"
    with tempfile.TemporaryDirectory() as folder:
        uv = shutil.which("uv")
        if not uv:
            make_venv(sys.executable, Path(folder, "uv"))
            pip(Path(folder, "uv"), "--quiet", "uv", failure=failure)
            uv = str(program(Path(folder, "uv"), "uv"))
        where = "python", "-X", "utf8", "-c", "import sys; print(sys._base_executable)"
        return output(uv, "run", "--no-project", "--python", request, *where, failure=failure, cwd=folder)


def make_venv(python: str, folder: Path) -> None:
    is_debians = python.startswith("/usr/bin/") and shutil.which("apt-get")
    if is_debians and subprocess.run([python, "-c", "import ensurepip"], capture_output=True).returncode:
        install_system_packages([f"{Path(python).resolve().name}-venv"])
    run(python, "-m", "venv", folder, failure=f"{python} could not make an environment in {folder}.")


def pip(venv: Path, *arguments: str, failure: str) -> None:
    # Without --only-binary, a system that is too old would fail much later, and for lack of a compiler.
    options = "--disable-pip-version-check", "--no-compile", "--only-binary", ":all:"
    run(program(venv, "python"), "-m", "pip", "install", *options, *arguments, failure=failure)


def install_system_packages(names: list[str]) -> None:
    """Debian's, with apt where there is one."""
    say(f"These system packages are needed: {' '.join(names)}")
    failure = "They could not be installed. Install them (these are Debian's names) and run this again."
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if not all(map(shutil.which, [*sudo, "apt-get"])):
        sys.exit(failure)
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], stdout=sys.stderr)  # one stale source fails it, and the others serve
    output(*apt, "install", "--yes", "--no-install-recommends", *names, failure=failure)


def missing_system_packages(extras: set[str]) -> list[str]:
    if sys.platform != "linux":
        return []
    ask = "from photobrowser.system.desktop import missing_packages; print(*missing_packages())"
    failure = f"The installation is damaged. Delete {VENV} and run this again."
    missing = output(program(VENV, "python"), "-c", ask, failure=failure).split()
    if "dev" in extras:
        missing += [package for name, package in TEST_PACKAGES.items() if not shutil.which(name)]
        if not Path("/usr/lib/python3/dist-packages/pyatspi").is_dir():
            missing += ["python3-pyatspi", "at-spi2-core", "dbus"]
    return missing


def lacks_visual_cpp() -> bool:
    """ONNX Runtime and tomotopy need it. Most computers have it, but neither Windows nor Python brings it."""
    load = program(VENV, "python"), "-c", "import ctypes; ctypes.CDLL('msvcp140_1.dll')"
    return IS_WINDOWS and subprocess.run(load, capture_output=True).returncode != 0


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def remove_unused() -> None:
    for pattern in UNUSED:
        for path in list(VENV.glob(f"{PACKAGES}/{pattern}")):
            remove(path)


def package_names() -> str:
    return json.dumps(sorted(each.name for each in VENV.glob(f"{PACKAGES}/*")))


def is_half_changed() -> bool:
    """Not after a failure that came before anything was unpacked, as without a connection."""
    return UNFINISHED.exists() and UNFINISHED.read_text("utf-8") != package_names()


def change_packages(*arguments: str) -> None:
    failure = (
        "The installation did not finish; the reason is above. If the connection broke, run this again.\n"
        'If there is "no matching distribution", this system may be too old: see docs/installing.md.'
    )
    UNFINISHED.write_text(package_names(), "utf-8")
    pip(VENV, *arguments, failure=failure)
    UNFINISHED.unlink()


def fingerprint() -> str:
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()


def record() -> dict:
    return json.loads(RECORD.read_text("utf-8")) if RECORD.exists() else {}


def is_venv_usable() -> bool:
    """Not if it is half made, if its folder has moved, or if the Python that made it has gone."""
    python = program(VENV, "python")
    return (
        not is_half_changed()
        and record().get("folder", str(ROOT)) == str(ROOT)
        and python.exists()
        and subprocess.run([python, "-S", "-c", ""], capture_output=True).returncode == 0
    )


def installed_extras() -> set[str]:
    """None, unless .venv is up to date."""
    is_current = is_venv_usable() and record().get("pyproject") == fingerprint()
    return set(record()["extras"]) if is_current else set()


def start_anew() -> None:
    """pip takes a package that it has half unpacked for a whole one, so nothing can stay."""
    if VENV.is_symlink():
        sys.exit(f"{VENV} is a link to an environment that cannot be used here. Remove the link.")
    python = sys._base_executable if is_this_python_supported() else python_from_uv()
    VENV.mkdir(exist_ok=True)
    UNFINISHED.write_text("", "utf-8")
    for path in set(VENV.iterdir()) - {UNFINISHED}:
        remove(path)
    make_venv(python, VENV)


def install(extras: set[str]) -> None:
    say(f"Setting up photobrowser in {VENV}. This takes a few minutes, once.")
    step(1, "Preparing Python")
    if not is_venv_usable():
        start_anew()
    change_packages("--quiet", PIP)
    step(2, "Downloading and installing the libraries")
    change_packages("--editable", f".[{','.join(sorted(extras))}]")
    step(3, "Removing the parts that photobrowser never loads")
    remove_unused()
    step(4, "Compiling, so that photobrowser starts quickly")
    # -E: PYTHONDONTWRITEBYTECODE would make this pointless. If it fails, the first start is only slower.
    subprocess.run([program(VENV, "python"), "-E", "-W", "ignore", "-c", IMPORT_ALL], stdout=sys.stderr)
    done = {"folder": str(ROOT), "pyproject": fingerprint(), "extras": sorted(extras)}
    draft = RECORD.with_suffix(".new")
    draft.write_text(json.dumps(done), "utf-8")
    draft.replace(RECORD)
    say("\nphotobrowser is set up.")


@contextmanager
def alone() -> Iterator[None]:
    """One set-up at a time. SQLite's is the one file lock that the standard library has on every system."""
    LOCK.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(LOCK, timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            sys.exit("Another set-up is running in this folder. Run this again when it has finished.")
        yield


def main() -> None:
    extras = USUAL_EXTRAS | set(sys.argv[1:])
    installed = installed_extras()
    if not extras <= installed:
        with alone():
            install(extras | installed)
    missing = missing_system_packages(extras)
    if missing:
        install_system_packages(missing)
    if lacks_visual_cpp():
        sys.exit(f"photobrowser needs Microsoft's Visual C++ Redistributable. Install it from {VISUAL_CPP}")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("\nThe set-up was interrupted. Run the same command to finish it.")
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"\nThe set-up in {ROOT} failed: {error}\nClose photobrowser if it is open, and try again.")
