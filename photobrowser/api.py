"""The public Python API. `photobrowser` exports these names, and the command line is written with them."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np

from photobrowser import extras
from photobrowser.annotations.albums import named
from photobrowser.annotations.marking import Marking
from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.indexing.report import IndexReport
from photobrowser.jobs import Control, Progress, ignore
from photobrowser.library import OpenLibrary
from photobrowser.library.duplicates import spare_paths
from photobrowser.library.folders import PathLike
from photobrowser.networks import engines
from photobrowser.search import trips
from photobrowser.search.request import SearchRequest, SearchResult, answer
from photobrowser.search.scores import DEFAULT_BLEND, shown
from photobrowser.search.suggestions import Suggestions, suggest
from photobrowser.search.videos import videos_of
from photobrowser.store.listing import Photo
from photobrowser.store.listing import Place as Place
from photobrowser.store.settings import MAX_TOPICS
from photobrowser.system.files import with_home


@dataclass(frozen=True)
class Result:
    """Scores run from 0 to 1. `caption` is None where nothing written applies."""

    path: str
    score: float
    picture: float
    caption: float | None
    copies: tuple[str, ...]  # the other files of its stack
    match: bool  # it is above the cut-off
    guess: bool  # it matches only by looking like photos that bear the word
    time: float | None = None  # only of a video: the second that matched


@dataclass(frozen=True)
class Answer:
    query: str
    results: tuple[Result, ...]
    unknown_words: tuple[str, ...]  # which the engine can find in captions and names, but not in pictures
    searched_for: str | None = None  # the whole query with its spelling corrected, where it was


@dataclass(frozen=True)
class Topic:
    label: str  # its name
    words: tuple[str, ...]
    photos: tuple[str, ...]  # the cover first, and then the most typical

    @property
    def count(self) -> int:
        """Of its photos."""
        return len(self.photos)


@dataclass(frozen=True)
class Trip:
    label: str  # its name
    first: str  # ISO dates
    last: str
    photos: tuple[str, ...]  # oldest first


@dataclass(frozen=True)
class Duplicates:
    kind: str  # "identical", "resized" or "burst"
    photos: tuple[str, ...]  # the best first
    reason: str  # why that is the best, for people


@dataclass(frozen=True)
class MarkReport:
    photos: tuple[str, ...]  # those that now bear the marks
    warnings: tuple[Failure, ...]  # photos that were passed over, and sidecars left unwritten


class Library:
    """The library of a photo folder. Whatever cannot be done raises `PhotobrowserError`."""

    def __init__(self, folder: PathLike) -> None:
        self._folder = Path(with_home(folder)).absolute()
        self._opened: OpenLibrary | None = None

    def index(
        self,
        *,
        engine: Literal["fast", "detailed"] | None = None,
        topics: int | Literal["auto"] | None = None,
        sidecars: bool | None = None,
        videos: bool | None = None,
        text: bool | None = None,
        moved_from: PathLike | None = None,
        add: Iterable[PathLike] = (),
        remove: Iterable[PathLike] = (),
        progress: Callable[[Progress], None] = ignore,
    ) -> IndexReport:
        """Create or update the library. It remembers its folders, and all options but `moved_from`.

        `videos` includes those, and `text` reads the text in pictures. Each needs the extra of its name.
        `add` and `remove` are further folders, whose photos go by their absolute paths.
        """
        from photobrowser.indexing import run  # loads exiv2, which searching does not need
        from photobrowser.indexing.picture_text import reading_text

        if engine not in (None, *engines.names()):
            raise ValueError(f"the engine must be one of {tuple(engines.names())}")
        if topics not in (None, "auto", *range(2, MAX_TOPICS + 1)):
            raise ValueError(f'topics must be "auto" or from 2 to {MAX_TOPICS}')
        if videos:
            extras.VIDEOS.require()
        if text:
            extras.TEXT.require()
        if moved_from is not None:
            OpenLibrary.moved(Path(moved_from), self._folder, progress)
        self._opened = library = OpenLibrary.of(self._folder, create=True, report=progress)
        library.folders.change(add, remove, progress)
        given = {
            "engine": engine,
            "topic_count": topics,
            "sidecars": sidecars,
            "videos": videos,
            "text": text,
        }
        changes: dict[str, object] = {name: value for name, value in given.items() if value is not None}
        if topics == "auto":
            changes["topic_count"] = None
        if changes:
            library.change(**changes)
        report = run.index(library.directory, progress, Control())
        report = reading_text.after_run(library.directory, report, progress, Control())
        if notice := library.typed.restore_notice():
            library.typed.dismiss_restore_notice()
            report = replace(report, warnings=(notice, *report.warnings))
        return report

    def photos(self) -> list[Photo]:
        return self._library.photos()

    def search(
        self,
        query: str,
        *,
        blend: float = DEFAULT_BLEND,
        limit: int | None = None,
        all: bool = False,
        like: PathLike | None = None,
    ) -> Answer:
        """The good matches, best first, or with `all` every photo. `like` adds a photo to the words."""
        result = self._answer(SearchRequest(query, None if like is None else os.fspath(like)))
        results = tuple(_results(result, blend, limit, all))
        return Answer(query, results, tuple(result.found.unknown), result.searched_for)

    def similar(
        self, photo: PathLike, *, blend: float = DEFAULT_BLEND, limit: int | None = 50
    ) -> list[Result]:
        """`photo` is a path relative to the folder, or any picture file."""
        return _results(self._answer(SearchRequest(like=os.fspath(photo))), blend, limit, everything=False)

    def topics(self) -> list[Topic]:
        with self._library.reading() as snapshot:
            paths = snapshot.catalogue.paths
            return [
                Topic(each.label, tuple(each.words), tuple(paths[row] for row in each.rows))
                for each in self._library.topics(snapshot)
                if each.is_listed
            ]

    def trips(self) -> list[Trip]:
        """Newest first."""
        with self._library.reading() as snapshot:
            paths = snapshot.catalogue.paths
            return [
                Trip(each.label, each.first, each.last, tuple(paths[row] for row in each.rows))
                for each in trips.of_library(snapshot)
            ]

    def duplicates(self) -> list[Duplicates]:
        """The groups by kind, and the newest first. Hidden photos are left out."""
        with self._library.reading() as snapshot:
            groups = self._library.duplicates.groups(snapshot)
        return [
            Duplicates(each.kind.value, (each.paths[0], *rest), each.reason)
            for each in groups
            if (rest := spare_paths(self._library.folder, each, each.paths[:1]))
        ]

    def describe(self, photo: PathLike) -> Suggestions:
        with self._library.reading() as snapshot:
            return suggest(snapshot, self._library.references().resolve(snapshot, os.fspath(photo)))

    def set_caption(self, photo: PathLike, caption: str) -> tuple[Failure, ...]:
        """Saved for good once this returns; blank takes it back. Returns the sidecars left unwritten."""
        path = self._library.path_of(os.fspath(photo))
        if path is None:
            raise PhotobrowserError(f"{photo} is not in the library of {self._folder}.")
        return self._library.typed.save_caption_by_name(path, caption).warnings

    def mark(
        self,
        *photos: PathLike,
        rating: int | None = None,
        favourite: bool | None = None,
        hidden: bool | None = None,
        album: str | Iterable[str] = (),
        not_album: str | Iterable[str] = (),
    ) -> MarkReport:
        """Saved for good once this returns. What is not given stays as it is, and a new album is made."""
        found, warnings = self._library.targets_of([os.fspath(each) for each in photos])
        if not photos:
            raise PhotobrowserError("No photo was named.")
        if not found:
            raise PhotobrowserError(f"Cannot mark {warnings[0].path}: {warnings[0].reason}.")
        marking = Marking(rating, favourite, hidden, _names(album), _names(not_album))
        edit = self._library.marks.mark_targets(found, marking)
        known = self._library.typed.marks().albums if marking.not_albums else {}
        warnings += [
            Failure(name, "there is no such album")
            for name in marking.not_albums
            if named(name, known) is None
        ]
        return MarkReport(tuple(each.path for each in found), (*warnings, *edit.warnings))

    def export_captions(self, file: PathLike, *, overwrite: bool = False) -> int:
        """Write every caption to a CSV file, and return how many there are."""
        return self._library.export_captions(Path(file), overwrite=overwrite)

    def export_marks(self, file: PathLike, *, overwrite: bool = False) -> int:
        """Write ratings, favourites, hiding and albums to a CSV file, and return how many photos have any."""
        return self._library.export_marks(Path(file), overwrite=overwrite)

    def _answer(self, request: SearchRequest) -> SearchResult:
        with self._library.reading(request.query.sentence, of_hidden=request.is_for_hidden) as snapshot:
            return answer(snapshot, request, self._library.references())

    @property
    def _library(self) -> OpenLibrary:
        self._opened = self._opened or OpenLibrary.of(self._folder)
        return self._opened


def _names(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _results(result: SearchResult, blend: float, limit: int | None, everything: bool) -> list[Result]:
    if not 0 <= blend <= 1:
        raise ValueError("the blend must be from 0 to 1")
    if limit is not None and limit < 0:
        raise ValueError("the limit must not be negative")
    catalogue = result.snapshot.catalogue
    scores = result.found.scores
    guessed = result.found.guessed
    videos = videos_of(result.snapshot)
    ranking = scores.rank(blend)
    count = len(catalogue) if everything else ranking.matches
    count = count if limit is None else min(count, limit)
    rows = ranking.first(max(count, ranking.matches) if result.ordering_album else count)
    rows = np.concatenate([result.in_order(rows[: ranking.matches]), rows[ranking.matches :]])[:count]
    mixed = shown(ranking.mixed[rows]).tolist()
    picture = shown(scores.picture[rows]).tolist()
    caption = shown(scores.caption[rows]).tolist()
    return [
        Result(
            catalogue.paths[row],
            mixed[rank],
            picture[rank],
            caption[rank] if scores.written[row] else None,
            tuple(catalogue.copies.get(row, ())),
            rank < ranking.matches,
            guessed is not None and bool(guessed[row]),
            result.found.frames.get(row, videos.poster(row)).second if videos.is_video[row] else None,
        )
        for rank, row in enumerate(rows.tolist())
    ]
