"""The cards of all albums."""

from collections.abc import Sequence

from photobrowser.search.overview import Overview
from photobrowser.ui.views import counts, titles
from photobrowser.ui.views.cards.card import Card, CardGroup
from photobrowser.ui.views.view import View


def of_albums(overview: Overview) -> Sequence[CardGroup]:
    """By name."""
    cards = tuple(
        Card(
            View.of_album(album.id),
            album.name,
            titles.days_of(overview.snapshot.catalogue, album.rows),
            len(album.rows),
            counts.of_rows(overview.snapshot, album.rows),
            () if album.cover is None else (album.cover,),
        )
        for album in overview.marks.albums
    )
    return [CardGroup("", cards, is_small=True)] if cards else []
