"""All that search reads of a library at one revision of its index. Each part loads when first asked for."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from photobrowser.language.lemmas import ENGLISH
from photobrowser.learning.arrays import Flags, Floats
from photobrowser.networks import kcca_model
from photobrowser.networks.analyser import Space
from photobrowser.search import bank, catalogue
from photobrowser.search.encoders import Encoders
from photobrowser.search.matrices import Matrix, Scan
from photobrowser.store import (
    database,
    own_words,
    properties,
    settings,
    spaces,
    texts,
    topics,
    vector_cache,
    word_index,
)


@dataclass
class Memory:
    """What outlives a revision."""

    encoders: Encoders = field(default_factory=Encoders)
    identity: str = ""
    matrices: dict[Space, Matrix] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)


class Snapshot:
    def __init__(self, directory: Path, memory: Memory) -> None:
        self.directory = directory
        self.engine = settings.read(directory).engine
        with database.read_transaction(directory) as db:
            self.version = properties.identity(db), properties.revision(db), self.engine
            self.languages: list[str] = properties.get(db, "languages", [ENGLISH])
            self.catalogue = catalogue.read(db)
        if memory.identity != self.version[0]:
            memory.identity, memory.matrices = self.version[0], {}
        self.encoders, self._matrices, self._lock = memory.encoders, memory.matrices, memory.lock
        self.is_written: Flags = self.catalogue.text_ids > 0

    def __len__(self) -> int:
        return len(self.catalogue)

    def is_current(self) -> bool:
        engine = settings.read(self.directory).engine
        with database.read_transaction(self.directory) as db:
            return self.version == (properties.identity(db), properties.revision(db), engine)

    @property
    def model(self) -> kcca_model.KccaModel:
        return kcca_model.current()

    @cached_property
    def projections(self) -> Scan:
        return self._scan(spaces.projections(self.model))

    @cached_property
    def codes(self) -> Scan:
        return self._scan(spaces.codes(self.model))

    @cached_property
    def sentences(self) -> Scan:
        return self._scan(spaces.SENTENCES)

    @cached_property
    def detailed(self) -> Scan | None:
        """Its `derived` is each picture's hubness. None with the fast engine, or before the detailed pass."""
        scan = self._scan(spaces.DETAILED, bank.hubness) if self.engine == "detailed" else None
        return scan if scan and scan.present.any() else None

    @cached_property
    def echoes(self) -> Floats:
        """How far what is written about each photo repeats what its picture shows."""
        echoes = np.zeros(len(self), np.float32)
        both = np.flatnonzero(self.sentences.present & self.projections.present)
        for rows in np.array_split(both, 1 + len(both) // catalogue.CHUNK):
            echoes[rows] = self.model.space.echoes(self.sentences[rows], self.projections[rows])
        return echoes

    @cached_property
    def lengths(self) -> Floats:
        """How many characters are written about each photo."""
        with database.read_transaction(self.directory) as db:
            ids, lengths = texts.lengths(db)
        table = np.zeros(max(ids.max(initial=0), self.catalogue.text_ids.max(initial=0)) + 1, np.float32)
        table[ids] = lengths
        return table[self.catalogue.text_ids]

    @cached_property
    def topics(self) -> tuple[topics.TopicModel, topics.Placing] | None:
        """The model, and the photos' places in it by row."""
        with database.read_transaction(self.directory) as db:
            model, placing = topics.load(db), topics.load_placing(db)
        if model is None or placing is None or not model.topic_words:
            return None
        return model, placing.of(self.catalogue.pictures)

    @cached_property
    def own_words(self) -> own_words.OwnWords | None:
        with database.read_transaction(self.directory) as db:
            found = own_words.load(db)
        return found if found and found.model == self.model.name else None

    def lines(self, rows: Sequence[int]) -> list[list[str]]:
        with database.read_transaction(self.directory) as db:
            return [texts.lines(db, int(self.catalogue.text_ids[row])) for row in rows]

    def find(self, phrases: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[tuple[Flags, Flags]]:
        """For tokens in sequence, or else lemmas: where they are written, and where a name holds them."""
        with database.read_transaction(self.directory) as db:
            return [
                (
                    self.catalogue.with_texts(word_index.texts_with(db, tokens, lemmas)),
                    self.catalogue.with_photos(word_index.photos_named(db, tokens, lemmas)),
                )
                for tokens, lemmas in phrases
            ]

    def _scan(self, space: Space, derive: Callable[[Floats], Floats] | None = None) -> Scan:
        owners = self.catalogue.pictures if space.kind == "picture" else self.catalogue.text_ids
        with self._lock, database.read_transaction(self.directory) as db:
            if space not in self._matrices:
                self._matrices[space] = Matrix(space, vector_cache.mapped(db, self.directory, space), derive)
            matrix = self._matrices[space]
            matrix.top_up(db, owners)
            return Scan(matrix, owners)
