"""Saying in plain words what a view holds, and why a photo is in it."""

from photobrowser.phrases import counted, quoted
from photobrowser.search.scores import shown
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.views.overview import topics_of
from photobrowser.ui.views.result import ViewResult


def title(result: ViewResult, arrangement: Arrangement) -> tuple[str, str]:
    """The heading, and the fainter words beside it."""
    view = result.view
    overview = result.overview
    name = (view.like or "").replace("\\", "/").rpartition("/")[2]
    if view.mode == "topics":
        return "Topics", counted(sum(not topic.is_hidden for topic in overview.topics.values()), "topic")
    if view.mode == "topics of photo":
        return f"Topics of {name}", "each with its most typical photos"
    if view.like:
        return f"Like {name}", ""
    if view.is_search:
        return counted(
            arrangement.matches, "match", "matches"
        ) if arrangement.matches else "No good matches", ""
    topic = overview.topics.get(-1 if view.topic is None else view.topic)
    return topic.label if topic else view.folder or "All photos", counted(arrangement.matches, "photo")


def remarks(result: ViewResult) -> str:
    found = result.found
    snapshot = result.snapshot
    if found is None:
        topic = result.overview.topics.get(-1 if result.view.topic is None else result.view.topic)
        return " · ".join(topic.words) if topic else ""
    said = []
    if result.inferred:
        why = "This photo has no caption" if snapshot.is_written.any() else "Nothing is captioned"
        said.append(
            f"{why}, so the caption side uses words inferred from the picture: {', '.join(result.inferred)}."
        )
    if found.guessed is not None and found.guessed.any():
        said.append(
            f"Guesses look like the photos that you captioned {quoted(found.own_words)}. "
            "They go by the whole picture, not by faces."
        )
    if found.unknown:
        said.append(
            f"The fast engine does not know what {quoted(found.unknown[:4])} looks like, "
            "and finds it only where it is written."
        )
    return " ".join(said)


def why_no_blend(result: ViewResult) -> str:
    if not result.is_ranked or result.found is None:
        return "Search, then slide"
    return "" if result.found.scores.written.any() else "Nothing is captioned"


def nothing_here(result: ViewResult, is_indexing: bool) -> tuple[str, str]:
    view = result.view
    if not len(result.snapshot):
        if is_indexing:
            return "Looking for photos…", "They appear here as they are found."
        return "No photos in this folder", "Copy some into it and they will appear, or open another folder."
    if view.mode.startswith("topics") or (view.topic is not None and not view.is_search):
        if is_indexing:
            return "Topics are on their way", "They are found once the photos have been analysed."
        return "No topics here", "Topics need a few analysed photos. Press F5 to index the folder."
    if not view.is_search:
        return "No photos here any more", "Choose another view on the left."
    advice = "Try other words, or fewer."
    if (result.query and result.query.filters) or view.topic is not None or view.folder:
        advice = "Remove one of the chips above, or try other words."
    return "Nothing fits", advice + " More photos are still being analysed." * is_indexing


def why_this_photo(result: ViewResult, path: str) -> list[tuple[str, str]]:
    """Lines of text, each with the role of its label."""
    found = result.found
    row = result.snapshot.catalogue.rows.get(path)
    if found is None or row is None or not result.is_ranked:
        return []
    if result.reference and row == result.reference.row:
        return [("It is the one that the others are compared with.", "muted")]
    scores = found.scores
    picture, caption = (float(shown(each[row])) for each in (scores.picture, scores.caption))
    lines = [(f"Picture {picture:.0%}: {_strength(picture)} match", "picture")]
    if not result.snapshot.catalogue.pictures[row]:
        lines = [("Picture: not analysed yet", "picture")]
    if scores.written[row]:
        side = "Inferred words" if result.inferred and not result.snapshot.is_written[row] else "Caption"
        lines.append((f"{side} {caption:.0%}: {_strength(caption)} match", "caption"))
    else:
        lines.append(("No caption, which does not count against it", "muted"))
    if hits := found.hits:
        for where, flags in (("Written about it", hits.written), ("In its folder or file name", hits.named)):
            if words := [term.word for term, each in zip(hits.terms, flags, strict=True) if each[row]]:
                lines.append((f"{where}: {quoted(words)}", ""))
    if found.guessed is not None and found.guessed[row]:
        lines.append((f"A guess: it looks like your photos captioned {quoted(found.own_words)}", ""))
    own = [topic for topic, _ in topics_of(result.overview, path)]
    if result.reference:
        theirs = [topic for topic, _ in topics_of(result.overview, result.reference.path)]
        shared = [topic.label for topic in own if topic in theirs]
    else:
        asked = {
            each
            for term in (found.hits.terms if found.hits else [])
            for each in (term.word.lower(), *term.lemmas)
        }
        shared = [topic.label for topic in own if asked & {word.lower() for word in topic.words}]
    if shared:
        lines.append((f"Shared {'topic' if len(shared) == 1 else 'topics'}: {quoted(shared)}", ""))
    return lines


def _strength(score: float) -> str:
    return "a strong" if score > 0.7 else "a fair" if score > 0.5 else "a weak" if score > 0.3 else "no"
