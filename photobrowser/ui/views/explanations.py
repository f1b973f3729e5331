"""Saying in plain words what a view holds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.photos.finding import ONLY_IN_CLOUD
from photobrowser.phrases import counted, quoted
from photobrowser.search import notices
from photobrowser.search.examples import Example
from photobrowser.search.facets import favourite, on_this_day
from photobrowser.search.ranking.pacing import FIRST
from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.search.sides import MAX_SIMILAR, matching
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.views import counts, left_out
from photobrowser.ui.views.map_view import with_positions
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import View


@dataclass(frozen=True)
class Heading:
    title: str
    note: str = ""  # in fainter letters


def search_hint(view: View, examples: Sequence[Example]) -> str:
    if view.like and not view.is_about_topics:
        return "Add words to steer the search"
    if view.chosen:
        return "Search among these photos"
    suggested = ", ".join(each.text for each in examples)
    return f"Search your photos: {suggested}…" if suggested else "Search your photos"


def heading(result: ViewResult, arrangement: Arrangement) -> Heading:
    view = result.view
    name = view.like_name
    if view.mode == "topics":
        count = len(result.overview.listed)
        return Heading("Topics", counted(count, "topic") if count else "")
    if view.mode == "places":
        count = sum(len(group.cards) for group in result.cards)
        return Heading("Places", counted(count, "place") if count else "")
    if view.mode == "trips":
        return Heading("Trips", counted(len(result.trips), "trip") if result.trips else "")
    if view.mode == "albums":
        count = len(result.marks.albums)
        return Heading("Albums", counted(count, "album") if count else "")
    if view.mode == "duplicates":
        return Heading("Duplicates", counted(len(result.duplicates), "group") if result.duplicates else "")
    if view.mode == "map":
        return _on_the_map(result, arrangement)
    if view.mode == "topics of photo":
        return Heading(f"Topics of {name}", "each with its most typical photos")
    if view.mode == "compare" and result.is_ranked:
        photos = counts.of_rows(result.snapshot, result.sides.rows)
        if view.like or result.in_topic:
            return Heading(f"Like {name}" if view.like else _title(result), f"{photos}, by what finds them")
        return (
            Heading(photos, "In columns, by what finds them")
            if result.sides.count
            else Heading("Nothing fits")
        )
    if not view.is_search:
        return Heading(_title(result), _count(result, arrangement))
    if not len(arrangement.rows):
        return Heading("")  # the empty page says it
    if not arrangement.matches:
        so_far = "" if result.is_analysed else " so far"
        title = f"Nothing is much like {name}" if view.like else "Nothing fits"
        if not view.like and result.is_ranked and result.sides.count and arrangement.blend != DEFAULT_BLEND:
            title = f"No {_leading_side(arrangement)} fits"
        return Heading(title, f"These are the nearest {_kinds(result, arrangement)}{so_far}")
    if view.like and arrangement.matches == MAX_SIMILAR:
        return Heading(f"Like {name}", f"the {MAX_SIMILAR} that are most alike")
    if view.like:
        return Heading(f"Like {name}", _matches(result, arrangement))
    return Heading(counted(arrangement.matches, "match", "matches"))


def _count(result: ViewResult, arrangement: Arrangement) -> str:
    """Away from its middle, the slider shows other photos than a topic has."""
    if result.in_topic is None or arrangement.blend == DEFAULT_BLEND:
        photos = _matches(result, arrangement)
        return f"{photos} · hidden" if result.topic and result.topic.is_hidden else photos
    side = _leading_side(arrangement)
    others = np.count_nonzero(~np.isin(arrangement.rows[: arrangement.matches], result.scope, kind="table"))
    own = f"{arrangement.matches - others:,} of its {counts.total_of_rows(result.snapshot, result.scope)}"
    return f"By {side}: {own}, and {counted(int(others), 'other')}" if others else f"By {side}: {own}"


def _matches(result: ViewResult, arrangement: Arrangement) -> str:
    return counts.of_rows(result.snapshot, arrangement.rows[: arrangement.matches])


def _kinds(result: ViewResult, arrangement: Arrangement) -> str:
    return "videos" if 0 < len(arrangement.rows) == result.videos.count(arrangement.rows) else "photos"


def _leading_side(arrangement: Arrangement) -> str:
    return "picture" if arrangement.blend < DEFAULT_BLEND else "caption"


def _title(result: ViewResult) -> str:
    return result.topic.label if result.topic else result.title.text  # a hidden topic is in no list


def _on_the_map(result: ViewResult, arrangement: Arrangement) -> Heading:
    title = "Map" if result.view.is_search or result.view.chosen is None else _title(result)
    rows = arrangement.rows[: arrangement.matches]
    count = len(with_positions(result, arrangement))
    all_of_them = (
        counted(len(rows), "match", "matches")
        if result.view.is_search
        else counts.total_of_rows(result.snapshot, rows)
    )
    if count == len(rows):
        return Heading(title, all_of_them)
    if not count:
        return Heading("Nothing to put on the map", f"{all_of_them}, without a position")
    return Heading(title, f"{count:,} of {all_of_them} {'has' if count == 1 else 'have'} a position")


def second_line(result: ViewResult) -> str:
    """Under the title. The words of a topic that was made from a search may only repeat its name."""
    if result.search:
        return ""
    if result.topic is None:
        return result.title.second_line
    words = " · ".join(result.topic.words)
    return "" if words.casefold() == result.topic.label.casefold() else words


def remarks(result: ViewResult) -> str:
    search = result.search
    snapshot = result.snapshot
    if search is None:
        return ""
    found = search.found
    said = []
    if search.inferred:
        why = "This photo has no caption" if snapshot.is_written.any() else "Nothing is captioned"
        said.append(
            f"{why}, so the caption side uses words inferred from the picture: {', '.join(search.inferred)}."
        )
    if found.guessed is not None and found.guessed.any():
        said.append(
            f"Guesses look like the photos that you captioned {quoted(found.own_words)}. "
            "They go by the whole picture, not by faces."
        )
    matches = _default_matches(result)
    if result.is_ranked and (count := result.words_read.among(matches)):
        where = "each match" if count == len(matches) else f"{count:,} of the matches"
        said.append(f"Words of the search were read in {where}.")
    return " ".join(said)


def _default_matches(result: ViewResult) -> Integers:
    assert result.found
    if not result.words_read.fits:
        return np.zeros(0, np.int64)
    return np.flatnonzero(matching(result.found.scores, DEFAULT_BLEND))


def unknown_words(result: ViewResult) -> str:
    search = result.search
    if search is None or not search.found.unknown:
        return ""
    return notices.unknown_words(search.query.sentence, search.found.unknown)


def why_no_blend(result: ViewResult) -> str:
    """Why the slider is switched off."""
    if result.found is None:
        if result.topic and not len(result.topic.rows):
            return "No photos here"
        return "Nothing is captioned" if result.topic else "Search, then slide"
    scores = result.found.scores
    if not result.is_ranked:
        return "Add words, then slide"
    if not scores.written.any():
        return "Nothing is captioned"
    if not scores.allowed.any():
        return "No photos here"
    return "" if (scores.written & scores.allowed).any() else "None of these is captioned"


def blend_note(result: ViewResult) -> str:
    """Why the slider changes little, on all or half of its way."""
    if why_no_blend(result) or not result.is_analysed:  # it is too early to say what the pictures find
        return ""
    assert result.found
    scores = result.found.scores
    sides = result.sides
    by_picture = sides.picture_only | sides.both
    if not sides.count:
        return ""  # the heading says that nothing fits
    if result.view.mode == "compare":
        has_middle = np.count_nonzero(sides.both | sides.only_together) > 1
        return (
            "Here the slider orders the middle column."
            if has_middle
            else "Leave Compare to see the slider work."
        )
    if not (sides.both | sides.caption_only).any():
        if by_picture.any() and not scores.written[by_picture].any():
            if result.words_read.fits:  # the remarks have said what found them
                return "No caption matches."
            return "No caption matches, and the photos that look like it have none."
        return "No caption matches by itself, so sliding right finds fewer."
    if not by_picture.any():
        return "No picture matches by itself, so sliding left finds fewer."
    if sides.count == np.count_nonzero(sides.both):
        return "Pictures and captions find the same photos, so only their order changes."
    first = [set(scores.best(blend, FIRST).tolist()) for blend in (0, DEFAULT_BLEND)]
    if first[0] == first[1] and np.array_equal(by_picture, matching(scores, DEFAULT_BLEND)):
        return "Left of the middle, sliding brings nothing new: the pictures find the same photos."
    return ""


def nothing_here(result: ViewResult, is_indexing: bool) -> Heading:
    view = result.view
    if about_marks := _nothing_marked(result):
        return about_marks
    if not len(result.snapshot):
        if is_indexing:
            return Heading("Looking for photos…", "They appear here as they are found.")
        for each in result.state.warnings:
            if each.reason.endswith(ONLY_IN_CLOUD):
                return Heading("The photos are not on this computer", f"{each.reason}.")
        return Heading(
            "No photos in this folder", "Copy some into it and they will appear, or open another folder."
        )
    if view.mode == "duplicates" and is_indexing:
        return Heading(
            "No duplicates so far", "Copies and bursts are found once the photos have been analysed."
        )
    if view.mode == "duplicates":
        return Heading("No duplicates", "Identical files, resized copies and bursts would be listed here.")
    if view.mode in ("places", "map", "trips"):
        return _no_whereabouts(view, is_indexing)
    if view.chosen and view.chosen.facet is on_this_day.FACET and not view.is_search:
        return Heading("Nothing on this day", "No photo was taken on this date in an earlier year.")
    if view.chosen == View.videos().chosen and not view.is_search:
        return Heading("No videos", "They are listed here when “Include videos” is on in the settings.")
    if view.chosen == View.paperwork().chosen and not view.is_search:
        so_far = " so far" if is_indexing else ""
        advice = (
            "Screenshots, receipts, tickets and pages are gathered here once the photos have been analysed."
        )
        return Heading(f"No screenshots or documents{so_far}", advice)
    if result.topic and not view.is_search and not is_indexing:
        return Heading(
            "No photos in this topic", "The pencil beside its name shows what can be done with it."
        )
    if view.is_about_topics or (view.topic is not None and not view.is_search):
        if is_indexing:
            return Heading("Topics are on their way", "They are found once the photos have been analysed.")
        advice = "One appears when several photos show the same thing. You can also make one from a search."
        return Heading("No topics yet", advice)
    if not view.is_search:
        return Heading("No photos here any more", "Choose another view in the sidebar.")
    advice = "Try other words, or fewer."
    if view.chosen or (result.search and result.search.query.filters):
        advice = "Remove one of the filters above, or try other words."
    if is_indexing and not left_out.notice(result).text:  # which would say so too
        advice += " More photos are still being analysed."
    return Heading("Nothing fits", advice)


def _nothing_marked(result: ViewResult) -> Heading | None:
    view = result.view
    if not len(result.snapshot) and result.snapshot.is_of_hidden:
        return Heading(
            "No hidden photos", "Select a photo and press H to keep it out of every view and search."
        )
    if view.mode == "albums":
        advice = "Select some photos and press A, or drag them to “New album” in the sidebar."
        return Heading("No albums yet", advice)
    if not len(result.snapshot) and result.library.hidden_count:
        return Heading("All photos are hidden", "They are under Hidden in the sidebar.")
    if view.album is not None and result.album is None:
        return Heading("This album is gone", "Its photos are still in the library.")
    if view.is_search:
        return None
    if result.album:
        advice = "Select photos in any view and press A, or drag them to the album's name in the sidebar."
        if result.library.hidden_count:
            advice += " Hidden photos are not shown here."
        return Heading("No photos in this album", advice)
    if view.chosen == favourite.CHOICE:
        return Heading("No favourites yet", "Select a photo and press F, or click its heart.")
    return None


def _no_whereabouts(view: View, is_indexing: bool) -> Heading:
    so_far = " so far" if is_indexing else ""
    if view.mode == "trips":
        advice = "One appears for days away from home, or for days with far more photos than usual."
        return Heading(f"No trips{so_far}", advice)
    advice = "Phones record a position with each photo, where that is turned on."
    if view.mode == "map":
        return Heading(f"No photo has a position{so_far}", advice)
    return Heading(f"No places{so_far}", f"{advice} Places that were written in another program count too.")
