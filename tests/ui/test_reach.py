"""Every view can be used in a small window, and by keyboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from photobrowser.ui.shell.preferences import SHOWS_DETAILS, SHOWS_SIDEBAR
from photobrowser.ui.views.view import View
from tests.folders import CAT, COFFEE
from tests.ui import looking


def resize(user, width, height=600):
    user.window.resize(width, height)
    user.wait(lambda: user.browser.width() == width)


def panels(user):
    QApplication.processEvents()
    return user.browser.sidebar.isVisible(), user.browser.side.isVisible()


def test_the_panels_fold_and_return_and_can_be_called_up(viewing):
    browser = viewing.browser
    widths = browser.panels.sizes()
    resize(viewing, 950)
    assert panels(viewing) == (True, False)
    resize(viewing, 800)
    assert panels(viewing) == (False, False)
    viewing.press("F9")
    assert panels(viewing) == (True, False) and browser.pages.width() >= 499
    viewing.click("Show the details panel")
    assert panels(viewing) == (False, True) and browser.pages.width() >= 499
    viewing.press("Ctrl+I")
    assert panels(viewing) == (False, False)
    resize(viewing, 1280)
    assert browser.panels.sizes() == widths

    viewing.click_photo(CAT)
    viewing.press("F2")
    resize(viewing, 800)
    assert panels(viewing) == (False, True) and browser.details.editor.hasFocus()
    viewing.window.close_folder()
    viewing.wait(lambda: viewing.browser is None)
    assert viewing.window.preferences.get(SHOWS_SIDEBAR) and viewing.window.preferences.get(SHOWS_DETAILS)


def each_view(user):
    browser = user.browser
    (album,) = browser.result.marks.albums
    for view in (
        *map(View, ("topics", "places", "trips", "albums", "map", "duplicates")),
        View("why", "flowers in a garden"),
        View("compare", "flowers in a garden"),
        View(text="mountians xylophonist has:caption after:1900"),
        View.of_topic(0),
        View.of_album(album.id),
        View(),
    ):
        browser.navigator.go(view)
        user.wait()
        yield view
    user.click_photo(CAT)
    browser.banners.say("question", "Is this a question?", {"Yes": print, "No": print})
    user.wait()
    yield "one photo and a banner"
    user.grid.select({CAT, COFFEE})
    user.wait()
    yield "several photos"
    user.grid.setFocus()
    user.press("Return")
    assert browser.is_viewing and browser.banners.isVisible()
    yield "the viewer"


@pytest.fixture
def with_album(themed, folder):
    themed.marks.create_album("A book with a name that goes on and on and on", {COFFEE: None, CAT: None})
    return folder


def test_tab_reaches_every_control_and_shows_where_it_is(user, with_album):
    assert looking.keyboard_faults(user.window) == []
    user.open(with_album)
    browser = user.browser
    for view in each_view(user):
        QApplication.processEvents()
        assert looking.keyboard_faults(user.window) + looking.cut(user.window) == [], view
    browser.step(-1)
    user.wait()

    way = list(looking.tab_round(user.window))
    start = way.index(browser.sidebar)
    way = way[start:] + way[:start]
    landmarks = [browser.sidebar, browser.search.box, browser.pages.heading.order, user.grid]
    assert [each for each in way if each in landmarks] == landmarks and way[-1] is browser.status.tile_side
    browser.sidebar.setFocus()
    assert list(looking.tab_round(user.window, Qt.Key.Key_Backtab)) == way[::-1]
    browser.sidebar.setFocus()
    user.press("F6")
    assert browser.search.box.hasFocus()
    user.press("F6")
    assert user.grid.hasFocus()
    user.press("Shift+F6")
    assert browser.search.box.hasFocus()
    while not browser.banners.isAncestorOf(QApplication.focusWidget()):
        user.press("F6")
    user.press("Space")
    assert not browser.banners.isVisible() and user.grid.hasFocus()


@pytest.fixture(params=[9, 13], ids=lambda points: f"{points} points")
def font(request, qapp):
    usual = qapp.font()
    larger = qapp.font()
    larger.setPointSize(request.param)
    qapp.setFont(larger)
    yield
    qapp.setFont(usual)


def test_no_label_is_cut_at_800_by_600(font, user, with_album):
    user.open(with_album)
    resize(user, 800)
    faults = []
    for view in each_view(user):
        for _ in range(2):
            QApplication.processEvents()
            faults += [(view, each) for each in looking.cut(user.window)]
            user.browser.panels.toggle_details()
    user.browser.step(-1)
    for name in (
        "Settings…",
        "Folders…",
        "Export photos…",
        "Add to album…",
        "New album…",
        "Search tips",
        "About photobrowser",
    ):
        user.window.menus.actions[name].trigger()
        user.wait(QApplication.activeModalWidget)
        dialog = QApplication.activeModalWidget()
        user.activate(dialog)
        user.wait()
        faults += [(name, each) for each in looking.cut(dialog) + looking.keyboard_faults(dialog)]
        assert dialog.width() <= 800 and dialog.height() <= 600, name
        dialog.reject()
        user.activate()
    assert faults == [] and user.window.size().toTuple() == (800, 600)
