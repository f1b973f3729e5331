"""Starting the window, or saying exactly why it cannot start."""

import gc
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from photobrowser.errors import PhotobrowserError
from photobrowser.system import heap
from photobrowser.system.desktop import has_screen, missing_packages
from photobrowser.ui.tasks.head_start import HeadStart

if TYPE_CHECKING:
    from photobrowser.ui.shell.window import Window

HEARTBEAT_INTERVAL = 300  # milliseconds; Python sees a signal only when it gets to run
SWITCH_INTERVAL = 0.001  # seconds; a search in the background hands the GIL back within a frame


def run(folder: Path | None) -> None:
    head_start = _begin(folder)
    if folder:
        from photobrowser.library import OpenLibrary

        # A mistyped folder or command, or a newer format, is refused in the terminal. The window upgrades.
        OpenLibrary.needs_upgrade(OpenLibrary.directory_of(folder, create=True))
    if not has_screen():
        raise PhotobrowserError(
            "There is no screen to open the window on. `photobrowser --help` lists the commands."
        )
    if missing := missing_packages():
        raise PhotobrowserError(
            "The window needs system libraries that are missing. "
            f"On Debian or Ubuntu: sudo apt install {' '.join(missing)}"
        )
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    window = open_window(folder, head_start)
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: QTimer.singleShot(0, window.close))
    heartbeat = QTimer(interval=HEARTBEAT_INTERVAL)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    QApplication.exec()
    window.shut_down()
    window.scheduler.close()


def open_window(folder: Path | None, head_start: HeadStart | None = None) -> "Window":
    """Close its scheduler once it has closed."""
    head_start = head_start or _begin(folder)
    from PySide6.QtWidgets import QApplication

    from photobrowser import logs
    from photobrowser.ui.shell.window import Window
    from photobrowser.ui.tasks.scheduler import Scheduler

    gc.freeze()  # the modules stay, and going through them would stall each full collection
    logs.start()
    application = QApplication(["photobrowser"])
    application.setStyle("Fusion")
    application.setDesktopFileName("photobrowser")
    sys.setswitchinterval(SWITCH_INTERVAL)
    window = Window(Scheduler(), head_start)
    sys.excepthook = window.report
    window.open_at_launch(folder)
    window.show()
    return window


def _begin(folder: Path | None) -> HeadStart | None:
    gc.disable()  # importing makes many objects and no garbage. The scheduler collects from then on.
    heap.share_between_threads()
    return HeadStart.if_new(folder)
