"""What a view says where it lacks videos, text in pictures or the look of photos: off, or not ready."""

from dataclasses import dataclass

import numpy as np

from photobrowser.extras import TEXT, VIDEOS, Extra
from photobrowser.phrases import counted
from photobrowser.search.facets import kind
from photobrowser.ui.views.result import ViewResult

OFFERS = {TEXT: "Read the text…", VIDEOS: "Include videos"}


@dataclass(frozen=True)
class Notice:
    title: str = ""  # for an empty page, where what is off is the whole reason for that
    text: str = ""
    offers: tuple[Extra, ...] = ()


def notice(result: ViewResult) -> Notice:
    state = result.state
    videos = of_videos(state.videos_left_out)
    if state.videos_left_out and not len(result.library.snapshot) and not result.library.hidden_count:
        return Notice("Only videos in this folder", videos, (VIDEOS,))
    search = result.search
    if search is None:
        return Notice()
    asks_for_text = any(each.facet.key == "text" for each in search.query.filters)
    if asks_for_text and not state.text:
        return Notice(
            "Text in pictures is not read", "“text:” finds words only once they have been read.", (TEXT,)
        )
    if any(map(kind.asks_for_videos, search.query.filters)):  # in which no text is read
        return Notice("Videos are turned off", videos, (VIDEOS,)) if state.videos_left_out else Notice()
    has_words = bool(search.query.sentence) and not result.view.like
    if (has_words or result.view.like) and not result.is_analysed:
        return Notice("", "Not all photos are analysed yet, so more may be found later.")
    said = []
    offers = []
    if state.unread and (has_words or asks_for_text):
        said.append("Text in pictures is not all read yet.")
    if has_words and not result.sides.count:
        if not state.text:
            said.append("Text in pictures is not searched.")
            offers.append(TEXT)
        if state.videos_left_out:
            said.append(videos)
            offers.append(VIDEOS)
    return Notice("", " ".join(said), tuple(offers))


def of_videos(count: int) -> str:
    return f"{counted(count, 'video is', 'videos are')} left out of this library."


def only_text_came(before: ViewResult, now: ViewResult) -> bool:
    old = before.library.snapshot.catalogue
    new = now.library.snapshot.catalogue
    return (
        now.state.unread < before.state.unread
        and bool(now.state.text)
        and np.array_equal(old.pictures, new.pictures)
        and np.array_equal(old.text_ids, new.text_ids)
    )
