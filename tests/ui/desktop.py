"""Other programs for the window to start."""

import os
import shutil
import sys

import pytest
from PySide6.QtWidgets import QApplication


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A desktop of its own. Its programs note their arguments, which the returned function gives."""
    if sys.platform != "linux" or not shutil.which("gio"):
        pytest.skip("needs GLib's gio")
    for name in ("DATA_HOME", "DATA_DIRS", "CONFIG_HOME", "CONFIG_DIRS"):
        monkeypatch.setenv(f"XDG_{name}", str(tmp_path / name))
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
    folder = tmp_path / "DATA_HOME" / "applications"
    (folder / "kde").mkdir(parents=True)
    for entry, name in (("view", "Viewer"), ("kde/paint", "Paint & Draw"), ("film", "Player"), ("mine", "")):
        script = tmp_path / entry.rpartition("/")[2]
        script.write_text('#!/bin/sh\nprintf "%s\\0" "$@" > "$0.part" && mv "$0.part" "$0.got"\n')
        script.chmod(0o755)
        if name:
            text = f"[Desktop Entry]\nType=Application\nName={name}\nName[de]=X\nExec={script} %F\n"
            (folder / f"{entry}.desktop").write_text(text)
    (folder / "mimeinfo.cache").write_text(
        "[MIME Cache]\nimage/jpeg=kde-paint.desktop;view.desktop;gone.desktop;\n"
        "image/png=kde-paint.desktop;\nvideo/mp4=film.desktop;\nvideo/quicktime=film.desktop;\n"
    )
    (folder / "mimeapps.list").write_text("[Default Applications]\nimage/jpeg=view.desktop\n")

    def arguments(name):
        file = tmp_path / f"{name}.got"
        return os.fsdecode(file.read_bytes()).split("\0")[:-1] if file.exists() else None

    return arguments


def offered(user):
    user.activate()
    user.press("Ctrl+Shift+O")
    menu = QApplication.activePopupWidget()
    return menu and [action.text() for action in menu.actions() if action.text()]
