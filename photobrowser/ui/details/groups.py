"""A photo's people, albums and topics, each a click from its other photos."""

from collections.abc import Collection, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from photobrowser.search.facets import person as person_facet
from photobrowser.search.facets.facet import Choice
from photobrowser.ui.details.section import Section
from photobrowser.ui.grid import path_sets
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.buttons import DoubleClickFilter, button
from photobrowser.ui.widgets.chips import Chips
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column
from photobrowser.ui.widgets.text import shortened

CHIP_CHARACTERS = 30  # what fits across the panel
# Each is a widget to lay out, and there can be any amount.
MAX_PEOPLE = 60
MAX_ALBUMS = 30


class People(QWidget):
    view_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._names: Sequence[str] | None = None
        self._chips = Chips()
        self.setLayout(column(Section("People", self._chips)))

    def show_names(self, names: Sequence[str]) -> None:
        if names != self._names:  # new chips would lose the keyboard
            self._names = names
            self._chips.show_chips([self._chip(name) for name in names[:MAX_PEOPLE]])
            self.setVisible(bool(names))

    def _chip(self, name: str) -> QPushButton:
        go = partial(self.view_chosen.emit, View(chosen=Choice(person_facet.FACET, name)))
        return button(shortened(name, CHIP_CHARACTERS), go, "chip", "person", f"Show all photos of {name}")


class Albums(QWidget):
    view_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._listed: list[tuple[int, str, str]] | None = None
        self._chips = Chips()
        self.setLayout(column(Section("Albums", self._chips)))

    def show_albums(self, result: ViewResult, paths: Collection[str]) -> None:
        """Those that have any of the photos."""
        is_meant = np.zeros(len(result.snapshot), bool)
        is_meant[path_sets.rows_of(result.snapshot.catalogue, paths)] = True
        listed = [
            (album.id, album.name, "" if count == len(paths) else f" · {count:,} of {len(paths):,}")
            for album in result.marks.albums
            if (count := np.count_nonzero(is_meant[album.rows]))
        ]
        if listed != self._listed:  # new chips would lose the keyboard
            self._listed = listed
            self._chips.show_chips([self._chip(*each) for each in listed[:MAX_ALBUMS]])
            self.setVisible(bool(listed))

    def _chip(self, id: int, name: str, share: str) -> QPushButton:
        go = partial(self.view_chosen.emit, View.of_album(id))
        text = shortened(name, CHIP_CHARACTERS - len(share)) + share
        return button(text, go, "chip", "album", f"Album: {name}{share}")


class Topics(QWidget):
    view_chosen = Signal(object)
    take_out_wanted = Signal()  # of the open topic
    put_back_wanted = Signal(object, str)  # a topic, and the photo that was taken out of it

    def __init__(self) -> None:
        super().__init__()
        self._path = ""
        self._chips = Chips()
        self._none = Label("It is in no topic.", "muted")
        self.side_by_side = button(
            "Show the nearest topics",
            lambda: self.view_chosen.emit(View("topics of photo", like=self._path)),
            "row",
            "compare",
            "Its topics and the nearest others, side by side",
        )
        self._double_clicks = DoubleClickFilter(self)
        self.setLayout(column(Section("Topics", self._chips, self._none, self.side_by_side, spacing=4)))

    def show_topics(self, result: ViewResult, path: str) -> None:
        self._path = path
        chips = []
        own = [each.topic for each in result.overview.topics_of(path)]
        for topic in own:
            label = topic.label
            go = partial(self.view_chosen.emit, View.of_topic(topic.number))
            chips.append(button(shortened(label, CHIP_CHARACTERS), go, "chip", "topics", f"Topic: {label}"))
        if result.topic in own:
            name = "Take it out of this topic. It stays in the library."
            chips.append(button("Take out of this topic", self.take_out_wanted.emit, "hint", name=name))
            chips[-1].installEventFilter(self._double_clicks)  # a second click would take the next photo out
        for topic in result.overview.taken_out_of(path):
            text = f"Put back in {topic.label}"
            put_back = partial(self.put_back_wanted.emit, topic, path)
            chips.append(button(shortened(text, CHIP_CHARACTERS), put_back, "chip", "add", text))
        self._chips.show_chips(chips)
        self._none.setVisible(not own)
        is_shown = not result.snapshot.is_of_hidden  # a hidden photo is in no topic
        self.side_by_side.setEnabled(is_shown and bool(result.overview.listed))
        self.setVisible(is_shown and bool(result.overview.listed or chips))
