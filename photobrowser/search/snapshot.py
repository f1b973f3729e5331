"""All that search reads of a library at one revision of its index.

Its parts load when first asked for, through the search's read transaction, and are kept for later searches.
A snapshot holds either the hidden photos or all the others, so nothing that reads one can mix them up.
"""

import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

import numpy as np

from photobrowser.annotations.corrections import Correction
from photobrowser.annotations.held_marks import HeldMarks
from photobrowser.errors import PhotobrowserError
from photobrowser.learning.arrays import Flags, Floats
from photobrowser.networks import engines, kcca_model
from photobrowser.networks.analyser import Analyser, Space
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.recent import RecentFlags
from photobrowser.search.vectors.encoders import Encoders
from photobrowser.search.vectors.matrices import INDEX_REBUILT, Matrices, MatrixView
from photobrowser.store import database, properties, settings, spaces, texts, topics
from photobrowser.store.columns.table import are_equal
from photobrowser.store.database import Database
from photobrowser.store.typed.topic_choices import TopicChoices
from photobrowser.store.typed.trip_names import TripName

T = TypeVar("T")


@dataclass(frozen=True)
class Version:
    identity: str
    revision: int
    engine: str
    has_text: bool  # the text in pictures is turned on

    @classmethod
    def read(cls, db: Database, directory: Path) -> "Version":
        chosen = settings.read(directory)
        return cls(properties.identity(db), properties.revision(db), chosen.engine, bool(chosen.text))


@dataclass(frozen=True)
class EngineInUse:
    """An engine with the versions of its analysers whose vectors serve in this library."""

    name: str
    analysers: tuple[Analyser, ...]
    # Those whose own vectors search reads. It sees the other one through the KCCA model.
    direct: tuple[Analyser, ...]

    @classmethod
    def of(cls, engine: engines.Engine, serving: Sequence[Analyser]) -> "EngineInUse":
        pairs = zip(engine.analysers, serving, strict=True)
        direct = tuple(used for listed, used in pairs if listed.space != spaces.FEATURES)
        return cls(engine.name, tuple(serving), direct)

    @property
    def with_text_encoder(self) -> list[Analyser]:
        """Those that can also put any text among their picture vectors, as SigLIP 2 can."""
        return [each for each in self.direct if each.load_text_encoder]


@dataclass(frozen=True)
class FittedTopics:
    model: topics.TopicModel
    assignments: topics.Assigned  # by row


class TypedSource(Protocol):
    """Reads the typed data, which has no part in the revision."""

    def topic_choices(self) -> TopicChoices: ...
    def corrections(self) -> Sequence[Correction]: ...
    def trip_names(self) -> Sequence[TripName]: ...
    def held_marks(self, db: Database, earlier: HeldMarks | None) -> HeldMarks: ...
    def version(self) -> Hashable: ...


@dataclass(frozen=True)
class Source:
    """What all the snapshots of a library read from."""

    directory: Path
    typed: TypedSource
    encoders: Encoders


class Snapshot:
    """It can still be read after its search, when parts that were not loaded come from a later revision.

    No search ever sees those. They may lack a text that has since been purged, but never hold a stranger's.

    A part is cached for this revision by `remembered`, or by `loaded` if it reads the index, and across
    revisions by `kept`. `until_edited` also follows the typed data, and `recent` holds only the latest few.
    """

    def __init__(
        self,
        source: Source,
        db: Database,
        version: Version,
        rows: Catalogue,
        matrices: Matrices,
        carried: dict[Hashable, Any],
        is_of_hidden: bool,
    ) -> None:
        self.directory = source.directory
        self.encoders = source.encoders
        self.typed = source.typed
        self.is_of_hidden = is_of_hidden
        self.version = version
        self.matrices = matrices
        # From one revision to the next. Whoever uses a part checks that it still holds, as `kept` does.
        self.carried = carried
        self.engine = version.engine
        # The chosen engine, and before it the quicker ones that some photos may so far be analysed by.
        self.engines = [
            EngineInUse.of(each, spaces.in_use(db, each))
            for each in engines.up_to(engines.named(version.engine))
        ]
        self.languages = texts.languages(db)
        self.catalogue = rows
        self.is_written: Flags = self.catalogue.text_ids > 0
        self._parts: dict[Hashable, Any] = {}
        self._late_parts: dict[Hashable, Any] = {}
        self._thread = threading.local()

    def __len__(self) -> int:
        return len(self.catalogue)

    def is_current(self) -> bool:
        with database.read_transaction(self.directory) as db:
            return self.version == Version.read(db, self.directory)

    @contextmanager
    def read_through(self, db: Database) -> Iterator[None]:
        """`db` is a transaction at this snapshot's revision."""
        outer = self._transaction
        self._thread.db = db
        try:
            yield
        finally:
            self._thread.db = outer

    def remembered(self, name: Hashable, make: Callable[[], T]) -> T:
        """A part of the snapshot, made when first asked for."""
        parts = self._parts if self._transaction or name in self._parts else self._late_parts
        if name not in parts:
            parts.setdefault(name, make())
        return parts[name]

    def kept(self, name: Hashable, inputs: Sequence[Any], make: Callable[[], T]) -> T:
        """A part that is made from these inputs alone. Later revisions reuse it while theirs are equal.

        It should hold neither the snapshot nor its catalogue, which would then stay in memory with it.
        """
        earlier: tuple[Sequence[Any], T] | None = self.carried.get(name)
        holds = earlier is not None and all(map(_are_same, earlier[0], inputs))
        part = earlier[1] if earlier and holds else make()
        self.carried[name] = inputs, part
        return part

    def recent(self, name: Hashable, make: Callable[[], Flags]) -> Flags:
        """Flags by row, of which there are too many kinds to remember them all."""
        if not self._transaction:  # they may be of a later revision
            return make()
        return self.remembered("recent flags", lambda: RecentFlags(len(self))).get(name, make)

    def until_edited(self, name: Hashable, make: Callable[[], T]) -> T:
        """A part that also depends on the typed data, and is made again when that has changed."""
        version = self.typed.version()
        latest: dict[Hashable, T] = self.remembered(name, dict)
        found = latest.get(version)
        if found is None:
            found = make()
            latest.clear()
            latest[version] = found
        return found

    def loaded(self, name: Hashable, load: Callable[[Database], T]) -> T:
        """A part that a function of `store` reads from the index."""

        def make() -> T:
            with self.transaction() as db:
                return load(db)

        return self.remembered(name, make)

    @property
    def best_engine(self) -> EngineInUse:
        return self.engines[-1]

    @property
    def model(self) -> kcca_model.KccaModel:
        return kcca_model.current()

    def vectors(self, space: Space) -> MatrixView:
        owners = self.catalogue.pictures if space.kind == "picture" else self.catalogue.text_ids
        return self.loaded(space, lambda db: self.matrices.view(db, space, owners))

    @property
    def lengths(self) -> Floats:
        """How many characters are written about each photo."""
        return self.remembered(
            "lengths", lambda: self.catalogue.columns.text_length[self.catalogue.covers].astype(np.float32)
        )

    @property
    def topics(self) -> FittedTopics | None:
        def load(db: Database) -> FittedTopics | None:
            inputs = topics.stamps(db), self.catalogue.pictures
            return self.kept("topics", inputs, lambda: self._load_topics(db))

        return self.loaded("topics", load)

    def lines(self, rows: Sequence[int]) -> list[list[str]]:
        with self.transaction() as db:
            return [texts.lines(db, int(self.catalogue.text_ids[row])) for row in rows]

    @property
    def _transaction(self) -> Database | None:
        return getattr(self._thread, "db", None)

    @contextmanager
    def transaction(self) -> Iterator[Database]:
        """The one that this thread searches in, or else a new one."""
        if self._transaction:
            yield self._transaction
            return
        with database.read_transaction(self.directory) as db:
            if properties.identity(db) != self.version.identity and len(self):  # its ids mean other things
                raise PhotobrowserError(INDEX_REBUILT)
            yield db

    def _load_topics(self, db: Database) -> FittedTopics | None:
        model = topics.load(db)
        assignments = topics.assignments_of(db, self.catalogue.pictures)
        if model is None or assignments is None or not model.vocabulary:
            return None
        return FittedTopics(model, assignments)


def _are_same(one: Any, other: Any) -> bool:
    return are_equal(one, other) if isinstance(one, np.ndarray) else one is other or bool(one == other)
