import threading

import pytest

from photobrowser.ui.export import choices
from photobrowser.ui.shell.preferences import ENGINE
from photobrowser.ui.shell.window import Window
from photobrowser.ui.tasks.scheduler import THREAD_NAME, Scheduler
from tests.duplicated import copied, indexed_copies  # noqa: F401
from tests.ui.desktop import installed  # noqa: F401
from tests.ui.user import User


@pytest.fixture
def scheduler(qapp, request):
    """Parametrise it indirectly with True to have tasks done at once, on the test's thread."""
    made = Scheduler(synchronous=getattr(request, "param", False))
    yield made
    made.close()
    assert not [each for each in threading.enumerate() if each.name.startswith(THREAD_NAME)]


@pytest.fixture
def user(qtbot, qapp, scheduler, networks, monkeypatch):
    """At the welcome page, and content with the fast engine, which is all that most tests need."""
    qapp.setStyle("Fusion")
    made = User(Window(scheduler), qtbot, monkeypatch)
    made.window.preferences.put(ENGINE, "fast")
    yield made
    made.window.close()
    made.window.deleteLater()


@pytest.fixture
def viewing(user, folder):
    """With the sample photos open, and indexing paused."""
    user.open(folder)
    return user


@pytest.fixture
def out(viewing, tmp_path):
    """Where exports go."""
    (tmp_path / "out").mkdir()
    viewing.window.preferences.put(choices.PARENT, str(tmp_path / "out"))
    return tmp_path / "out"
