"""Making, naming and deleting albums, and putting photos into them."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from photobrowser.annotations import albums
from photobrowser.annotations.marking import Marking
from photobrowser.annotations.targets import Shown
from photobrowser.photos.text import tidy
from photobrowser.phrases import counted
from photobrowser.search.marks import Album
from photobrowser.ui.shell.actions.marks import MarkActions
from photobrowser.ui.shell.album_names import suggested_name
from photobrowser.ui.shell.album_picker import AlbumPicker, Offer
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.dialogs import ask_name
from photobrowser.ui.tasks.queues import Call
from photobrowser.ui.views import counts
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.popups import pop_up_menu
from photobrowser.ui.widgets.text import quoted_name

if TYPE_CHECKING:
    from photobrowser.annotations.editing import Edit


def album_in_hand(browser: Browser) -> Album | None:
    """The one that is open, or among all albums the one whose card has the keyboard."""
    if browser.result is None:
        return None
    if browser.result.view.mode == "albums" and (card := browser.pages.albums.current):
        return browser.result.marks.album(card.view.album)
    return browser.result.album


class AlbumActions:
    """An album's card, its heading and its line in the sidebar have the same menu."""

    def __init__(self, browser: Browser, marks: MarkActions, export: Call) -> None:
        """`export` offers to export what the window shows."""
        self._browser = browser
        self._marks = marks
        self._export = export
        self._edits = browser.library.marks
        self._in_hand = browser.details.marks
        self._last: int | None = None  # the album last added to; None while a new one is being saved
        self._making = 0  # how many are
        self._opens_last = False  # once it is there
        self._to_export: View | None = None
        self._pencil = button(
            "", self._show_own_menu, "quiet", "pencil", "Rename, export or delete this album"
        )
        self._export_open = button("", export, "quiet", "export", "Export this album")
        self._new = button("New album", self.create, "quiet", "add")
        for each in (self._pencil, self._export_open, self._new):
            browser.pages.heading.add_beside_title(each)
            each.hide()
        self._in_hand.album_wanted.connect(self.pick)
        browser.sidebar.new_album_wanted.connect(self.create)
        browser.sidebar.dropping.dropped.connect(self._dropped)
        browser.details.several.albums.view_chosen.connect(browser.navigator.go)
        browser.pages.albums.menu_requested.connect(self.show_menu)
        browser.sidebar.menu_requested.connect(self.show_menu)
        browser.navigator.found.connect(self._found)

    def pick(self, shown: Shown | None = None) -> None:
        """For the photos in hand, unless others are given. The last album, or the newest, comes first."""
        shown = shown or self._browser.in_hand
        if not shown:
            return
        result = self._result
        by_name = result.library.marks.albums
        likeliest = result.library.marks.album(self._last) or max(
            by_name, key=lambda each: each.id, default=None
        )
        every = sorted(by_name, key=lambda album: album is not likeliest)
        picker = AlbumPicker(
            self._browser,
            self._browser.thumbnails,
            result.library.snapshot.catalogue,
            [self._offer(album, shown) for album in every],
            what=counts.of_paths(shown),
            default_name=suggested_name(result, shown),
            problem=self._name_problem,
        )
        picker.picked.connect(partial(self._picked, shown))
        picker.open()

    def add_to_last(self) -> None:
        """Where there is none yet, the user is asked for one."""
        shown = self._browser.in_hand
        if album := self._result.library.marks.album(self._last):
            self._add(album.id, album.name, shown)
        elif name := self._in_hand.last_album:  # it is so new that only its name is known
            work = partial(self._edits.mark, shown, Marking(albums=(name,)))
            self._save_adding(name, f"{counts.of_paths(shown)} added to {quoted_name(name)}", work)
        else:
            self.pick()

    def create(self, shown: Shown | None = None) -> None:
        """Of the photos in hand, unless others are given. An empty one is opened, to say how to fill it."""
        if QApplication.activeModalWidget():  # on some desktops a click on a row also activates it
            return
        photos = shown or self._browser.in_hand
        note = "A name for the new album."
        if photos:
            note = f"A name for the new album of {counts.of_paths(photos)}."
        name = suggested_name(self._result, photos)
        create = partial(self._create, photos)
        ask_name(self._browser, "New album", note, name, problem=self._name_problem, then=create)

    def rename(self, album: Album | None) -> None:
        if album is None:
            return

        def save(name: str) -> None:
            if tidy(name) != album.name:
                work = partial(self._edits.rename_album, album.id, name)
                self._marks.save("renaming an album", f"Album renamed to {quoted_name(tidy(name))}", work)

        problem = partial(self._name_problem, but=album.id)
        ask_name(
            self._browser, "Rename album", "A name for this album.", album.name, problem=problem, then=save
        )

    def delete(self, album: Album | None) -> None:
        if album is None:
            return

        def leave() -> None:
            if self._browser.view.album == album.id:
                self._browser.navigator.go(View("albums"))

        outcome = f"{quoted_name(album.name)} is deleted, and its photos stay. Undo brings it back"
        self._marks.save("deleting an album", outcome, partial(self._edits.delete_album, album.id), leave)

    def show_menu(self, view: View, at: QPoint) -> None:
        if album := self._result.library.marks.album(view.album):
            choices: list[tuple[str, Call]] = [("Rename…", partial(self.rename, album))]
            if len(album.rows):
                choices.append(("Export…", partial(self._open_to_export, album)))
            choices.append(("Delete album", partial(self.delete, album)))
            pop_up_menu(self._browser, at, choices)
        elif view.mode == "albums":
            pop_up_menu(self._browser, at, [("New album…", lambda: self.create())])

    @property
    def _result(self) -> ViewResult:
        assert self._browser.result
        return self._browser.result

    def _name_problem(self, name: str, but: int | None = None) -> str:
        others = {each.id: each.name for each in self._result.library.marks.albums if each.id != but}
        return albums.name_problem(name, others)

    def _offer(self, album: Album, shown: Shown) -> Offer:
        note = counts.of_rows(self._result.library.snapshot, album.rows)
        if inside := len(self._inside(album.id, shown)):
            note += " · already added" if inside == len(shown) else f" · has {inside:,} of these"
        return Offer(album.id, album.name, note, album.cover)

    def _inside(self, id: int, shown: Shown) -> set[str]:
        result = self._result
        album = result.marks.album(id)
        paths = result.snapshot.catalogue.paths
        return {paths[row] for row in album.rows.tolist() if paths[row] in shown} if album else set()

    def _picked(self, shown: Shown, offer: Offer) -> None:
        if offer.album is None:
            self._create(shown, offer.name)
        else:
            self._add(offer.album, offer.name, shown)

    def _dropped(self, view: View | None, shown: Shown) -> None:
        if view is None:
            self.create(shown)
        elif view == View.favourites():
            self._marks.set_favourite(shown, True)
        elif album := self._result.library.marks.album(view.album):
            self._add(album.id, album.name, shown)
        else:
            self.pick(shown)

    def _add(self, album: int, name: str, shown: Shown) -> None:
        self._last = album
        self._in_hand.last_album = name
        inside = self._inside(album, shown)
        outcome = f"{counts.of_paths(shown.keys() - inside or shown)} added to {quoted_name(name)}"
        if 0 < len(inside) < len(shown):
            outcome += f". {counted(len(inside), 'was', 'were')} in it already"
        self._save_adding(name, outcome, partial(self._edits.add_to_album, album, shown))

    def _save_adding(self, name: str, outcome: str, work: Callable[[], "Edit"]) -> None:
        self._marks.save(
            "adding to an album", outcome, work, self._end_gathering, f"Already in {quoted_name(name)}"
        )

    def _create(self, shown: Shown, name: str) -> None:
        def ended() -> None:
            self._making -= 1

        self._last = None
        self._in_hand.last_album = name = tidy(name)
        self._opens_last = not shown
        self._making += 1
        outcome = f"Album {quoted_name(name)} made"
        if shown:
            outcome += f" of {counts.of_paths(shown)}. B adds more to it"
        work = partial(self._edits.create_album, name, shown)
        self._marks.save("making an album", outcome, work, self._end_gathering)
        self._browser.saver.when_saved(ended)

    def _end_gathering(self) -> None:
        if not self._browser.is_viewing:
            self._browser.pages.ticks.mark_used()

    def _show_own_menu(self) -> None:
        self.show_menu(self._browser.view, self._pencil.mapToGlobal(self._pencil.rect().bottomLeft()))

    def _open_to_export(self, album: Album) -> None:
        self._to_export = View.of_album(album.id)
        if self._result.album is album and not self._result.view.is_search:
            self._to_export = self._result.view  # in the order that the user sees
        self._browser.navigator.go(self._to_export)

    def _found(self, result: ViewResult) -> None:
        album = None if result.view.is_search else result.album
        self._pencil.setVisible(album is not None)
        self._export_open.setVisible(album is not None and len(album.rows) > 0)
        self._new.setVisible(result.view.mode == "albums")
        if self._to_export:
            is_there = result.view == self._to_export
            self._to_export = None
            if is_there:
                self._export()
        if not self._making:
            self._follow_last(result)

    def _follow_last(self, result: ViewResult) -> None:
        """It may have been renamed or deleted, or have come back with an undo."""
        marks = result.library.marks
        if self._last is None:
            self._last = albums.named(self._in_hand.last_album, {each.id: each.name for each in marks.albums})
        album = marks.album(self._last)
        name = album.name if album else ""
        if name != self._in_hand.last_album:
            self._in_hand.last_album = name
            self._browser.changed.emit()
        if self._opens_last:
            self._opens_last = False
            if album:
                self._browser.navigator.go(View.of_album(album.id))
