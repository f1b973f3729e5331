"""Browsing by day, in the real window."""

import os

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from photobrowser.library import OpenLibrary
from photobrowser.places.address import Address, Name
from photobrowser.store import database, photos, places
from photobrowser.ui.grid import canvas
from photobrowser.ui.shell.preferences import SQUARE_TILES
from tests.folders import CAT, DOGS, JETTY, SAMPLE_PHOTOS, variant


def titles(user):
    return [(title, place) for _, title, place in user.grid.headings_in_sight()]


def boxes(grid):
    return {grid.arrangement.path(each): grid.picture_of(each) for each in grid.in_sight()}


def test_days_the_scrubber_squares_and_shapes_that_arrive(user, folder, library, monkeypatch):
    monkeypatch.setattr(canvas, "SETTLE_DELAY", 100_000)
    variant(CAT, folder / "old.jpg", 1, "1999:12:31 23:00:00")
    variant(DOGS, folder / "IMG_1.jpg", 1, "2015:05:16 12:00:00")
    variant(DOGS, folder / "IMG_1-edited.jpg", 2)
    variant(JETTY, folder / "new.jpg", 1, "2020:01:02 08:00:00")
    variant(JETTY, folder / "scan.jpg", 2)
    os.utime(folder / "scan.jpg", (1e8, 1e8))
    library.index()
    with database.open_for_writing(OpenLibrary.of(folder).directory) as db:
        places.put_address(db, [photos.record(db, "IMG_1.jpg").id], Address(city=Name("<b>Oban & Mull")))
        (picture,) = db.execute("SELECT picture FROM photos WHERE path = ?", (b"new.jpg",)).fetchone()
        database.commit(db)
    user.open(folder)
    grid = user.grid
    dated = ["new.jpg", "IMG_1-edited.jpg", "old.jpg"]  # the edit has its original's date
    assert (user.shown[:3], sorted(user.shown[3:-1]), user.shown[-1]) == (dated, SAMPLE_PHOTOS, "scan.jpg")
    days = [("Thu 2 Jan 2020", ""), ("Sat 16 May 2015", "<b>Oban & Mull"), ("Fri 31 Dec 1999", "")]
    assert titles(user) == [*days, ("No date", "")]
    assert grid.picture_of(0).top() == grid.picture_of(1).top()

    before = boxes(grid)
    with database.open_for_writing(user.browser.library.directory) as db:
        db.execute("UPDATE pictures SET width = 600, height = 900 WHERE id = ?", (picture,))
        database.commit(db)
    user.wait(lambda: user.browser.result.snapshot.is_current())
    assert boxes(grid) == before
    grid._settling.start(0)
    user.wait(lambda: grid.picture_of(0).width() < grid.picture_of(0).height())

    scrubber = grid.scrubber
    for _ in user.drag(scrubber, [QPoint(10, 200), QPoint(10, scrubber.height() + 50)]):
        assert (scrubber.bubble.text, titles(user)[0]) == ("No date", ("No date", ""))
    assert len(user.shown) - 1 in grid.in_sight() and not scrubber.bubble.isVisible()
    QTest.mouseMove(scrubber, QPoint(10, 1))
    user.wait(lambda: scrubber.bubble.text == "January 2020")

    user.click_photo(user.shown[15])
    top = grid.picture_of(15).top()
    user.window.menus.actions["Square thumbnails"].trigger()
    assert all(box.width() == box.height() for box in boxes(grid).values())
    assert grid.picture_of(15).top() == top and user.window.preferences.get(SQUARE_TILES)

    user.browser.pages.heading.order_chosen.emit("oldest")
    user.wait(lambda: user.shown[:4] == [*reversed(dated), "scan.jpg"])
    grid.setFocus()
    user.press("End Ctrl+G")
    listed = [each.text() for each in QApplication.activePopupWidget().actions()]
    assert listed == ["1999", "2015", "2020", "No date"]
    user.pick("No date")
    assert grid.selected == {"scan.jpg"} and 3 in grid.in_sight()
