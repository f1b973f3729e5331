"""Nothing jumps: not the photos, and not the count of progress."""

import re

from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QEvent, QObject, QPoint, QRect
from PySide6.QtWidgets import QApplication

from photobrowser.jobs import Progress, Stage
from photobrowser.ui.shell.overall_progress import Backlog, OverallProgress
from photobrowser.ui.views.duplicates.layout import Cell
from photobrowser.ui.views.view import View
from tests.folders import CAT, SAMPLE_PHOTOS, place

FILTERS = "has:caption after:1900 before:2100 -folder:one -folder:two -folder:three -folder:four"


def area(user, widget):
    QApplication.processEvents()
    return QRect(widget.mapTo(user.window, QPoint()), widget.size())


def test_the_photos_stay_put_whatever_comes_and_goes_around_them(themed, user, folder):
    user.open(folder)
    browser = user.browser
    heading = browser.pages.heading
    for size in ((1280, 800), (800, 600)):
        user.window.resize(*size)
        user.search("")
        browser.navigator.go(View())
        user.wait(lambda size=size: browser.width() == size[0])
        home = area(user, user.grid), area(user, browser.search.slider)

        def check(sign, home=home):
            assert sign in user.reads()
            assert (area(user, user.grid), area(user, browser.search.slider)) == home, sign

        for text, sign in (
            ("a cat", "Compare"),
            ("mountians", "Showing results for"),
            ("a xylophonist", "does not know"),
            (f"a cat {FILTERS}", " more"),
        ):
            user.search(text)
            check(sign)
        heading.update_offer.show()
        heading.searching.show()
        check("Update")
        browser.navigator.go(View.of_topic(0))
        user.wait()
        check(browser.result.topic.label)
        browser.banners.say("one", "A long message. " * 80)
        browser.banners.say("two", "A question?", {"Yes": print, "No": print})
        browser.status.flash("Saved")
        check("A question?")
        user.grid.select(set(user.shown[:2]))
        check("2 ")
        assert browser.pages.bar.isVisible()
        assert not area(user, browser.banners).intersects(area(user, browser.pages.bar))
        assert home[0].contains(area(user, browser.banners))
        user.click("Put the messages aside")
        assert "A question?" not in user.reads()
        user.click("Show 2 messages")
        user.click("Close", browser.banners)
        user.click("No", browser.banners)
        assert not browser.banners.isVisible()
        user.grid.select(set())
        browser.waiting.open()
        user.wait()
        assert area(user, user.grid).topLeft() == home[0].topLeft()
        browser.waiting.hide()


def test_filters_and_notes_that_lack_room_are_a_click_away(viewing):
    viewing.window.resize(700, 600)
    viewing.search(f"a xylophonist {FILTERS}")
    viewing.click("Read all about these photos")
    assert "does not know what “xylophonist” looks like" in viewing.reads(QApplication.activePopupWidget())
    QApplication.activePopupWidget().close()
    viewing.click(viewing.browser.pages.heading.chips.more.text())
    viewing.pick(QApplication.activePopupWidget().actions()[-1].text())
    assert viewing.browser.view.text == f"a xylophonist {FILTERS}".removesuffix(" -folder:four")


def test_a_message_in_the_status_line_is_whole_and_the_counts_give_way(viewing):
    status = viewing.browser.status
    viewing.window.resize(800, 600)
    status.flash("1 photo hidden. Undo, or find it under Hidden")
    viewing.wait(lambda: status.text.width() < status.text.sizeHint().width())
    assert status.flashed.width() >= status.flashed.sizeHint().width()


def test_the_size_of_the_tiles_is_offered_only_with_the_grid(viewing):
    slider = viewing.browser.status.tile_side
    viewing.click_photo(CAT)
    for keys, is_offered in [("Return", False), ("Escape", True), ("Ctrl+2", False), ("Ctrl+1", True)]:
        viewing.press(keys)
        assert slider.isVisible() == is_offered, keys


def test_progress_is_one_count_through_a_pause_and_an_edit_shows_none(user, tmp_path, qtbot):
    folder = place(tmp_path / "photos", {path: path for path in SAMPLE_PHOTOS[:5]})
    user.window.open_at_launch(folder)
    status = user.browser.status
    counts = []
    show = status.text.setText

    def note(text):
        counts.extend(tuple(map(int, each)) for each in re.findall(r"(\d+) of (\d+)", text))
        show(text)

    status.text.setText = note
    qtbot.waitUntil(lambda: bool(counts), timeout=90_000)  # an idle window may come only after the run
    user.click("Pause")
    assert "Indexing is paused at" in user.reads()
    place(folder, {"new.jpg": SAMPLE_PHOTOS[5]})
    user.click("Resume")
    user.wait_for_indexing()
    user.wait(lambda: not status.bar.isVisible())
    assert counts == sorted(counts) and counts[0][1] == 5 and counts[-1][1] == 6

    counts.clear()
    user.click_photo(CAT)
    user.press("F2")
    user.type("On the sofa")
    user.press("Return")
    user.browser.indexer.request()
    assert user.browser.indexer.is_running and not status.bar.isVisible()
    user.wait_for_indexing()
    assert not counts


@given(st.lists(st.tuples(st.integers(0, 100_000), st.floats(0, 1))))
def test_the_count_never_falls_and_is_full_when_nothing_is_left(states):
    overall = OverallProgress()
    for photos, share in states:
        before, overall = overall, overall.after(Backlog(photos, round(2 * photos * share) / 2))
        assert before.done <= overall.done <= overall.total and overall.total >= max(before.total, photos)
        assert overall.left or overall.done == overall.total


def test_the_count_is_of_the_photos_done_and_slows_down_for_a_second_engine():
    overall = OverallProgress().after(Backlog(100, 100)).after(Backlog(100, 40)).after(Backlog(110, 50))
    assert (overall.done, overall.total) == (60, 110)
    overall = overall.after(Backlog(110, 80))  # the detailed engine was chosen
    assert overall.done == 60
    assert overall.after(Backlog(110, 40)).done == 85


def test_a_full_count_gives_way_to_the_stage_after_it(viewing):
    indexer, status = viewing.browser.indexer, viewing.browser.status
    indexer.progress = Progress(Stage.ANALYSING, 20, 30)
    status._is_backlog_due = False
    status._count(Backlog(30, 10))
    assert "20 of 30" in status.text.text()
    indexer.progress = Progress(Stage.FINDING_TOPICS, 0, 0)
    status._count(Backlog(30, 0))
    assert status.text.text().endswith("· 30 photos · Finding topics…") and status.bar.isHidden()
    indexer.progress = None


def test_the_button_after_the_photos_can_be_scrolled_clear_of_the_banners(viewing):
    viewing.search("a cat")
    grid, banners = viewing.grid, viewing.browser.banners
    end = grid.verticalScrollBar().maximum()
    for size in ((1280, 800), (800, 600)):
        viewing.window.resize(*size)
        banners.say("one", "A long message. " * 20)
        banners.say("two", "A question?", {"Yes": print, "No": print})
        viewing.wait(lambda size=size: viewing.browser.width() == size[0])
        grid.verticalScrollBar().setValue(grid.verticalScrollBar().maximum())
        assert grid.footer.isVisible()
        assert area(viewing, grid.footer).bottom() < area(viewing, banners).top()
    viewing.window.resize(1280, 800)
    banners.dismiss("one")
    banners.dismiss("two")
    viewing.wait(lambda: grid.verticalScrollBar().maximum() == end)


def assert_scrolls_clear_of_a_banner(user, page, foot_of_last):
    banners, bar = user.browser.banners, page.verticalScrollBar()
    user.window.resize(800, 600)
    user.wait(lambda: user.browser.width() == 800)
    QApplication.processEvents()
    end = bar.maximum()
    banners.say("one", "A long message. " * 40)
    QApplication.processEvents()
    assert bar.value() == 0
    bar.setValue(bar.maximum())
    assert area(user, page.viewport()).top() + foot_of_last() < area(user, banners).top()
    banners.dismiss("one")
    user.wait(lambda: bar.maximum() == end)


def test_the_last_card_can_be_scrolled_clear_of_a_banner(viewing):
    viewing.click_view(View("topics"))
    page = viewing.browser.pages.cards
    last = page.model().index(len(page.items) - 1, 0)

    def foot_of_last():
        page.doItemsLayout()  # as after a change in the library, which must not scroll
        return page.visualRect(last).bottom()

    assert_scrolls_clear_of_a_banner(viewing, page, foot_of_last)


def test_the_last_duplicates_can_be_scrolled_clear_of_a_banner(user, copied):
    user.open(copied)
    user.click_view(View("duplicates"))
    page = user.browser.pages.duplicates.list
    last = Cell(len(page.groups) - 1, len(page.groups[-1].files) - 1)
    assert_scrolls_clear_of_a_banner(user, page, lambda: page.tile(last).geometry().bottom())


def test_a_question_opens_no_window_of_its_own(viewing, qapp):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                opened.append(type(watched).__name__)
            return False

    opened, watcher = [], Watcher()
    qapp.installEventFilter(watcher)
    viewing.browser.banners.say("question", "Shall we?", {"Gladly": list, "Never": list})
    qapp.removeEventFilter(watcher)
    viewing.wait(lambda: "Gladly" in viewing.reads())
    assert opened == []
