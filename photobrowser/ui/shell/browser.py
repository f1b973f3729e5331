"""One open library: its parts, laid out and joined to each other."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from photobrowser.indexing import visible
from photobrowser.library import OpenLibrary
from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.ui.details.panel import Details
from photobrowser.ui.grid.grid import Grid
from photobrowser.ui.grid.path_sets import ManyPaths
from photobrowser.ui.grid.places import PlaceLoader
from photobrowser.ui.shell.jumps import Jumps
from photobrowser.ui.shell.panels import Panels
from photobrowser.ui.shell.preferences import SQUARE_TILES, TILE_SIDE, Preferences
from photobrowser.ui.shell.search_bar import SearchBar
from photobrowser.ui.shell.search_controls import SearchControls
from photobrowser.ui.shell.searches import Searches
from photobrowser.ui.shell.sidebar import Sidebar
from photobrowser.ui.shell.status import Status
from photobrowser.ui.shell.waiting_list import WaitingList
from photobrowser.ui.tasks.examples import Examples
from photobrowser.ui.tasks.indexer import Indexer
from photobrowser.ui.tasks.previews import Previews
from photobrowser.ui.tasks.saving import EditSaver
from photobrowser.ui.tasks.scheduler import Scheduler, TaskGroup, TaskKind
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views import left_out
from photobrowser.ui.views.following import as_shown
from photobrowser.ui.views.in_hand import ManyInHand
from photobrowser.ui.views.navigator import Display, Navigator
from photobrowser.ui.views.pages import Pages
from photobrowser.ui.views.refining import Refiner
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.tick_keeping import TickKeeper
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.banners import Banners
from photobrowser.ui.widgets.layouts import column
from photobrowser.ui.widgets.plain_keys import PlainKeyFilter


class Browser(QWidget):
    changed = Signal()  # the view, the library or the selection
    viewer_dismissed = Signal()

    def __init__(self, library: OpenLibrary, preferences: Preferences, scheduler: Scheduler) -> None:
        super().__init__()
        self.library = library
        self.preferences = preferences
        self.searches = Searches(library, preferences)
        self.is_viewing = False  # the viewer is open, and has the photo in hand

        self.tasks = TaskGroup(scheduler)
        display = Display(
            lambda: self.pages.main.scrolled,
            lambda: self.blend,
            lambda: self.pages.has_slid,
            self._is_worked_on,
        )
        self.navigator = Navigator(library, self.tasks, display, self)
        self.thumbnails = Thumbnails(library, self.tasks, self)
        self.previews = Previews(library, self.tasks)
        self.indexer = Indexer(library, self.tasks, self)
        self.saver = EditSaver(library, self.tasks, self)
        self.examples = Examples(library, self.tasks, self)
        self._announcements = self.tasks.queue(TaskKind.INTERACTIVE)
        self._writer = self.tasks.queue(TaskKind.WRITER)
        self._plain_keys = PlainKeyFilter(self)

        tile_side = preferences.get(TILE_SIDE)
        self.sidebar = Sidebar(self.thumbnails)
        self.search = SearchBar()
        self.banners = Banners()
        self.waiting = WaitingList(library, self.tasks, self.saver)
        self.pages: Pages = Pages(self.thumbnails, self.tasks, tile_side)
        self.pages.set_square(preferences.get(SQUARE_TILES))
        self._ticks = TickKeeper(self.pages)
        self._places = PlaceLoader(library, self.pages.main, self.tasks)
        self.status = Status(self.indexer, tile_side, self.tasks)
        self.details = Details(library, self.tasks, self.saver, self.previews)
        self._jumps = Jumps(self.navigator, self.details, self.pages.map)
        self._controls = SearchControls(
            self.search, self.navigator, self._jumps, self.searches, self.examples
        )
        self.show_why = self._controls.show_why
        self.show_map = self._controls.show_map
        self._refiner = Refiner(library, self.tasks, self.navigator, self.pages.heading)
        self.panels = Panels(
            preferences, self.sidebar, self.search, self.banners, self.waiting, self.pages, self.details
        )
        self.side = self.panels.side
        self.setLayout(column(self.panels, self.status, spacing=0))
        self._connect_navigation()
        self._connect_parts()

    @property
    def view(self) -> View:
        return self.navigator.view

    @property
    def result(self) -> ViewResult | None:
        return self.navigator.result

    @property
    def blend(self) -> float:
        return self.search.slider.blend

    @property
    def in_hand(self) -> Mapping[str, int | None]:
        """The photos that a command acts on, in the order shown, each with the id of its picture."""
        if self.result is None or (self.is_viewing and self.details.path is None):
            return {}
        catalogue = self.result.snapshot.catalogue
        grid = self.pages.grid
        paths = [self.details.path] if self.details.path else grid.selection()
        if len(paths) > 1 and isinstance(grid.selected, ManyPaths):
            return ManyInHand(catalogue, grid.selected, paths)
        return as_shown(catalogue, paths)

    def select(self, path: str) -> None:
        grid = self.pages.grid
        if grid.arrangement and (position := grid.arrangement.position_of(path)) is not None:
            grid.go_to(position)
        elif not self.pages.ticks.is_ticking:
            grid.current = path
            grid.select({path})

    def step(self, by: int) -> None:
        """Back or Forward. Back first leaves the viewer."""
        if self.is_viewing and by < 0:
            self.viewer_dismissed.emit()
        else:
            self.navigator.step(by)

    def say(self, message: str) -> None:
        """What came of the user's last command, in a banner that stays until they go elsewhere."""
        self.banners.say("action", message)

    def leave_search_box(self) -> None:
        """Before a change that can be undone, as the box would keep the key for Undo to itself."""
        if self.focusWidget() is self.search.box and not self.is_viewing:
            self.pages.focus()

    def await_popup(self, is_awaited: bool) -> None:
        """While a dialog or menu waits for a drive, what is typed ahead for it must not mark photos."""
        if is_awaited:
            self.installEventFilter(self._plain_keys)
        else:
            self.removeEventFilter(self._plain_keys)

    def show_viewed(self, path: str, *, is_same: bool) -> None:
        """In the details panel, in the place of the selection."""
        assert self.result
        is_known = path in self.result.snapshot.catalogue.rows
        self.details.show_selection(self.result, [path] if is_known else [], is_same=is_same)
        self.changed.emit()

    def show_selection(self) -> None:
        self._show_selection(self.pages.grid, is_same=False)

    def set_saved(self, text: str, is_saved: bool) -> None:
        def failed(message: str) -> None:
            self.say(f"The saved searches were not changed. {message}")
            self.navigator.reread()

        change = partial(self.library.typed.set_search_saved, text, is_saved)
        self._writer.add(change, lambda _: self.navigator.reread(), failed)

    def shut_down(self) -> None:
        """Without waiting: the tasks under way end soon after their processes."""
        self.preferences.put(TILE_SIDE, self.status.tile_side.value())
        self.panels.remember()
        self.tasks.close()
        for part in (self.indexer, self.navigator, self.thumbnails, self.previews):
            part.close()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        self.panels.make_room(is_typing=self.navigator.is_typing)

    def _connect_navigation(self) -> None:
        navigator = self.navigator
        navigator.arrived.connect(self._arrived)
        navigator.found.connect(self._show)
        navigator.failed.connect(partial(self.banners.say, "search"))
        navigator.failed.connect(lambda _: self.pages.ticks.end_waiting())
        navigator.polled.connect(self._announce_visible)
        self.sidebar.chosen.connect(self._jumps.from_sidebar)
        heading = self.pages.heading
        for chosen in (
            self.pages.map.view_chosen,
            self.details.photo.view_chosen,
            self.details.summary.view_chosen,
            heading.view_chosen,
            *(page.chosen for page in self.pages.card_pages),
        ):
            chosen.connect(navigator.go)
        navigator.searching.connect(heading.show_searching)
        heading.update_wanted.connect(self._update_results)
        self.details.photo.when_and_where.map_wanted.connect(self._jumps.to_position)
        self.details.photo.company_chosen.connect(self._jumps.with_photo)
        heading.order_chosen.connect(lambda order: navigator.amend(replace(self.view, order=order)))
        self.pages.main.footer_clicked.connect(navigator.show_weaker)
        self.saver.saved.connect(lambda *_: navigator.follow_edit())
        self.saver.marked.connect(lambda *_: navigator.follow_edit())
        # What was refused may have been changed elsewhere, as a caption that no longer waits.
        self.saver.failed.connect(lambda _: navigator.reread())
        self.indexer.stopped.connect(navigator.follow_index)
        self.indexer.progressed.connect(lambda _: navigator.look_for_first_photos())

    def _connect_parts(self) -> None:
        pages = self.pages
        for without_photos in (self.sidebar, pages.map, pages.duplicates, *pages.card_pages):
            without_photos.installEventFilter(self._plain_keys)
        self.search.edited.connect(lambda _: self.navigator.begin_here())
        self.search.edited.connect(lambda _: self._refiner.give_way())
        self.search.box.left.connect(self._to_photos)
        self.search.slider.valueChanged.connect(lambda: self._arrange(glide=True))
        self.pages.why.blend_chosen.connect(self.search.slider.set_blend)
        self.search.save.clicked.connect(lambda is_on: self.set_saved(self.view.text, is_on))
        self.examples.changed.connect(lambda: self.details.summary.show_examples(self.examples.current))
        self.details.summary.view_chosen.connect(lambda _: self.search.slider.set_blend(DEFAULT_BLEND))
        self.details.editor.left.connect(self._editor_left)
        self.details.several.left.connect(self._editor_left)
        self.sidebar.waiting_wanted.connect(self.waiting.open)
        self.waiting.failed.connect(self.say)
        self.waiting.attaching.connect(self.details.commit)
        self.details.photo.shown.connect(self.waiting.set_selected)
        self.details.photo.when_and_where.changed.connect(self.changed)
        self.details.photo.text.changed.connect(self.changed)
        self.details.photo.text.copied.connect(lambda: self.status.flash("Text copied"))
        for grid in self.pages.grids:
            grid.selection_changed.connect(partial(self._selected, grid))
        self.changed.connect(lambda: self.status.set_has_tiles(pages.main.isVisibleTo(self)))
        self.status.tile_side.valueChanged.connect(self.pages.main.set_tile_side)

    def _is_worked_on(self) -> bool:
        """A reference photo is selected without the user's doing."""
        arrangement = self.pages.grid.arrangement
        return bool(arrangement and len(arrangement.rows)) and (
            self.pages.is_scrolled
            or not self.pages.grid.selected <= {self.view.like}
            or self.details.editor.is_open
            or self.is_viewing
        )

    def _update_results(self) -> None:
        """In a new ranking the old place means nothing, so it is shown from the top."""
        for grid in self.pages.grids:
            if grid.arrangement and not grid.arrangement.is_by_date:
                grid.verticalScrollBar().setValue(0)
        self.navigator.refresh()

    def _editor_left(self) -> None:
        if self.is_viewing:
            return
        self.pages.focus()
        self._show_selection(self.pages.grid, is_same=True)  # it may have stayed open for a missing photo

    def _to_photos(self) -> None:
        self.pages.focus()
        if (arrangement := self.pages.grid.arrangement) and len(arrangement.rows):
            self.pages.grid.go_to(0)

    def _announce_visible(self) -> None:
        """The last comes first, as the window's own decoder begins at the other end."""
        grid = self.pages.main
        if self.indexer.is_running and grid.arrangement:
            sight = grid.in_sight()
            paths = grid.arrangement.paths(slice(sight.start, sight.stop))[::-1]
            self._announcements.latest(partial(visible.announce, self.library.directory, paths))

    def _arrived(self) -> None:
        self.details.several.commit()  # for the photos that were selected when the words were typed
        self.pages.ticks.awaits_view = not (self.result and self.result.view == self.view)
        self.pages.map.is_returning |= self.navigator.has_stepped
        self.pages.heading.update_offer.hide()
        self.banners.dismiss("search")
        self.banners.dismiss("action")

    def _show(self, result: ViewResult, before: ViewResult | None) -> None:
        view = result.view
        is_same_view = before is not None and before.view.is_same_visit(view)
        self._controls.show_result(result, before)
        self.pages.heading.update_offer.setVisible(self.navigator.is_held)
        self.sidebar.show_views(result)
        self.status.show_result(result)
        if not (before and left_out.only_text_came(before, result)):
            self.examples.follow(result.library, self.indexer.is_running)
        if before is None or before.state is not result.state:
            self.waiting.show_captions(result.state.waiting)
        if before and before.snapshot is not result.snapshot:
            self._ticks.follow(before.snapshot, result.snapshot)
        self._arrange(scroll_to=None if is_same_view else self.navigator.history.scrolled, glide=False)
        self._places.follow(result.snapshot)
        keeps_selection = is_same_view or self.details.editor.hasFocus()
        if not keeps_selection:
            if not self.pages.ticks.outlives_view:
                self._ticks.forget_missing()
            self.pages.begin_view(view.like)
        if kept := self._jumps.photo_kept_for(view):
            self.select(kept)
            self.pages.focus()
        elif view.mode == "map" and not (before and before.view.mode == "map"):
            self.pages.focus()  # so that its keys work
        elif self.sidebar.was_clicked and self.sidebar.hasFocus() and self.pages.ticks.awaits_view:
            self.pages.focus()
        self._show_selection(self.pages.grid, is_same=keeps_selection)
        self.pages.grid.end_waiting()

    def _arrange(self, *, scroll_to: int | None = None, glide: bool) -> None:
        if self.result:
            self.pages.show_result(
                self.result, self.blend, self.indexer.is_running, scroll_to=scroll_to, glide=glide
            )
            self._make_room()

    def _selected(self, grid: Grid) -> None:
        if not grid.ticks.was_amended:
            self._ticks.forget_missing()
        self._show_selection(grid, is_same=False)

    def _show_selection(self, grid: Grid, *, is_same: bool) -> None:
        if self.result is None:
            return
        self.pages.grid = grid
        for other in self.pages.grids:
            other.viewport().update()
        selection = grid.selected if isinstance(grid.selected, ManyPaths) else grid.selection()
        if selection and grid.hasFocus():
            self._controls.end_typing()
        if not self.is_viewing:
            self.details.show_selection(self.result, selection, is_same=is_same)
        self.changed.emit()
