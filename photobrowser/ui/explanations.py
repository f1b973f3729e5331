"""Saying in plain words what a place holds, and why a photo is in it."""

from photobrowser.phrases import counted, quoted
from photobrowser.search.scores import shown
from photobrowser.ui.listings import Listing
from photobrowser.ui.outcomes import Outcome, topics_of


def title(outcome: Outcome, listing: Listing) -> tuple[str, str]:
    """The heading, and the fainter words beside it."""
    place, overview = outcome.place, outcome.overview
    name = (place.like or "").replace("\\", "/").rpartition("/")[2]
    if place.view == "topics":
        return "Topics", counted(sum(not topic.is_hidden for topic in overview.topics.values()), "topic")
    if place.view == "topics of photo":
        return f"Topics of {name}", "each with its most typical photos"
    if place.like:
        return f"Like {name}", ""
    if place.is_search:
        return counted(listing.matches, "match", "matches") if listing.matches else "No good matches", ""
    topic = overview.topics.get(-1 if place.topic is None else place.topic)
    return topic.label if topic else place.folder or "All photos", counted(listing.matches, "photo")


def remarks(outcome: Outcome) -> str:
    found, snapshot = outcome.found, outcome.snapshot
    if found is None:
        topic = outcome.overview.topics.get(-1 if outcome.place.topic is None else outcome.place.topic)
        return " · ".join(topic.words) if topic else ""
    said = []
    if outcome.inferred:
        why = "This photo has no caption" if snapshot.is_written.any() else "Nothing is captioned"
        said.append(
            f"{why}, so the caption side uses words inferred from the picture: {', '.join(outcome.inferred)}."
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


def why_no_blend(outcome: Outcome) -> str:
    if not outcome.is_ranked or outcome.found is None:
        return "Search, then slide"
    return "" if outcome.found.scores.written.any() else "Nothing is captioned"


def nothing_here(outcome: Outcome, is_indexing: bool) -> tuple[str, str]:
    place = outcome.place
    if not len(outcome.snapshot):
        if is_indexing:
            return "Looking for photos…", "They appear here as they are found."
        return "No photos in this folder", "Copy some into it and they will appear, or open another folder."
    if place.view.startswith("topics") or (place.topic is not None and not place.is_search):
        if is_indexing:
            return "Topics are on their way", "They are found once the photos have been analysed."
        return "No topics here", "Topics need a few analysed photos. Press F5 to index the folder."
    if not place.is_search:
        return "No photos here any more", "Choose another place on the left."
    advice = "Try other words, or fewer."
    if (outcome.query and outcome.query.filters) or place.topic is not None or place.folder:
        advice = "Remove one of the chips above, or try other words."
    return "Nothing fits", advice + " More photos are still being analysed." * is_indexing


def why_this_photo(outcome: Outcome, path: str) -> list[tuple[str, str]]:
    """Lines of text, each with the role of its label."""
    found, row = outcome.found, outcome.snapshot.catalogue.rows.get(path)
    if found is None or row is None or not outcome.is_ranked:
        return []
    if outcome.reference and row == outcome.reference.row:
        return [("It is the one that the others are compared with.", "muted")]
    scores = found.scores
    picture, caption = (float(shown(each[row])) for each in (scores.picture, scores.caption))
    lines = [(f"Picture {picture:.0%}: {_strength(picture)} match", "picture")]
    if not outcome.snapshot.catalogue.pictures[row]:
        lines = [("Picture: not analysed yet", "picture")]
    if scores.written[row]:
        side = "Inferred words" if outcome.inferred and not outcome.snapshot.is_written[row] else "Caption"
        lines.append((f"{side} {caption:.0%}: {_strength(caption)} match", "caption"))
    else:
        lines.append(("No caption, which does not count against it", "muted"))
    if hits := found.hits:
        for where, flags in (("Written about it", hits.written), ("In its folder or file name", hits.named)):
            if words := [term.word for term, each in zip(hits.terms, flags, strict=True) if each[row]]:
                lines.append((f"{where}: {quoted(words)}", ""))
    if found.guessed is not None and found.guessed[row]:
        lines.append((f"A guess: it looks like your photos captioned {quoted(found.own_words)}", ""))
    own = [topic for topic, _ in topics_of(outcome.overview, path)]
    if outcome.reference:
        theirs = [topic for topic, _ in topics_of(outcome.overview, outcome.reference.path)]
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
