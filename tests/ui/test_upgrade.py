"""Opening a library of format 1."""

import json
import shutil
import threading
from pathlib import Path

import pytest

from photobrowser import PhotobrowserError
from photobrowser.jobs import Progress, Stage
from photobrowser.library import OpenLibrary
from photobrowser.store import migrations
from photobrowser.ui import start
from photobrowser.ui.shell.window import Window
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views.view import View

TIMEOUT = 30  # seconds


@pytest.fixture
def old_folder(home, tmp_path):
    """Its library has six photos, and `window.json` has a search saved for it."""
    stored = shutil.copytree(Path(__file__).parents[1] / "store" / "format-1", home / "libraries" / "old")
    folder = tmp_path.resolve() / "old photos"
    folder.mkdir()
    settings = json.loads((stored / "library.json").read_bytes())
    (stored / "library.json").write_text(json.dumps(settings | {"folder": str(folder)}), encoding="utf-8")
    (home / "window.json").write_text(json.dumps({"saved old": ["zoe"]}), encoding="utf-8")
    return folder


@pytest.fixture
def go_on(monkeypatch):
    """The upgrade stops after its work on the index, uncommitted, until this is set."""
    released = threading.Event()
    (migrate,) = migrations.INDEX_STEPS[:1]

    def held(db, report):
        migrate(db, report)
        report(Progress(Stage.UPGRADING, 2000, 5000))
        assert released.wait(TIMEOUT)
        report(Progress(Stage.UPGRADING, 5000, 5000))

    monkeypatch.setattr(migrations, "INDEX_STEPS", (held, *migrations.INDEX_STEPS[1:]))
    yield released
    released.set()


def is_outdated(folder):
    return OpenLibrary.needs_upgrade(OpenLibrary.directory_of(folder))


def begin(user, folder):
    user.window.open_at_launch(folder)
    user.wait(lambda: "Upgrading the library: 2,000 of 5,000" in user.reads())


def check_whole(user):
    user.wait(lambda: user.browser)
    user.browser.indexer.pause()
    user.wait(lambda: user.shown)
    user.click_view(View(text="zoe"))
    assert user.shown[0] == "out/Überfahrt.jpg"


def test_progress_is_shown_and_the_window_answers_meanwhile(old_folder, user, go_on, tmp_path):
    begin(user, old_folder)
    user.window.menus.actions["dark"].trigger()  # which writes window.json
    user.drop(tmp_path / "a picture.jpg")
    assert "Open a folder first" in user.reads()
    assert "2,000 of 5,000" in user.reads()
    go_on.set()
    check_whole(user)


def test_closing_the_window_stops_it_and_the_next_launch_does_it(old_folder, user, go_on):
    begin(user, old_folder)
    assert user.window.close()
    go_on.set()
    user.wait(lambda: not user.window.scheduler.is_busy(TaskKind.BULK))
    assert (user.browser, is_outdated(old_folder)) == (None, True)
    user.start(Window(user.window.scheduler))
    user.window.open_at_launch(old_folder)
    check_whole(user)


def test_another_folder_can_be_opened_meanwhile(old_folder, folder, user, go_on):
    begin(user, old_folder)
    user.open(folder)
    go_on.set()
    user.wait(lambda: not user.window.scheduler.is_busy(TaskKind.BULK))
    assert (user.browser.library.folder, is_outdated(old_folder)) == (folder, True)


def test_a_failure_is_told_on_the_welcome_page(old_folder, user, monkeypatch):
    def fail(*_):
        raise PhotobrowserError("The disk is full.")

    monkeypatch.setattr(migrations, "INDEX_STEPS", (fail,))
    user.window.open_at_launch(old_folder)
    user.wait(lambda: "The disk is full." in user.reads())
    assert "Choose a folder" in user.reads()


def test_nothing_is_upgraded_before_there_is_a_window(old_folder, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setattr(start, "missing_packages", lambda: ["libegl1"])
    with pytest.raises(PhotobrowserError, match="libegl1"):
        start.run(old_folder)
    assert is_outdated(old_folder)
