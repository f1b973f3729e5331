"""Qt is touched on the window's thread only, and that thread waits for nothing slow."""

import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from photobrowser.library import OpenLibrary
from photobrowser.library.typed_data import TypedData
from photobrowser.ui.export import choices
from photobrowser.ui.shell import preferences
from photobrowser.ui.shell.settings_dialog import SettingsDialog
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views.finder import Finder
from photobrowser.ui.views.view import View
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, captions, variant

TIMEOUT = 30  # seconds


def is_of_qt(thing):
    classes = thing.__mro__ if isinstance(thing, type) else type(thing).__mro__
    return any(each.__module__.startswith(("PySide6", "Shiboken")) for each in classes)


@pytest.fixture
def qt_elsewhere():
    """Collects each use of Qt by a thread that starts from now on."""
    uses = set()
    checked = set()

    def watch(frame, event, called):
        code = frame.f_code
        if event == "c_call" and is_of_qt(getattr(called, "__self__", None)):
            uses.add(f"{code.co_qualname} calls {called.__name__}")
        # A constructor, a static method or an enum makes no such event, but its class has to be named.
        if event == "call" and code not in checked:
            checked.add(code)
            for name in code.co_names:
                if is_of_qt(frame.f_globals.get(name)):
                    uses.add(f"{code.co_qualname} names {name}")

    threading.setprofile(watch)
    yield uses
    threading.setprofile(None)


def test_the_watch_sees_a_use_of_qt(qt_elsewhere, scheduler):
    image = QImage()
    queue = scheduler.queue(TaskKind.BULK)
    queue.add(lambda: QImage.fromData(b""))
    queue.add(lambda: image.isNull())
    queue.add(lambda: Qt.PenStyle.NoPen)
    queue.finish()
    assert {each.partition(" ")[2] for each in qt_elsewhere} >= {"names QImage", "calls isNull", "names Qt"}


SLOW = "directory_of path_of reading change locate forget bytes_used export_captions".split()
SLOW_FOR_TYPED = """save_captions undo edit earlier_captions
    set_search_saved saved_searches waiting_captions""".split()


@pytest.fixture
def slow_calls(folder, monkeypatch):
    """The threads on which each method is called that can wait for a lock or read a whole library."""
    threads = {}

    def note(owner, name):
        real = getattr(owner, name)

        def noted(*arguments, **options):
            threads.setdefault(name, set()).add(threading.current_thread())
            return real(*arguments, **options)

        is_static = isinstance(vars(owner)[name], staticmethod)
        monkeypatch.setattr(owner, name, staticmethod(noted) if is_static else noted)

    for name in SLOW:
        note(OpenLibrary, name)
    for name in SLOW_FOR_TYPED:
        note(TypedData, name)
    note(preferences, "write_atomically")
    return threads


def test_a_tour_of_the_window_keeps_qt_here_and_slow_work_elsewhere(
    qt_elsewhere, themed, slow_calls, user, folder, tmp_path, monkeypatch
):
    user.open(folder)
    user.search("a cat")
    user.press("Ctrl+D")
    user.click_photo(CAT)
    user.press("F2")
    user.type(" asleep")
    user.press("Return Ctrl+Z")
    user.click("Library only")
    user.grid.setFocus()
    user.press("F11")
    user.wait(user.window.workspace.photo_actions.viewer.hasFocus)
    user.press("+ Escape Escape")
    user.activate()

    user.will_choose(tmp_path / "out")
    (tmp_path / "out").mkdir()
    user.window.preferences.put(choices.PARENT, str(tmp_path / "out"))
    user.press("Ctrl+E")
    user.click("Export", QApplication.activeModalWidget())
    user.wait(lambda: "exported to" in user.reads())
    user.activate()
    user.press("Ctrl+Shift+E")
    user.wait(lambda: "captions written" in user.reads())
    QApplication.clipboard().setImage(QImage(str(folder / COFFEE)))
    user.press("Ctrl+F Ctrl+V")
    assert user.shown[0] == COFFEE
    user.press("Ctrl+2")
    user.click_view(View.of_topic(1))
    user.click("Rename, merge or hide")
    user.pick("Hide")
    user.press("Ctrl+1 Ctrl+,")
    user.click("Cancel", user.window.findChild(SettingsDialog))
    user.activate()

    moved = folder.rename(folder.with_name("moved"))
    variant(DOGS, moved / "new.jpg")
    user.will_choose(moved)
    user.press("F5")
    user.wait(lambda: user.browser.indexer.offline_folders)
    user.window.menus.actions["Locate folder…"].trigger()
    user.wait(lambda: "new.jpg" in user.shown)
    monkeypatch.setattr("photobrowser.ui.shell.window.ask", lambda *_: True)
    user.window.forget_library()
    user.wait(lambda: "is forgotten" in user.reads())

    assert qt_elsewhere == set()
    assert set(slow_calls) == {*SLOW, *SLOW_FOR_TYPED, "write_atomically"}
    assert [name for name, threads in slow_calls.items() if threading.main_thread() in threads] == []


@contextmanager
def held(monkeypatch, owner, name):
    """Calls of this method wait until the block ends. It gives the event that one has begun."""
    started = threading.Event()
    released = threading.Event()
    real = getattr(owner, name)

    def wait(*arguments, **options):
        started.set()
        assert released.wait(TIMEOUT)
        return real(*arguments, **options)

    monkeypatch.setattr(owner, name, wait)
    try:
        yield started
    finally:
        released.set()


def type_caption(user, text):
    user.type(text)
    user.browser.details.commit()


def test_the_result_of_an_overtaken_search_is_never_shown(viewing, monkeypatch):
    shown = []
    navigator = viewing.browser.navigator
    navigator.found.connect(lambda result, _: shown.append(result.view.text))
    with held(monkeypatch, Finder, "find") as started:
        navigator.go(View(text="cat"))
        assert started.wait(TIMEOUT)
        navigator.go(View(text="coffee"))
    viewing.wait()
    assert (shown, viewing.shown[0]) == (["coffee"], COFFEE)


def test_undo_and_redo_keep_their_order_behind_a_slow_save(viewing, library, monkeypatch):
    viewing.click_photo(JETTY)
    viewing.press("F2")
    saver = viewing.browser.saver
    with held(monkeypatch, TypedData, "save_captions"):
        type_caption(viewing, "One")
        type_caption(viewing, " two")
        saver.undo()
        saver.undo()
        saver.redo()
        assert captions(library)[JETTY] == []
    viewing.wait()
    assert captions(library)[JETTY] == ["One"]


def test_a_folder_closes_once_a_slow_save_is_done(viewing, library, monkeypatch):
    viewing.click_photo(FLOWER)
    viewing.press("F2")
    viewing.type("Worth the wait")
    with held(monkeypatch, TypedData, "save_captions"):
        viewing.window.close_folder()
        assert viewing.browser is not None
    viewing.wait(lambda: viewing.browser is None)
    assert captions(library)[FLOWER] == ["Worth the wait"]


def test_closing_the_window_waits_for_every_caption_in_line(viewing, library):
    viewing.click_photo(FLOWER)
    viewing.press("F2")
    type_caption(viewing, "One")
    type_caption(viewing, " two")
    viewing.type(" three")
    viewing.window.close()
    assert captions(library)[FLOWER] == ["One two three"]


@pytest.mark.parametrize("scheduler", [True], indirect=True)
def test_the_window_works_without_threads(user, folder, library):
    user.window.open_folder(folder)
    user.browser.indexer.pause()
    user.browser.navigator.go(View(text="a jetty"))
    user.browser.select(JETTY)
    user.browser.details.editor.replace_text("No waiting")
    user.browser.details.commit()
    assert user.browser.result.view.text == "a jetty"
    assert captions(library)[JETTY] == ["No waiting"]


def test_the_start_of_the_window_is_imported_without_qt():
    """It says which system libraries are missing, and Qt cannot be imported without them."""
    code = "import sys, photobrowser.ui.start; print('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


def test_the_window_is_imported_without_what_is_slow_and_not_needed_at_first():
    slow = {
        "qtawesome",
        "scipy",
        "sklearn",
        "onnxruntime",
        "photobrowser.api",
        "photobrowser.ui.viewer.viewer",
    }
    code = f"import sys, photobrowser.cli, photobrowser.ui.shell.window; print({slow} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
