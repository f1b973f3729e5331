"""The captions that wait for their photo."""

from dataclasses import dataclass

from photobrowser.errors import Failure
from photobrowser.store.typed import anchors, annotations
from photobrowser.store.typed.database import Typed

MAX_QUOTED_CHARACTERS = 80


@dataclass(frozen=True)
class WaitingCaption:
    anchor: int
    path: str  # where its photo was last seen
    text: str
    is_name_taken: bool  # by a picture that is not plainly an edit of its own


def captions(typed: Typed) -> list[WaitingCaption]:
    found = [
        WaitingCaption(anchor.id, anchor.path, text, anchor.stranger is not None)
        for anchor in anchors.waiting(typed)
        if (text := annotations.caption(typed, anchor.id))
    ]
    return sorted(found, key=lambda each: each.path)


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
