"""One open library: its parts put together, and going from view to view."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from photobrowser.indexing import visible
from photobrowser.language.words import words
from photobrowser.library import OpenLibrary
from photobrowser.search import topics
from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.ui.details.panel import Details
from photobrowser.ui.details.plot import Plot
from photobrowser.ui.grid.grid import Grid
from photobrowser.ui.shell.preferences import Preferences
from photobrowser.ui.shell.search_bar import SearchBar
from photobrowser.ui.shell.sidebar import Sidebar
from photobrowser.ui.shell.status import Status
from photobrowser.ui.tasks.captioning import Captioning
from photobrowser.ui.tasks.indexer import Indexer
from photobrowser.ui.tasks.previews import Previews
from photobrowser.ui.tasks.queues import Lane
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views import explanations
from photobrowser.ui.views.finder import Finder
from photobrowser.ui.views.pages import Pages
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import History, View
from photobrowser.ui.widgets.banners import Banners
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, row

POLL = 400  # milliseconds between looks at the index, and one more for each POLL_PHOTOS that it holds
POLL_PHOTOS = 20
Chip = tuple[str, Callable[[], None]]


class Browser(QWidget):
    changed = Signal()  # the view, the library or the selection

    def __init__(self, library: OpenLibrary, preferences: Preferences) -> None:
        super().__init__()
        self.library = library
        self.preferences = preferences
        self.history = History()
        self.result: ViewResult | None = None
        self._finder = Finder(library)
        self.lane = Lane(self)
        self._warming = Lane(self)
        self._is_typing = False
        self.thumbnails = Thumbnails(library, self)
        self.previews = Previews(library, self)
        self.indexer = Indexer(library, self)
        self.captioning = Captioning(library, self)
        tile_side = preferences.get("tile_side", 170)
        self.sidebar = Sidebar(self.thumbnails)
        self.search = SearchBar()
        self.banners = Banners()
        self.pages = Pages(self.thumbnails, tile_side)
        self.status = Status(self.indexer, tile_side)
        self.details = Details(library, self.captioning, self.previews)
        self.plot = Plot(self.thumbnails)
        self._poll = QTimer(self, interval=POLL)
        self._lay_out()
        self._connect()
        self.search.offer_recent(preferences.get(self.own("searches"), []))
        self._arrive()
        self._poll.start()

    @property
    def view(self) -> View:
        return self.history.view

    @property
    def blend(self) -> float:
        return self.search.slider.blend

    def own(self, preference: str) -> str:
        """The name of a preference that belongs to this library."""
        return f"{preference} {self.library.directory.name}"

    def go(self, view: View) -> None:
        self._is_typing = False
        if view != self.view:
            self.history.go(view, self.pages.main.scrolled)
        self._arrive()

    def amend(self, **changes: object) -> None:
        self.history.amend(replace(self.view, **changes))  # type: ignore[arg-type]
        self._arrive()

    def step(self, by: int) -> None:
        if self.history.can_step(by):
            self._is_typing = False
            self.history.step(by, self.pages.main.scrolled)
            self._arrive()

    def refresh(self) -> None:
        """After a change to what was typed or saved."""
        self._find(anew=True)

    def select(self, path: str) -> None:
        grid = self.pages.grid
        if grid.arrangement and (position := grid.arrangement.position_of(path)) is not None:
            grid.choose(position)
        else:
            grid.current = path
            grid.select({path})

    def is_busy(self) -> bool:
        lanes = self.lane, self.details.lane, self.captioning.lane, self.previews.lane
        return self.thumbnails.is_busy or any(lane.is_busy for lane in lanes)

    def shut_down(self) -> None:
        self._poll.stop()
        self.preferences.put(
            tile_side=self.status.tile_side.value(),
            panels=self.panels.sizes(),
            details=not self.side.isHidden(),
        )
        for part in (
            self.indexer,
            self.captioning.lane,
            self.thumbnails,
            self.previews,
            self.details.lane,
            self._finder,
            self.lane,
            self._warming,
        ):
            part.close()

    def _lay_out(self) -> None:
        title = row(Label("The best photos, by both scores", "section"), margins=(6, 0, 0, 0))
        self._plot_frame = holding(column(title, self.plot, spacing=0, margins=(8, 8, 10, 2)), "status")
        self._plot_frame.hide()
        self.side = holding(column(self.details, self._plot_frame, spacing=0), "panel")
        self.side.setMinimumWidth(270)
        middle = column(self.search, self.banners, spacing=0)
        middle.addWidget(self.pages, 1)
        self.panels = QSplitter(childrenCollapsible=False, handleWidth=1)
        for stretch, panel in ((0, self.sidebar), (1, holding(middle)), (0, self.side)):
            self.panels.addWidget(panel)
            self.panels.setStretchFactor(self.panels.count() - 1, stretch)
        self.panels.setSizes([size or 300 for size in self.preferences.get("panels", [230, 750, 300])])
        self.side.setVisible(self.preferences.get("details", True))
        self.setLayout(column(self.panels, self.status, spacing=0))

    def _connect(self) -> None:
        search = self.search
        pages = self.pages
        search.back.clicked.connect(lambda: self.step(-1))
        search.forward.clicked.connect(lambda: self.step(1))
        search.typed.connect(self._typed)
        search.entered.connect(self._entered)
        search.box.left.connect(self._to_results)
        search.slider.valueChanged.connect(lambda: self._arrange(glide=True))
        search.compare.clicked.connect(
            lambda on: self.go(replace(self.view, mode="compare" if on else "photos"))
        )
        search.save.clicked.connect(self._save_search)
        self.sidebar.chosen.connect(self.go)
        self.details.view_chosen.connect(self.go)
        self.details.editor.left.connect(pages.focus)
        self.plot.blend_dragged.connect(search.slider.set_blend)
        self.plot.photo_clicked.connect(self.select)
        pages.cards.chosen.connect(lambda topic: self.go(View(topic=topic.number)))
        pages.order_chosen.connect(lambda order: self.amend(order=order))
        pages.main.footer_clicked.connect(lambda: self.amend(shows_weaker=True))
        for grid in pages.grids:
            grid.selection_changed.connect(partial(self._selected, grid))
        self.status.tile_side.valueChanged.connect(pages.main.set_tile_side)
        self.captioning.saved.connect(self.refresh)
        self.indexer.stopped.connect(self._indexed)
        self._poll.timeout.connect(self._look_for_changes)

    def _typed(self, text: str) -> None:
        start = View() if self.view.mode.startswith("topics") else self.view
        view = replace(start, text=text, shows_weaker=False)
        if self._is_typing and text:
            self.history.amend(view)
        elif view != self.view:
            self.history.go(view, self.pages.main.scrolled)
        self._is_typing = bool(text)
        self._arrive()

    def _entered(self, text: str) -> None:
        self._typed(text)
        self._remember_search()

    def _remember_search(self) -> None:
        if self._is_typing and self.view.text.strip():
            self.preferences.remember(self.own("searches"), self.view.text.strip(), 30)
            self.search.offer_recent(self.preferences.get(self.own("searches"), []))
        self._is_typing = False

    def _save_search(self, is_saved: bool) -> None:
        if is_saved:
            self.preferences.remember(self.own("saved"), self.view.text, None)
        else:
            self.preferences.forget(self.own("saved"), self.view.text)
        self.refresh()

    def _to_results(self) -> None:
        self.pages.focus()
        if (arrangement := self.pages.grid.arrangement) and len(arrangement.rows):
            self.pages.grid.choose(0)

    def _arrive(self) -> None:
        view = self.view
        search = self.search
        hint = "Search your photos: a dog on the beach, Anna 2019…"
        if view.topic is not None or view.folder:
            hint = f"Search in this {'folder' if view.folder else 'topic'}"
        if view.like and not view.mode.startswith("topics"):
            hint = "Add words, such as: in the snow"
        search.show_text(view.text, hint)
        search.back.setEnabled(self.history.can_step(-1))
        search.forward.setEnabled(self.history.can_step(1))
        search.compare.setChecked(view.mode == "compare")
        self.banners.dismiss("search")
        self._find()

    def _find(self, *, anew: bool = False) -> None:
        self.lane.latest(partial(self._finder.find, self.view, anew=anew), self._show, self._not_found)

    def _not_found(self, message: str) -> None:
        if self.view.like and self.result and self.result.view != self.view:
            self.history.amend(self.result.view)
            self._arrive()
        elif self.view.like:  # it has gone since it was shown
            self.amend(like=None, mode="photos")
        self.banners.say("search", message)

    def _look_for_changes(self) -> None:
        grid = self.pages.main
        shown = self.result
        if self.indexer.is_running and grid.arrangement:
            sight = grid.in_sight()
            visible.announce(self.library.directory, grid.arrangement.paths(slice(sight.start, sight.stop)))
        if not self.lane.is_busy:
            view = self.view
            self.lane.latest(
                lambda: None if shown and shown.snapshot.is_current() else self._finder.find(view),
                lambda result: self._show(result) if result else None,
                self._not_found if view.like else lambda _: None,  # otherwise the indexer says what is wrong
            )

    def _indexed(self) -> None:
        self._find()
        self._warming.latest(self._finder.warm_up, lambda _: None, lambda _: None)

    def _show(self, result: ViewResult) -> None:
        before = self.result
        self.result = result
        view = result.view
        snapshot = result.snapshot
        if before and before.overview is not result.overview:
            old = before.overview.topics
            new = result.overview.topics
            self.history.renumber(lambda n: topics.successor(old[n], new.values()) if n in old else None)
            if self.view.topic != view.topic:
                return self._arrive()
        stays = before is not None and replace(before.view, shows_weaker=view.shows_weaker) == view
        if result.found is None:
            self.search.slider.set_blend(DEFAULT_BLEND)
        self._poll.setInterval(POLL + len(snapshot) // POLL_PHOTOS if len(snapshot) else POLL // 4)
        saved = self.preferences.get(self.own("saved"), [])
        self.sidebar.show_views(result.overview, saved, view)
        self.status.show_overview(result.overview)
        self.search.save.setEnabled(bool(view.text.strip()))
        self.search.save.setChecked(view.text in saved)
        self.search.enable_blend(explanations.why_no_blend(result))
        if not stays or (before and before.overview.topics.keys() != result.overview.topics.keys()):
            self.search.show_chips(self._filters(result), self._additions(result))
        self._plot_frame.setVisible(not explanations.why_no_blend(result))
        if result.found and result.plotted is not None:
            self.plot.show_scores(snapshot.catalogue, result.found.scores, result.plotted)
        self._arrange(scroll_to=None if stays else self.history.scrolled, glide=False)
        if not stays and not self.details.editor.hasFocus():
            for grid in self.pages.grids:
                grid.selected = {view.like} if view.like else set()
                grid.current = None
        self._selected(self.pages.grid)
        if before is None:
            self._warming.latest(self._finder.warm_up, lambda _: None, lambda _: None)
        return None

    def _arrange(self, *, scroll_to: int | None = None, glide: bool) -> None:
        if self.result:
            arrangement = self.pages.show_result(
                self.result, self.blend, self.indexer.is_running, scroll_to=scroll_to, glide=glide
            )
            self.plot.show_blend(self.blend, arrangement.rows)

    def _selected(self, grid: Grid) -> None:
        if self.result is None:
            return
        self.pages.grid = grid
        for other in self.pages.grids:
            other.selected = grid.selected if other.isVisible() else other.selected
            other.viewport().update()
        selection = grid.selection()
        if selection and grid.hasFocus():
            self._remember_search()
        self.details.show_selection(self.result, selection)
        self.plot.mark(self.result.snapshot.catalogue.rows.get(self.details.path or "", -1))
        self.changed.emit()

    def _filters(self, result: ViewResult) -> list[Chip]:
        view = result.view
        query = result.query
        chips: list[tuple[str, dict[str, object]]] = []
        if query and view.like:
            chips.append((f"like {view.like.rpartition('/')[2]}", {"like": None}))
        if query and view.topic in result.overview.topics:
            chips.append((f"in topic {result.overview.topics[view.topic].label}", {"topic": None}))
        if query and view.folder:
            chips.append((f"in folder {view.folder}", {"folder": None}))
        chips += [(each.label, {"text": query.without(each)}) for each in query.filters[:12]] if query else []
        return [(text, partial(self._go_changed, changes)) for text, changes in chips]

    def _additions(self, result: ViewResult) -> list[Chip]:
        if result.query:
            text = result.view.text.strip()
            return [
                (f"+ {word}", partial(self._go_changed, {"text": f"{text} {word}"}))
                for word in result.refinements
                if word not in words(text.lower())
            ]
        related = result.topics[:3] if result.view.topic is not None else []
        return [
            (f"Related: {topic.label}", partial(self.go, View(topic=topic.number))) for topic, _ in related
        ]

    def _go_changed(self, changes: dict[str, object]) -> None:
        self.go(replace(self.view, **changes))  # type: ignore[arg-type]
