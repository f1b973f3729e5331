"""What the details panel shows while no photo is chosen: the library in a few lines."""

import numpy as np
from PySide6.QtWidgets import QWidget

from photobrowser.phrases import counted
from photobrowser.search.overview import Overview
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column

HINTS = (
    "Choose a photo to see it here, caption it, and find others like it.",
    "Drop or paste any picture to find similar ones.",
    "Give five photos a name such as “Rex”, and a search for it guesses the rest.",
)


class Summary(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: Overview | None = None
        self._title = Label(role="title")
        self._figures = Label(role="muted", wraps=True)
        hints = [Label(text, "muted", wraps=True) for text in HINTS]
        self.setLayout(column(column(self._title, self._figures, spacing=3), *hints, spacing=14))

    def show_overview(self, overview: Overview) -> None:
        if overview is self._shown:
            return
        self._shown = overview
        catalogue = overview.snapshot.catalogue
        dated = np.flatnonzero(catalogue.is_dated)
        years = sorted({catalogue.days[row][:4].decode() for row in (*dated[:1], *dated[-1:])})
        figures = (
            " to ".join(years),
            f"{np.count_nonzero(catalogue.is_captioned):,} captioned",
            counted(len(overview.listed), "topic") if overview.listed else "",
        )
        self._title.say(counted(len(catalogue), "photo") if len(catalogue) else "")
        self._figures.say(" · ".join(filter(None, figures)) if len(catalogue) else "")
