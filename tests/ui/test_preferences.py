"""Whatever `window.json` holds, the window opens, and keeps the values that are sound."""

import json
from contextlib import closing

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QCoreApplication, QEvent

from photobrowser import locations
from photobrowser.ui.shell import preferences
from photobrowser.ui.shell.preferences import Preference, Preferences
from photobrowser.ui.shell.window import Window
from photobrowser.ui.tasks.scheduler import Scheduler, TaskKind

BY_NAME = {each.name: each for each in vars(preferences).values() if isinstance(each, Preference)}
FOLDER = str(locations.shipped("resources"))
SOUND = {
    "theme": "dark",
    "engine": "detailed",
    "geometry": "AAAA",
    "tile_side": 330,
    "panels": [200, 900, 0],
    "details": False,
    "squares": True,
    "sidebar": False,
    "visit": {"mode": "map", "text": "", "like": None, "order": "best", "weaker": False, "area": None},
    "folder": FOLDER,
    "folders": [FOLDER],
    "searches": ["Hund", "犬"],
    "saved": ["dog"],
    "declined": ["offer"],
}
DEFAULTS = {"theme": "system", "geometry": "", "tile_side": 170, "panels": [230, 750, 300], "details": True}
DEFAULTS |= {"folder": "", "folders": [], "searches": [], "saved": [], "declined": [], "engine": ""}
DEFAULTS |= {"squares": False, "sidebar": True, "visit": {}}
UNSOUND = {
    "theme": ["purple", "", 1, ["dark"], {"dark": 1}, None],
    "engine": ["best", True, ["fast"]],
    "geometry": ["é", "\ud800", 5, ["AAAA"]],
    "tile_side": [True, 0, -170, 89, 331, 2**31, 10**30, 170.5, float("nan"), "200"],
    "panels": [
        [],
        [1, 2],
        [1, 2, 3, 4],
        [1, "2", 3],
        [1, None, 3],
        [True, 2, 3],
        [-1, 2, 3],
        [2**31, 2, 3],
        7,
    ],
    "details": [0, "false", []],
    "squares": [1, "true"],
    "sidebar": [0, None],
    "visit": ["map", [], 7],
    "folder": [7, "~nobody-has-this-name", f"{FOLDER}\0", [FOLDER]],
    "folders": [FOLDER, [FOLDER, 7], [None], [[FOLDER]], {FOLDER: 1}],
    "searches": ["dog", ["dog", 1], ["\ud800"]],
    "saved": [[["dog"]], [""], [{}]],
    "declined": ["offer", [True]],
}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(exclude_categories=())),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=5,
)


def store(text):
    (locations.home() / "window.json").write_text(text, encoding="utf-8")


def read(scheduler):
    found = Preferences(scheduler.queue(TaskKind.WRITER))
    return {name: found.get(preference) for name, preference in BY_NAME.items()}


@pytest.mark.parametrize("name", BY_NAME)
def test_an_unsound_value_gives_its_default_and_costs_no_other(scheduler, name):
    for value in UNSOUND[name]:
        store(json.dumps(SOUND | {name: value}))
        assert read(scheduler) == SOUND | {name: DEFAULTS[name]}, value


def test_a_number_too_long_for_python_costs_no_other_value(scheduler):
    store(json.dumps(SOUND).replace(": 330", f": {'9' * 5000}"))
    assert read(scheduler) == SOUND | {"tile_side": 170}


@pytest.mark.parametrize(
    "text", ["", "{", "7", '[["theme", "dark"]]', "[" * 100_000], ids=lambda text: text[:9]
)
def test_a_file_that_is_no_object_gives_the_defaults(scheduler, text):
    store(text)
    assert read(scheduler) == DEFAULTS


def test_two_windows_keep_each_others_changes(scheduler):
    one, other = (Preferences(scheduler.queue(TaskKind.WRITER)) for _ in range(2))
    one.put(preferences.THEME, "dark")
    one.remember(preferences.RECENT_SEARCHES, "cat")
    one.finish()
    other.remember(preferences.RECENT_SEARCHES, "dog")
    other.finish()
    assert read(scheduler) == DEFAULTS | {"theme": "dark", "searches": ["dog", "cat"]}
    assert other.get(preferences.RECENT_SEARCHES) == ["dog", "cat"]


def test_the_window_opens_on_any_values(qapp, folder):
    changes = {name: st.sampled_from([SOUND[name], *UNSOUND[name]]) | JSON for name in SOUND}
    # Any other text here could name a folder of this machine, which would be opened.
    changes["folder"] = st.sampled_from(UNSOUND["folder"])

    @settings(max_examples=20)
    @given(st.fixed_dictionaries({}, optional=changes))
    @example({name: values[-1] for name, values in UNSOUND.items()})
    def opens(values):
        own = {f"{name} sample": value for name, value in values.items()}
        store(json.dumps(values | own))
        with closing(Scheduler(synchronous=True)) as scheduler:
            window = Window(scheduler)
            window.open_at_launch(None)
            assert window.browser is None
            window.open_at_launch(folder)
            assert len(window.browser.pages.main.arrangement.rows) == 30
            assert 90 <= window.browser.status.tile_side.value() <= 330
            window.close()
            window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    opens()
