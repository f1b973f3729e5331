"""What can be done inside the open album: ordering its photos, taking some out, and choosing its cover."""

from collections.abc import Container, Sequence
from functools import partial
from typing import TYPE_CHECKING

from photobrowser.annotations.targets import Shown
from photobrowser.library import OpenLibrary
from photobrowser.search.marks import marks_of
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.shell.actions.marks import MarkActions
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.views import counts
from photobrowser.ui.widgets.text import quoted_name

if TYPE_CHECKING:
    from photobrowser.annotations.editing import Edit


def following_after_step(order: Sequence[str], moved: Container[str], by: int) -> str | None:
    """The photo that the moved ones stand in front of, together, after one step: -1 is earlier, 1 later."""
    positions = [position for position, path in enumerate(order) if path in moved]
    staying = [path for path in order if path not in moved]
    if not positions:
        return None
    at = max(positions[0] - 1, 0) if by < 0 else positions[-1] - len(positions) + 2
    return staying[at] if at < len(staying) else None


class OpenAlbumActions:
    def __init__(self, browser: Browser, marks: MarkActions) -> None:
        self._browser = browser
        self._marks = marks
        self._edits = browser.library.marks
        self._followed: str | None = None  # a photo that was moved by key, which is to stay in sight
        browser.pages.main.moved.connect(self.move_before)
        browser.navigator.found.connect(self._reveal)

    def take_out(self) -> None:
        album = self._browser.result.album if self._browser.result else None
        if album is None:
            return
        assert self._browser.result
        inside = set(album.rows.tolist())
        rows = self._browser.result.snapshot.catalogue.rows
        # Ticks may be of other views, and those stay.
        shown = {path: picture for path, picture in self._browser.in_hand.items() if rows.get(path) in inside}
        outcome = f"{counts.of_paths(shown)} taken out of {quoted_name(album.name)}, and still in the library"
        self._marks.save("taking out", outcome, partial(self._edits.take_out_of_album, album.id, shown))
        self._marks.move_on_from(shown)

    def make_cover(self) -> None:
        if album := self._browser.result.album if self._browser.result else None:
            work = partial(self._edits.set_cover, album.id, self._browser.in_hand)
            self._marks.save("choosing a cover", f"This is now the cover of {quoted_name(album.name)}", work)

    def step(self, by: int) -> None:
        """-1 moves the photos in hand earlier, and 1 later."""
        browser = self._browser
        arrangement = browser.pages.main.arrangement
        shown = browser.in_hand
        if browser.view.album is None or arrangement is None or not shown:
            return
        if not arrangement.is_reorderable:
            browser.status.flash("Photos can be moved while the album stands in its own order")
            return

        def follow() -> None:
            self._followed = list(shown)[0 if by < 0 else -1]

        outcome = f"{counts.of_paths(shown)} moved {'earlier' if by < 0 else 'later'}"
        work = partial(_step, browser.library, browser.view.album, arrangement, shown, by)
        self._marks.save("moving", outcome, work, follow)

    def move_before(self, shown: Shown, following: str | None) -> None:
        """With None they go to the end."""
        if (album := self._browser.view.album) is not None:
            work = partial(self._edits.move_in_album, album, shown, following)
            self._marks.save("moving", f"{counts.of_paths(shown)} moved", work)

    def _reveal(self) -> None:
        grid = self._browser.pages.main
        position = (
            grid.arrangement.position_of(self._followed) if self._followed and grid.arrangement else None
        )
        if position is not None:
            grid.reveal(position)
        self._followed = None


def _step(library: OpenLibrary, id: int, seen: Arrangement, shown: Shown, by: int) -> "Edit":
    """From the order that is saved, since the window may not show the last step yet."""
    in_sight = set(seen.paths())
    with library.reading() as snapshot:
        album = marks_of(snapshot).album(id)
        paths = [snapshot.catalogue.paths[row] for row in album.rows.tolist()] if album else []
    order = [path for path in paths if path in in_sight]
    moved = {path: shown[path] for path in order if path in shown}
    return library.marks.move_in_album(id, moved, following_after_step(order, moved, by))
