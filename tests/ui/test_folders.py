"""Several folders in the window."""

import sys

import pytest

from photobrowser import Library
from photobrowser.search.facets import folder as folder_facet
from photobrowser.search.facets.facet import Choice
from photobrowser.ui.export import choices
from photobrowser.ui.shell.actions import folders
from photobrowser.ui.shell.settings_dialog import SettingsDialog
from photobrowser.ui.tasks import indexer
from photobrowser.ui.views.view import View
from tests.folders import CAT, COFFEE, JETTY, SAMPLE_PHOTOS, variant
from tests.ui.test_export import open_dialog


@pytest.fixture
def phone(tmp_path):
    made = tmp_path.resolve() / ("Phone &amp;" if sys.platform == "win32" else "Phone <b>&")
    variant(COFFEE, made / "DCIM/coffee.jpg")
    return made


def lines(user):
    """Of the sidebar, under its last heading."""
    sidebar = user.browser.sidebar
    entries = [sidebar.topLevelItem(at) for at in range(sidebar.topLevelItemCount())]
    texts = [each.text(0) for each in entries]
    return dict(list(zip(texts, entries, strict=True))[texts.index("Folders") + 1 :])


def listed(dialog):
    items = map(dialog.list.topLevelItem, range(dialog.list.topLevelItemCount()))
    return {each.text(0): each.text(2) for each in items}


def test_a_folder_is_added_watched_and_removed(viewing, folder, phone, monkeypatch):
    actions = viewing.window.workspace.library_actions.folders
    viewing.browser.sidebar.scrollToBottom()
    viewing.click_entry(lines(viewing)["Add or remove…"])
    dialog = actions.dialog
    assert listed(dialog) == {"photos": f"{len(SAMPLE_PHOTOS)} photos"}
    viewing.will_choose(phone / "absent")
    viewing.click("Add folder", dialog)
    viewing.wait(lambda: "does not exist" in viewing.reads(dialog))
    viewing.will_choose(phone)
    viewing.click("Add folder", dialog)
    viewing.wait(lambda: listed(dialog).get(phone.name) == "1 photo")
    viewing.click("Close", dialog)
    viewing.activate()
    viewing.wait(lambda: list(lines(viewing)) == ["photos", phone.name, "Add or remove…"])
    assert viewing.window.windowTitle().startswith(f"photos and {phone.name}")
    lines(viewing)[phone.name].setExpanded(True)
    assert lines(viewing)[phone.name].child(0).text(0) == "DCIM"
    viewing.browser.sidebar.scrollToBottom()
    viewing.click_view(View(chosen=Choice(folder_facet.FACET, phone.as_posix())))
    assert viewing.shown == [f"{phone.as_posix()}/DCIM/coffee.jpg"]

    viewing.wait(lambda: viewing.browser.indexer.watcher.has_begun)
    variant(JETTY, phone / "new.jpg")
    viewing.wait(lambda: f"{phone.as_posix()}/new.jpg" in viewing.shown)

    monkeypatch.setattr(folders, "ask", lambda *_: True)
    sidebar = viewing.browser.sidebar
    sidebar.customContextMenuRequested.emit(sidebar.visualItemRect(lines(viewing)[phone.name]).center())
    viewing.wait()
    viewing.pick("Remove from library")
    viewing.wait(lambda: sorted(viewing.shown) == sorted(SAMPLE_PHOTOS))
    assert "animals" in lines(viewing) and (phone / "new.jpg").exists()


def test_an_offline_folder_is_named_comes_back_and_is_located(user, folder, phone, monkeypatch):
    monkeypatch.setattr(indexer, "OFFLINE_RESCAN_INTERVAL", 50)
    Library(folder).index(add=[phone])
    away = phone.rename(phone.with_name("Away"))
    user.open(folder)
    user.press("F5")
    user.wait(lambda: f"{phone.name} is offline" in user.reads())
    user.wait(lambda: f"{phone.name} (offline)" in lines(user))
    assert {CAT, f"{phone.as_posix()}/DCIM/coffee.jpg"} < set(user.shown)
    away.rename(phone)
    user.wait(lambda: "offline" not in user.reads().lower())

    phone.rename(away)
    user.press("F5")
    user.wait(lambda: "is offline" in user.reads())
    user.will_choose(away)
    user.click("Locate folder")
    user.wait(lambda: f"{away.as_posix()}/DCIM/coffee.jpg" in user.shown and "Away" in lines(user))

    dialog = SettingsDialog(user.browser.library, 0, 2, False, user.window)
    dialog.show()
    dialog.tabs.setCurrentIndex(1)
    user.will_choose(away / "DCIM")
    user.click("Exclude", dialog)
    assert dialog.changes() == {"excluded": (f"{away.as_posix()}/DCIM",)}
    dialog.close()


def test_the_export_dialog_counts_the_photos_that_are_offline(user, folder, phone, tmp_path):
    Library(folder).index(add=[phone])
    phone.rename(tmp_path / "unplugged")
    user.window.preferences.put(choices.PARENT, str(tmp_path))
    user.open(folder)
    user.press("F5")
    user.wait(lambda: user.browser.indexer.offline_folders)
    dialog = open_dialog(user)
    assert f"Export {len(SAMPLE_PHOTOS) + 1} photos (1 offline)" in user.reads(dialog)
    dialog.reject()
