"""The list of completions under the search box."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.folders import CAT, SAMPLE_PHOTOS


def press_in_list(user, key):
    QTest.keyClick(QApplication.activePopupWidget(), key)
    user.wait()


def test_a_recent_search_does_not_repeat_a_completion(viewing):
    viewing.browser.search.offer_recent(["chelsea", "chelsea asleep"])
    viewing.press("Ctrl+F")
    viewing.type("chel")
    viewing.wait(lambda: "Chelsea" in viewing.offered)
    assert viewing.offered == ["Chelsea", "chelsea asleep"]


def test_the_list_leaves_return_and_the_text_alone(viewing):
    box = viewing.browser.search.box
    viewing.press("Ctrl+F")
    viewing.type("chel")
    viewing.wait(lambda: "Chelsea" in viewing.offered)
    press_in_list(viewing, Qt.Key.Key_Escape)
    assert (box.text(), viewing.offered) == ("chel", [])

    viewing.type("s")
    viewing.wait(lambda: "Chelsea" in viewing.offered)
    press_in_list(viewing, Qt.Key.Key_Return)
    assert (box.text(), viewing.offered, viewing.shown) == ("chels", [], [CAT])

    viewing.search("folder:")
    assert sorted(viewing.shown) == SAMPLE_PHOTOS
