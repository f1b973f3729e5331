"""The jumps between a photo, the map and other views, and what is kept on the way there and back."""

from dataclasses import replace

from photobrowser.photos.metadata.description import Position
from photobrowser.ui.details.panel import Details
from photobrowser.ui.views.map_view import MapView
from photobrowser.ui.views.navigator import Navigator
from photobrowser.ui.views.view import Mode, View


class Jumps:
    def __init__(self, navigator: Navigator, details: Details, map_view: MapView) -> None:
        self._navigator = navigator
        self._details = details
        self._map = map_view
        self._ahead: tuple[View, str] | None = None  # a view that was gone to from a photo, and that photo
        self._behind: tuple[View, str] | None = None  # the view that was left for it

    def from_sidebar(self, view: View) -> None:
        """The map keeps the search."""
        here = self._navigator.view
        if view.mode == "map" and here.is_searchable:
            view = replace(view, text=here.text, like=here.like)
        self._navigator.go(view)

    def switch(self, mode: Mode, is_on: bool) -> None:
        """The map is where an area is chosen, so it shows the photos around one too."""
        here = self._navigator.view
        start = here if here.is_searchable else View()
        if mode == "map" and is_on and start.has_area:
            start = start.without_area()
            self._map.is_returning = True
        self._navigator.go(replace(start, mode=mode if is_on else "photos"))

    def to_position(self, position: Position) -> None:
        self._map.wanted = position
        self.with_photo(View("map"))

    def with_photo(self, view: View) -> None:
        if path := self._details.path:
            self._ahead = view, path
            self._behind = self._navigator.view, path
        self._navigator.go(view)

    def photo_kept_for(self, view: View) -> str | None:
        """The one to select on arriving there. It is given once."""
        ahead = self._ahead
        self._ahead = None
        if ahead and ahead[0] == view:
            return ahead[1]
        if self._behind and self._behind[0] == view and self._navigator.has_stepped:
            path = self._behind[1]
            self._behind = None
            return path
        return None
