"""The screen can go while the window is open, as at logging out. No close event comes then."""

import os
import shutil
import subprocess
import sys

import pytest

from photobrowser import Library
from tests.folders import CAT

TYPING = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from photobrowser.errors import PhotobrowserError
from photobrowser.ui import start

folder, path, saving = sys.argv[1:]

def refuse(*_):
    raise PhotobrowserError("The disk is full.")

def type_caption(window):
    browser = window.browser
    window.activateWindow()
    if browser.result and browser.details.path != path:
        browser.select(path)
    if browser.details.path != path or not window.isActiveWindow():
        return QTimer.singleShot(50, lambda: type_caption(window))
    if saving == "fails":
        type(browser.library.typed).save_captions = refuse
    browser.pages.focus()
    for keys in ("F2", "Ctrl+A"):
        QTest.keySequence(QApplication.focusWidget(), QKeySequence(keys))
    QTest.keyClicks(QApplication.focusWidget(), "Half a thought")
    print("typed", flush=True)

def open_window(*arguments, original=start.open_window):
    window = original(*arguments)
    QTimer.singleShot(0, lambda: type_caption(window))
    return window

start.open_window = open_window
start.run(Path(folder))
"""

pytestmark = pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")


def lose_the_screen_while_typing(folder, saving):
    piped = {"stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24"], **piped) as screen:
        variables = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        command = [sys.executable, "-c", TYPING, folder, CAT, saving]
        with subprocess.Popen(command, env=variables, **piped) as window:
            try:
                assert window.stdout.readline() == "typed\n"
                screen.terminate()
                assert window.wait(30) == 0
            finally:
                window.kill()
                screen.terminate()


def test_the_caption_being_typed_is_saved_and_the_program_ends(folder, library):
    lose_the_screen_while_typing(folder, "works")
    (cat,) = (photo for photo in Library(folder).photos() if photo.path == CAT)
    assert cat.captions[0] == "Half a thought"


def test_a_caption_that_cannot_be_saved_goes_to_the_log_as_nobody_can_be_asked(folder, library, home):
    lose_the_screen_while_typing(folder, "fails")
    assert f"{CAT}\tHalf a thought" in "".join(log.read_text("utf-8") for log in home.rglob("*.log"))
