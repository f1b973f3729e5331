"""The panel beside the grid: the chosen photo, its captions, and why it was found."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QMenu, QScrollArea

from photobrowser.library import OpenLibrary
from photobrowser.photos.metadata.description import TYPED
from photobrowser.phrases import counted
from photobrowser.search import similar, suggestions
from photobrowser.search.query import spoken
from photobrowser.search.suggestions import Suggestions
from photobrowser.store.photos import Photo
from photobrowser.store.typed import Target
from photobrowser.ui.details.caption_editor import CaptionEditor
from photobrowser.ui.details.preview import Preview
from photobrowser.ui.details.summary import Summary
from photobrowser.ui.tasks.captioning import Captioning
from photobrowser.ui.tasks.previews import Previews
from photobrowser.ui.tasks.queues import Lane
from photobrowser.ui.views import explanations
from photobrowser.ui.views.overview import topics_of
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.chips import Chips
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, refill, row
from photobrowser.ui.widgets.text import shortened, tip, unmarked

PREVIEW_SIDE = 900
MAX_CAPTIONS = 12


@dataclass(frozen=True)
class _Extras:
    """What takes too long for the window's thread."""

    suggested: Suggestions
    earlier: list[str]


class Details(QScrollArea):
    view_chosen = Signal(object)

    def __init__(self, library: OpenLibrary, captioning: Captioning, previews: Previews) -> None:
        super().__init__()
        self._library = library
        self._captioning = captioning
        self._previews = previews
        self.lane = Lane(self)
        self._result: ViewResult | None = None
        self._selection: list[str] = []
        self._extras: _Extras | None = None
        self._target: Target | None = None
        self.preview = Preview()
        self.editor = CaptionEditor()
        self.words = Chips()
        self.topics = Chips()
        self.name = Label(role="strong")
        self.facts = Label(role="muted")
        self.source = Label(role="muted")
        self.folder = Label(role="muted")
        self.summary = Summary()
        self.earlier = button("Earlier", self._offer_earlier, "quiet", name="Earlier captions")
        self.why, self.written, self.files, self.captions = (column(spacing=3) for _ in range(4))
        self.count = Label(role="title")
        self.addition = QLineEdit()
        self._one = holding(self._lay_out_one())
        self._many = holding(self._lay_out_many())
        self.setWidget(holding(column(self._one, self._many, self.summary, None, margins=(14, 14, 14, 14))))
        self.setObjectName("panel")
        self.setAccessibleName("Details")
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.editor.edited.connect(lambda target, text: captioning.save({target: text}))
        for number in range(1, 10):
            QShortcut(QKeySequence(f"Alt+{number}"), self, partial(self._accept_word, number))

    @property
    def path(self) -> str | None:
        """The file shown, which may lie under the cover of its stack."""
        return self._target.path if self._target else None

    def commit(self) -> None:
        """Hand over whatever is typed."""
        self.editor.commit()
        if len(self._selection) > 1:
            self._add_words()

    def show_selection(self, result: ViewResult, selection: list[str]) -> None:
        if len(selection) <= 1 < len(self._selection):
            self._add_words()
        is_same = selection == self._selection
        self._result = result
        self._selection = selection
        self.count.setText(f"{counted(len(selection), 'photo')} selected")
        self._many.setVisible(len(selection) > 1)
        self.preview.setFixedHeight(132 if result.is_ranked else 200)  # the plot needs room too
        self.summary.show_overview(result.overview)
        self._show_file((self.path if is_same else selection[0]) if len(selection) == 1 else None)

    def _lay_out_one(self) -> QLayout:
        self.find_similar = button("Find similar", lambda: self._go(View(like=self.path)), icon="similar")
        self.side_by_side = button(
            "Its topics",
            lambda: self._go(View("topics of photo", like=self.path)),
            icon="compare",
            name="Its topics, side by side",
        )
        heading = column(self.name, self.facts, spacing=1)
        caption = column(self.editor, row(self.source, None, self.earlier), spacing=2)
        actions = row(self.find_similar, self.side_by_side)
        parts = (
            self.preview,
            heading,
            actions,
            caption,
            self.why,
            self.words,
            self.captions,
            self.written,
            self.topics,
            self.folder,
        )
        return column(*parts, self.files, spacing=8)

    def _lay_out_many(self) -> QLayout:
        self.addition.setAccessibleName("Words to add to each caption")
        self.addition.setPlaceholderText("Words to add to each caption")
        self.addition.returnPressed.connect(self._add_words)
        note = Label("They go at the end of each photo's caption, and replace nothing.", "muted", wraps=True)
        return column(self.count, self.addition, note, row(button("Add to captions", self._add_words), None))

    def _show_file(self, path: str | None) -> None:
        assert self._result
        photo = self._library.photo(path) if path else None
        target = self._library.target(photo.path) if photo else None
        is_new = target != self._target
        self._target = target
        self._one.setVisible(photo is not None)
        self.summary.setVisible(photo is None and len(self._selection) <= 1)
        first = photo.captions[0] if photo and photo.captions else ""
        unsaved = self._captioning.unsaved_at(path)
        self.editor.show_caption(target, first if unsaved is None else unsaved)
        if photo is None:
            return self.lane.drop()
        catalogue = self._result.snapshot.catalogue
        if is_new or self.preview.image.isNull():
            self.preview.show_image(self._previews.stand_in(catalogue, photo.path))
            self._previews.load(catalogue, photo.path, PREVIEW_SIDE, self.preview.show_image, lambda _: None)
        if is_new:
            self._show_extras(_Extras(Suggestions((), ()), []))
        self._show_photo(self._result, photo)
        return self.lane.latest(partial(self._find_extras, self._result, photo), self._show_extras)

    def _show_photo(self, result: ViewResult, photo: Photo) -> None:
        folder, _, name = photo.path.rpartition("/")
        taken = f"{spoken(photo.taken[:10])} {photo.taken[11:16]}".strip() if photo.taken else "Date unknown"
        self.name.setText(name)
        self.facts.setText(f"{taken} · {photo.width} × {photo.height}" if photo.width else taken)
        self.folder.say(folder and f"In {folder}")
        for label in (self.name, self.folder):
            label.setToolTip(tip(photo.path))
        source = photo.caption_sources[0] if photo.captions else ""
        self.source.setText({"": "", TYPED: "Typed here"}.get(source, f"From {source}"))
        if self._captioning.unsaved_at(photo.path) is not None:
            self.source.setText("Not saved yet")
        why = [
            Label(text, role, wraps=True) for text, role in explanations.why_this_photo(result, photo.path)
        ]
        refill(self.why, [Label("Why this photo?", "section"), *why] if why else [])
        others = list(zip(photo.caption_sources, photo.captions, strict=True))[1:MAX_CAPTIONS]
        groups: dict[str, list[str]] = {}
        for source, text in others:
            groups.setdefault(f"Also, from {source}", []).append(text)
        groups |= {
            "Title": [photo.title or ""],
            "Keywords": [", ".join(photo.keywords)],
            "People": [", ".join(photo.people)],
        }
        refill(
            self.written,
            [
                label
                for title, texts in groups.items()
                if texts[0]
                for label in (
                    Label(title, "section"),
                    *(Label(shortened(text, 1000), wraps=True) for text in texts),
                )
            ],
        )
        topics = topics_of(result.overview, photo.path)
        self.topics.show_chips(
            [
                button(
                    shortened(topic.label, 30),
                    partial(self._go, View(topic=topic.number)),
                    "chip",
                    "topics",
                    f"Topic: {topic.label}",
                )
                for topic, _ in topics
            ]
        )
        self.side_by_side.setEnabled(bool(topics))
        self._show_stack(result, photo.path)

    def _show_stack(self, result: ViewResult, path: str) -> None:
        catalogue = result.snapshot.catalogue
        at = catalogue.rows.get(path, -1)
        files = [catalogue.paths[at], *catalogue.copies[at]] if at in catalogue.copies else []
        buttons = [button(file, partial(self._show_file, file), "row", name=file) for file in files[:50]]
        for each, file in zip(buttons, files, strict=False):
            each.setCheckable(True)
            each.setChecked(file == path)
        refill(self.files, [Label(f"{len(files)} files in this stack", "section"), *buttons] if files else [])

    def _find_extras(self, result: ViewResult, photo: Photo) -> _Extras:
        snapshot = result.snapshot
        at = snapshot.catalogue.rows.get(photo.path)
        reference = None if at is None else similar.in_library(snapshot, at, photo.path)
        suggested = suggestions.suggest(snapshot, reference) if reference else Suggestions((), ())
        earlier = [
            each for each in self._library.earlier_captions(photo.path) if each not in photo.captions[:1]
        ]
        return _Extras(
            Suggestions(suggested.words[:9], () if photo.captions else suggested.captions[:3]), earlier
        )

    def _show_extras(self, extras: _Extras) -> None:
        if extras == self._extras:
            return
        self._extras = extras
        self.earlier.setVisible(bool(extras.earlier))
        self.words.show_chips(
            [
                button(
                    f"+ {shortened(word)}",
                    partial(self.editor.add_words, word),
                    "hint",
                    name=f"Add “{word}” (Alt+{number})",
                )
                for number, word in enumerate(extras.suggested.words, 1)
            ]
        )
        captions = [
            button(shortened(text, 38), partial(self.editor.replace_text, text), "row", name=text)
            for text in extras.suggested.captions
        ]
        refill(self.captions, [Label("Captions of similar photos", "section"), *captions] if captions else [])

    def _offer_earlier(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text in self._extras.earlier[:30] if self._extras else []:
            menu.addAction(unmarked(shortened(text, 80)), partial(self.editor.replace_text, text))
        menu.popup(self.earlier.mapToGlobal(self.earlier.rect().bottomLeft()))

    def _accept_word(self, number: int) -> None:
        if self.path and number <= len(self.words.chips):
            self.words.chips[number - 1].click()

    def _add_words(self) -> None:
        if words := self.addition.text().strip():
            self.addition.clear()
            self._captioning.add_words(self._selection, words, lambda: self.addition.setText(words))

    def _go(self, view: View) -> None:
        self.view_chosen.emit(view)
