"""What videos and the reading of text give and cost, as the settings and the offers of them all say."""

import numpy as np

from photobrowser.extras import TEXT, VIDEOS, Extra
from photobrowser.jobs import about
from photobrowser.networks.ocr import SCRIPTS
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.videos import videos_of

VIDEOS_BENEFIT = (
    "A video is found by what its frames show, and takes captions, marks and albums like a photo."
)


def advice(extra: Extra) -> str:
    """The command gets a line of its own, or Qt would wrap it after the full stop that it holds."""
    return extra.advice.replace(": pip ", ":\npip ")


def count_photos(snapshot: Snapshot) -> int:
    """Without the videos, in which no text is read."""
    return int(np.count_nonzero(~videos_of(snapshot).is_video))


def describe_reading(unread: int) -> str:
    from photobrowser.indexing.picture_text.reading_text import (
        expected_seconds,
    )  # late, so as not to slow the launch

    cost = "Your photos have all been read."
    if unread:
        cost = f"It takes {about(expected_seconds(unread))} in the background."
    return f"Receipts, signs and screenshots are then found by their words. {cost} {SCRIPTS}"


def about_text(unread: int) -> str:
    if not TEXT.is_installed:
        return advice(TEXT)
    return f"{describe_reading(unread)} Turning it off takes the text out of search, and keeps it for later."


def about_videos() -> str:
    if not VIDEOS.is_installed:
        return advice(VIDEOS)
    return (
        f"{VIDEOS_BENEFIT} Turning this off takes them out of the library. What you typed for them is kept."
    )
