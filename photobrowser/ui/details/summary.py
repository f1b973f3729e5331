"""What the details panel shows while no photo is chosen: the library in a few lines."""

import re
from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from photobrowser.phrases import counted, dotted
from photobrowser.search.catalogue import iso_day
from photobrowser.search.examples import Example
from photobrowser.search.overview import Overview
from photobrowser.ui.views import counts
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.chips import Chips
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding

ABOUT_SLIDER = "“{}” shows what the slider does: some photos look like it, and others are described so."
HINTS = (
    "Choose a photo to see it here, caption it, and find others like it.",
    "Drop or paste any picture to find similar ones.",
    "Caption five photos with a name such as “Rex”, and a search for it finds more like them.",
)


class Summary(QWidget):
    view_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._shown: Overview | None = None
        self._title = Label(role="title", wraps=True)
        self._figures = Label(role="muted", wraps=True)
        hints = [Label(text, "muted", wraps=True) for text in HINTS]
        self._searches = Chips()
        self._about_slider = Label(role="muted", wraps=True)
        self._examples = holding(
            column(Label("Try a search", "section"), self._searches, self._about_slider, spacing=8)
        )
        self._examples.hide()
        figures = column(self._title, self._figures, spacing=3)
        self.setLayout(column(figures, self._examples, *hints, spacing=14))

    def show_examples(self, examples: Sequence[Example]) -> None:
        self._searches.show_chips([self._chip(each) for each in examples])
        text = next((each.text for each in examples if each.shows_slider), "")
        self._about_slider.say(ABOUT_SLIDER.format(text) if text else "")
        self._examples.setVisible(bool(examples))

    def show_overview(self, overview: Overview) -> None:
        if overview is self._shown:
            return
        self._shown = overview
        catalogue = overview.snapshot.catalogue
        dated = catalogue.day_numbers[: np.count_nonzero(catalogue.is_dated)]
        years = sorted({iso_day(day)[:4] for day in (*dated[:1], *dated[-1:])})
        figures = (
            " to ".join(years),
            f"{np.count_nonzero(catalogue.is_captioned):,} captioned",
            counted(len(overview.listed), "topic") if overview.listed else "",
        )
        count = re.sub(r"(?<=\d) ", "\N{NO-BREAK SPACE}", counts.of_rows(overview.snapshot))
        self._title.say(count if len(catalogue) else "")
        self._figures.say(dotted(*figures) if len(catalogue) else "")

    def _chip(self, example: Example) -> QPushButton:
        view = View("why" if example.shows_slider else "photos", example.text)
        return button(example.text, partial(self.view_chosen.emit, view), "hint")
