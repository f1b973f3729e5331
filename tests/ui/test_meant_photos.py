"""Commands act on the photos that the user means, however quick the keys and whatever is ticked."""

import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from photobrowser.library.export import destinations
from photobrowser.ui.grid import path_sets
from photobrowser.ui.shell.actions import marks
from photobrowser.ui.views.finder import Finder
from photobrowser.ui.views.view import View
from tests.folders import CAT, COFFEE, FLOWER, JETTY, captions
from tests.ui.test_albums import make
from tests.ui.test_export import open_album, open_dialog
from tests.ui.test_marks import press_quickly, stored
from tests.ui.test_renaming import catch_up, swap


@pytest.fixture(autouse=True)
def asked(monkeypatch):
    """The questions, which are all answered with no."""
    texts = []
    monkeypatch.setattr(marks, "ask", lambda parent, title, text, action: texts.append(text))
    return texts


def tick(user, *paths):
    user.grid.setFocus()
    for path in paths:
        user.grid.toggle(user.shown.index(path))
    user.wait()


def type_on(text):
    for each in text:
        QTest.keyClick(QApplication.focusWidget(), each)


def test_h_on_the_duplicates_page_spares_the_ticks(user, copied):
    user.open(copied)
    tick(user, *user.shown[-2:])
    user.click_view(View("duplicates"))
    user.press("H")
    assert set(stored(user, "hidden")) <= {"backup/cat.jpg"}


def test_next_uncaptioned_on_the_duplicates_page(user, copied):
    user.open(copied)
    user.press("Ctrl+Shift+U End Ctrl+Return")
    assert user.browser.details.path in (None, *user.browser.pages.duplicates.list.groups[-1].paths)


def test_hiding_ticks_from_elsewhere_asks_first(viewing, asked):
    tick(viewing, JETTY, FLOWER)
    viewing.search("cat")
    assert not {JETTY, FLOWER} & set(viewing.shown)
    viewing.grid.setFocus()
    viewing.press("Home")
    assert viewing.grid.current == CAT
    viewing.press("H")
    assert asked == ["Hide 2 selected photos? This view does not show 2 of them."]
    assert stored(viewing, "hidden") == {}


def test_f2_captions_the_photo_with_the_focus_ring(viewing, library):
    tick(viewing, JETTY)
    viewing.search("cat")
    viewing.grid.setFocus()
    viewing.press("Home F2")
    assert viewing.grid.current == CAT
    viewing.type("Our cat Tom")
    viewing.press("Return")
    assert captions(library)[JETTY] == [] and captions(library)[CAT][0].endswith("Our cat Tom")


def test_select_all_before_the_results_have_come(viewing, monkeypatch):
    gate, find = threading.Event(), Finder.find
    monkeypatch.setattr(Finder, "find", lambda *given: gate.wait(20) and find(*given))
    press_quickly("Ctrl+F")
    type_on("cat")
    press_quickly("Return Down Ctrl+A")
    gate.set()
    viewing.wait(lambda: viewing.browser.result.view.text == "cat")
    shown = set(viewing.shown)
    viewing.press("H")
    hidden = set(stored(viewing, "hidden"))
    assert hidden == shown != set()


def test_a_folder_name_typed_ahead_of_the_export_dialog(viewing, out, monkeypatch):
    gate, proposed = threading.Event(), destinations.proposed
    monkeypatch.setattr(destinations, "proposed", lambda *a: gate.wait(20) and proposed(*a))
    tick(viewing, JETTY, FLOWER)
    press_quickly("Ctrl+E")
    type_on("2024 h")
    gate.set()
    viewing.wait(QApplication.activeModalWidget)
    QApplication.activeModalWidget().reject()
    assert (stored(viewing, "rating"), stored(viewing, "hidden")) == ({}, {})


def test_export_follows_photos_renamed_under_its_dialog(viewing, out, library, folder):
    tick(viewing, JETTY)
    meant = (folder / JETTY).read_bytes()
    dialog = open_dialog(viewing)
    swap(folder, JETTY, FLOWER)
    library.index()
    catch_up(viewing)
    assert viewing.grid.selected == {FLOWER}
    dialog._formats.button(1).click()
    dialog.accept()
    viewing.wait(lambda: "exported" in viewing.reads())
    assert [each.read_bytes() == meant for each in out.rglob("*.jpg")] == [True]


def test_select_again_follows_renames(viewing, library, folder):
    tick(viewing, JETTY, CAT)
    viewing.press("Esc")
    swap(folder, JETTY, FLOWER)
    library.index()
    catch_up(viewing)
    viewing.press("Ctrl+Shift+A")
    assert viewing.grid.selected == {FLOWER, CAT}


def test_unhiding_one_photo_does_not_lose_the_ticks(viewing):
    viewing.click_photo(COFFEE)
    viewing.press("H")
    tick(viewing, JETTY, FLOWER, CAT)
    viewing.click_view(View.hidden())
    viewing.click_photo(COFFEE)
    viewing.press("H Ctrl+1")
    assert {JETTY, FLOWER, CAT} == viewing.grid.selected


def test_keys_work_after_the_only_tick_was_hidden_in_the_viewer(viewing):
    tick(viewing, JETTY)
    viewing.press("Return H Esc Right F")
    assert not viewing.browser.pages.bar.isVisible()
    assert stored(viewing, "favourite")


def test_letters_in_the_sidebar_mark_nothing(viewing):
    tick(viewing, JETTY, FLOWER)
    viewing.click_view(View("trips"))
    viewing.browser.sidebar.setFocus()
    viewing.press("F")
    assert stored(viewing, "favourite") == {}


def test_restart_returns_to_the_viewed_photo(viewing, folder):
    viewing.click_photo(viewing.shown[0])
    viewing.press("Return End")
    viewed = viewing.browser.details.path
    viewing.press("Ctrl+W")
    viewing.open(folder)
    assert viewing.browser.details.path == viewed


def test_typing_a_search_at_launch_marks_nothing(viewing, folder):
    viewing.click_photo(CAT)
    viewing.press("Ctrl+W")
    viewing.window.open_at_launch(folder)
    viewing.browser.indexer.pause()
    assert QApplication.focusWidget() is viewing.browser.search.box
    viewing.wait(lambda: viewing.shown)
    type_on("horse")
    viewing.wait()
    assert stored(viewing, "hidden") == {}


def test_words_typed_for_some_ticks_do_not_reach_others(viewing, library):
    tick(viewing, JETTY, FLOWER)
    viewing.press("F2")
    viewing.type("Grandma")
    viewing.search("cat")
    viewing.click_photo(CAT)
    viewing.press("Esc")
    assert "Grandma" not in " ".join(captions(library)[CAT])


@pytest.mark.parametrize("keys", ["Return F2", "Ctrl+E", "folders"])
def test_closing_with_things_open(viewing, out, folder, keys):
    tick(viewing, JETTY, FLOWER)
    if keys == "folders":
        viewing.window.menus.actions["Folders…"].trigger()
    else:
        viewing.press(keys)
    viewing.window.close_folder()
    viewing.wait()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QTest.qWait(100)
    left = QApplication.activeModalWidget() or QApplication.activePopupWidget()
    if left:
        name = type(left).__name__
        left.close()
        pytest.fail(f"{name} outlives its library")
    viewing.activate()
    viewing.window.open_at_launch(folder)
    viewing.browser.indexer.pause()
    viewing.wait(lambda: viewing.browser.result)
    viewing.click_view(View())
    tick(viewing, JETTY)
    viewing.press("F")
    assert set(stored(viewing, "favourite")) == {JETTY}


def test_h_on_the_top_copy_in_the_duplicates_viewer_spares_the_kept_one(user, copied):
    user.open(copied)
    user.press("Ctrl+Shift+U Right K Left Return")
    assert list(user.browser.in_hand) == ["cat.jpg"]
    user.press("H")
    assert set(stored(user, "hidden")) == {"cat.jpg"}


def test_the_restored_visit_does_not_take_the_keyboard_in_mid_word(viewing, folder):
    viewing.click_photo(CAT)
    viewing.press("Ctrl+W")
    viewing.window.open_at_launch(folder)
    viewing.browser.indexer.pause()
    type_on("fis")
    viewing.wait(lambda: viewing.browser.result)
    type_on("h")
    viewing.wait()
    assert (viewing.browser.search.box.text(), stored(viewing, "hidden")) == ("fish", {})


def test_ctrl_k_in_the_caption_box_leaves_the_cover(viewing):
    open_album(viewing, "Book", [JETTY, CAT, FLOWER])
    viewing.click_photo(CAT)
    before = viewing.browser.result.album.cover
    viewing.press("F2 Ctrl+K")
    assert viewing.browser.result.album.cover == before


def test_a_caption_in_the_viewer_survives_a_swap_and_closing(viewing, library, folder):
    viewing.click_photo(JETTY)
    viewing.press("Return F2")
    viewing.type("Grandma at ")
    swap(folder, JETTY, FLOWER)
    library.index()
    catch_up(viewing)
    viewing.type("the jetty")
    viewing.window.close()
    assert (captions(library)[FLOWER], captions(library)[JETTY]) == (["Grandma at the jetty"], [])


def test_a_caption_is_kept_when_its_photo_is_hidden_by_a_click(viewing, library):
    viewing.click_photo(JETTY)
    viewing.press("F2")
    viewing.type("Grandma")
    viewing.click("Hide", viewing.browser.details.photo)
    viewing.press("Return")
    assert [path for path, texts in captions(library).items() if "Grandma" in texts] == [JETTY]


def test_many_ticks_mark_their_own_pictures_while_the_rows_change(viewing, library, folder, monkeypatch):
    monkeypatch.setattr(path_sets, "MANY", 2)
    viewing.click_photo(COFFEE)
    viewing.press("H")
    viewing.press("Ctrl+A")
    tick(viewing, *set(viewing.shown) - {JETTY, CAT})
    viewing.press("Ctrl+Z")
    assert isinstance(viewing.grid.selected, path_sets.ManyPaths)
    swap(folder, CAT, FLOWER)
    library.index()
    catch_up(viewing)
    viewing.press("F H")
    assert set(stored(viewing, "favourite")) == set(stored(viewing, "hidden")) == {JETTY, FLOWER}
    viewing.press("Ctrl+Z")
    assert viewing.grid.selected == {JETTY, FLOWER}


def test_undo_selects_what_it_brings_back(viewing):
    viewing.click_photo(CAT)
    viewing.press("H H Ctrl+Z Ctrl+Z F")
    assert (set(stored(viewing, "favourite")), stored(viewing, "hidden")) == ({CAT}, {})


def test_no_next_photo_is_selected_where_no_grid_shows(viewing, monkeypatch):
    monkeypatch.setattr(marks, "ask", lambda *_: True)
    tick(viewing, JETTY, FLOWER)
    viewing.press("Ctrl+2")
    viewing.click("Hide", viewing.browser.pages.bar)
    assert set(stored(viewing, "hidden")) == {JETTY, FLOWER} and not viewing.browser.in_hand


def test_ticks_from_several_views_are_shown_together_and_outlast_taking_one_out(viewing):
    book = make(viewing, "Book", CAT, COFFEE)
    tick(viewing, JETTY, FLOWER)
    viewing.click_view(book)
    viewing.press("Home Space")  # the grid has the keyboard after a click in the sidebar
    viewing.click("2 elsewhere")
    assert (viewing.browser.pages.title.text(), set(viewing.shown)) == (
        "Selected photos",
        {JETTY, FLOWER, CAT},
    )
    viewing.press("Alt+Left Del")
    assert (viewing.shown, viewing.grid.selected) == ([COFFEE], {JETTY, FLOWER})


def test_a_message_is_not_cut_while_there_is_room(viewing):
    banners = viewing.browser.banners
    for words in range(10, 30):
        banners.say("question", "word " * words, {"Yes": print, "No": print})
        QTest.qWait(5)
        assert banners.verticalScrollBar().maximum() == 0
