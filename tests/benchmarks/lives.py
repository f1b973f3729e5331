"""Simulated lives whose trips are known: everyday photos, parties, work, journeys, and strays among them."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np

from tests.travels import HAMBURG, MUNICH, Taken, Town

START = datetime(2010, 1, 1)
YEAR = 365
PARTIES = ["Anna's birthday", "Wedding of Tom", "Garden", "Football final", "New flat", "Summer party"]


@dataclass(frozen=True)
class Habits:
    years: int = 8
    everyday: float = 1.5  # photos of an average day at home
    on_trips: float = 25.0  # photos of an average day away
    positions_since: float = 0.0  # the share of the years that have none
    camera: float = 0.0  # the share of photos that come from a camera without positions
    albums: bool = False  # trips and parties have folders of their own
    commutes: bool = False
    moves: bool = False
    travels: bool = True


LIVES = {
    "a phone": Habits(),
    "a phone, seldom used": Habits(everyday=0.15, on_trips=5),
    "a phone and a camera": Habits(camera=0.7),
    "commutes and moves house": Habits(commutes=True, moves=True),
    "only holidays": Habits(everyday=0),
    "no positions, albums": Habits(positions_since=1, albums=True),
    "no positions, no albums": Habits(positions_since=1),
    "positions in the later years": Habits(positions_since=0.5, albums=True),
}


class Life:
    """`trips` has for each photo the number of its trip, or -1. `lengths` has each trip's days."""

    def __init__(self, habits, seed):
        self.habits = habits
        self.chance = np.random.default_rng(seed)
        self.photos = []
        self.trips = []
        self.lengths = []
        day = 0
        while day < habits.years * YEAR:
            day += self._trip(day) + 1 if habits.travels and self._leaves(day) else 0
            self._at_home(day)
            day += 1

    def _leaves(self, day):
        weekday = self._date(day).weekday()
        return self.chance.random() < (0.004, 0.004, 0.004, 0.004, 0.04, 0.1, 0.04)[weekday]

    def _date(self, day):
        return START + timedelta(day)

    def _home(self, day):
        return MUNICH if self.habits.moves and day > 0.6 * self.habits.years * YEAR else HAMBURG

    def _count(self, mean):
        """Some days have several times the mean, and many have none."""
        return self.chance.poisson(mean * self.chance.gamma(1.5, 1 / 1.5))

    def _from(self, town, km):
        bearing = self.chance.uniform(0, 2 * math.pi)
        latitude = float(np.clip(town.latitude + km * math.cos(bearing) / 111, -80, 80))
        longitude = town.longitude + km * math.sin(bearing) / 111 / math.cos(math.radians(town.latitude))
        name = f"{latitude:.0f} {longitude:.0f}"
        return Town(name, name, f"{latitude // 8} {longitude // 8}", latitude, (longitude + 180) % 360 - 180)

    def _take(self, day, count, town, trip=-1, title="", hours=(8, 22), has_position=True):
        habits = self.habits
        date = self._date(day)
        folder = f"{date:%Y}/{title if title and habits.albums else f'{date:%m}'}"
        is_late = day >= habits.positions_since * habits.years * YEAR and habits.positions_since < 1
        camera = self.chance.beta(2 * habits.camera, 2 - 2 * habits.camera) if habits.camera else 0.05
        for hour in self.chance.uniform(*hours, count):
            where = town if is_late and has_position and self.chance.random() > camera else None
            time = (date + timedelta(hours=hour)).replace(microsecond=0)
            key = f"{len(self.photos):032x}"
            self.photos.append(Taken(f"{folder}/IMG_{len(self.photos)}.jpg", time, where, key))
            self.trips.append(trip)

    def _at_home(self, day):
        habits = self.habits
        home = self._home(day)
        date = self._date(day)
        if not habits.everyday:
            return
        is_weekend = date.weekday() >= 5
        count = self._count(habits.everyday * (2 if is_weekend else 0.6))
        self._take(day, count, self._from(home, self.chance.exponential(6)))
        if habits.commutes and not is_weekend:
            self._take(day, self._count(0.5), home._replace(latitude=home.latitude + 0.7), hours=(9, 17))
        if date.month == 12 and date.day in (24, 25, 26):
            self._take(day, self._count(habits.on_trips / 2), home, title=f"{date:%Y} Christmas")
        elif is_weekend and self.chance.random() < 0.06:
            title = f"{date:%Y-%m} {self.chance.choice(PARTIES)}"
            self._take(day, self._count(habits.on_trips), self._from(home, 10), title=title)
        if self.chance.random() < 0.01:  # sent from far away
            self._take(day, 1, self._from(home, self.chance.uniform(100, 5000)))

    def _trip(self, first):
        """Returns its days."""
        kind = self.chance.choice(["day out", "weekend", "holiday", "far"], p=[0.35, 0.3, 0.27, 0.08])
        (shortest, longest), km = {
            "day out": ((1, 1), (60, 200)),
            "weekend": ((2, 4), (80, 700)),
            "holiday": ((5, 15), (300, 2500)),
            "far": ((12, 30), (4000, 9000)),
        }[kind]
        days = int(self.chance.integers(shortest, longest + 1))
        number = len(self.lengths)
        self.lengths.append(days)
        home = self._home(first)
        town = self._from(home, self.chance.uniform(*km))
        title = f"{self._date(first):%Y-%m} {''.join(self.chance.choice(list('bdfgkloprau'), 7)).title()}"
        rate = self.habits.on_trips * self.chance.lognormal(-0.18, 0.6)
        for day in range(first, first + days):
            if day > first and self.chance.random() < 0.25:
                town = self._from(town, self.chance.uniform(0, km[0] / 2))
            if days < 3 or self.chance.random() > 0.15:  # a day at the pool
                self._take(day, self._count(rate), town, number, title, hours=(9, 20))
            if self.habits.everyday and days > 2 and self.chance.random() < 0.04:  # sent from home
                self._take(day, int(self.chance.integers(1, 3)), home)
        return days - 1
