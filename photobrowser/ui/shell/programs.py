"""The other programs that open photos on Linux: the freedesktop entries, as GLib's `gio` sees them.

All of this waits for files or processes, so it is for the background.
"""

import configparser
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from photobrowser.errors import PhotobrowserError
from photobrowser.system import processes

GIO_TIMEOUT = 20  # seconds
OWN_ENTRY = "photobrowser.desktop"
BATCH_FILES = (".bat", ".cmd")  # Windows runs these through its shell, whether asked to or not


@dataclass(frozen=True)
class Program:
    name: str
    location: Path  # a desktop entry, a macOS application or an executable file
    icon: str = ""  # a name in the icon theme, or a path
    is_default: bool = False
    command: str = ""  # the `Exec` line of a desktop entry


def can_list() -> bool:
    return shutil.which("gio") is not None


def registered_for(mime_types: Sequence[str]) -> list[Program]:
    """Those that take all of these types, the default first. None without `gio`."""
    if not (mime_types and can_list()):
        return []
    defaults, lists = zip(*map(_ids_for, mime_types), strict=True)
    files = _entry_files()
    ids = [id for id in lists[0] if id != OWN_ENTRY and id in files and all(id in each for each in lists)]
    return list(filter(None, (at(files[id], is_default=set(defaults) == {id}) for id in ids)))


def at(location: Path, *, is_default: bool = False) -> Program | None:
    """None where it is not there, or no longer."""
    if location.suffix != ".desktop":
        name = location.stem if location.suffix.lower() in (".app", ".exe") else location.name
        return Program(name, location) if os.path.exists(location) else None
    entry = configparser.RawConfigParser(delimiters=("=",), strict=False)
    with suppress(OSError, configparser.Error, KeyError):
        entry.read_string(location.read_text("utf-8", "replace"))
        fields = entry["Desktop Entry"]
        name = fields.get("Name", location.stem)
        return Program(name, location, fields.get("Icon", ""), is_default, fields.get("Exec", ""))
    return None


def start(program: Program, files: Sequence[Path], command: Sequence[str | Path] | None = None) -> None:
    """No shell sees the names, and as the paths are absolute none passes for an option.

    A `command` has the files in it, and is run in the place of the program's usual one.
    """
    if program.location.suffix.lower() in BATCH_FILES:
        raise PhotobrowserError(
            f"{program.name} is a batch file, which would take part of a name such as Tom&Ann.jpg for a "
            "command. Choose the program that it starts."
        )
    try:
        if command:
            _spawn(command, subprocess.DEVNULL)
        elif program.location.suffix == ".desktop":
            _hand_over(program, ["gio", "launch", program.location, *files])
        elif program.location.suffix == ".app":
            _hand_over(program, ["open", "-a", program.location, *files])
        else:
            _spawn([program.location, *files], subprocess.DEVNULL)
    except OSError as error:
        raise PhotobrowserError(f"{program.name} cannot be started: {error.strerror}.") from error


def _hand_over(program: Program, command: Sequence[str | Path]) -> None:
    """To a launcher that ends once the program has started. A pipe would stay open as long as that runs."""
    with tempfile.TemporaryFile() as errors:
        launcher = _spawn(command, errors.fileno())
        with suppress(subprocess.TimeoutExpired):  # the program is slow to answer
            if launcher.wait(GIO_TIMEOUT):
                errors.seek(0)
                cause = errors.readline().decode(errors="replace").strip()
                raise PhotobrowserError(f"{program.name} cannot be started. {cause}")


def _spawn(command: Sequence[str | Path], errors: int) -> subprocess.Popen[bytes]:
    return processes.start_program(command, _environment(), errors)


def _environment() -> dict[str, str]:
    """PyInstaller points a bundle at its own libraries and Qt plugins, which would break other programs."""
    variables = dict(os.environ)
    if getattr(sys, "frozen", False):
        for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
            variables.pop(name, None)
        if original := variables.pop("LD_LIBRARY_PATH_ORIG", ""):
            variables["LD_LIBRARY_PATH"] = original
    return variables


def _ids_for(mime_type: str) -> tuple[str, list[str]]:
    """The default entry, and all of them with that one first."""
    try:
        answer = subprocess.run(
            ["gio", "mime", mime_type],
            env=_environment() | {"LANGUAGE": "en", "LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=GIO_TIMEOUT,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return "", []
    text = os.fsdecode(answer)
    default = re.findall(r"^Default application for .*?: (.+\.desktop)$", text, re.MULTILINE)
    others = re.findall(r"^\t(.+\.desktop)$", text, re.MULTILINE)
    return "".join(default), list(dict.fromkeys(default + others))


def _entry_files() -> dict[str, Path]:
    """By id. The user's own entries hide the system's."""
    system = platformdirs.site_data_dir(multipath=True).split(os.pathsep)
    found: dict[str, Path] = {}
    for data in (platformdirs.user_data_dir(), *system):
        folder = Path(data, "applications")
        for file in folder.rglob("*.desktop"):
            found.setdefault("-".join(file.relative_to(folder).parts), file)
    return found
