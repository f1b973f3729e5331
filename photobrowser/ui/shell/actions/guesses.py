"""Answering guesses from a tile, a menu or the keyboard."""

from dataclasses import dataclass

import numpy as np

from photobrowser.ui.details.answers import questions
from photobrowser.ui.shell.answers_dialog import AnswersDialog
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.views.result import ViewResult


@dataclass(frozen=True)
class _Answered:
    path: str
    passed: list[str]  # the photos that stood before it, which the user has seen


class GuessActions:
    def __init__(self, browser: Browser) -> None:
        self.dialog: AnswersDialog | None = None
        self._browser = browser
        self._answered: _Answered | None = None
        for grid in browser.pages.grids:
            grid.answered.connect(self._answer_tile)
        browser.details.answers.list_wanted.connect(self.show_answers)
        browser.saver.corrected.connect(self._corrected)
        browser.navigator.found.connect(self._go_on)

    def answer(self, is_yes: bool) -> None:
        """For the selection. After a single photo, the next guess is selected."""
        browser = self._browser
        if not (asked := browser.details.answers.questions):
            return
        grid = browser.pages.grid
        if len(grid.selected) == 1 and grid.arrangement and not browser.is_viewing:
            (path,) = grid.selected
            self._answered = _Answered(
                path, grid.arrangement.paths(slice(grid.arrangement.position_of(path) or 0))
            )
        browser.saver.correct(asked[0].shown, asked[0].word, is_yes)

    def show_answers(self) -> None:
        self.dialog = self.dialog or AnswersDialog(self._browser)
        self.dialog.open()

    def _answer_tile(self, path: str, is_yes: bool) -> None:
        if asked := questions(self._browser.result, [path]):
            self._browser.saver.correct(asked[0].shown, asked[0].word, is_yes)

    def _corrected(self, outcome: str) -> None:
        self._browser.status.flash(outcome)
        self._browser.navigator.refresh()

    def _go_on(self, result: ViewResult) -> None:
        answered = self._answered
        grid = self._browser.pages.grid
        if answered is None or (grid.selected == {answered.path} and questions(result, [answered.path])):
            return  # it is not saved yet, or another word is still to be answered
        self._answered = None
        arrangement = grid.arrangement
        if grid.selected == {answered.path} and arrangement:
            guesses = np.flatnonzero(arrangement.is_guess(arrangement.rows)).tolist()
            passed = set(answered.passed)
            if guesses:
                grid.choose(
                    next((each for each in guesses if arrangement.path(each) not in passed), guesses[0])
                )
