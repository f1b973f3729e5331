"""Writing a library's marks and albums to a CSV file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from photobrowser.annotations.albums import comparable
from photobrowser.annotations.marks import TypedMarks
from photobrowser.library.export.files import write_file
from photobrowser.photos.tables import exports
from photobrowser.store.listing import Photo
from photobrowser.store.typed.marks import ALBUM_COVER, FAVOURITE, HIDDEN, IN_ALBUM, RATING, StoredMark

HEADINGS = "file_name", "rating", "favourite", "hidden", "album", "position", "cover", "state"


@dataclass(frozen=True)
class _Marked:
    path: str
    rating: int | None
    is_favourite: bool
    is_hidden: bool
    is_missing: bool = False
    anchor: int | None = None  # tells a missing photo from others that had its name


def write(file: Path, photos: Sequence[Photo], typed: TypedMarks) -> int:
    """Each album's photos in order, and then the other marked ones. Returns how many photos that is.

    `typed` has the marks of photos that are gone too, as waiting ones.
    """
    present = {each.path: _Marked(each.path, each.rating, each.favourite, each.hidden) for each in photos}
    by_anchor = defaultdict(list)
    for mark in typed.marks:
        by_anchor[mark.anchor].append(mark)
    of_anchor = {
        anchor: _missing(own) if own[0].is_waiting or own[0].path not in present else present[own[0].path]
        for anchor, own in by_anchor.items()
    }
    members = list(_in_albums(typed, of_anchor))
    in_albums = {photo for photo, *_ in members if photo}
    others = [
        each
        for each in dict.fromkeys([*present.values(), *of_anchor.values()])
        if (each.rating or each.is_favourite or each.is_hidden) and each not in in_albums
    ]
    rows = [_row(*each) for each in members] + [_row(each) for each in others]
    write_file(file, exports.format_table(HEADINGS, rows))
    return len(in_albums) + len(others)


def _missing(own: Sequence[StoredMark]) -> _Marked:
    values = {mark.kind: mark.value for mark in own}
    found = _Marked(own[0].path, values.get(RATING), bool(values.get(FAVOURITE)), bool(values.get(HIDDEN)))
    return replace(found, is_missing=True, anchor=own[0].anchor)


def _in_albums(
    typed: TypedMarks, of_anchor: dict[int, _Marked]
) -> Iterator[tuple[_Marked | None, str, int | None, bool]]:
    """Photo, album, position, and whether the user chose it as the cover. An empty album has no photo."""
    members = defaultdict(list)
    for mark in (each for each in typed.marks if each.kind == IN_ALBUM):
        members[int(mark.subject)].append(mark)
    covers = {int(each.subject): each.anchor for each in typed.marks if each.kind == ALBUM_COVER}
    for id, name in sorted(typed.albums.items(), key=lambda album: comparable(album[1])):
        if not members[id]:
            yield None, name, None, False
        for position, mark in enumerate(sorted(members[id], key=lambda each: each.value), 1):
            yield of_anchor[mark.anchor], name, position, covers.get(id) == mark.anchor


def _row(
    photo: _Marked | None, album: str = "", position: int | None = None, is_cover: bool = False
) -> exports.Row:
    if photo is None:
        return "", None, "", "", album, None, "", "the album is empty"
    flags = _yes(photo.is_favourite), _yes(photo.is_hidden)
    state = exports.MISSING if photo.is_missing else ""
    return photo.path, photo.rating, *flags, album, position, _yes(is_cover), state


def _yes(is_so: bool) -> str:
    return "yes" if is_so else ""
