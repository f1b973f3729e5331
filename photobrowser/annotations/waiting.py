"""The captions and marks that wait for their photo.

Only a caption asks for attention, since people rate photos in order to delete some. What was typed about a
hidden photo waits unlisted.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from photobrowser.errors import Failure
from photobrowser.store.typed import anchors, annotations, marks
from photobrowser.store.typed.anchors import Anchor
from photobrowser.store.typed.annotations import CAPTION, Annotation
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.marks import ALBUM_COVER, FAVOURITE, HIDDEN, IN_ALBUM, RATING

MAX_QUOTED_CHARACTERS = 80


@dataclass(frozen=True)
class WaitingCaption:
    anchor: int
    path: str  # where its photo was last seen
    text: str  # empty where only marks wait
    is_name_taken: bool  # by a picture that is not plainly an edit of its own
    stars: int = 0
    is_favourite: bool = False
    albums: tuple[str, ...] = ()


def captions(typed: Typed) -> list[WaitingCaption]:
    """The waiting captions, sorted by path."""
    return sorted(
        (each for each in _listed(typed, has_caption=True) if each.text), key=lambda each: each.path
    )


def only_marks(typed: Typed) -> list[WaitingCaption]:
    """Of the photos without a caption: first those whose name is taken, and then those in albums."""
    found = [
        each for each in _listed(typed, has_caption=False) if each.stars or each.is_favourite or each.albums
    ]
    return sorted(found, key=lambda each: (not each.is_name_taken, not each.albums, each.path))


def listed_of(typed: Typed, anchor: int) -> list[Annotation]:
    """What the user can attach to another photo or discard.

    That is no correction or membership of a topic: those are about their own picture, and go on waiting.
    """
    return [each for each in annotations.current(typed, anchor) if _is_listed(each)]


def warnings(typed: Typed) -> list[Failure]:
    """Where a name has a new picture, only the user can say whether the caption fits it."""
    return [
        Failure(
            each.path,
            f"the picture that you captioned “{each.text[:MAX_QUOTED_CHARACTERS]}” is gone, and a different "
            "one has its name. Attach or discard that caption under “Waiting captions” in the window",
        )
        for each in captions(typed)
        if each.is_name_taken
    ]


def _is_listed(annotation: Annotation) -> bool:
    if annotation.kind in (RATING, FAVOURITE):
        return bool(annotation.value)
    return annotation.kind in (CAPTION, IN_ALBUM, ALBUM_COVER)


def _listed(typed: Typed, *, has_caption: bool) -> list[WaitingCaption]:
    held: dict[int, list[Annotation]] = defaultdict(list)
    for each in annotations.of_waiting(typed, has_caption=has_caption):
        held[each.anchor].append(each)
    albums = {str(id): name for id, name in marks.albums(typed).items()}
    return [
        _summary(anchor, held[anchor.id], albums)
        for anchor in anchors.waiting(typed)
        if anchor.id in held and not any(each.kind == HIDDEN for each in held[anchor.id])
    ]


def _summary(anchor: Anchor, held: Sequence[Annotation], albums: dict[str, str]) -> WaitingCaption:
    values = {each.kind: each.value for each in held}
    inside = {each.subject for each in held if each.kind == IN_ALBUM}
    return WaitingCaption(
        anchor.id,
        anchor.path,
        str(values.get(CAPTION, "")),
        anchor.stranger is not None,
        int(values.get(RATING) or 0),
        bool(values.get(FAVOURITE)),
        tuple(name for id, name in albums.items() if id in inside),
    )
