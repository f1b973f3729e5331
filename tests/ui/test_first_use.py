"""Opening a folder, and the window while indexing goes on."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from photobrowser import Library
from photobrowser.jobs import Cancelled, Stage
from photobrowser.library import OpenLibrary, sample
from photobrowser.ui.views.view import View
from tests.folders import (
    CAT,
    COFFEE,
    DOGS,
    JETTY,
    SAMPLE_PHOTOS,
    WHOLE_SAMPLE,
    captions,
    first_sample,
    found,
    place,
    variant,
)


def test_from_the_welcome_page_through_a_search_a_slider_drag_and_a_topic(user, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(sample, "SHIPPED", first_sample(tmp_path))
    user.click("Try the sample photos")
    qtbot.waitUntil(lambda: "Analysing photos" in user.reads(), timeout=90_000)
    user.click("Pause")
    assert "Indexing is paused" in user.reads()
    user.wait(lambda: sorted(user.shown) == SAMPLE_PHOTOS)
    user.click("Resume")
    user.wait_for_indexing()
    user.wait(lambda: user.browser.result.overview.topics)

    user.search("a cup of coffee")
    assert user.shown[0] == COFFEE
    assert "match" in user.browser.pages.title.text()

    user.search("flowers in a garden")
    user.click("Show weaker matches")
    orders = user.slide(0, 0.25, 0.5, 0.75, 1)
    assert len({tuple(order) for order in orders}) == 5
    assert user.grid.gliding

    topic = user.browser.result.overview.topics[0]
    user.click_view(View.of_topic(0))
    assert user.browser.pages.title.text() == topic.label
    assert user.shown == [user.browser.result.snapshot.catalogue.paths[row] for row in topic.rows]


def test_whoever_had_the_first_sample_gets_the_new_photos_and_keeps_their_captions(user, folder, home):
    Library(folder).set_caption(CAT, "Asleep on my keyboard")
    stored = OpenLibrary.of(folder)
    stored.locate(folder.rename(home / "Sample photos"))
    user.window.open_at_launch(stored.folder)
    user.wait(lambda: sorted(user.shown) == WHOLE_SAMPLE)
    user.wait(lambda: captions(Library(stored.folder))["animals/heron.jpg"] == ["Heron in flight"])
    assert captions(Library(stored.folder))[CAT][0] == "Asleep on my keyboard"


def test_an_empty_folder_says_what_to_do_and_follows_what_arrives(user, tmp_path):
    user.will_choose(tmp_path)
    user.click("Choose a folder")
    user.wait(lambda: "No photos in this folder" in user.reads())
    user.wait(lambda: user.browser.indexer.watcher.has_begun)
    place(tmp_path, {"a.jpg": CAT, "b.jpg": DOGS})
    (tmp_path / "broken.jpg").write_text("no picture")
    user.wait(lambda: sorted(user.shown) == ["a.jpg", "b.jpg"])
    user.wait_for_indexing()
    user.click("1 file could not be read")
    (listed,) = [
        each for each in user.window.findChildren(QPlainTextEdit) if each.accessibleName() == "Problems"
    ]
    assert "broken.jpg: not a picture" in listed.toPlainText()
    listed.window().close()
    user.activate()
    user.search("cat")
    assert not user.browser.search.slider.isEnabled()
    assert "Nothing is captioned" in user.reads()
    (tmp_path / "a.jpg").rename(tmp_path / "moved.jpg")
    user.wait(lambda: user.shown == ["moved.jpg"])


def test_a_search_says_that_photos_are_still_to_be_analysed(viewing, folder):
    viewing.search("Chelsea")
    assert "No picture matches" in viewing.reads() and "analysed yet" not in viewing.reads()
    variant(JETTY, folder / "new.jpg")

    def stop_at_analysis(progress):
        if progress.stage == Stage.ANALYSING:
            raise Cancelled

    with pytest.raises(Cancelled):
        Library(folder).index(progress=stop_at_analysis)
    viewing.wait(lambda: "new.jpg" in viewing.browser.result.snapshot.catalogue.rows)
    assert (
        "Not all photos are analysed yet" in viewing.reads() and "No picture matches" not in viewing.reads()
    )


def test_what_came_of_a_command_is_said_until_the_user_goes_elsewhere(viewing):
    viewing.browser.say("It cannot be played")
    viewing.click_photo(CAT)
    assert "It cannot be played" in viewing.reads()
    viewing.search("dog")
    assert "It cannot be played" not in viewing.reads()


def test_about_names_the_version_and_where_the_libraries_are(user, home):
    user.window.menus.actions["About photobrowser"].trigger()
    assert {version("photobrowser"), str(home)} <= set(user.reads().splitlines())


def test_an_offline_folder_can_be_searched_and_located(viewing, folder):
    elsewhere = folder.rename(folder.with_name("elsewhere"))
    viewing.press("F5")
    viewing.wait(lambda: "Locate folder" in viewing.reads())
    viewing.search("cat")
    assert viewing.shown[0] == CAT
    viewing.will_choose(elsewhere)
    viewing.click("Locate folder")
    viewing.wait_for_indexing()
    assert viewing.browser.library.folder == elsewhere
    assert "Offline" not in viewing.reads()


def test_whoever_said_no_to_the_detailed_engine_can_say_yes_at_an_unknown_word(user, tmp_path):
    variant(JETTY, tmp_path / "b.jpg")
    user.drop(place(tmp_path, {"a.jpg": "animals/ladybird.jpg"}))
    user.wait(lambda: user.browser)
    user.wait_for_indexing()
    user.search("ladybird axolotl")
    assert "look like, and finds them only" in user.reads()
    user.search("ladybird")
    assert "does not know what “ladybird” looks like" in user.reads()
    user.click("Use the detailed engine")
    user.wait(lambda: user.shown == ["a.jpg"] and "detailed engine" in user.browser.status.text.text())
    assert "does not know" not in user.reads()


def test_without_a_screen_it_says_so():
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    if sys.platform == "linux":
        done = subprocess.run(
            [sys.executable, "-m", "photobrowser"], env=bare, capture_output=True, text=True
        )
        assert (done.returncode, "no screen" in done.stderr) == (1, True)


def test_the_suggested_searches_find_something_and_follow_the_library(viewing, folder, quick):
    examples = viewing.browser.examples
    box = viewing.browser.search.box
    viewing.wait(lambda: examples.current)
    first = examples.current[0].text
    assert first in box.placeholderText()
    viewing.search("cat")
    viewing.slide(1)
    viewing.click(first, viewing.browser.details.summary)
    viewing.wait(lambda: viewing.browser.result.view.text == first)
    assert (box.text(), viewing.browser.blend) == (first, 0.5)

    library = Library(folder)
    assert found(library, first)
    for path in found(library, first):
        (folder / path).unlink()
        if not any((folder / path).parent.iterdir()):  # it would be taken for a drive that is offline
            (folder / path).parent.rmdir()
    library.index()
    viewing.wait(lambda: examples.current and first not in box.placeholderText())
    assert all(found(library, each.text) for each in examples.current)
