"""The orders in which a view's photos can stand."""

from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import Order

_PLAIN: dict[Order, str] = {"newest": "Newest first", "oldest": "Oldest first", "name": "By name"}


def offered(result: ViewResult) -> dict[Order, str]:
    """With their names. "best" is a view's own order, and is left out where that is just by date."""
    if result.ordering_album:
        return {"best": "Album order", **_PLAIN}
    if result.is_ranked or result.view.topic is not None:
        return {"best": "Best first", **_PLAIN}
    return _PLAIN


def in_force(result: ViewResult) -> Order:
    view = result.view
    return view.order if view.order in offered(result) else view.date_order
