"""How a photo was taken, and the file or files that hold it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from photobrowser.photos.metadata.description import Shot
from photobrowser.photos.names import is_video_name
from photobrowser.phrases import byte_count, dotted
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.facets import folder as folder_facet
from photobrowser.search.facets.facet import Choice
from photobrowser.store.listing import Photo, Properties
from photobrowser.ui.details.section import Section
from photobrowser.ui.grid.videos import length_text, live_video
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.buttons import button, relabel
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, refill_section
from photobrowser.ui.widgets.text import tip

MAX_STACKED_FILES = 50  # each is a widget to lay out
SHORT_EXPOSURE = 0.3  # seconds; below it, cameras show a fraction


class CameraAndFile(QWidget):
    view_chosen = Signal(object)
    file_chosen = Signal(str)  # of the stack

    def __init__(self) -> None:
        super().__init__()
        self._in_folder = ""
        self._camera = Label()
        self._lens = Label(role="muted")
        self._exposure = Label(role="muted", wraps=True)
        self.name = Label()
        self._size = Label(role="muted")
        self._folder = button("", self._open_folder, "row", "folder")
        self._stack = column(spacing=0)
        camera = column(self._camera, self._lens, self._exposure, spacing=1)
        file = column(self.name, self._size, self._folder, spacing=1)
        self.setLayout(column(Section("Camera and file", camera, file, self._stack, spacing=8)))

    def show_photo(self, photo: Photo, properties: Properties, catalogue: Catalogue) -> None:
        self._in_folder, _, name = photo.path.rpartition("/")
        self._camera.say(photo.camera or "")
        self._lens.say(properties.shot.lens or "")
        self._lens.setToolTip(tip(self._lens.text()))
        self._exposure.say(spoken_exposure(properties.shot))
        self.name.setText(name)
        self.name.setToolTip(tip(photo.path))
        pixels = f"{photo.width} × {photo.height}" if photo.width else ""
        self._size.setText(dotted(_kind(photo, catalogue), pixels, byte_count(properties.size)))
        relabel(self._folder, self._in_folder, "Show all photos of this folder")
        self._folder.setVisible(bool(self._in_folder))
        self._show_stack(catalogue, photo.path)

    def _show_stack(self, catalogue: Catalogue, path: str) -> None:
        cover = catalogue.rows.get(path, -1)
        files = [catalogue.paths[cover], *catalogue.copies[cover]] if cover in catalogue.copies else []
        buttons = []
        for file in files[:MAX_STACKED_FILES]:
            buttons.append(button(file, partial(self.file_chosen.emit, file), "row", name=file))
            buttons[-1].setCheckable(True)
            buttons[-1].setChecked(file == path)
        kind = "video" if files and is_video_name(files[0]) else "photo"
        refill_section(self._stack, f"{len(files)} files are shown as this one {kind}", buttons)

    def _open_folder(self) -> None:
        self.view_chosen.emit(View(chosen=Choice(folder_facet.FACET, self._in_folder)))


def spoken_exposure(shot: Shot) -> str:
    """Such as "23 mm · f/2.8 · 1/250 s · ISO 200"."""
    time = ""
    if seconds := shot.exposure_time:
        time = f"1/{1 / seconds:.0f} s" if seconds < SHORT_EXPOSURE else f"{round(seconds, 1):g} s"
    return dotted(
        f"{round(shot.focal_length, 1):g} mm" if shot.focal_length else "",
        f"f/{round(shot.f_number, 1):g}" if shot.f_number else "",
        time,
        f"ISO {shot.iso}" if shot.iso else "",
    )


def _kind(photo: Photo, catalogue: Catalogue) -> str:
    """Empty for an ordinary photo."""
    if photo.duration is not None:
        return dotted("Video", length_text(photo.duration))
    return "Live Photo" if live_video(catalogue, catalogue.rows.get(photo.path, -1)) else ""
