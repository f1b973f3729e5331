"""What the details panel shows for one photo: its picture, its captions, and why it was found."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from photobrowser.annotations.targets import Target
from photobrowser.library import OpenLibrary
from photobrowser.photos.metadata.description import TYPED
from photobrowser.search.facets.date import spoken
from photobrowser.store.photos import Photo
from photobrowser.ui.details.caption_editor import CaptionEditor
from photobrowser.ui.details.preview import Preview
from photobrowser.ui.details.proposals import Proposals
from photobrowser.ui.tasks.captioning import Captioning
from photobrowser.ui.tasks.previews import Previews
from photobrowser.ui.tasks.scheduler import TaskGroup
from photobrowser.ui.views import explanations
from photobrowser.ui.views.following import picture_of
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.buttons import DoubleClickFilter, button
from photobrowser.ui.widgets.chips import Chips
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, refill, refill_section, row
from photobrowser.ui.widgets.text import shortened, tip

PREVIEW_SIDE = 900  # pixels decoded: sharp in a wide panel, and large enough to paste elsewhere
TOPIC_CHARACTERS = 30  # what fits across the panel
# Each is a widget to lay out, and a file can hold any amount.
MAX_CAPTIONS = 12
MAX_TEXT_CHARACTERS = 1000
MAX_STACKED_FILES = 50


class PhotoDetails(QWidget):
    view_chosen = Signal(object)
    take_out_wanted = Signal()  # of the open topic
    put_back_wanted = Signal(object, str)  # a topic, and the photo that was taken out of it
    shown = Signal(object)  # the photo's target, or None

    def __init__(
        self, library: OpenLibrary, tasks: TaskGroup, captioning: Captioning, previews: Previews
    ) -> None:
        super().__init__()
        self._library = library
        self._captioning = captioning
        self._previews = previews
        self._target: Target | None = None
        self.preview = Preview()
        self.name = Label(role="strong")
        self._properties = Label(role="muted")
        self._find_similar = button("Find similar", lambda: self._go(View(like=self.path)), icon="similar")
        self.side_by_side = button(
            "Its topics",
            lambda: self._go(View("topics of photo", like=self.path)),
            icon="compare",
            name="Its topics, side by side",
        )
        self.editor = CaptionEditor()
        self.editor.edited.connect(captioning.save)
        self._source = Label(role="muted")
        self.proposals = Proposals(library, tasks, self.editor, self)
        self._reasons = column(spacing=3)
        self._texts = column(spacing=3)
        self._topics = Chips()
        self._double_clicks = DoubleClickFilter(self)
        self._folder = Label(role="muted")
        self._stack = column(spacing=3)
        self.setLayout(self._lay_out())

    @property
    def path(self) -> str | None:
        return self._target.path if self._target else None

    def follow(self, result: ViewResult, path: str | None) -> None:
        """Stay with the picture that is being captioned, which may be at `path` now.

        While it is nowhere to be found the panel is left as it is, and so the caption can be finished.
        """
        assert self._target
        target = self._library.typed.target(self._target.path)
        is_renamed_or_replaced = not self._target.is_same_photo(target)
        if is_renamed_or_replaced and (self.editor.is_changed or not self._is_replaced(result, path)):
            if path is None:
                return
            target = self._library.typed.target(path)
            if target.key is None or target.key != self._target.key:
                return
            self._target = target
            self.editor.follow(target)
        self.show_file(result, target.path)

    def show_file(self, result: ViewResult, path: str | None) -> None:
        """Hidden where there is no such photo."""
        # These two reads find one row by its key, and wait for no lock. They are made here so that the
        # editor belongs to this photo before the next key is pressed.
        photo = self._library.photo(path) if path else None
        target = self._library.typed.target(photo.path) if photo else None
        is_new = not (target and self._target and self._target.is_same_photo(target))
        self._target = target
        self.setVisible(photo is not None)
        stored = photo.captions[0] if photo and photo.captions else ""
        unsaved = self._captioning.unsaved_for(target)
        self.editor.show_caption(target, stored if unsaved is None else unsaved)
        self.shown.emit(target)
        if is_new:
            self.proposals.clear()
        if photo is None:
            return
        catalogue = result.snapshot.catalogue
        if is_new or self.preview.image.isNull():
            self.preview.show_image(self._previews.stand_in(catalogue, photo.path))
            self._previews.load(catalogue, photo.path, PREVIEW_SIDE, self.preview.show_image)
        self._show_properties(photo)
        self._show_texts(photo)
        reasons = explanations.why_this_photo(result, photo.path)
        refill_section(
            self._reasons, "Why this photo?", [Label(each.text, each.role, wraps=True) for each in reasons]
        )
        self._show_topics(result, photo.path)
        self._show_stack(result, photo.path)
        self.proposals.find(photo)

    def _is_replaced(self, result: ViewResult, path: str | None) -> bool:
        """Whether the selection has settled on the same name, as after an edit in another program."""
        if path is None or path != self.path:
            return False
        return picture_of(result.snapshot.catalogue, path) is not None and result.snapshot.is_current()

    def _lay_out(self) -> QLayout:
        return column(
            self.preview,
            column(self.name, self._properties, spacing=1),
            row(self._find_similar, self.side_by_side),
            column(self.editor, row(self._source, None, self.proposals.earlier), spacing=2),
            self._reasons,
            self.proposals.words,
            self.proposals.captions,
            self._texts,
            self._topics,
            self._folder,
            self._stack,
        )

    def _show_properties(self, photo: Photo) -> None:
        folder, _, name = photo.path.rpartition("/")
        taken = f"{spoken(photo.taken[:10])} {photo.taken[11:16]}".strip() if photo.taken else "Date unknown"
        self.name.setText(name)
        self._properties.setText(f"{taken} · {photo.width} × {photo.height}" if photo.width else taken)
        self._folder.say(f"In {folder}" if folder else "")
        for label in (self.name, self._folder):
            label.setToolTip(tip(photo.path))

    def _show_texts(self, photo: Photo) -> None:
        self._source.setText(self._source_of_caption(photo))
        sections: dict[str, list[str]] = {}
        for source, text in list(zip(photo.caption_sources, photo.captions, strict=True))[1:MAX_CAPTIONS]:
            sections.setdefault(f"Also, from {source}", []).append(text)
        sections["Title"] = [photo.title or ""]
        sections["Keywords"] = [", ".join(photo.keywords)]
        sections["People"] = [", ".join(photo.people)]
        labels = []
        for title, texts in sections.items():
            if any(texts):
                labels.append(Label(title, "section"))
                labels += [Label(shortened(text, MAX_TEXT_CHARACTERS), wraps=True) for text in texts]
        refill(self._texts, labels)

    def _source_of_caption(self, photo: Photo) -> str:
        if self._captioning.unsaved_for(self._target) is not None:
            return "Not saved yet"
        if not photo.captions:
            return ""
        source = photo.caption_sources[0]
        return "Typed here" if source == TYPED else f"From {source}"

    def _show_topics(self, result: ViewResult, path: str) -> None:
        chips = []
        own = [each.topic for each in result.overview.topics_of(path)]
        for topic in own:
            label = topic.label
            go = partial(self._go, View.of_topic(topic.number))
            chips.append(button(shortened(label, TOPIC_CHARACTERS), go, "chip", "topics", f"Topic: {label}"))
        if result.topic in own:
            name = "Take it out of this topic. It stays in the library."
            chips.append(button("Take out of this topic", self.take_out_wanted.emit, "hint", name=name))
            chips[-1].installEventFilter(self._double_clicks)  # a second click would take the next photo out
        for topic in result.overview.taken_out_of(path):
            text = f"Put back in {topic.label}"
            put_back = partial(self.put_back_wanted.emit, topic, path)
            chips.append(button(shortened(text, TOPIC_CHARACTERS), put_back, "chip", "add", text))
        self._topics.show_chips(chips)
        self.side_by_side.setEnabled(bool(result.overview.listed))

    def _show_stack(self, result: ViewResult, path: str) -> None:
        catalogue = result.snapshot.catalogue
        cover = catalogue.rows.get(path, -1)
        files = [catalogue.paths[cover], *catalogue.copies[cover]] if cover in catalogue.copies else []
        buttons = []
        for file in files[:MAX_STACKED_FILES]:
            buttons.append(button(file, partial(self.show_file, result, file), "row", name=file))
            buttons[-1].setCheckable(True)
            buttons[-1].setChecked(file == path)
        refill_section(self._stack, f"{len(files)} files in this stack", buttons)

    def _go(self, view: View) -> None:
        self.view_chosen.emit(view)
