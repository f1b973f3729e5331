"""What the page calls its sides and corners. Each name comes in several lengths, the longest first."""

from dataclasses import dataclass

from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.why.corners import Corner
from photobrowser.ui.widgets.text import readable, shortened

MAX_SUBJECT_CHARACTERS = 40


@dataclass(frozen=True)
class Name:
    titles: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def spoken(self) -> str:
        return f"{self.titles[0]}, {self.notes[0]}"


@dataclass(frozen=True)
class Wording:
    looks: tuple[str, ...]
    described: tuple[str, ...]
    corners: dict[Corner, Name]
    words: tuple[str, ...]  # to look for in a caption


def wording_of(result: ViewResult) -> Wording:
    sentence = result.search.query.sentence if result.search else ""
    not_described: tuple[str, ...]
    if result.view.like:
        looks = ("Looks like that photo", "Looks like it", "Looks alike")
        described = ("Described like that photo", "Described like it", "Described")
        not_described = ("but is described otherwise", "caption differs", "only")
    else:
        subject = sentence or (result.topic.label if result.topic else "")
        subject = readable(shortened(subject, MAX_SUBJECT_CHARACTERS))
        looks = (f"Looks like “{subject}”", "Looks like it", "Looks")
        described = (f"Described as “{subject}”", "Described as it", "Described")
        not_described = (
            "but the caption doesn’t say so",
            "but isn’t described so",
            "caption differs",
            "only",
        )
    corners = {
        Corner.UNCAPTIONED: Name(("No caption",), ("but looks like it", "looks like it")),
        Corner.UNCAPTIONED_MISS: Name(("No caption",), ("and looks less like it", "less like it")),
        Corner.PICTURE: Name(looks, not_described),
        Corner.NEITHER: Name(("Neither",), ("picture nor caption", "of the two")),
        Corner.BOTH: Name(("Both",), ("picture and caption", "of the two")),
        Corner.CAPTION: Name(described, ("but looks less like it", "looks less so", "only")),
    }
    hits = result.found.hits if result.found else None
    words = tuple(word for term in hits.terms for word in (term.word, *term.lemmas)) if hits else ()
    return Wording(looks, described, corners, words)


def what_is_lit(count: int) -> str:
    if not count:
        return "Slide back to light some up"
    return "The first is lit" if count == 1 else f"The first {count} are lit"
