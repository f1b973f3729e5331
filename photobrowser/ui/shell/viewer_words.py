"""Marking on the viewed photo the words that the search has found in it."""

from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.viewer.viewer import Viewer


def mark_words(browser: Browser, viewer: Viewer) -> None:
    """From now on. The details panel reads them for the viewed photo, also while it is closed."""
    section = browser.details.photo.text

    def follow() -> None:
        is_viewed = browser.is_viewing and section.found.path == viewer.at.path
        is_wanted = is_viewed and not viewer.slideshow.isActive()
        viewer.stage.marks.show_boxes(section.found.boxes if is_wanted else ())

    section.changed.connect(follow)
