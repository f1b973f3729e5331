"""What the page calls its sides and corners. A text may come in several lengths, the longest first."""

from dataclasses import dataclass

from photobrowser.language.lemmas import language_of, subject_words
from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.why.corners import Corner
from photobrowser.ui.widgets.text import readable, shortened


@dataclass(frozen=True)
class Name:
    title: str
    notes: tuple[str, ...]


NAMES = {
    Corner.LANE: Name(
        "No caption",
        ("so they are found by the picture", "found by the picture", "by the picture", "by picture"),
    ),
    Corner.PICTURE: Name("Picture only", ("looks like it, but isn’t described so", "not described so")),
    Corner.NEITHER: Name("Neither", ("a weaker fit on each side", "weaker fits")),
    Corner.BOTH: Name(
        "Both", ("looks like it, and is described so", "picture and caption", "picture, caption")
    ),
    Corner.CAPTION: Name("Caption only", ("described so, but looks less like it", "looks less like it")),
}


@dataclass(frozen=True)
class Wording:
    looks: tuple[str, ...]
    described: tuple[str, ...]
    words: tuple[str, ...]  # to look for in a caption
    related: tuple[str, ...]  # a topic's other words, for a caption that lacks its name


def wording_of(result: ViewResult) -> Wording:
    search = result.search
    words: list[str] = []
    related: list[str] = []
    if result.found and result.found.hits:
        words = [word for term in result.found.hits.terms for word in (term.word, *term.lemmas)]
    if result.view.like:
        name = shortened(result.view.like_name)
        looks = f"Looks like {name}"
        described = f"Described like {name}"
        if search and search.inferred:
            described = f"Described as “{shortened(', '.join(search.inferred))}”"
            words += search.inferred
        elif search and search.reference:
            for line in search.reference.lines:
                words += subject_words(line, language_of(line, result.snapshot.languages))
    else:
        subject = search.query.sentence if search else ""
        looks = f"Looks like “{shortened(subject)}”"
        if result.words_read.fits:
            looks += ", or has it as text"
        if not subject and result.topic:
            subject = result.topic.label
            looks = "Looks like this topic’s photos"
            words = [subject]
            related = list(result.topic.words)
        described = f"Described as “{shortened(subject)}”"
    return Wording(
        (readable(looks), "Looks like it"),
        (readable(described), "Described as it"),
        tuple(words),
        tuple(related),
    )


def what_numbers_mean(blend: float) -> str:
    if blend == DEFAULT_BLEND:
        return "The best are numbered, by picture and caption"
    side = "picture" if blend < DEFAULT_BLEND else "caption"
    return f"The best are numbered, {'only' if blend in (0, 1) else 'more'} by {side}"
