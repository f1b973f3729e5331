"""How a long job reports its progress, and how it is cancelled."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum


class Stage(StrEnum):
    """The stages of indexing. Programs see their wording in `Progress.stage`, so it stays as it is."""

    WAITING = "Waiting for another photobrowser that is indexing this folder"
    UPGRADING = "Upgrading the library"
    FINDING = "Looking for photos"
    READING_CAPTIONS = "Reading captions"
    READING_TABLES = "Reading caption tables"
    INDEXING_WORDS = "Indexing words"
    DOWNLOADING = "Downloading networks (MB)"
    RETRYING = "Waiting to try the download again"
    PREPARING = "Preparing networks"
    ANALYSING = "Analysing photos"
    APPLYING_MODEL = "Applying the model"
    ANALYSING_CAPTIONS = "Analysing captions"
    LEARNING_WORDS = "Learning your words"  # no longer reported; programs may still compare a stage with it
    FINDING_DUPLICATES = "Looking for duplicates"
    FINDING_TOPICS = "Finding topics"
    ANALYSING_IN_DETAIL = "Analysing in detail"
    READING_TEXT = "Reading text in pictures"


@dataclass(frozen=True)
class Progress:
    """`done` of `total` units of a stage. A total of 0 means that the amount of work is unknown."""

    stage: str
    done: int = 0
    total: int = 0
    beside: "Progress | None" = None  # a download that goes on at the same time
    work_left: float | None = None  # where some units take far longer than others; in any measure

    def __post_init__(self) -> None:
        object.__setattr__(self, "stage", str(self.stage))  # a plain string, also where a `Stage` was given


Report = Callable[[Progress], None]


def ignore(progress: Progress) -> None:
    """A report that goes nowhere."""


class Cancelled(Exception):
    """The job was asked to stop. What it had finished is stored."""


class Control:
    """Cancels a job from another thread. Every job resumes where it stopped, so this is also its pause."""

    def __init__(self) -> None:
        self._cancelled = False

    def cancel(self) -> None:
        self._cancelled = True

    def check(self) -> None:
        """Called by the job: raises `Cancelled` once it is cancelled."""
        if self._cancelled:
            raise Cancelled


class Pace:
    """Estimates the time left in a stage from its speed so far."""

    def __init__(self, unit: str = "") -> None:
        self._unit = unit
        self._start: tuple[float, Progress] | None = None
        self._beside: Pace | None = None

    def restart(self) -> None:
        self._start = None
        self._beside = None

    def describe(self, progress: Progress, now: float) -> str:
        """For example "Analysing photos: 3,120 of 8,000, about 2 min left"."""
        text = self._describe_stage(progress, now)
        if progress.beside is None:
            return text
        self._beside = self._beside or Pace()
        return f"{text} · {self._beside.describe(progress.beside, now)}"

    def _describe_stage(self, progress: Progress, now: float) -> str:
        if not progress.total:
            return f"{progress.stage}…"
        # The first unit also pays for starting the workers, so the clock starts after it.
        start = self._start[1] if self._start else progress
        is_same = (start.stage, start.total) == (progress.stage, progress.total)
        is_same &= (start.work_left is None) == (progress.work_left is None)
        if self._start is None or not is_same or not start.done:
            self._start = now, progress
        text = f"{progress.stage}: {progress.done:,} of {progress.total:,} {self._unit}".rstrip()
        elapsed, done = now - self._start[0], _left(self._start[1]) - _left(progress)
        if elapsed < 2 or done <= 0 or progress.done >= progress.total:
            return text
        return f"{text}, {about(elapsed / done * _left(progress))} left"


def _left(progress: Progress) -> float:
    return progress.total - progress.done if progress.work_left is None else progress.work_left


def about(seconds: float) -> str:
    if seconds < 55:
        return f"about {max(5, 5 * round(seconds / 5))} s"
    if seconds < 90 * 60:
        return f"about {round(seconds / 60)} min"
    return f"about {seconds / 3600:.1f} h"
