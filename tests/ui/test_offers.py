"""Turning on videos and the reading of text, and the window while text is read."""

import pytest
from hypothesis import given, strategies

from photobrowser import Library
from photobrowser.extras import TEXT, VIDEOS, Extra
from photobrowser.jobs import Progress, Stage
from photobrowser.library import OpenLibrary
from photobrowser.phrases import photos_and_videos
from photobrowser.ui.shell import extra_offers, extra_wording
from photobrowser.ui.shell.settings_dialog import SettingsDialog
from photobrowser.ui.tasks import text_pass
from tests.clips import make_clip, scene
from tests.folders import CAT, shoot
from tests.lettering import put_text
from tests.signs import save_sign
from tests.ui import gated_reading, looking


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(extra_offers, "CALM_TIME", 10)
    monkeypatch.setattr("photobrowser.ui.shell.window.RESCAN_DELAY", 0)


def messages(user):
    return list(user.browser.banners.texts.values())


def stays_calm(user, qtbot):
    user.wait_for_indexing()
    qtbot.wait(10 * extra_offers.CALM_TIME)
    user.wait()
    return not messages(user)


@given(strategies.integers(0, 5000), strategies.integers(0, 5000))
def test_a_count_names_each_kind_that_is_there(photos, videos):
    said = photos_and_videos(photos + videos, videos)
    assert ("video" in said, "photo" in said) == (videos > 0, photos > 0 or not videos)
    numbers = [int(word.replace(",", "")) for word in said.split() if word[0].isdigit()]
    assert numbers == ([each for each in (photos, videos) if each] or [0])


def test_an_earlier_library_is_asked_one_thing_at_a_time_and_never_again_after_a_no(user, folder, qtbot):
    make_clip(folder / "clip.mp4", [scene(1)])
    user.window.open_at_launch(folder)
    user.browser.banners.say("sidecars", "Another question")
    user.wait(lambda: user.browser.result and user.browser.result.state.videos_left_out)
    assert not stays_calm(user, qtbot) and messages(user) == ["Another question"]
    user.click("Close")
    user.wait(lambda: "1 video is left out" in user.reads())
    user.browser.banners.say("action", "Something else")
    assert messages(user) == ["Something else"]
    user.click("Close")
    user.wait(lambda: "1 video is left out" in user.reads())
    user.click("No, thanks")
    user.wait(lambda: "Read the text in your pictures?" in user.reads())
    (question,) = messages(user)
    assert "It takes about" in question and "Latin" in question
    user.click("No, thanks")
    settings = user.browser.library.settings
    assert (settings.videos, settings.text) == (False, False)

    user.window.open_at_launch(folder)
    qtbot.waitSignal(user.browser.indexer.stopped, timeout=90_000).wait()
    assert stays_calm(user, qtbot)
    user.search("qwzx")
    assert "Text in pictures is not searched. 1 video is left out" in user.reads()
    user.drop(folder / "clip.mp4")
    user.wait(lambda: user.browser.result.view.like)
    assert "clip.mp4" in user.browser.pages.title.text() and not messages(user)
    user.press("Ctrl+1")
    user.search("is:video")
    user.click("Include videos")
    user.wait(lambda: user.shown == ["clip.mp4"])
    user.wait(lambda: user.browser.status.text.text().startswith("30 photos and 1 video"))


def test_a_choice_on_the_command_line_stays_and_a_missing_extra_is_explained(user, tmp_path, monkeypatch):
    make_clip(tmp_path / "clip.mp4", [scene(1)])
    OpenLibrary.of(tmp_path, create=True).change(videos=False)
    user.window.open_at_launch(tmp_path)
    user.wait(lambda: "Only videos in this folder" in user.reads())
    monkeypatch.setattr(Extra, "is_installed", False)
    user.click("Include videos")
    assert messages(user)[0].endswith('\npip install ".[videos]"')
    user.window.menus.actions["Settings…"].trigger()
    dialog = user.window.findChild(SettingsDialog)
    user.wait(dialog.isVisible)
    assert all(extra_wording.advice(each) in user.reads(dialog) for each in (TEXT, VIDEOS))
    assert not (dialog.text.isEnabled() or dialog.videos.isEnabled() or dialog.changes())
    user.activate(dialog)
    user.wait()
    dialog.tabs.setCurrentIndex(1)
    assert looking.cut(dialog) + looking.keyboard_faults(dialog) == []
    dialog.reject()


def test_a_new_library_has_its_videos_and_is_ready_while_its_text_is_read(user, tmp_path, monkeypatch, qtbot):
    monkeypatch.setattr(text_pass, "TASK", f"{gated_reading.__name__}:read")
    make_clip(tmp_path / "clip.mp4", [scene(1)])
    save_sign(tmp_path / "first.png", "Harbour office")
    (tmp_path / "broken.jpg").write_bytes(b"every scan tries it again, which must not restart the pass")
    user.window.open_at_launch(tmp_path)
    browser = user.browser
    reading = browser.indexer.text
    user.wait(lambda: messages(user))
    assert browser.status.text.text().startswith("1 photo and 1 video")
    user.click("No, thanks")
    put_text(browser.library, {"first.png": "Harbour office"})  # loading the reader once is slow enough
    browser.library.change(text=False)
    user.search("text:harbour")
    user.click("Read the text…")
    user.click("Read it")
    user.wait(lambda: user.shown == ["first.png"] and not reading.is_running)

    gate = browser.library.directory / gated_reading.GATE
    gate.touch()
    user.wait(lambda: browser.indexer.watcher.has_begun)
    save_sign(tmp_path / "second.png", "To the harbour", "yellow")
    user.wait(lambda: "Reading text: 1 of 2" in user.reads() and "not all read yet" in user.reads())
    assert reading.is_running and not browser.indexer.is_running
    worker = reading._worker
    with qtbot.waitSignal(browser.indexer.stopped, timeout=90_000):
        browser.indexer._rescan.start(0)
    assert reading.is_running and reading._worker is worker
    shoot(CAT, tmp_path / "cat.jpg")
    user.wait(lambda: "Reading text: 1 of 3" in user.reads() and reading.is_running)
    assert browser.result.snapshot.catalogue.pictures.all()

    user.click("Pause reading text")
    user.window.open_at_launch(tmp_path)
    user.wait(lambda: user.browser is not browser and user.browser.indexer.text.is_running)
    browser = user.browser
    reading = browser.indexer.text
    user.search("text:harbour")
    user.click("Pause reading text")
    assert "Reading text is paused at 1 of 3" in user.reads()
    user.wait(lambda: browser.indexer.watcher.has_begun)
    (tmp_path / "clip.mp4").unlink()
    user.wait(lambda: browser.status.text.text().startswith("3 photos ·") and not browser.indexer.is_running)
    assert not reading.is_running
    gate.unlink()
    user.click("Resume reading text")
    user.wait(lambda: "Reading text" not in user.reads() and "not all read yet" not in user.reads())
    assert user.shown == ["first.png"]
    user.click("Update")
    assert sorted(user.shown) == ["first.png", "second.png"]

    user.window.menus.actions["Settings…"].trigger()
    dialog = user.window.findChild(SettingsDialog)
    dialog.text.click()
    user.click("OK", dialog)
    user.wait(lambda: "Text in pictures is not read" in user.reads())
    assert {photo.text for photo in Library(tmp_path).photos()} == {None}


def test_offline_photos_do_not_count_as_read(user, tmp_path, monkeypatch):
    monkeypatch.setattr(text_pass, "TASK", f"{gated_reading.__name__}:read")
    home, drive = tmp_path / "home", tmp_path / "drive"
    for folder, colour in ((home, "white"), (drive, "yellow")):
        folder.mkdir()
        save_sign(folder / "sign.png", "Harbour office", colour)
    Library(home).index(add=[drive])
    opened = OpenLibrary.of(home)
    opened.change(text=True)
    (opened.directory / gated_reading.GATE).touch()
    drive.rename(tmp_path / "unplugged")
    user.window.open_at_launch(home)
    user.wait(lambda: user.browser.indexer.offline_folders and user.browser.indexer.text.is_running)
    assert "Reading text: 0 of 2" in user.reads()
    user.browser.indexer.text._progressed(Progress(Stage.READING_TEXT, 0, 1))  # of those in reach
    assert "Reading text: 0 of 2" in user.reads()
