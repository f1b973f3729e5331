"""At the top of the details panel: the question that a guess asks, and the answers given before."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from photobrowser.annotations.corrections import Correction
from photobrowser.library import OpenLibrary
from photobrowser.phrases import counted
from photobrowser.search.own_words import corrected
from photobrowser.ui.grid import path_sets
from photobrowser.ui.tasks.saving import EditSaver
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.views.following import as_shown
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.widgets.buttons import DoubleClickFilter, button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, refill, row
from photobrowser.ui.widgets.text import quoted_name

MAX_LISTED = 6  # earlier answers; the list of all answers has the rest


@dataclass(frozen=True)
class Question:
    """Whether some photos show an own word."""

    word: str
    shown: dict[str, int | None]  # the photos' names, each with the picture that is seen under it


def questions(result: ViewResult | None, paths: Collection[str]) -> list[Question]:
    """For each own word of the search, those of the photos of which it is neither written nor answered."""
    if result is None or result.found is None:
        return []
    catalogue = result.snapshot.catalogue
    found = []
    for name in result.found.names:
        unanswered = name.unanswered
        asked = [path for path in paths if path in catalogue.rows and unanswered[catalogue.rows[path]]]
        if asked:
            found.append(Question(name.text, as_shown(catalogue, asked)))
    return found


class Answers(QWidget):
    list_wanted = Signal()

    def __init__(self, library: OpenLibrary, tasks: TaskGroup, saver: EditSaver) -> None:
        super().__init__()
        self.questions: list[Question] = []
        self._library = library
        self._saver = saver
        self._queue = tasks.queue(TaskKind.INTERACTIVE)
        self._selection: Collection[str] = ()
        self._earlier: list[Correction] = []
        # A second click would answer for the next word, or take the answer back.
        self._double_clicks = DoubleClickFilter(self)
        self._asked = column()
        self._given = column()
        self._total = Label(role="muted", wraps=True)
        self._totals = _line(self._total, button("Show", self.list_wanted.emit, name="Show your answers"))
        self.setLayout(column(self._asked, self._given, self._totals))
        self.hide()

    def show_selection(self, result: ViewResult, selection: Collection[str]) -> None:
        if (asked := questions(result, selection)) != self.questions:  # new buttons would lose the keyboard
            self.questions = asked
            refill(self._asked, [self._question(each) for each in asked])
        names = result.found.names if result.found and not selection else []
        totals = [
            f"{quoted_name(each.text)}: {len(each.confirmed):,} confirmed, {len(each.refused):,} refused"
            for each in names
            if len(each.confirmed) or len(each.refused)
        ]
        self._total.setText("\n".join(totals))
        self._totals.setVisible(bool(totals))
        self._show_earlier(self._earlier if selection == self._selection else [])
        self._selection = selection
        if selection:
            self._queue.latest(partial(_earlier, self._library, selection), self._show_earlier)
        else:
            self._queue.drop()

    def _show_earlier(self, earlier: list[Correction]) -> None:
        if earlier != self._earlier:
            self._earlier = earlier
            kinds = Counter((each.word, each.is_yes) for each in earlier)
            refill(self._given, [self._answer(*kind) for kind, _ in kinds.most_common(MAX_LISTED)])
        self.setVisible(bool(self.questions or earlier or self._total.text()))

    def _question(self, question: Question) -> QWidget:
        count = len(question.shown)
        word = quoted_name(question.word)
        text = f"Is this {word}?" if count == 1 else f"Are these {count:,} {word}?"
        answer = partial(self._saver.correct, question.shown, question.word)
        buttons = [
            button("Yes", partial(answer, True), name=f"Yes, this is {word} (Y)"),
            button("Not this", partial(answer, False), name=f"Not this: it is not {word} (N)"),
        ]
        for each in buttons:
            each.installEventFilter(self._double_clicks)
        return holding(column(Label(text, "strong", wraps=True), row(*buttons, None), spacing=4))

    def _answer(self, word: str, is_yes: bool) -> QWidget:
        given = [each for each in self._earlier if (each.word, each.is_yes) == (word, is_yes)]
        subject = (
            "this is" if len(self._selection) == 1 else f"{counted(len(given), 'photo is', 'photos are')}"
        )
        text = f"You said that {subject} {'' if is_yes else 'not '}{quoted_name(word)}."
        take_back = button("Take back", partial(self._saver.take_back, given))
        take_back.installEventFilter(self._double_clicks)
        return _line(Label(text, wraps=True), take_back)


def _line(label: Label, action: QWidget) -> QWidget:
    line = row(label, action)
    line.setStretch(0, 1)
    return holding(line)


def _earlier(library: OpenLibrary, paths: Collection[str]) -> list[Correction]:
    if not (given := library.typed.corrections()):
        return []
    with library.reading() as snapshot:
        row_of = snapshot.catalogue.rows
        rows = set(path_sets.rows_of(snapshot.catalogue, paths).tolist())
        near = [each for each in given if row_of.get(each.target.path) in rows]
        return [each.correction for each in corrected.with_rows(snapshot, near)]
