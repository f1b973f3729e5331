"""Answering guesses in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from photobrowser.ui.grid import tiles
from tests.folders import JETTY
from tests.pets import CAPTIONED, NAME, answers


def guesses(user):
    arrangement = user.grid.arrangement
    return [path for path, row in zip(user.shown, arrangement.rows, strict=True) if arrangement.is_guess(row)]


def test_guesses_are_answered_undone_and_taken_back(user, pets):
    user.open(pets.folder)
    user.search(NAME)
    first = guesses(user)[0]
    user.click_photo(CAPTIONED[0])
    assert "Is this" not in user.reads()
    user.click_photo(first)
    assert f"Is this “{NAME}”?" in user.reads()
    user.press("Y")
    assert (first in user.shown, first in guesses(user)) == (True, False)
    second = guesses(user)[0]
    assert user.grid.selected == {second}
    user.click("Not this")
    assert second not in user.shown
    assert f"You said that this is not “{NAME}”." in user.reads()
    assert "sidecars" not in user.reads()
    user.press("Ctrl+Z")
    assert second in guesses(user)
    user.press("Ctrl+Shift+Z")
    assert answers(pets) == {first: True, second: False}
    user.click("Take back")
    assert answers(pets) == {first: True}

    user.window.menus.actions["Your answers to guesses…"].trigger()
    user.wait()
    dialog = user.window.workspace.guess_actions.dialog
    dialog.list.selectAll()
    user.click("Take back", dialog)
    assert (answers(pets), first in guesses(user)) == ({}, True)
    dialog.close()


def test_a_tile_and_its_menu_answer_and_letters_stay_letters(user, pets):
    user.open(pets.folder)
    user.click_photo(JETTY)
    assert not any(each.text().startswith("&Yes") for each in user.window.menus.context.actions())
    user.search(NAME)
    one, *others = guesses(user)
    position = user.grid.arrangement.position_of(one)
    user.grid.reveal(position)
    point = tiles.answer_rects(user.grid.picture_of(position), user.grid.fontMetrics())[True].center()
    QTest.mouseMove(user.grid.viewport(), point)
    user.wait(lambda: user.grid.pointer)
    user.click_at(user.grid.viewport(), point)
    assert answers(pets) == {one: True}

    user.click_photo(others[0])
    user.click_photo(others[1], Qt.KeyboardModifier.ControlModifier)
    user.window.menus.context.popup(user.grid.mapToGlobal(point))
    user.pick("N&ot this")
    assert answers(pets) == {one: True, others[0]: False, others[1]: False}

    user.press("Ctrl+Z")
    user.click_photo(others[0])
    user.press("F2")
    user.type("ny")
    user.wait()
    assert answers(pets) == {one: True}
    assert "ny" in user.browser.details.editor.toPlainText()
