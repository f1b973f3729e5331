"""What the details panel shows for one photo: its picture, and under it a section for each side of it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from photobrowser.annotations.targets import Target
from photobrowser.library import OpenLibrary
from photobrowser.photos.metadata.description import TYPED
from photobrowser.search.videos import Frame
from photobrowser.store.listing import Photo
from photobrowser.ui.details.camera_and_file import CameraAndFile
from photobrowser.ui.details.caption_editor import CaptionEditor
from photobrowser.ui.details.groups import Albums, People, Topics
from photobrowser.ui.details.marks import MarksInHand, MarksRow
from photobrowser.ui.details.preview import Preview
from photobrowser.ui.details.proposals import Proposals
from photobrowser.ui.details.section import Section
from photobrowser.ui.details.text_in_picture import TextInPicture
from photobrowser.ui.details.when_and_where import WhenAndWhere
from photobrowser.ui.tasks.previews import Previews
from photobrowser.ui.tasks.saving import EditSaver
from photobrowser.ui.tasks.scheduler import TaskGroup
from photobrowser.ui.views import reasons
from photobrowser.ui.views.following import picture_of
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, refill, row
from photobrowser.ui.widgets.text import shortened

PREVIEW_SIDE = 900  # pixels decoded: sharp in a wide panel, and large enough to paste elsewhere
# Each is a widget to lay out, and a file can hold any amount.
MAX_CAPTIONS = 12
MAX_TEXT_CHARACTERS = 1000


class PhotoDetails(QWidget):
    view_chosen = Signal(object)
    company_chosen = Signal(object)  # a view that has this photo among others
    shown = Signal(object)  # the photo's target, or None

    def __init__(
        self,
        library: OpenLibrary,
        tasks: TaskGroup,
        saver: EditSaver,
        previews: Previews,
        marks: MarksInHand,
    ) -> None:
        super().__init__()
        self._library = library
        self._saver = saver
        self._previews = previews
        self._target: Target | None = None
        self._result: ViewResult | None = None
        self._photo: Photo | None = None
        self._chosen: Frame | None = None  # in the viewer's strip
        self.preview = Preview()
        self.marks = MarksRow(marks)
        self._find_similar = button(
            "Find similar photos", lambda: self.view_chosen.emit(View(like=self.path)), icon="similar"
        )
        self.editor = CaptionEditor()
        self.editor.edited.connect(saver.save)
        self._source = Label(role="muted")
        self.proposals = Proposals(library, tasks, self.editor, self)
        self._other_texts = column(spacing=2)
        self._texts = holding(self._other_texts)
        self._reasons = column(spacing=3)
        self._why = Section("Why it matched", self._reasons)
        self.text = TextInPicture(library, tasks)
        self.when_and_where = WhenAndWhere(library, tasks)
        self.albums = Albums()
        self._people = People()
        self.topics = Topics()
        self.file = CameraAndFile()
        self.file.file_chosen.connect(self._show_stacked_file)
        self.topics.view_chosen.connect(self.view_chosen)
        for section in (self.when_and_where, self.albums, self._people, self.file):
            section.view_chosen.connect(self._go_to_company)
        self.setLayout(self._lay_out())

    @property
    def path(self) -> str | None:
        return self._target.path if self._target else None

    @property
    def moment(self) -> Frame | None:
        """Of a video: the frame that the user has chosen, or else the one that a search has found."""
        return self._chosen or (self.preview.video.match if self.preview.video else None)

    def choose_frame(self, frame: Frame | None) -> None:
        self._chosen = frame
        if self._photo:
            self.proposals.find(self._photo, self.moment)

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
        # These reads find one row by its key, and wait for no lock. They are made here so that the
        # editor belongs to this photo before the next key is pressed.
        photo = self._library.photo(path) if path else None
        target = self._library.typed.target(photo.path) if photo else None
        is_new = not (target and self._target and self._target.is_same_photo(target))
        self._target = target
        self._result = result
        self._photo = photo
        self.setVisible(photo is not None)
        stored = photo.captions[0] if photo and photo.captions else ""
        unsaved = self._saver.unsaved_for(target)
        self.editor.show_caption(target, stored if unsaved is None else unsaved)
        self.shown.emit(target)
        if is_new:
            self._chosen = None
            self.proposals.clear()
        self.when_and_where.show_photo(photo.path if photo else None, is_hidden=bool(photo and photo.hidden))
        self.text.show_photo(result, photo.path if photo else None)
        if photo is None:
            return
        catalogue = result.snapshot.catalogue
        self._show_preview(result, photo.path, is_new)
        self._show_texts(photo)
        why = reasons.why_this_photo(result, photo.path)
        refill(self._reasons, [Label(each.text, each.role, wraps=True) for each in why])
        self._why.setVisible(bool(why))
        self.albums.show_albums(result, [photo.path])
        self._people.show_names(photo.people)
        self.topics.show_topics(result, photo.path)
        if properties := self._library.properties(photo.path):
            self.file.show_photo(photo, properties, catalogue)
        self.proposals.find(photo, self.moment)

    def _show_preview(self, result: ViewResult, path: str, is_new: bool) -> None:
        """Another search can find another frame of the same video."""
        catalogue = result.snapshot.catalogue
        video = result.video(path)
        frame = video.matching_frame if video else None
        earlier = self.preview.video.matching_frame if self.preview.video else None
        self.preview.show_video(video)
        if is_new or frame != earlier or self.preview.image.isNull():
            self.preview.show_image(self._previews.stand_in(catalogue, path, frame))
            self._previews.load(catalogue, path, PREVIEW_SIDE, self.preview.show_image, frame=frame)

    def _is_replaced(self, result: ViewResult, path: str | None) -> bool:
        """Whether the selection has settled on the same name, as after an edit in another program."""
        if path is None or path != self.path:
            return False
        return picture_of(result.snapshot.catalogue, path) is not None and result.snapshot.is_current()

    def _go_to_company(self, view: View) -> None:
        """A hidden photo is not among the others there."""
        assert self._result
        (self.view_chosen if self._result.snapshot.is_of_hidden else self.company_chosen).emit(view)

    def _show_stacked_file(self, path: str) -> None:
        assert self._result
        self.show_file(self._result, path)

    def _lay_out(self) -> QLayout:
        editing = column(self.editor, row(self._source, None, self.proposals.earlier), spacing=2)
        return column(
            column(self.preview, self.marks, self._find_similar, spacing=6),
            Section("Caption", editing, self._texts, self.proposals.words, self.proposals.borrow, spacing=9),
            self._why,
            self.text,
            self.albums,
            self.when_and_where,
            self._people,
            self.topics,
            self.file,
            spacing=10,
        )

    def _show_texts(self, photo: Photo) -> None:
        self._source.say(self._source_of_caption(photo))
        sections: dict[str, list[str]] = {}
        for source, text in list(zip(photo.caption_sources, photo.captions, strict=True))[1:MAX_CAPTIONS]:
            sections.setdefault(f"Also, from {source}", []).append(text)
        sections["Title"] = [photo.title or ""]
        sections["Keywords"] = [", ".join(photo.keywords)]
        labels = []
        for title, texts in sections.items():
            if any(texts):
                labels.append(Label(title, "muted"))
                labels += [Label(shortened(text, MAX_TEXT_CHARACTERS), wraps=True) for text in texts]
        refill(self._other_texts, labels)
        self._texts.setVisible(bool(labels))

    def _source_of_caption(self, photo: Photo) -> str:
        if self._saver.unsaved_for(self._target) is not None:
            return "Not saved yet"
        if not photo.captions:
            return ""
        source = photo.caption_sources[0]
        return "Typed here" if source == TYPED else f"Read from {source}"
