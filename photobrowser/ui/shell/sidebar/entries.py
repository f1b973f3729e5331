"""What the sidebar lists: the library's own views, albums, saved searches, and the values of some facets."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidgetItem

from photobrowser.search import folder_tree
from photobrowser.search.facets import album as album_facet
from photobrowser.search.facets import folder as folder_facet
from photobrowser.search.facets import topic as topic_facet
from photobrowser.search.facets.facet import Choice, Facet, Value
from photobrowser.search.overview import Overview
from photobrowser.ui.views.state import LibraryState
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets import icons
from photobrowser.ui.widgets.text import readable, tip

MAX_TOPICS = 6  # chosen: the others are a click away, and the folders stay within reach
MAX_ALBUMS = 6  # likewise


class Entry(QTreeWidgetItem):
    """Without a picture it is a heading. `picture` is an icon's name, or the row of a photo."""

    def __init__(self, text: str, view: View | None = None, picture: str | int = "", count: int = 0) -> None:
        super().__init__([readable(text)])
        self.view = view
        self.picture = picture
        self.count = count
        self.takes_photos = False  # that are dropped on it
        self.setData(0, Qt.ItemDataRole.AccessibleTextRole, readable(f"{text}, {count:,}" if count else text))
        if picture == "":
            self.setFlags(Qt.ItemFlag.NoItemFlags)
        elif view is None:  # it opens something beside the view, which stays marked
            self.setFlags(Qt.ItemFlag.ItemIsEnabled)


class Contents:
    """The entries for one state of a library."""

    def __init__(self, overview: Overview, state: LibraryState, emptied: View | None) -> None:
        """`emptied` is listed though it has no photos, as the user is there."""
        self.emptied = emptied
        self.overview = overview
        self.state = state
        self.new_album = _taking_photos(Entry("New album", None, "add"))
        self.folder_list = Entry("Add or remove…", None, "add folder")
        self.waiting = None
        if state.waiting:
            self.waiting = Entry("Waiting captions", None, "waiting", len(state.waiting))
        self._parents = {
            facet: {value.parent for value in values} for facet, values in overview.lists.items()
        }

    def at_top(self) -> Iterator[Entry]:
        yield from self._of_library()
        yield from self._of_albums()
        if self.state.saved_searches:
            yield Entry("Saved searches")
            yield from (Entry(each, View(text=each), "saved search") for each in self.state.saved_searches)
        for facet, values in self.overview.lists.items():
            if facet is album_facet.FACET:
                continue
            entries = self.under(Choice(facet, ""))
            if facet is topic_facet.FACET:
                entries.append(Entry("All topics", View("topics"), "topics", len(values)))
            if facet is folder_facet.FACET:
                entries.append(self.folder_list)
            if entries:
                yield from (Entry(facet.heading), *entries)

    def under(self, parent: Choice) -> list[Entry]:
        """Those of a heading are under the empty id."""
        values = [value for value in self.overview.lists.get(parent.facet, ()) if value.parent == parent.id]
        if parent.facet is topic_facet.FACET:
            values = values[:MAX_TOPICS]
        return [self._of_value(parent.facet, value) for value in values]

    def _of_library(self) -> Iterator[Entry]:
        """Only those that can have something to show."""
        overview = self.overview
        yield Entry("All photos", View(), "photos", len(overview.snapshot))
        favourites = int(overview.marks.is_favourite.sum())
        if favourites or self.emptied == View.favourites():
            yield _taking_photos(Entry("Favourites", View.favourites(), "favourite", favourites))
        if overview.video_count or self.emptied == View.videos():
            yield Entry("Videos", View.videos(), "video", overview.video_count)
        if overview.screenshot_count or overview.document_count or self.emptied == View.paperwork():
            yield self._of_paperwork()
        if overview.has_places:
            yield Entry("Places", View("places"), "place")
            yield Entry("Map", View("map"), "map")
        if overview.snapshot.catalogue.is_dated.any():
            yield Entry("Trips", View("trips"), "trip")
        if overview.on_this_day:
            yield Entry("On this day", View.on_this_day(), "on this day", overview.on_this_day)
        yield Entry("Duplicates", View("duplicates"), "duplicates")
        if overview.hidden_count or self.emptied == View.hidden():
            yield Entry("Hidden", View.hidden(), "hide", overview.hidden_count)
        if self.waiting:
            yield self.waiting

    def _of_paperwork(self) -> Entry:
        """Its whole name is too long for the sidebar."""
        screenshots, documents = self.overview.screenshot_count, self.overview.document_count
        if screenshots and not documents:
            return Entry("Screenshots", View.paperwork(), "screenshot", screenshots)
        entry = Entry("Documents", View.paperwork(), "document", screenshots + documents)
        entry.setToolTip(0, tip("Screenshots and documents"))
        return entry

    def _of_albums(self) -> Iterator[Entry]:
        """The newest, by name."""
        albums = self.overview.marks.albums
        newest = sorted(album.id for album in albums)[-MAX_ALBUMS:]
        yield Entry(album_facet.FACET.heading)
        for album in albums:
            if album.id in newest:
                picture = "album" if album.cover is None else album.cover
                entry = Entry(album.name, View.of_album(album.id), picture, len(album.rows))
                entry.setToolTip(0, tip(album.name))
                yield _taking_photos(entry)
        if albums:
            yield _taking_photos(Entry("All albums", View("albums"), "albums", len(albums)))
        yield self.new_album

    def _of_value(self, facet: Facet, value: Value) -> Entry:
        choice = Choice(facet, value.id)
        view = View(chosen=choice)
        text = value.text.rpartition("/")[2] if value.parent else value.text
        entry = Entry(text, view, facet.key if facet.key in icons.GLYPHS else "tag", value.count)
        if facet is folder_facet.FACET and folder_tree.of(self.overview.snapshot).is_offline(value.id):
            entry = Entry(text if value.parent else f"{text} (offline)", view, "offline", value.count)
        if view.topic is not None:
            topic = self.overview.topics[view.topic]
            entry.picture = int(topic.rows[0])
            entry.setToolTip(0, tip(", ".join(topic.words)))
        if value.id in self._parents[facet]:
            entry.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        return entry


def _taking_photos(entry: Entry) -> Entry:
    entry.takes_photos = True
    return entry
