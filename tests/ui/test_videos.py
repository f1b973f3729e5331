"""Videos in the grid and the viewer, in the real window."""

import os
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAccessible, QDrag, QHelpEvent, QImage, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QToolTip

from photobrowser.phrases import clock_time
from photobrowser.search.videos import Frame
from photobrowser.ui.grid import overlays, signs
from photobrowser.ui.grid.skimming import Skim
from photobrowser.ui.grid.videos import ShownVideo
from photobrowser.ui.shell import players
from photobrowser.ui.shell.programs import Program
from photobrowser.ui.views.columns import columns_of
from photobrowser.ui.views.duplicates.layout import Cell
from photobrowser.ui.views.holding import held
from photobrowser.ui.views.view import View
from tests.clips import make_clip
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, SAMPLE, copy_with_library, place
from tests.quick import quickly_indexed
from tests.ui import looking
from tests.ui.desktop import offered
from tests.ui.test_viewer import turn_wheel, viewer_of
from tests.ui.user import LEFT, PLAIN

WALK = "trip/-a 'walk' & $(b); %f.mp4"
SCENES = JETTY, CAT, COFFEE  # of the walk, for 25 seconds each
SIZE = 640, 480  # more than a stored frame has
STILL, MOTION, OTHER, COPY = "IMG_1.jpg", "IMG_1.mov", "other.mkv", "other again.mkv"


@pytest.fixture(scope="session")
def indexed_videos(tmp_path_factory, networks):
    folder = place(tmp_path_factory.mktemp("videos") / "photos", {STILL: FLOWER, "dogs.jpg": DOGS})
    make_clip(folder / WALK, [SAMPLE / each for each in SCENES], 25, size=SIZE, rate=1, keyframes=25)
    make_clip(folder / MOTION, [SAMPLE / FLOWER], 2)
    shutil.copyfile(make_clip(folder / OTHER, [SAMPLE / "plants/fig.jpg"], 8), folder / COPY)
    return quickly_indexed(folder, videos=True)


@pytest.fixture
def filmed(user, indexed_videos, tmp_path):
    """The folder, which is open in the window."""
    folder = copy_with_library(indexed_videos, tmp_path, "videos")
    user.open(folder)
    return folder


@pytest.fixture
def painted(monkeypatch):
    """Gives the texts of the signs that a widget paints."""

    def of(widget):
        texts = []
        sign = signs.badges.sign
        with monkeypatch.context() as patch:
            patch.setattr(signs.badges, "sign", lambda *key: texts.append(key[1]) or sign(*key))
            widget.grab()
        return texts

    return of


def scene_in(image):
    """Which of the walk's scenes a QImage or a QPixmap shows."""
    image = (image if isinstance(image, QImage) else image.toImage()).convertToFormat(
        QImage.Format.Format_RGBX8888
    )
    seen = Image.frombytes("RGBX", image.size().toTuple(), bytes(image.constBits())).convert("RGB")

    def distance(scene):
        whole = ImageOps.fit(Image.open(SAMPLE / scene).convert("RGB"), SIZE)
        small = [np.asarray(each.resize((8, 8)), float) for each in (seen, ImageOps.fit(whole, seen.size))]
        return np.abs(small[0] - small[1]).mean()

    return min(SCENES, key=distance) if min(map(distance, SCENES)) < 15 else None


def tile_of(grid, path=WALK):
    return grid.picture_of(grid.arrangement.position_of(path))


def scene_on_tile(user, grid):
    grid.grab()  # which asks for the thumbnails
    user.wait()
    return scene_in(grid.viewport().grab(tile_of(grid)))


def point_at(grid, point):
    """`QTest` would move the screen's own pointer, whose event comes some time later."""
    viewport = grid.viewport()
    none = Qt.MouseButton.NoButton
    event = QMouseEvent(
        QEvent.Type.MouseMove, QPointF(point), viewport.mapToGlobal(QPointF(point)), none, none, PLAIN
    )
    QApplication.sendEvent(viewport, event)


def spoken_names(grid):
    photos = QAccessible.queryAccessibleInterface(grid.viewport())
    paths = grid.arrangement.paths()
    return {path: photos.child(number).text(QAccessible.Text.Name) for number, path in enumerate(paths)}


def suggested_words(user):
    return {each.text() for each in user.browser.details.photo.proposals.word_chips.chips}


def test_tiles_tell_the_length_and_skim(user, filmed, painted, monkeypatch):
    grid = user.grid
    assert sorted(painted(grid)) == ["0:08", "1:15", "Live"]
    names = spoken_names(grid)
    assert "video, 1 minute 15 seconds" in names[WALK]
    assert "Live Photo" in names[STILL]
    assert "video" not in names["dogs.jpg"]
    description = QAccessible.queryAccessibleInterface(grid.viewport()).text(QAccessible.Text.Description)
    assert description.startswith("2 photos and 2 videos")

    poster = scene_on_tile(user, grid)
    tile = tile_of(grid)
    shutil.rmtree(filmed / "trip")  # skimming needs no file
    tips = []
    monkeypatch.setattr(QToolTip, "showText", lambda position, *_: tips.append(position))
    before = poster
    for scene, x in zip(SCENES, (tile.left() + 2, tile.center().x(), tile.right() - 2), strict=True):
        point_at(grid, QPoint(x, tile.center().y()))
        assert scene_in(grid.viewport().grab(tile)) in (before, scene)  # never a blank while it loads
        assert scene_on_tile(user, grid) == scene
        assert SCENES[int(grid.skim.frame.second // 25)] == scene
        assert any(text.endswith(" of 1:15") for text in painted(grid))
        before = scene
    QApplication.sendEvent(grid.viewport(), QHelpEvent(QEvent.Type.ToolTip, tile.center(), QPoint()))
    assert tips[0].y() >= grid.viewport().mapToGlobal(tile.bottomLeft()).y()
    drags = []
    monkeypatch.setattr(QDrag, "exec", lambda drag, _: drags.append(drag.mimeData().urls()[0].toLocalFile()))
    list(user.drag(grid.viewport(), [tile.center(), tile.center() + QPoint(40, 0)]))
    assert drags == [(filmed / WALK).as_posix()]
    user.click_at(grid.viewport(), overlays.tick_rect(tile).center())
    assert (grid.selected, grid.ticks.is_ticking) == ({WALK}, True)
    user.press("Escape")
    point_at(grid, QPoint(1, 1))
    assert scene_on_tile(user, grid) == poster

    user.click_view(View("duplicates"))
    copy = user.browser.pages.duplicates.list.tile(Cell(0, 1))
    assert "video" in copy.accessibleName()
    assert painted(copy) == [""]


def test_a_search_shows_the_frame_that_matched_everywhere(user, filmed, painted):
    preview = user.browser.details.photo.preview
    suggested = {}
    for words, scene in (("a cat", CAT), ("a cup of coffee", COFFEE)):
        user.search(words)
        user.click_photo(WALK)
        point_at(user.grid, QPoint(1, 1))
        video = user.browser.result.video(WALK)
        assert SCENES[int(video.match.second // 25)] == scene
        assert scene_on_tile(user, user.grid) == scene_in(preview.image) == scene
        assert video.label in painted(user.grid)
        assert painted(preview) == [video.label]
        assert "matches at" in spoken_names(user.grid)[WALK]
        suggested[scene] = suggested_words(user)
    assert "+ cat" in suggested[CAT] - suggested[COFFEE]

    result = user.browser.result
    assert held(result, result).video(WALK).match == video.match
    for column in columns_of(replace(result, view=replace(result.view, mode="compare")), 0.5):
        if (position := column.arrangement.position_of(WALK)) is not None:
            compared = column.arrangement.video_at(position)
    assert compared.match == video.match

    user.press("Return")
    viewer = viewer_of(user)
    assert (scene_in(viewer.stage.image), viewer.stage.image.size().toTuple()) == (COFFEE, SIZE)
    assert viewer.frames.frame.second == video.match.second
    viewer.strip.grab()
    user.wait()
    assert scene_in(viewer.strip.grab(viewer.strip.rect_of(viewer.at.position))) == COFFEE
    user.press("Shift+Left")
    assert suggested_words(user) == suggested[CAT]
    user.press("Shift+Left Ctrl+C")
    copied = QApplication.clipboard().mimeData()
    assert scene_in(copied.imageData()) == scene_in(viewer.stage.image) == JETTY
    assert [url.toLocalFile() for url in copied.urls()] == [(filmed / WALK).as_posix()]
    user.press("Escape")
    assert (scene_in(preview.image), suggested_words(user)) == (COFFEE, suggested[COFFEE])


def test_the_strip_by_mouse_and_keyboard(user, filmed):
    user.click_photo(WALK)
    user.press("Return")
    viewer = viewer_of(user)
    frames = viewer.frames
    assert frames.frame.second == frames.video.poster.second
    banners = user.browser.banners
    banners.say("action", "A message")
    assert (
        banners.mapToGlobal(banners.rect().bottomLeft()).y()
        < frames.mapToGlobal(frames.rect_of(0).topLeft()).y()
    )
    banners.dismiss("action")
    for index, scene in enumerate(SCENES):
        user.click_at(frames, frames.rect_of(index).center())
        assert (scene_in(viewer.stage.image), viewer.is_sharp, viewer.hasFocus()) == (scene, True, True)
    for _ in user.drag(frames, [frames.rect_of(2).center(), QPoint(-50, 0)]):
        assert not viewer.play_button.isVisible()
    turn_wheel(frames, frames.rect().center(), -2)
    user.press("+ + Shift+Left")
    assert (scene_in(viewer.stage.image), viewer.stage.framing.zoom is None) == (CAT, False)
    assert frames.accessibleName().startswith("Frame 2 of 3, at ")
    user.press("Z")
    assert {frames, viewer.play_button} <= set(looking.tab_round(user.window))
    frames.setFocus()
    user.press("End Left")
    assert (viewer.at.path, frames.value()) == (WALK, 1)

    fixed = viewer.toolbar, viewer.caption, viewer.strip, viewer.next, user.window
    before = [each.geometry() for each in fixed]
    viewer.go(viewer.at.sequence.position_of("dogs.jpg"))
    assert [each.geometry() for each in fixed] == before
    assert (frames.isVisible(), viewer.play_button.isVisible(), viewer.hasFocus()) == (False, False, True)

    user.press("Escape")
    shutil.rmtree(filmed / "trip")
    user.click_photo(WALK)
    user.press("Return")
    for index in (0, 2):
        user.click_at(frames, frames.rect_of(index).center())
        assert scene_in(viewer.stage.image) == SCENES[index]
        assert "Only the thumbnail" in viewer.note.text()

    user.press("Shift+F5")
    assert (frames.isVisible(), viewer.play_button.isVisible()) == (True, True)
    viewer.idle.timeout.emit()
    assert (frames.isVisible(), viewer.play_button.isVisible()) == (False, False)


def test_playing(installed, user, filmed, tmp_path, monkeypatch):
    def plays(name, path, *options):
        user.wait(lambda: installed(name))
        assert installed(name) == [*options, os.fspath(filmed / path)]
        (tmp_path / f"{name}.got").unlink()

    play = user.window.menus.actions["Play"]
    user.click_photo("dogs.jpg")
    assert not play.isEnabled()
    assert play not in user.window.menus.context.actions()
    QTest.mouseDClick(user.grid.viewport(), LEFT, PLAIN, tile_of(user.grid).center())
    user.wait(lambda: viewer_of(user))
    assert installed("film") is None
    assert play in user.window.menus.context.actions()
    user.press("S Return")
    plays("film", WALK)
    viewer = viewer_of(user)
    assert not viewer.slideshow.isActive()
    viewer.frames.setValue(2)
    second = viewer.frames.frame.second
    user.press("Return")
    plays("film", WALK)
    assert f"The frame is at {clock_time(second)}. Playing" in user.reads()
    entry = tmp_path / "DATA_HOME/applications/film.desktop"
    usual = entry.read_text()
    shutil.copy(tmp_path / "film", tmp_path / "mpv")
    entry.write_text(usual.replace("/film %F", "/mpv --fs -- %U"))
    user.press("Return")
    plays("mpv", WALK, f"--start={second:.1f}", "--fs", "--")
    entry.write_text(usual)
    viewer.go(viewer.at.sequence.position_of(STILL))
    user.click("Play the Live Photo")
    plays("film", MOTION)
    user.press("Return")
    assert viewer_of(user) is None

    user.click_photo(OTHER)
    user.press("P")
    assert f"{OTHER} cannot be played: the system has no player for it." in user.reads()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "mine"), ""))
    assert offered(user) == ["Default program", "Other program…"]
    user.pick("Other")
    plays("mine", OTHER)
    (filmed / OTHER).unlink()
    user.press("P")
    plays("mine", COPY)
    user.click_photo("dogs.jpg")
    assert "mine" not in offered(user)
    QApplication.activePopupWidget().close()
    user.activate()

    user.click_photo(WALK)
    (tmp_path / "film").unlink()
    (tmp_path / "mine").chmod(0o644)
    user.press("P")
    assert "%f.mp4 cannot be played. mine cannot be started" in user.reads()
    (filmed / WALK).unlink()
    user.press("P")
    assert f"{filmed / WALK} cannot be played: it is no longer there." in user.reads()
    (filmed / "trip").rmdir()
    user.press("P")
    assert "cannot be played: its folder is offline." in user.reads()


@pytest.mark.parametrize(
    ("duration", "second", "label", "spoken"),
    [
        (190.2, None, "3:10", "video, 3 minutes 10 seconds"),
        (189.6, 42.9, "0:42 of 3:10", "video, 3 minutes 10 seconds, matches at 42 seconds"),
        (0.3, 0, "0:00 of 0:01", "video, 1 second, matches at 0 seconds"),
        (3601, None, "1:00:01", "video, 1 hour 1 second"),
        (0, None, "", "video"),
    ],
)
def test_the_words_for_a_length(duration, second, label, spoken):
    video = ShownVideo(duration, [], Frame(1, 0), None if second is None else Frame(2, second))
    assert (video.label, video.spoken) == (label, spoken)
    times = {each.text for each in signs.of_video(video, video.match)} - {label, ""}
    assert times == (set() if second is None else {f"at {label.split()[0]}"})


@pytest.mark.parametrize(
    ("location", "line", "expected"),
    [
        (
            "vlc.desktop",
            "/usr/bin/vlc --started-from-file %U",
            ["/usr/bin/vlc", "--start-time=42.0", "--started-from-file"],
        ),
        ("mpv.desktop", '"/my programs/mpv" %f', ["/my programs/mpv", "--start=42.0"]),
        ("mpv", "", ["mpv", "--start=42.0"]),
        ("mpv.desktop", "flatpak run io.mpv.Mpv %U", None),
        ("mpv.desktop", '"mpv %U', None),
    ],
)
def test_only_a_known_player_is_given_a_time(location, line, expected):
    file = Path("/a b.mp4")
    command = players.command_from(42, Program("Player", Path(location), command=line), file)
    assert command == (expected and [*expected, file])


@settings(max_examples=30)
@given(count=st.integers(2, 40), width=st.integers(40, 600))
def test_skimming_across_a_tile_meets_every_frame_in_order(count, width):
    frames = [Frame(number + 2, number**2) for number in range(count)]
    skim = Skim("a.mp4", ShownVideo(0, frames, Frame(1, 0), None))
    met = [skim.index for x in range(-3, width + 3) if skim.move_to(x / width)]
    assert met == list(range(1, count))
