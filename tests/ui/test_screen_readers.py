"""The grids as screen readers see them: through QAccessible in this process, and over AT-SPI from another."""

import gc
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication

from photobrowser.annotations.marking import Marking
from photobrowser.search import catalogue
from photobrowser.store.columns.table import ID_BITS, hash_of
from photobrowser.ui.grid import accessible, announcer, spoken
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.shell.preferences import ENGINE
from photobrowser.ui.views.view import View
from tests.folders import CAT, JETTY, SAMPLE_PHOTOS

NAME, DESCRIPTION = QAccessible.Text.Name, QAccessible.Text.Description
SYSTEM_PYTHON, BUS_LAUNCHER = "/usr/bin/python3", "/usr/libexec/at-spi-bus-launcher"


def list_of(grid):
    return QAccessible.queryAccessibleInterface(grid.viewport())


def children(interface):
    return [interface.child(number) for number in range(interface.childCount())]


def test_photos_have_names_places_states_and_actions(viewing, monkeypatch):
    grid, photos = viewing.grid, list_of(viewing.grid)
    assert (photos.role(), photos.text(NAME), photos.childCount()) == (QAccessible.Role.List, "Photos", 30)
    items = dict(zip(viewing.shown, children(photos), strict=True))
    viewing.wait()
    assert "cat" in items[CAT].text(NAME) and ".jpg" not in items[CAT].text(NAME)
    assert items[JETTY].text(NAME) == "jetty.jpg, Sun 21 Jun 2015"
    assert items[JETTY].text(DESCRIPTION) == f"{viewing.shown.index(JETTY) + 1} of 30, {JETTY}"
    first, second, *_, last = items.values()
    middle = grid.viewport().mapToGlobal(grid.rect_of(1).center())
    assert second.rect().contains(middle) and photos.childAt(middle.x(), middle.y()) is second
    assert (first.state().offscreen, last.state().offscreen) == (False, True)

    told = []
    monkeypatch.setattr(announcer, "_send", lambda interface, kind: told.append((interface, kind)))
    first.actionInterface().doAction("Set Focus")
    viewing.press("Space Right")
    viewing.wait(lambda: (second, QAccessible.Event.Focus) in told)
    assert (first, QAccessible.Event.SelectionAdd) in told and photos.focusChild() is second
    assert [(each.state().selected, each.state().focused) for each in (first, second)] == [(1, 0), (0, 1)]
    selection = photos.selectionInterface()
    last.actionInterface().doAction("Toggle")
    assert selection.select(second) and selection.unselect(first)
    assert selection.selectedItems() == [second, last]
    assert grid.selection() == [viewing.shown[1], viewing.shown[-1]]

    viewing.browser.library.marks.mark({JETTY: None}, Marking(rating=4, is_favourite=True))
    viewing.browser.navigator.refresh()
    viewing.wait(lambda: (items[JETTY], QAccessible.Event.NameChanged) in told)
    assert items[JETTY].text(NAME) == "jetty.jpg, Sun 21 Jun 2015, favourite, 4 stars"


def test_the_other_pages_list_their_photos_or_cards(themed, viewing):
    pages = viewing.browser.pages
    viewing.browser.navigator.go(View("compare", text="cat"))
    viewing.wait(pages.columns.isVisible)
    column = pages.columns.first_filled
    assert list_of(column).text(NAME) == column.accessibleName()
    assert list_of(column).childCount() == len(column.arrangement.rows)
    viewing.browser.navigator.go(View("topics"))
    viewing.wait(pages.cards.isVisible)
    cards = QAccessible.queryAccessibleInterface(pages.cards)
    names = [each.text(NAME) for each in children(cards)]
    assert all(any(name.startswith(card.title) for name in names) for card in pages.cards.cards)


def numbered_copies(small, count):
    """A catalogue of its first photo, under the names 0.jpg, 1.jpg and so on."""
    columns = small.columns
    names = [f"{row}.jpg".encode() for row in range(count)]
    like = np.append(0, np.full(count, small.covers[0]))
    by_id = {name: each[like] for name, each in columns.arrays().items() if len(each) == len(columns)}
    own = {
        "folder": np.zeros(count + 1, np.int32),
        "folders": ("",),
        "names": np.frombuffer(b"\0".join([*names, b""]), np.uint8),
        "name_end": np.cumsum([0, *(len(name) + 1 for name in names)]),
        "by_path": np.sort(
            np.array([hash_of(name) << ID_BITS | id for id, name in enumerate(names, 1)], "u8")
        ),
        "by_date": np.arange(1, count + 1),
        "date_keys": np.full(count, columns.date_keys[0]),
    }
    return catalogue.of(replace(columns, **by_id | own))


def test_a_large_library_has_few_objects_and_none_outlives_its_grid(viewing):
    grid, photos = viewing.grid, list_of(viewing.grid)
    rows = np.arange(100_000)
    large = numbered_copies(grid.arrangement.catalogue, len(rows))
    grid.show_arrangement(Arrangement(large, rows, matches=len(rows)), scroll_to=0)
    grid.toggle(3)
    early = [QAccessible.uniqueId(each) for each in children(photos)]
    assert len(early) == 4 * spoken.STRETCH
    grid.setFocus()
    viewing.press("End Space")
    assert photos.focusChild().text(DESCRIPTION) == "100,000 of 100,000, 99999.jpg"
    assert [each.path for each in photos.selectionInterface().selectedItems()] == ["3.jpg", "99999.jpg"]
    viewing.wait(lambda: QAccessible.accessibleInterface(early[0]) is None)
    grid.tick_all()
    late = [QAccessible.uniqueId(each) for each in children(photos)]
    assert len(late) == 4 * spoken.STRETCH + spoken.MAX_LISTED_TICKS
    assert photos.text(DESCRIPTION) == "100,000 photos, 100,000 selected"

    viewing.window.close_folder()
    viewing.wait(lambda: viewing.browser is None)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    viewing.wait(lambda: photos not in accessible._registered)
    gc.collect()
    assert not any(map(QAccessible.accessibleInterface, early + late))


def test_over_at_spi(folder, library, home):
    """On a screen and a session bus of its own, so that a person's own screen reader is left alone."""
    is_there = all(map(shutil.which, ("xvfb-run", "dbus-run-session", BUS_LAUNCHER, SYSTEM_PYTHON)))
    finding = [SYSTEM_PYTHON, "-c", "import importlib.util; assert importlib.util.find_spec('pyatspi')"]
    if not is_there or subprocess.run(finding, capture_output=True, check=False).returncode:
        pytest.skip("needs Xvfb, D-Bus, at-spi2-core and python3-pyatspi")
    library.index()  # or the window would analyse these copies again
    (home / "window.json").write_text(json.dumps({ENGINE.name: "fast"}))
    inherited = (
        "AT_SPI_BUS_ADDRESS",
        "DBUS_SESSION_BUS_ADDRESS",
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "NO_AT_BRIDGE",
    )
    environment = {name: value for name, value in os.environ.items() if name not in inherited}
    reader = [SYSTEM_PYTHON, Path(__file__).with_name("screen_reader.py"), BUS_LAUNCHER]
    window = [sys.executable, "-m", "photobrowser", folder]
    with tempfile.TemporaryDirectory() as sockets:  # `tmp_path` is too long for a socket's name
        environment |= {
            "XDG_RUNTIME_DIR": sockets,
            "GSETTINGS_BACKEND": "memory",
            "QT_QPA_PLATFORM": "xcb",
            "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        }
        screen = ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24", "dbus-run-session", "--"]
        done = subprocess.run(
            [*screen, *reader, *window], env=environment, capture_output=True, text=True, check=False
        )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stdout + done.stderr
    met = json.loads(done.stdout.splitlines()[-1])
    assert len(met["names"]) == len(SAMPLE_PHOTOS) and "jetty.jpg, Sun 21 Jun 2015" in met["names"]
    assert "multiselectable" in met["list"] and met["at its middle"] == met["names"][0]
    assert [("selected" in each, "focused" in each) for each in met["states"]] == [
        (True, False),
        (False, True),
    ]
    assert (met["by keys"], met["by actions"], met["bar"]) == ([1, 2], [2, 4, 6], "3 selected")
    assert met["found"].startswith("1 of ") and met["found"].endswith(CAT)
    assert met["exit"] == 0
