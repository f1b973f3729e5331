"""The commands for marks and albums."""

from photobrowser.annotations.marks import MAX_STARS
from photobrowser.ui.shell.actions.albums import album_in_hand
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.commands.command import Command, Entry, Submenu
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.text import quoted_name, unmarked

_ADD_TO_LAST = "Add to the &last album"


def _can_mark(browser: Browser) -> bool:
    return browser.details.marks.marked.count > 0


def _in_album(browser: Browser) -> bool:
    return _can_mark(browser) and browser.result is not None and browser.result.album is not None


def _can_be_cover(browser: Browser) -> bool:
    result = browser.result
    if result is None or result.album is None or browser.details.path is None:
        return False
    return result.snapshot.catalogue.rows.get(browser.details.path, -1) in result.album.rows


def _rating(stars: int) -> Command:
    return Command(
        f"&{stars} star{'s' if stars > 1 else ''}" if stars else "&No rating",
        str(stars),
        lambda w: w.mark_actions.rate(stars),
        _can_mark,
        repeats=False,
        is_on=lambda b: _can_mark(b) and b.details.marks.marked.stars == stars,
    )


def _add_to_last(browser: Browser) -> str:
    name = browser.details.marks.last_album
    return f"Add &to {unmarked(quoted_name(name))}" if name else _ADD_TO_LAST


MENU: list[Entry] = [
    Command(
        "&Add to album…",
        "A",
        lambda w: w.album_actions.pick(),
        _can_mark,
        in_context=True,
        on_bar="album",
        repeats=False,
    ),
    Command(
        _ADD_TO_LAST,
        "B",
        lambda w: w.album_actions.add_to_last(),
        _can_mark,
        repeats=False,
        wording=_add_to_last,
    ),
    None,
    Command(
        "&Favourite",
        "F .",
        lambda w: w.mark_actions.toggle_favourite(),
        _can_mark,
        in_context=True,
        on_bar="favourite",
        repeats=False,
        is_on=lambda b: b.details.marks.marked.is_favourite,
    ),
    Submenu(
        "&Rate",
        [*map(_rating, range(1, MAX_STARS + 1)), None, _rating(0)],
        _can_mark,
        in_context=True,
        on_bar="star",
    ),
    Command(
        "&Hide",
        "H",
        lambda w: w.mark_actions.toggle_hidden(),
        _can_mark,
        in_context=True,
        on_bar="hide",
        repeats=False,
        wording=lambda b: "Un&hide" if b.details.marks.marked.is_hidden else "&Hide",
    ),
    None,
    Command(
        "Ta&ke out of this album",
        "Del",
        lambda w: w.open_album_actions.take_out(),
        _in_album,
        heads_context=True,
        on_bar="take out",
    ),
    Command(
        "Make it the album's &cover",
        "C",
        lambda w: w.open_album_actions.make_cover(),
        _can_be_cover,
        heads_context=True,
    ),
    Command("Move &earlier", "Ctrl+Shift+Left", lambda w: w.open_album_actions.step(-1), _in_album),
    Command("&Move later", "Ctrl+Shift+Right", lambda w: w.open_album_actions.step(1), _in_album),
    None,
    Command("&New album…", "Ctrl+N", lambda w: w.album_actions.create(), lambda b: b.result),
    Command(
        "Rename this al&bum…", "", lambda w: w.album_actions.rename(album_in_hand(w.browser)), album_in_hand
    ),
    Command(
        "&Delete this album", "", lambda w: w.album_actions.delete(album_in_hand(w.browser)), album_in_hand
    ),
]
GO: list[Entry] = [
    Command("A&lbums", "Ctrl+9", lambda w: w.browser.navigator.go(View("albums"))),
    Command("Favour&ites", "Ctrl+0", lambda w: w.browser.navigator.go(View.favourites())),
    Command("&Hidden photos", "", lambda w: w.browser.navigator.go(View.hidden())),
]
