"""The views that are one click away from a result, which the heading shows as chips."""

from dataclasses import dataclass, replace

import regex

from photobrowser.phrases import counted
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import View

MAX_FILTERS = 12  # chosen: the search box shows the others
MAX_RELATED_TOPICS = 3
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")


@dataclass(frozen=True)
class Link:
    text: str
    view: View


def filters(result: ViewResult) -> list[Link]:
    """Whatever narrows a search, each leading to the search without it."""
    view = result.view
    if result.search is None:
        return []
    links = []
    if view.like:
        links.append(Link(f"like {view.like_name}", replace(view, like=None)))
    for choice, label in zip(view.request.chosen, result.chosen_labels, strict=True):
        left = view.chosen if choice == view.area else view.area
        links.append(Link(label, replace(view, chosen=left, area=None)))
    query = result.search.query
    for each in query.filters[:MAX_FILTERS]:
        links.append(Link(each.label, replace(view, text=query.without(each))))
    return links


def as_typed(result: ViewResult) -> Link | None:
    """After a spelling was corrected, the search that insists on the words as they were typed."""
    if result.search is None or result.search.searched_for is None:
        return None
    typed = result.search.request.query.text
    corrected = iter(_LETTERS.findall(result.search.searched_for))  # word for word
    insisted = _LETTERS.sub(lambda word: word[0] if word[0] == next(corrected, "") else f'"{word[0]}"', typed)
    return Link(typed.strip(), replace(result.view, text=insisted, shows_weaker=False))


def to_all_photos(result: ViewResult) -> Link | None:
    """From a search that finds nothing in the open folder, album or trip, which is easily forgotten."""
    view = result.view
    if view.chosen is None or result.search is None or not result.is_ranked or result.sides.count:
        return None
    return Link("Search all photos", replace(view, chosen=None, area=None, shows_weaker=False))


def by_date(result: ViewResult) -> Link | None:
    """From a bare season, which is searched for as a sight, to all the photos that were taken in it."""
    season = result.search.season_left_out() if result.search else None
    if result.search is None or season is None:
        return None
    query = result.search.query
    text = " ".join([f"date:{season}", *(query.text[slice(*each.span)] for each in query.filters)])
    return Link(f"Show all that were taken in {season}", replace(result.view, text=text, shows_weaker=False))


def by_text(result: ViewResult) -> Link | None:
    """From words that many pictures merely say, to all of those pictures."""
    found = result.words_read.for_all
    if found is None:
        return None
    view = replace(result.view, text=found.query, shows_weaker=False)
    return Link(f"Show {counted(found.count, 'picture')} with this text", view)


def related_topics(result: ViewResult) -> list[Link]:
    """Of an open one."""
    if result.search or result.view.topic is None:
        return []
    related = [each.topic for each in result.topics[:MAX_RELATED_TOPICS]]
    return [Link(f"Related: {topic.label}", View.of_topic(topic.number)) for topic in related]
