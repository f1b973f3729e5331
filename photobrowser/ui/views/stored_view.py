"""A view as JSON, and back again in a library that may have changed meanwhile."""

from dataclasses import replace
from typing import Any, get_args

from photobrowser.errors import PhotobrowserError
from photobrowser.search import topics
from photobrowser.search.facets import FACETS, area, on_this_day
from photobrowser.search.facets import topic as topic_facet
from photobrowser.search.facets.facet import Choice, Facet
from photobrowser.search.query import MAX_CHARACTERS
from photobrowser.search.snapshot import Snapshot
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import Mode, Order, View


def as_stored(result: ViewResult) -> dict[str, Any]:
    view = result.view
    stored: dict[str, Any] = {
        "mode": view.mode,
        "text": view.text,
        "like": view.like,
        "order": view.order,
        "weaker": view.shows_weaker,
        "area": view.area.id if view.area else None,
    }
    if view.chosen:
        # A topic gets another number with each fit, which the command line can make between two launches.
        id = result.topic.label if result.topic else view.chosen.id
        stored |= {"facet": _name(view.chosen.facet), "id": id}
    return stored


def view_in(stored: dict[str, Any], snapshot: Snapshot) -> View | None:
    """None where it makes no sense, is of hidden photos, or is of something that has gone."""
    try:
        view = _read(stored, snapshot)
        return view if _is_there(view, snapshot) and not view.request.is_for_hidden else None
    except (LookupError, TypeError, ValueError, OverflowError, PhotobrowserError):
        return None


def _read(stored: dict[str, Any], snapshot: Snapshot) -> View:
    mode, text, like, order = (stored[key] for key in ("mode", "text", "like", "order"))
    if mode not in get_args(Mode) or order not in get_args(Order) or not isinstance(text, str):
        raise ValueError("not a view")
    text.encode()  # JSON allows half of a surrogate pair
    view = View(mode, text[:MAX_CHARACTERS], like, order=order, shows_weaker=stored["weaker"] is True)
    if stored["area"] is not None:
        view = replace(view, area=Choice(area.FACET, str(stored["area"])))
    if "facet" in stored:
        facet = {_name(each): each for each in (*FACETS, area.FACET)}[stored["facet"]]
        view = replace(view, chosen=_choice(facet, str(stored["id"]), snapshot))
    return view


def _choice(facet: Facet, id: str, snapshot: Snapshot) -> Choice | None:
    if facet is topic_facet.FACET:
        numbers = {topic.label: topic.number for topic in topics.of_library(snapshot)}
        return View.of_topic(numbers[id]).chosen
    return View.on_this_day().chosen if facet is on_this_day.FACET else Choice(facet, id)


def _is_there(view: View, snapshot: Snapshot) -> bool:
    """A reference from outside the library is not read again, as its file may be anywhere or gone."""
    if view.like is not None and view.like not in snapshot.catalogue.rows:
        return False
    if view.mode == "topics of photo" and view.like is None:
        return False
    return all(
        len(choice.rows(snapshot)) or any(value.id == choice.id for value in choice.facet.values(snapshot))
        for choice in view.request.chosen
    )


def _name(facet: Facet) -> str:
    """Its key will not do, as facets can share one."""
    return facet.rows.__module__.rpartition(".")[2]
