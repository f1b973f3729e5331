"""Uses the window as a screen reader does, over AT-SPI, and prints what it met as JSON.

test_screen_readers.py runs it with the system's Python, which has pyatspi, on its own screen and bus:
python3 screen_reader.py BUS_LAUNCHER COMMAND...
"""

import json
import subprocess
import sys
import time
from contextlib import suppress

from gi.repository import Gio, GLib

TIMEOUT = 90  # seconds
RIGHT, SPACE = 0xFF53, 0x20  # X's key symbols


def wait(condition):
    end = time.monotonic() + TIMEOUT
    while True:
        with suppress(GLib.GError):  # something that it looked at has gone meanwhile
            if found := condition():
                return found
        assert time.monotonic() < end, "it did not happen"
        if not GLib.MainContext.default().iteration(False):
            time.sleep(0.02)


def has_accessibility_bus():
    name = GLib.Variant("(s)", ("org.a11y.Bus",))
    service = "org.freedesktop.DBus"
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    return bus.call_sync(service, "/", service, "NameHasOwner", name, None, 0, -1).unpack()[0]


def read(pyatspi):
    events = []

    def hear(event):
        with suppress(GLib.GError):  # its source has gone meanwhile
            if event.source.getRoleName() == "list item":
                kind = str(event.type).rpartition(":")[2]
                events.append([kind, event.source.getIndexInParent(), event.detail1])

    def find(role, name):
        def is_it(each):
            return each.getRoleName() == role and each.name.startswith(name) and "showing" in states(each)

        return wait(lambda: pyatspi.findDescendant(pyatspi.Registry.getDesktop(0), is_it))

    def states(each):
        return sorted(pyatspi.stateToString(state) for state in each.getState().getStates())

    def act(each, name):
        action = each.queryAction()
        action.doAction([action.getName(number) for number in range(action.nActions)].index(name))

    def press(key, event):
        pyatspi.Registry.generateKeyboardEvent(key, None, pyatspi.KEY_SYM)
        wait(lambda: event in events)

    def selected():
        count = selection.nSelectedChildren
        return [selection.getSelectedChild(number).getIndexInParent() for number in range(count)]

    pyatspi.Registry.registerEventListener(
        hear, "object:state-changed:focused", "object:state-changed:selected"
    )
    photos = find("list", "Photos")
    selection = photos.querySelection()
    wait(lambda: photos.childCount and any(not each.name.split(",")[0].endswith(".jpg") for each in photos))
    met = {"names": [each.name for each in photos], "list": states(photos)}
    box = photos[0].queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
    middle = box.x + box.width // 2, box.y + box.height // 2
    met["at its middle"] = photos.queryComponent().getAccessibleAtPoint(*middle, pyatspi.DESKTOP_COORDS).name

    pyatspi.Registry.generateMouseEvent(*middle, "b1c")
    wait(lambda: ["focused", 0, 1] in events)
    press(RIGHT, ["focused", 1, 1])
    pyatspi.Registry.generateKeyboardEvent(SPACE, None, pyatspi.KEY_SYM)
    find("label", "1 selected")
    press(RIGHT, ["focused", 2, 1])
    met["states"] = [states(photos[number]) for number in (1, 2)]
    press(SPACE, ["selected", 2, 1])
    met["by keys"] = selected()
    act(photos[4], "Toggle")
    selection.selectChild(6)
    selection.deselectChild(1)
    wait(lambda: ["selected", 1, 0] in events)
    met["by actions"] = selected()
    met["bar"] = find("label", "3 selected").name
    act(find("push button", "Clear the selection"), "Press")
    wait(lambda: not selection.nSelectedChildren)

    act(find("text", "Search"), "Set Focus")
    pyatspi.Registry.generateKeyboardEvent(0, "cat", pyatspi.KEY_STRING)
    wait(lambda: photos.childCount < len(met["names"]) and "cat" in photos[0].name)
    met["found"] = photos[0].description
    return met


def main(launcher, *command):
    started = [subprocess.Popen([launcher, "--launch-immediately"], stdout=sys.stderr)]
    try:
        wait(has_accessibility_bus)
        import pyatspi  # only now, as it connects to that bus

        started.append(subprocess.Popen(command, stdout=sys.stderr))
        met = read(pyatspi)
    finally:
        for process in reversed(started):
            process.terminate()
            process.wait(TIMEOUT)
    print(json.dumps(met | {"exit": started[-1].returncode}))


if __name__ == "__main__":
    main(*sys.argv[1:])
