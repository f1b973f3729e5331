"""The viewer, in the real window."""

import numpy as np
from PIL import Image
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QKeyEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QSlider

from photobrowser.ui.viewer import reading
from photobrowser.ui.views.view import View
from tests.folders import CAT, DOGS, FLOWER, JETTY, captions, place, variant
from tests.ui.user import LEFT, PLAIN

CONTROL = Qt.KeyboardModifier.ControlModifier


def viewer_of(user):
    return user.window.workspace.photo_actions.viewer


def view(user, path):
    user.click_photo(path)
    user.press("Return")
    assert viewer_of(user).at.path == path
    return viewer_of(user)


def turn_wheel(widget, point, notches):
    at = QPointF(point)
    turn = QPoint(0, 120 * notches)
    phase = Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(
        at, widget.mapToGlobal(at), QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, phase, False
    )
    QApplication.sendEvent(widget, event)


def on_stage(viewer):
    image = viewer.stage.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]


def test_stepping_full_screen_and_the_slideshow(viewing):
    shown = viewing.shown
    viewer = view(viewing, shown[0])
    assert viewer.window() is viewing.window
    assert not viewing.browser.details.photo.preview.isVisible()
    viewing.press("Right Right Left")
    assert (viewing.browser.details.path, viewer.is_sharp) == (shown[1], True)
    assert "2 of 30" in viewing.reads(viewer)

    viewing.press("F11")
    around = viewing.window.menuBar(), viewing.browser.status, viewing.browser.details
    assert viewing.window.isFullScreen()
    assert not any(each.isVisible() for each in around)
    viewing.press("F 4")
    viewing.press("End")
    viewing.press("S")
    assert viewer.slideshow.isActive()
    viewer.slideshow.timeout.emit()
    assert viewer.at.position == 0  # it begins again after the last
    viewing.press("Escape")
    assert not viewing.window.isFullScreen()
    assert all(each.isVisible() for each in around)
    last = viewer.at.path
    assert not viewer.slideshow.isActive()

    viewing.press("Escape")
    assert (viewer_of(viewing), viewing.grid.selected, viewing.grid.hasFocus()) == (None, {last}, True)
    assert viewing.browser.details.photo.preview.isVisible()
    marked = viewing.browser.result.marks
    row = viewing.browser.result.snapshot.catalogue.rows[shown[1]]
    assert (marked.is_favourite[row], marked.stars[row]) == (True, 4)


def test_it_keeps_the_selection_and_adds_to_it(viewing, library):
    shown = viewing.shown
    viewing.click_photo(shown[0])
    viewing.press("Shift+Right Shift+Right Return")
    viewer = viewer_of(viewing)
    assert list(viewing.browser.in_hand) == [shown[2]]
    viewing.press("Space Right Right Space Right F Right H")
    assert [each.path for each in library.photos() if each.favourite or each.hidden] == sorted(shown[5:7])
    viewing.click_at(viewer.strip, viewer.strip.rect_of(8).center(), CONTROL)
    viewing.press("End Escape")
    ticked = {shown[0], shown[1], shown[4], shown[9]}
    assert (viewing.grid.selected, viewing.grid.current) == (ticked, shown[-1])
    assert 28 in viewing.grid.in_sight()

    viewing.grid.reveal(1)
    point = viewing.grid.rect_of(1).center()
    QTest.mouseDClick(
        viewing.window.windowHandle(), LEFT, PLAIN, viewing.grid.viewport().mapTo(viewing.window, point)
    )
    viewing.wait(lambda: viewer_of(viewing))
    viewing.click("Back to the photos")
    assert viewing.grid.selected == ticked
    viewing.press("Ctrl+Return")
    assert (viewer.isVisible(), viewing.browser.details.editor.hasFocus()) == (True, True)
    assert viewing.grid.selected == ticked


def test_by_mouse_alone_in_a_narrow_window(viewing, library):
    shown = viewing.shown
    viewer = view(viewing, shown[0])
    viewing.window.resize(800, 600)
    viewing.wait(lambda: viewer.width() == 800)
    strip = viewer.strip
    assert len(strip.in_sight()) < 15
    turn_wheel(strip, strip.rect().center(), -20)
    assert strip.in_sight()[-1] == 29
    viewing.click_at(strip, strip.rect_of(25).center())
    QTest.mouseMove(viewing.window.windowHandle(), viewer.stage.mapTo(viewing.window, QPoint(300, 200)))
    viewing.wait(viewer.next.isVisible)
    for name in ("Next photo", "Add to Favourites", "Rate 3 stars", "Select this photo", "Details"):
        viewing.click(name, viewer)
    photo = next(each for each in library.photos() if each.path == shown[26])
    assert (photo.favourite, photo.rating, viewing.grid.selected) == (True, 3, {shown[26]})
    assert viewing.browser.details.isVisible()
    assert viewing.window.width() == 800
    viewing.wait(lambda: viewer.toolbar.subtitle.width() >= 150)
    viewing.click("Zoom level", viewer)
    viewing.pick("200%")
    assert viewer.stage.framing.scale == 2

    controls = {each for kind in (QAbstractButton, QSlider) for each in viewer.findChildren(kind)}
    assert [each for each in controls if not each.accessibleName()] == []
    controls = {each for each in controls if each.isVisible()} - {
        viewer.previous,
        viewer.next,
        viewer.toolbar.zoom.slider,
    }
    for _ in range(60):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        controls.discard(QApplication.focusWidget())
    assert not controls


def test_100_percent_shows_the_very_pixels_of_a_wide_photo(viewing, folder, library):
    pixels = np.random.default_rng(0).integers(0, 256, (300, 7200, 3), np.uint8)
    Image.fromarray(pixels).save(folder / "wide.png", compress_level=0)
    library.index()
    viewing.wait(lambda: "wide.png" in viewing.shown)
    viewer = view(viewing, "wide.png")
    stage = viewer.stage

    def shows_the_file():
        x, y = stage.framing.origin
        width, height = stage.framing.room
        top = max(y, 0)
        part = pixels[top - y : height - y, -x : width - x]
        return np.array_equal(on_stage(viewer)[top : top + len(part), :width], part)

    viewing.press("Z")
    assert viewer.toolbar.zoom.level.text() == "100%"
    assert shows_the_file()
    x = stage.framing.origin[0]
    list(viewing.drag(stage, [QPoint(700, 300), QPoint(100, 280)]))
    viewing.press("Right")
    assert stage.framing.origin[0] == x - round(720 * stage.devicePixelRatioF())
    assert shows_the_file()

    QTest.mouseDClick(stage, LEFT)
    assert viewer.toolbar.zoom.level.text().startswith("Fit")
    turn_wheel(stage, QPoint(0, 300), 3)
    assert (stage.framing.origin[0], stage.framing.scale > 2 * stage.framing.fitted_scale) == (0, True)
    viewing.press("- - - -")
    assert stage.framing.zoom is None
    at = QPointF(300, 300)
    touchpad = QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(
        Qt.NativeGestureType.ZoomNativeGesture, touchpad, 2, at, at, at, 0.5, QPointF()
    )
    QApplication.sendEvent(stage, pinch)
    assert stage.framing.scale == 1.5 * stage.framing.fitted_scale


def test_neighbours_are_read_ahead_and_a_held_key_queues_nothing(viewing, monkeypatch):
    shown = viewing.shown
    viewer = view(viewing, shown[0])
    QTest.keyClick(viewer.stage, Qt.Key.Key_Right)
    assert viewer.is_sharp
    viewing.wait()
    read = []
    fitted = reading.fitted
    monkeypatch.setattr(reading, "fitted", lambda *given: read.append(given[2].path) or fitted(*given))
    for _ in range(20):  # no result can arrive meanwhile
        QTest.keyClick(viewer.stage, Qt.Key.Key_Right)
        assert not viewer.stage.image.isNull()
    viewing.wait(lambda: viewer.is_sharp)
    assert len(read) <= 7
    assert {file.path for file in viewer.pictures.fitted} == set(shown[20:24])
    viewer.stage.repaint()
    for _ in range(5):  # repeats that have piled up behind a frame
        repeat = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Right, PLAIN, autorep=True)
        QApplication.sendEvent(viewer.stage, repeat)
    assert viewer.at.position == 22
    viewing.press("Escape")
    assert not viewer.pictures.fitted


def test_a_caption_stays_with_its_photo(viewing, library):
    shown = viewing.shown
    before = captions(library)
    viewing.press("Ctrl+I")
    viewer = view(viewing, JETTY)
    viewing.press("F2")
    viewing.type("1 jetty + fish, z & h")  # none of these is a command here
    viewing.press("Ctrl+Return")
    second = viewer.at.path
    viewing.type("Stepped from")
    viewing.click_at(viewer.strip, viewer.strip.rect_of(viewer.at.position - 1).center())
    third = viewer.at.path
    viewing.click_at(viewer.caption, viewer.caption.rect().center())
    viewing.press("Ctrl+A")
    viewing.type("Hidden")
    viewing.click("Hide", viewer)
    assert viewer.at.path == second
    viewing.press("Home F2 Ctrl+A")
    viewing.type("Closed")
    viewing.click("Back to the photos")
    typed = {JETTY: "1 jetty + fish, z & h", second: "Stepped from", third: "Hidden", shown[0]: "Closed"}
    assert {path: now[0] for path, now in captions(library).items() if now != before[path]} == typed
    assert not viewing.browser.details.isVisible()


def test_it_stays_with_a_photo_that_is_renamed_while_its_caption_is_typed(viewing, folder, library):
    viewer = view(viewing, FLOWER)
    viewing.press("F2")
    viewing.type("Yellow")
    (folder / FLOWER).rename(folder / "moved.jpg")
    variant(CAT, folder / "new.jpg", 1, "2030:01:01 10:00:00")
    library.index()
    viewing.wait(lambda: viewer.at.path == "moved.jpg")
    viewing.type(" petals")
    viewing.press("Return")
    assert [path for path, texts in captions(library).items() if "Yellow petals" in texts] == ["moved.jpg"]
    assert (len(viewer.at.sequence), viewer.hasFocus(), viewer.caption.lines) == (31, True, ["Yellow petals"])

    viewing.press("F2")
    for text, is_cut in (("Petals 🌼 and bees. " * 12, False), ("<b>" + "x" * 3000, True)):
        viewing.browser.details.editor.replace_text(text)
        lines = viewer.caption.lines
        assert (1 < len(lines) <= 5, lines[-1].endswith("…")) == (True, is_cut)
        assert is_cut or " ".join(lines) == text.strip()
        assert viewer.stage.geometry().bottom() < viewer.caption.y()
        assert viewer.caption.height() <= viewer.height() / 5


def test_it_follows_the_marks(viewing, library):
    shown = viewing.shown
    viewer = view(viewing, shown[3])
    viewing.press("H")
    assert (viewer.at.path, len(viewer.at.sequence), viewing.browser.details.path) == (shown[4], 29, shown[4])
    viewing.press("Ctrl+Z")
    assert (viewer.at.path, len(viewer.at.sequence)) == (shown[3], 30)
    viewing.press("F Right F Right F Ctrl+0")
    assert viewing.shown == shown[3:6]

    view(viewing, shown[4])
    viewing.press("F")
    assert (viewer.at.path, "2 of 3" in viewing.reads(viewer)) == (shown[4], True)
    viewing.press("Right")
    assert (viewer.at.path, "2 of 2" in viewing.reads(viewer)) == (shown[5], True)
    viewing.press("H H")
    assert (viewer_of(viewing), viewing.shown) == (None, [])

    library.mark(*shown[10:13], album="Book")
    viewing.wait(lambda: viewing.browser.result.marks.albums)
    viewing.browser.navigator.go(View.of_album(viewing.browser.result.marks.albums[0].id))
    viewing.wait(lambda: viewing.shown == shown[10:13])
    view(viewing, shown[12])
    viewing.press("Del")
    assert (viewer.at.path, len(viewer.at.sequence)) == (shown[11], 2)


def test_links_leave_it_and_back_returns(viewing):
    viewer = view(viewing, CAT)
    viewing.press("Right")
    path = viewer.at.path
    viewing.click("Find similar")
    assert (viewer_of(viewing), viewing.browser.view) == (None, View(like=path))
    viewing.press("Alt+Left")
    assert (viewer_of(viewing).at.path, viewing.browser.view, viewer.hasFocus()) == (path, View(), True)
    viewing.press("Alt+Left")
    assert (viewer_of(viewing), viewing.grid.selected) == (None, {path})
    viewing.press("Return Ctrl+F")
    assert (viewer_of(viewing), viewing.browser.search.box.hasFocus()) == (None, True)


def test_stacks_and_any_list_of_files(viewing, folder, library):
    place(folder, {"zz/copy.jpg": DOGS})
    library.index()
    viewing.wait(lambda: viewing.grid.arrangement.catalogue.copies)
    (cover,) = {DOGS, "zz/copy.jpg"}.intersection(viewing.shown)
    (other,) = {DOGS, "zz/copy.jpg"} - {cover}
    viewer = view(viewing, cover)
    viewing.press("Down")
    assert (viewer.at.path, viewing.browser.details.path, viewer.is_sharp) == (other, other, True)
    viewing.click(cover, viewing.browser.details)
    assert viewer.at.path == cover

    viewing.window.workspace.photo_actions.view_files([CAT, "zz/copy.jpg", DOGS], 1)
    assert (list(viewing.browser.in_hand), "2 of 3" in viewing.reads(viewer)) == (["zz/copy.jpg"], True)
    viewing.press("Right Right")
    assert viewer.at.path == DOGS
    viewing.press("Home H")
    assert (viewer.at.path, len(viewer.at.sequence)) == ("zz/copy.jpg", 2)


def test_a_file_that_cannot_be_read_shows_its_thumbnail_and_why(viewing, folder):
    (folder / CAT).unlink()
    (folder / CAT).write_text("Not a cat")
    viewer = view(viewing, CAT)
    assert "Only the thumbnail of cat.jpg can be shown: not a picture in a known format." in viewing.reads(
        viewer
    )
    assert on_stage(viewer)[200:400, 300:500].std() > 10
    viewing.press("Z Z Right")
    assert (viewer.note.isVisible(), viewer.is_sharp) == (False, True)

    away = folder.rename(folder.with_name("away"))
    viewing.press("F5")
    viewing.wait(lambda: viewing.browser.indexer.offline_folders)
    viewing.press("End")
    assert viewer.note.text().endswith("can be shown: its folder is offline.")
    away.rename(folder)
    viewing.press("F5")
    viewing.wait(lambda: viewer.is_sharp and not viewer.note.isVisible())
