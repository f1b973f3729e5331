"""What a screen reader is told of a grid: which of its photos are listed, and the words for each."""

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.phrases import counted, photos_and_videos
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.headings import day_title
from photobrowser.ui.grid.videos import live_video
from photobrowser.ui.widgets.text import readable, shortened

# A screen reader asks for the children of a list one by one, so a long one would stall it. These are chosen:
STRETCH = 200  # photos; the stretch at the top of the grid is listed, with one before and two after it
MAX_LISTED_TICKS = 500  # beyond those stretches
MAX_CAPTION_CHARACTERS = 300


def listed(count: int, top: int, current: int | None, selected: Integers) -> Integers:
    """The positions around `top`, and those of the current and the selected photos wherever they are."""
    length = 4 * STRETCH
    start = max(min((top // STRETCH - 1) * STRETCH, count - length), 0)
    around = np.arange(start, min(start + length, count))
    others = np.append(selected[:MAX_LISTED_TICKS], [] if current is None else [current])
    return np.union1d(around, others.astype(int))


def count(arrangement: Arrangement) -> str:
    videos = arrangement.videos.count(arrangement.rows) if arrangement.videos else 0
    return photos_and_videos(len(arrangement.rows), videos)


def name(arrangement: Arrangement, position: int, caption: str) -> str:
    """Such as "Low tide, Sat 16 May 2015, favourite, 4 stars". A file's name stands in for a caption."""
    catalogue = arrangement.catalogue
    row = int(arrangement.rows[position])
    stars, is_favourite = arrangement.marks_at(position)
    parts = [shortened(caption, MAX_CAPTION_CHARACTERS) or catalogue.paths[row].rpartition("/")[2]]
    if video := arrangement.video_at(position):
        parts.append(video.spoken)
    elif live_video(catalogue, row):
        parts.append("Live Photo")
    if catalogue.is_dated[row]:
        parts.append(day_title(int(catalogue.day_numbers[row])))
    if is_favourite:
        parts.append("favourite")
    if stars:
        parts.append(counted(stars, "star"))
    if copies := catalogue.copies.get(row):
        parts.append(counted(len(copies) + 1, "file"))
    if arrangement.is_guess(row):
        parts.append("guess")
    return readable(", ".join(parts))
