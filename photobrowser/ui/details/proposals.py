"""What a caption can be made from with a click: suggested words, similar photos' captions, earlier ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from photobrowser.language.lemmas import language_of, lemmas
from photobrowser.library import OpenLibrary
from photobrowser.search import references, suggestions
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.videos import Frame
from photobrowser.store.listing import Photo
from photobrowser.ui.details.caption_editor import CaptionEditor
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.chips import Chips
from photobrowser.ui.widgets.keys import with_keys
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding
from photobrowser.ui.widgets.popups import pop_up_menu
from photobrowser.ui.widgets.text import shortened

MAX_WORDS = 9  # one for each of Alt+1 to Alt+9
MAX_SIMILAR_CAPTIONS = 5
MAX_EARLIER_CAPTIONS = 30  # a menu that fits on the screen
MENU_CHARACTERS = 80


@dataclass(frozen=True)
class _Proposed:
    words: Sequence[str] = ()
    captions: Sequence[str] = ()
    earlier: Sequence[str] = ()


class Proposals:
    """Its three widgets stand apart in `panel`, which lays them out."""

    def __init__(self, library: OpenLibrary, tasks: TaskGroup, editor: CaptionEditor, panel: QWidget) -> None:
        self._library = library
        self._queue = tasks.queue(TaskKind.INTERACTIVE)
        self._editor = editor
        self._shown = _Proposed()
        self._suggested: tuple[object, _Proposed] = None, _Proposed()  # and for what; only tasks use it
        self.word_chips = Chips()
        self.words = holding(column(Label("Words that you could add", "muted"), self.word_chips, spacing=4))
        self.borrow = button(
            "Use a similar photo’s caption ▾", lambda: self._offer(self.borrow, self._shown.captions), "row"
        )
        self.earlier = button(
            "Earlier captions ▾", lambda: self._offer(self.earlier, self._shown.earlier), "quiet"
        )
        for each in (self.words, self.borrow, self.earlier):
            each.hide()
        for index in range(MAX_WORDS):
            QShortcut(QKeySequence(f"Alt+{index + 1}"), panel, partial(self._accept_word, index))

    def clear(self) -> None:
        self._queue.drop()
        self._show(_Proposed())

    def find(self, photo: Photo, frame: Frame | None) -> None:
        """For a video they suit this frame, or else its poster."""
        self._queue.latest(partial(self._propose, photo, frame), self._show)

    def _propose(self, photo: Photo, frame: Frame | None) -> _Proposed:
        """In the background. It scans the library, which a mark or a new search gives no reason for."""
        typed = self._library.typed
        earlier = [text for text in typed.earlier_captions(photo.path) if text not in photo.captions[:1]]
        with self._library.reading(of_hidden=photo.hidden) as snapshot:
            basis = photo, frame, snapshot.version, typed.corrections()
            if basis != self._suggested[0]:
                self._suggested = basis, _suggest(snapshot, photo, frame)
        return replace(self._suggested[1], earlier=earlier[:MAX_EARLIER_CAPTIONS])

    def _show(self, proposed: _Proposed) -> None:
        if proposed == self._shown:
            return
        self._shown = proposed
        self.earlier.setVisible(bool(proposed.earlier))
        chips = []
        for number, word in enumerate(proposed.words, 1):
            add = partial(self._editor.add_words, word)
            name = with_keys(f"Add “{word}”", f"Alt+{number}")
            chips.append(button(f"+ {shortened(word)}", add, "hint", name=name))
        self.word_chips.show_chips(chips)
        self.words.setVisible(bool(chips))
        self.borrow.setVisible(bool(proposed.captions))

    def _offer(self, under: QWidget, captions: Sequence[str]) -> None:
        choices = [
            (shortened(text, MENU_CHARACTERS), partial(self._editor.replace_text, text)) for text in captions
        ]
        pop_up_menu(under.window(), under.mapToGlobal(under.rect().bottomLeft()), choices)

    def _accept_word(self, index: int) -> None:
        if index < len(self.word_chips.chips):
            self.word_chips.chips[index].click()


def _suggest(snapshot: Snapshot, photo: Photo, frame: Frame | None) -> _Proposed:
    row = snapshot.catalogue.rows.get(photo.path)
    reference = None if row is None else references.in_library(snapshot, row, photo.path, frame)
    if reference is None:
        return _Proposed()
    suggested = suggestions.suggest(snapshot, reference)
    captions = () if photo.captions else suggested.captions[:MAX_SIMILAR_CAPTIONS]
    return _Proposed(_not_in(photo.captions[:1], suggested.words, snapshot)[:MAX_WORDS], captions)


def _not_in(captions: Sequence[str], words: Sequence[str], snapshot: Snapshot) -> list[str]:
    """Those that the captions have in no form: "trees" stands for "tree"."""
    caption = " ".join(captions)
    language = language_of(caption, snapshot.languages)
    written = set(lemmas(caption, language))
    return [word for word in words if not written.issuperset(lemmas(word, language))]
