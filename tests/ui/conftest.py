import threading

import pytest

from photobrowser.ui.shell.window import Window
from tests.ui.user import User


@pytest.fixture
def user(qtbot, qapp, networks, monkeypatch):
    """At the welcome page."""
    qapp.setStyle("Fusion")
    made = User(Window(), qtbot, monkeypatch)
    yield made
    made.window.close()
    made.window.deleteLater()
    qtbot.waitUntil(lambda: not [each for each in threading.enumerate() if each.name.startswith("lane")])


@pytest.fixture
def viewing(user, folder):
    """With the sample photos open. Indexing is paused, as most tests need none."""
    user.window.open_folder(folder)
    user.browser.indexer.pause()
    user.wait(lambda: user.shown)
    return user
