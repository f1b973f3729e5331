"""The changes that make albums, and fill and order them."""

from collections.abc import Iterator, Mapping, Sequence

from photobrowser.annotations import marking, targets
from photobrowser.annotations.targets import Target
from photobrowser.errors import PhotobrowserError
from photobrowser.photos.text import tidy
from photobrowser.store.database import Database
from photobrowser.store.typed import collections, marks
from photobrowser.store.typed.annotations import Annotation
from photobrowser.store.typed.collections import UserCollection
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.marks import ALBUM_COVER, IN_ALBUM, StoredMark

MAX_NAME_CHARACTERS = 200
STEP = 1024  # between positions, so that moving a photo seldom has to renumber the others


def comparable(name: str) -> str:
    """The form in which two names are equal whatever their case and spacing."""
    return " ".join(tidy(name).casefold().split())


def named(name: str, albums: Mapping[int, str]) -> int | None:
    return next((id for id, each in albums.items() if comparable(each) == comparable(name)), None)


def name_problem(name: str, others: Mapping[int, str]) -> str:
    """Why an album cannot have this name. Empty if it can."""
    if not comparable(name):
        return "An album needs a name."
    if len(tidy(name)) > MAX_NAME_CHARACTERS:
        return f"An album's name can have {MAX_NAME_CHARACTERS} characters at most."
    return "" if named(name, others) is None else "Another album has that name."


def naming(typed: Typed, name: str, album: int | None = None) -> UserCollection:
    """The album under a new name. Without `album`, a new one is made."""
    others = {id: each for id, each in marks.albums(typed).items() if id != album}
    if problem := name_problem(name, others):
        raise PhotobrowserError(problem)
    return UserCollection(album or collections.new_id(typed, "album"), " ".join(tidy(name).split()))


def name_of(typed: Typed, album: int) -> str:
    name = marks.albums(typed).get(album)
    if name is None:
        raise PhotobrowserError("That album is no longer there.")
    return name


def adding(typed: Typed, db: Database, album: int, added: Sequence[Target]) -> Iterator[Annotation]:
    """Add photos at the album's end. One that is in it already keeps its position."""
    members = _members(typed, album)
    inside = {each.anchor for each in members}
    position = members[-1].value if members else 0
    for target in added:
        anchor = targets.anchor_for(typed, db, target).id
        if anchor not in inside:
            inside.add(anchor)
            position += STEP
            yield Annotation(anchor, IN_ALBUM, str(album), position)


def taking_out(typed: Typed, db: Database, album: int, taken: Sequence[Target]) -> Iterator[Annotation]:
    anchors = set(_anchors_of_stacks(typed, db, taken))
    for mark in marks.current(typed, [IN_ALBUM, ALBUM_COVER], subject=str(album)):
        if mark.anchor in anchors:
            yield Annotation(mark.anchor, mark.kind, mark.subject, None)


def moving(
    typed: Typed, db: Database, album: int, moved: Sequence[Target], before: Target | None
) -> Iterator[Annotation]:
    """Move photos, together and in the order given, in front of another photo or else to the end."""
    members = _members(typed, album)
    positions = {each.anchor: each.value for each in members}
    stacks = (_anchors_of_stacks(typed, db, [target]) for target in moved)
    block = dict.fromkeys(anchor for stack in stacks for anchor in stack if anchor in positions)
    following = set(_anchors_of_stacks(typed, db, [before])) if before else set()
    at = next((index for index, each in enumerate(members) if each.anchor in following), len(members))
    earlier = [each.anchor for each in members[:at] if each.anchor not in block]
    later = [each.anchor for each in members[at:] if each.anchor not in block]
    order = [*earlier, *block, *later]
    if order == list(positions):
        return
    low = positions[earlier[-1]] if earlier else members[0].value - STEP * (len(block) + 1)
    step = (positions[later[0]] - low) // (len(block) + 1) if later else STEP
    if step:
        new = {anchor: low + step * count for count, anchor in enumerate(block, 1)}
    else:  # there is no room between the neighbours, so all are numbered again
        new = {anchor: STEP * count for count, anchor in enumerate(order, 1)}
    for anchor, position in new.items():
        if position != positions[anchor]:
            yield Annotation(anchor, IN_ALBUM, str(album), position)


def covering(typed: Typed, db: Database, album: int, cover: Target) -> Iterator[Annotation]:
    anchor = targets.anchor_for(typed, db, cover).id
    for mark in marks.current(typed, [ALBUM_COVER], subject=str(album)):
        if mark.anchor != anchor:
            yield Annotation(mark.anchor, ALBUM_COVER, mark.subject, None)
    yield from marking.setting(typed, db, [cover], ALBUM_COVER, 1, str(album))


def _members(typed: Typed, album: int) -> list[StoredMark]:
    """In order, with those that are hidden or gone, which keep their positions for their return."""
    return sorted(marks.current(typed, [IN_ALBUM], subject=str(album)), key=lambda each: each.value)


def _anchors_of_stacks(typed: Typed, db: Database, files: Sequence[Target]) -> list[int]:
    own = [targets.anchor_for(typed, db, each) for each in files]
    others = (targets.find(typed, each) for each in marking.others_in_stacks(db, files))
    return [each.id for each in (*own, *others) if each]
