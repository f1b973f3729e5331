"""Saying in plain words why a photo is among the results."""

from dataclasses import dataclass

from photobrowser.phrases import quoted
from photobrowser.search.overview import Overview
from photobrowser.search.request import SearchResult
from photobrowser.search.scores import shown
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.widgets.text import shortened

_STRENGTHS = {0.7: "a strong", 0.5: "a fair", 0.3: "a weak"}  # what a shown score above each is called


@dataclass(frozen=True)
class Reason:
    text: str
    role: str = ""  # of its label


def why_this_photo(result: ViewResult, path: str) -> list[Reason]:
    search = result.search
    row = result.snapshot.catalogue.rows.get(path)
    found = result.found
    if found is None or row is None:
        return []
    place = search.place_taken(row) if search else ""
    where = [Reason(f"It was taken {place}")] if place else []
    read = words_read(result, row)
    if not result.is_ranked:
        return read + where
    if search and search.reference and row == search.reference.row:
        return [Reason("The others were found because they are like this one.", "muted")]
    scores = found.scores
    picture, caption = (float(shown(each[row])) for each in (scores.picture, scores.caption))
    reasons = [Reason(f"Picture {picture:.0%}: {_strength(picture)} match", "picture")]
    if not result.snapshot.catalogue.pictures[row]:
        reasons = [Reason("Picture: not analysed yet", "picture")]
    if scores.written[row]:
        side = "Caption"
        if search and not result.snapshot.is_written[row]:
            side = "Inferred words" if search.inferred else "Place" if place else "Folder, name or date"
        reasons.append(Reason(f"{side} {caption:.0%}: {_strength(caption)} match", "caption"))
    else:
        reasons.append(Reason("No caption, which does not count against it", "muted"))
    if search is None:
        return reasons
    reasons += read
    if hits := found.hits:
        for source, flags in (
            ("Written about it", hits.written),
            ("In its folder, name or other metadata", hits.named),
        ):
            if words := [term.word for term, each in zip(hits.terms, flags, strict=True) if each[row]]:
                reasons.append(Reason(f"{source}: {quoted(words)}"))
    reasons += where
    if time := search.time_taken(row):
        reasons.append(Reason(f"Its date fits: {time}"))
    if found.guessed is not None and found.guessed[row]:
        reasons.append(Reason(f"A guess: it looks like your photos captioned {quoted(found.own_words)}"))
    if shared := _shared_topics(result.overview, search, path):
        reasons.append(Reason(f"Shared {'topic' if len(shared) == 1 else 'topics'}: {quoted(shared)}"))
    return reasons


def words_read(result: ViewResult, row: int) -> list[Reason]:
    found = (
        ("Read in the picture", result.words_read.whole(row)),
        ("Read in the picture, in part or nearly", result.words_read.nearly(row)),
    )
    return [Reason(f"{how}: {quoted([shortened(each) for each in words])}") for how, words in found if words]


def _shared_topics(overview: Overview, search: SearchResult, path: str) -> list[str]:
    """The labels of the photo's topics that are the reference's too, or that have a word of the query."""
    own = [each.topic for each in overview.topics_of(path)]
    if search.reference:
        theirs = [each.topic for each in overview.topics_of(search.reference.path)]
        return [topic.label for topic in own if topic in theirs]
    terms = search.found.hits.terms if search.found.hits else []
    asked = {word for term in terms for word in (term.word.lower(), *term.lemmas)}
    return [topic.label for topic in own if asked & {word.lower() for word in topic.words}]


def _strength(score: float) -> str:
    return next((name for above, name in _STRENGTHS.items() if score > above), "no")
