"""Renaming a trip, from its card or from its heading."""

from functools import partial

from PySide6.QtCore import QPoint

from photobrowser.library.trip_edits import name_problem
from photobrowser.photos.text import tidy
from photobrowser.phrases import quoted
from photobrowser.search.trips import Trip
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.dialogs import ask_name
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.popups import pop_up_menu


def trip_in_hand(browser: Browser) -> Trip | None:
    """The one that is open, or among all trips the one whose card has the keyboard."""
    if browser.result is None:
        return None
    if browser.result.view.mode == "trips" and (card := browser.pages.trips.current):
        return _trip_of(browser, card.view)
    return browser.result.trip


def _trip_of(browser: Browser, view: View) -> Trip | None:
    every = browser.result.trips if browser.result else ()
    return next((trip for trip in every if View.of_trip(trip) == view), None)


class TripActions:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        browser.pages.trips.menu_requested.connect(self._menu)
        browser.pages.heading.rename_trip.clicked.connect(self.rename_trip_in_hand)

    def rename_trip_in_hand(self) -> None:
        if trip := trip_in_hand(self._browser):
            self._rename(trip)

    def _menu(self, view: View, at: QPoint) -> None:
        if trip := _trip_of(self._browser, view):
            pop_up_menu(self._browser, at, [("Rename…", partial(self._rename, trip))])

    def _rename(self, trip: Trip) -> None:
        browser = self._browser
        assert browser.result

        def save(name: str) -> None:
            if (tidy(name) or trip.found_label) != trip.label:
                browser.leave_search_box()
                work = partial(browser.library.trip_edits.rename, trip, name)
                browser.saver.change_collections("renaming", "Trip renamed", work)

        note = "A name for this trip."
        if trip.names:
            note += f" Leave it empty to have {quoted([trip.found_label])} again."
        problem = partial(name_problem, trip=trip, every=browser.result.trips)
        ask_name(browser, "Rename trip", note, trip.label, problem=problem, then=save)
