"""The desktop around the window: what Qt needs of it, its file manager, and its choosers of programs."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

HAS_DESKTOP_ENTRIES = sys.platform == "linux"  # which list the programs for each type of file
HAS_APPLICATION_CHOOSER = sys.platform == "darwin"
HAS_BYTE_NAMES = sys.platform != "win32"  # so a file's name need not be text
PROGRAMS_FOLDER = {"linux": "/usr/bin", "win32": os.environ.get("PROGRAMFILES", "")}.get(sys.platform, "")

# Each with its Debian package. Qt itself blames the cursor library whichever one is missing.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
}


def missing_packages() -> list[str]:
    """The system packages that Qt needs here and does not find."""
    if sys.platform != "linux":
        return []
    is_x11 = (
        os.environ.get("QT_QPA_PLATFORM", "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb") == "xcb"
    )
    missing = []
    for library, package in (_ALWAYS | _FOR_X11 if is_x11 else _ALWAYS).items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def has_screen() -> bool:
    return sys.platform != "linux" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    )


def select_in_file_manager(file: Path) -> bool:
    """False where the system has no way to say which file."""
    if sys.platform == "darwin":
        return bool(subprocess.Popen(["open", "-R", file]))
    if sys.platform == "win32":
        # Explorer reads its own command line, where a comma outside quotes would end the name.
        return bool(subprocess.Popen(f'explorer.exe /select,"{file}"'))
    return False


def open_together(files: Sequence[Path]) -> bool:
    """In one window of their default program. False where they can only be opened one by one."""
    return sys.platform == "darwin" and bool(subprocess.Popen(["open", *files]))


def open_with_chooser(files: Sequence[Path]) -> bool:
    """False unless this is Windows and one file. Its chooser does not tell what was chosen."""
    if sys.platform == "win32" and len(files) == 1:
        # It takes the rest of the line as the name, without quotes.
        return bool(subprocess.Popen(f"rundll32.exe shell32.dll,OpenAs_RunDLL {files[0]}"))
    return False


def choose_application() -> Path | None:
    """Where `HAS_APPLICATION_CHOOSER`. For the background, as it waits for the user."""
    script = "POSIX path of (choose application as alias)"
    answer = subprocess.run(["osascript", "-e", script], capture_output=True).stdout
    return Path(os.fsdecode(answer).removesuffix("\n")) if answer.strip() else None
