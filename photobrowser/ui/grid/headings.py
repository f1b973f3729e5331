"""What stands over each group of photos: a day and where it was spent, or a section's title."""

from dataclasses import dataclass
from datetime import date

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from photobrowser.learning.arrays import Integers
from photobrowser.phrases import WEEKDAY_NAMES, listed
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.places import Addresses
from photobrowser.ui.grid import timeline
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.badges import DISC
from photobrowser.ui.grid.layout import HEADING, MARGIN, GridLayout
from photobrowser.ui.grid.lines import GAP, Heading
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.drawing import bold
from photobrowser.ui.widgets.text import readable

WEEKDAYS = tuple(name[:3] for name in WEEKDAY_NAMES)
MAX_NAMED_PLACES = 3
MAX_PLACE_CHARACTERS = 200  # more than fit, and quick to measure
# In pixels:
TITLE_SIZE = 13
PLACE_SIZE = 12
PLACE_GAP = 10  # after the title
TICK_GAP = 6  # after the text
FOOT = 8  # from the baseline to the pictures
SECOND_LINE = 15
FADE = 30  # of its last photos, over which a heading that stays in sight fades with them
TUCKED = 6  # of the blank top of a heading that stays in sight


@dataclass(frozen=True)
class KnownPlaces:
    """They load after the photos are shown, so they may be those of an earlier catalogue."""

    catalogue: Catalogue
    addresses: Addresses

    def named(self, photos: Integers) -> str:
        """Such as "Edinburgh and Stirling", the place of the most photos first."""
        known = self.catalogue.row_of_photo
        rows = known[photos[photos < len(known)]]
        ids, counts = np.unique(self.addresses.ids[rows[rows >= 0]], return_counts=True)
        totals: dict[str, int] = {}
        visited = set()
        for number, count in zip(ids.tolist(), counts.tolist(), strict=True):
            if address := self.addresses.by_id.get(number):
                parts = (address.city, address.district, address.location, address.region, address.country)
                if name := next((part.text for part in parts if part.text), ""):
                    totals[name] = totals.get(name, 0) + count
                    if not address.is_near:
                        visited.add(name)
        names = sorted(totals, key=lambda name: (name not in visited, -totals[name], name))
        return _first_few([name if name in visited else f"near {name}" for name in names])


def _first_few(names: list[str]) -> str:
    if len(names) > MAX_NAMED_PLACES:
        names = [*names[: MAX_NAMED_PLACES - 1], f"{len(names) - MAX_NAMED_PLACES + 1} more"]
    return listed(names)


def day_title(number: int) -> str:
    """20150516 as "Sat 16 May 2015"."""
    if not number:
        return timeline.NO_DATE
    day = date(number // 10_000, number // 100 % 100, number % 100)
    return f"{WEEKDAYS[day.weekday()]} {day.day} {timeline.month_name(number // 100)[:3]} {day.year}"


class Titles:
    """Each is made when it first comes into sight."""

    def __init__(self, arrangement: Arrangement, places: KnownPlaces | None) -> None:
        self._arrangement = arrangement
        self._places = places
        self._made = {section.start: (section.title, "") for section in arrangement.sections if section.title}

    def at(self, start: int) -> tuple[str, str]:
        """The title and the place of the group that starts at this position."""
        if start not in self._made:
            arrangement = self._arrangement
            starts = arrangement.day_starts
            following = int(np.searchsorted(starts, start, "right"))
            rows = arrangement.rows[
                start : starts[following] if following < len(starts) else arrangement.matches
            ]
            day = int(arrangement.catalogue.day_numbers[rows[0]])
            place = self._places.named(arrangement.catalogue.covers[rows]) if self._places and day else ""
            self._made[start] = day_title(day), readable(place[:MAX_PLACE_CHARACTERS]).replace("\n", " ")
        return self._made[start]


@dataclass(frozen=True)
class Band:
    """The headings over one line."""

    headings: list[Heading]
    bottom: int
    is_pinned: bool = False
    opacity: float = 1
    following: int = 0  # the top of the next band, for one that fades


def bands(sheet: GridLayout, height: int) -> list[Band]:
    """Those in sight. The one whose photos are at the top stays there, until the next pushes it out."""
    lines = list(sheet.lines(0, height))
    found = [Band(line.headings, y) for line, y in lines if line.headings]
    rest = HEADING - TUCKED
    if not lines:
        return found
    first, top = lines[0]
    if first.headings and top >= rest:
        return found
    if first.headings:
        del found[0]
    if pinned := sheet.headings_over(first):
        end = found[0].bottom - HEADING if found else height
        left = end - GAP - sheet.below - rest  # of its pictures
        opacity = min(max(left / FADE, 0), 1)
        found.insert(0, Band(pinned, min(rest, end), is_pinned=True, opacity=opacity, following=end))
    return found


@dataclass(frozen=True)
class HeadingText:
    """One heading as it is drawn. The points are on the baselines, and y is 0 at its band's bottom."""

    position: int
    room: QRect
    title: str
    title_at: QPoint
    place: str
    place_at: QPoint
    tick: QRect  # after the text, or over its end where there is no room


def texts_of(band: Band, titles: Titles, font: QFont) -> list[HeadingText]:
    """A place stands after its day. Where one has no room there, all of the line stand under their days."""
    for_title, for_place = map(QFontMetrics, _fonts(font))
    texts = [(heading, *titles.at(heading.position)) for heading in band.headings]
    is_stacked = any(
        place
        and for_title.horizontalAdvance(title) + PLACE_GAP + for_place.horizontalAdvance(place) > each.width
        for each, title, place in texts
    )
    baseline = -FOOT
    found = []
    for heading, title, place in texts:
        room = QRect(MARGIN + heading.left, -HEADING, heading.width, HEADING)
        if for_title.horizontalAdvance(title) > heading.width and title.startswith(WEEKDAYS):
            title = title.partition(" ")[2]
        title = for_title.elidedText(title, Qt.TextElideMode.ElideRight, heading.width)
        title_at = QPoint(room.x(), baseline - (SECOND_LINE if is_stacked else 0))
        length = for_title.horizontalAdvance(title)
        indent = 0 if is_stacked else length + PLACE_GAP
        if place:
            place = for_place.elidedText(place, Qt.TextElideMode.ElideRight, heading.width - indent)
            length = max(length, indent + for_place.horizontalAdvance(place))
        left = room.x() + min(length + TICK_GAP, heading.width - DISC)
        tick = QRect(left, (title_at.y() + baseline - TITLE_SIZE - DISC) // 2 + 2, DISC, DISC)
        place_at = QPoint(room.x() + indent, baseline)
        found.append(HeadingText(heading.position, room, title, title_at, place, place_at, tick))
    return found


def _fonts(font: QFont) -> tuple[QFont, QFont]:
    """Of a title, and of a place."""
    strong = bold(font)
    strong.setPixelSize(TITLE_SIZE)
    quiet = QFont(font)
    quiet.setPixelSize(PLACE_SIZE)
    return strong, quiet


def paint(painter: QPainter, band: Band, texts: list[HeadingText], width: int) -> None:
    painter.save()
    if band.is_pinned:
        painter.fillRect(QRect(0, 0, width, max(band.bottom, 0)), theme.colour("ground"))
    if band.opacity < 1:  # or the captions of hidden photos would be left alone
        painter.setOpacity(1 - band.opacity)
        painter.fillRect(QRect(0, 0, width, max(band.following, 0)), theme.colour("ground"))
    painter.setOpacity(band.opacity)
    painter.translate(0, band.bottom)
    strong, quiet = _fonts(painter.font())
    for each in texts:
        painter.setFont(strong)
        painter.setPen(theme.colour("ink"))
        painter.drawText(each.title_at, each.title)
        if each.place:
            painter.setFont(quiet)
            painter.setPen(theme.colour("muted"))
            painter.drawText(each.place_at, each.place)
    painter.restore()
