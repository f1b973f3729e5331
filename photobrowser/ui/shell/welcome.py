"""What the window shows while no folder is open."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QWidget

from photobrowser.networks import engines
from photobrowser.phrases import byte_count
from photobrowser.ui.widgets import icons, theme
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, refill_section, row

MAX_FOLDERS = 5  # the menu has more


class Welcome(QWidget):
    folder_wanted = Signal()
    sample_wanted = Signal()
    folder_chosen = Signal(object)

    def __init__(self, recent: Sequence[str], message: str) -> None:
        super().__init__()
        logo = QLabel()
        logo.setPixmap(icons.logo().pixmap(88))
        missing = engines.bytes_to_download(engines.DEFAULT)
        privacy = "Your photos are never changed, and nothing leaves this computer."
        download = f"\nSearch needs a download of {byte_count(missing)}, once." if missing else ""
        self.message = Label(message, "strong", wraps=True)
        texts = [
            logo,
            Label("Find any photo", "hero"),
            Label(
                "Search by sentence, browse by topic, and slide between what a picture shows "
                "and what you wrote.",
                wraps=True,
            ),
        ]
        notes = [Label(privacy + download, "muted", wraps=True)]
        if message:
            notes.append(self.message)
        for label in (*texts, *notes):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.choose = button("Choose a folder…", self.folder_wanted.emit, "primary")
        self.sample = button("Try the sample photos", self.sample_wanted.emit)
        folders = [
            button(each, partial(self.folder_chosen.emit, Path(each)), "row", "folder", each)
            for each in recent[:MAX_FOLDERS]
        ]
        earlier = column(spacing=2)
        refill_section(earlier, "Recent folders", folders)
        middle = holding(
            column(*texts, row(None, self.choose, self.sample, None), *notes, earlier, spacing=18)
        )
        middle.setFixedWidth(theme.scaled(460))
        self.setLayout(column(None, row(None, middle, None), None))
