"""Holding a view's photos in their order while indexing changes the library beneath them.

A held result is of the library as it is now, so captions, names and counts are current, and a deleted photo
goes. Only the scores are the earlier ones, and new photos wait.
"""

from dataclasses import fields, replace
from typing import Any

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.scores import Scores
from photobrowser.search.sentences import Found
from photobrowser.ui.views.result import ViewResult


def can_hold(earlier: ViewResult, now: ViewResult) -> bool:
    """Searches and topics can be. Where photos are merely listed, a new one disturbs no other's order."""
    return (
        earlier.view.is_same_visit(now.view)
        and earlier.snapshot.version.identity == now.snapshot.version.identity
        and (earlier.search is None) == (now.search is None)
        and (now.search is not None or now.view.topic is not None)
    )


def held(earlier: ViewResult, now: ViewResult, *, but_for_edits: bool = False) -> ViewResult:
    """With `but_for_edits`, a photo whose text has changed gets its present scores."""
    old = earlier.snapshot.catalogue
    new = now.snapshot.catalogue
    sources = earlier_rows(old, new)
    is_known = sources >= 0
    keeps = is_known & (old.text_ids[sources] == new.text_ids) if but_for_edits else is_known
    if earlier.search is None or now.search is None:
        targets = np.full(len(old), -1)
        targets[sources[is_known]] = np.flatnonzero(is_known)
        scope = targets[earlier.scope]
        in_topic = None
        if earlier.in_topic and now.in_topic:
            in_topic = Found(_carried(earlier.in_topic.scores, now.in_topic.scores, sources, keeps))
        return replace(now, scope=scope[scope >= 0], in_topic=in_topic)
    scores = _carried(earlier.search.found.scores, now.search.found.scores, sources, keeps)
    found = replace(now.search.found, scores=scores, unknown=earlier.search.found.unknown)
    if found.guessed is not None:  # a new guess waits too
        was_guessed = earlier.search.found.guessed
        found = replace(found, guessed=None if was_guessed is None else found.guessed & was_guessed[sources])
    search = replace(now.search, found=found, searched_for=earlier.search.searched_for)
    return replace(now, search=search)


def earlier_rows(old: Catalogue, new: Catalogue) -> Integers:
    """For each new row the old one, or -1. It follows a renamed picture, and else an edited file."""
    by_file = np.full(len(new), -1)
    shared = min(len(old.row_of_photo), len(new.row_of_photo))
    were = old.row_of_photo[:shared]
    are = new.row_of_photo[:shared]
    is_in_both = (were >= 0) & (are >= 0)
    by_file[are[is_in_both]] = were[is_in_both]
    is_unchanged = by_file >= 0
    is_unchanged[is_unchanged] = old.pictures[by_file[is_unchanged]] == new.pictures[is_unchanged]
    has_left = old.pictures > 0
    has_left[by_file[is_unchanged]] = False
    row_of_picture = np.full(max(old.pictures.max(initial=0), new.pictures.max(initial=0)) + 1, -1)
    row_of_picture[old.pictures[has_left]] = np.flatnonzero(has_left)
    followed = np.where(is_unchanged, by_file, row_of_picture[new.pictures])
    return np.where((followed >= 0) | np.isin(by_file, followed), followed, by_file)


def _carried(earlier: Scores, now: Scores, sources: Integers, keeps: Flags) -> Scores:
    changes: dict[str, Any] = {}
    for field in fields(Scores):
        old = getattr(earlier, field.name)
        new = getattr(now, field.name)
        if isinstance(old, np.ndarray):
            changes[field.name] = np.where(
                keeps, old[sources], np.zeros((), old.dtype) if new is None else new
            )
    changes["allowed"] &= sources >= 0
    return replace(earlier, **changes)
