"""Browsing by day, in the real window."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from photobrowser.library import OpenLibrary
from photobrowser.places.address import Address, Name
from photobrowser.store import database, photos, places, stacks
from photobrowser.ui.grid import canvas
from photobrowser.ui.shell.preferences import SQUARE_TILES
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, SAMPLE_PHOTOS


def titles(user):
    return [(title, place) for _, title, place in user.grid.headings_in_sight()]


def boxes(grid):
    return {grid.arrangement.path(each): grid.picture_of(each) for each in grid.in_sight()}


def write_dates(directory):
    """The cat and the flower are dated, and the jetty lies on the dogs, which are. The coffee is oldest."""
    taken = {CAT: "2020-01-02T08:00:00", DOGS: "2015-05-16", FLOWER: "1999-12-31T23:00:00"}
    with database.open_for_writing(directory) as db:
        ids = {path: photos.record(db, path).id for path in SAMPLE_PHOTOS}
        for path, photo in ids.items():
            moment = taken.get(path, "1973-01-01" if path == COFFEE else "2024-01-01")
            db.execute(
                "UPDATE photos SET taken = ?, moment = ? WHERE id = ?", (taken.get(path), moment, photo)
            )
        stacks.put_covers(db, {ids[DOGS]: ids[JETTY]})
        places.put_address(db, [ids[DOGS]], Address(city=Name("<b>Oban & Mull")))
        database.commit(db)


def test_days_the_scrubber_squares_and_shapes_that_arrive(user, folder, monkeypatch):
    monkeypatch.setattr(canvas, "SETTLE_DELAY", 100_000)
    write_dates(OpenLibrary.of(folder).directory)
    user.open(folder)
    grid = user.grid
    dated = [CAT, JETTY, FLOWER]
    assert (user.shown[:3], user.shown[-1]) == (dated, COFFEE)
    days = [("Thu 2 Jan 2020", ""), ("Sat 16 May 2015", "<b>Oban & Mull"), ("Fri 31 Dec 1999", "")]
    assert titles(user) == [*days, ("No date", "")]
    assert grid.picture_of(0).top() == grid.picture_of(1).top()

    before = boxes(grid)
    picture = int(grid.arrangement.catalogue.pictures[0])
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
    QTest.mouseMove(user.window.windowHandle(), scrubber.mapTo(user.window, QPoint(10, 1)))
    assert (scrubber.bubble.text, grid.scrolled) == ("January 2020", grid.sheet.maximum)

    user.click_photo(user.shown[15])
    top = grid.picture_of(15).top()
    user.window.menus.actions["Square thumbnails"].trigger()
    assert all(box.width() == box.height() for box in boxes(grid).values())
    assert grid.picture_of(15).top() == top and user.window.preferences.get(SQUARE_TILES)

    user.browser.pages.heading.order_chosen.emit("oldest")
    user.wait(lambda: user.shown[:4] == [*reversed(dated), COFFEE])
    grid.setFocus()
    user.press("End Ctrl+G")
    listed = [each.text() for each in QApplication.activePopupWidget().actions()]
    assert listed == ["1999", "2015", "2020", "No date"]
    user.pick("No date")
    assert grid.selected == {COFFEE} and 3 in grid.in_sight()
