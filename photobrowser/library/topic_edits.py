"""Changing topics. Each change is one edit, and so one step of undo."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from photobrowser.annotations import targets
from photobrowser.annotations.targets import Shown
from photobrowser.annotations.topic_matching import plain
from photobrowser.errors import PhotobrowserError
from photobrowser.library.typed_data import TypedData
from photobrowser.photos.text import tidy
from photobrowser.search import topics
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.topics import Topic
from photobrowser.search.topics.parts import TopicPart
from photobrowser.store import pictures
from photobrowser.store.database import Database
from photobrowser.store.typed import collections
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.annotations import IN_TOPIC, OUT_OF_TOPIC, Annotation
from photobrowser.store.typed.collections import Origin, UserCollection
from photobrowser.store.typed.database import Typed

if TYPE_CHECKING:
    from photobrowser.annotations.editing import Change, Edit

MAX_NAME_CHARACTERS = 100


def name_problem(name: str, topic: Topic | None, every: Iterable[Topic]) -> str:
    """Why this topic, or a new one, cannot have the name. Empty if it can."""
    name = tidy(name)
    if not name:
        return "" if topic and topic.is_found else "This topic needs a name."
    if len(name) > MAX_NAME_CHARACTERS:
        return f"A topic's name can have {MAX_NAME_CHARACTERS} characters at most."
    namesake = next((each for each in every if each is not topic and plain(each.label) == plain(name)), None)
    if namesake:
        return f"{'A hidden' if namesake.is_hidden else 'Another'} topic has that name."
    return ""


class _Draft:
    """One edit in the making, with the topics as they are now."""

    def __init__(self, typed: Typed, db: Database, snapshot: Snapshot, every: Sequence[Topic]) -> None:
        self.changes: list[Change] = []
        self._typed = typed
        self._db = db
        self._snapshot = snapshot
        self._every = every

    def now(self, seen: Topic) -> Topic:
        """The user may have seen it before an earlier edit was saved, or before another fit."""
        number = topics.successor(seen, self._every)
        if number is None:
            raise PhotobrowserError(f"The topic “{seen.label}” is no longer there.")
        return next(each for each in self._every if each.number == number)

    def checked(self, name: str, topic: Topic | None) -> str:
        if problem := name_problem(name, topic, self._every):
            raise PhotobrowserError(problem)
        return tidy(name)

    def add(self, **values: Any) -> int:
        id = collections.new_id(self._typed, "topic")
        self.changes.append(UserCollection(id, **values))
        return id

    def change(self, part: TopicPart, **values: Any) -> int:
        """Returns the id of the part's choice, which is from now on about the topic that the user sees."""
        if part.found:
            with self._snapshot.transaction() as db:
                keys = pictures.keys_of(db, self._snapshot.catalogue.pictures[part.found.rows].tolist())
            values["origin"] = Origin(part.found.name, part.found.words, keys)
        if part.choice is None:
            return self.add(**values)
        self.changes.append(replace(part.choice, **values))
        return part.choice.id

    def anchors(self, shown: Shown) -> list[int]:
        known = targets.seen(self._db, shown)
        if not known:
            raise PhotobrowserError("None of these photos is in the library.")
        return [targets.anchor_for(self._typed, self._db, target).id for target in known]

    def mark(self, anchor: int, kind: str, choice: int, value: int | None) -> None:
        self.changes.append(Annotation(anchor, kind, str(choice), value))


class TopicEdits:
    """Safe to use from several threads."""

    def __init__(
        self, directory: Path, typed: TypedData, reading: Callable[[], AbstractContextManager[Snapshot]]
    ) -> None:
        self._directory = directory
        self._typed = typed
        self._reading = reading

    def rename(self, topic: Topic, name: str) -> "Edit":
        """An empty name gives a found topic its own back."""

        def write(draft: _Draft) -> None:
            now = draft.now(topic)
            draft.change(now.parts[0], name=draft.checked(name, now))

        return self._edit(write)

    def set_hidden(self, topic: Topic, is_hidden: bool) -> "Edit":
        return self._edit(lambda draft: draft.change(draft.now(topic).parts[0], is_hidden=is_hidden))

    def merge(self, topic: Topic, others: Sequence[Topic]) -> "Edit":
        """The others become parts of this one, which keeps its name."""

        def write(draft: _Draft) -> None:
            now = draft.now(topic)
            joining = [each for each in dict.fromkeys(map(draft.now, others)) if each is not now]
            if not joining:
                raise PhotobrowserError("These are one topic already.")
            first = draft.change(now.parts[0], merged_into=None)
            for other in joining:
                for part in other.parts:
                    draft.change(part, merged_into=first)

        return self._edit(write)

    def separate(self, topic: Topic) -> "Edit":
        """A part that the last fit did not find stays, under the name that it had."""

        def write(draft: _Draft) -> None:
            for part in draft.now(topic).parts:
                name = part.given_name or ("" if part.found else part.found_name)
                draft.change(part, merged_into=None, name=name)

        return self._edit(write)

    def take_out(self, topic: Topic, shown: Shown) -> "Edit":
        """Out of every part, as another fit may move a photo from one to another."""

        def write(draft: _Draft) -> None:
            anchors = draft.anchors(shown)
            for part in draft.now(topic).parts:
                choice = part.choice.id if part.choice else draft.change(part)
                for anchor in anchors:
                    draft.mark(anchor, OUT_OF_TOPIC, choice, 1)

        return self._edit(write)

    def put_back(self, topic: Topic, paths: Collection[str]) -> "Edit":
        def write(draft: _Draft) -> None:
            now = draft.now(topic)
            rows = {now.catalogue.rows.get(path) for path in paths}
            for part in now.parts:
                for anchor, row in part.taken_out.items():
                    if part.choice and row in rows:
                        draft.mark(anchor, OUT_OF_TOPIC, part.choice.id, None)
            if not draft.changes:
                raise PhotobrowserError(f"None of these photos is among those taken out of “{now.label}”.")
            if len(now.parts) == 1 and not now.is_found:  # what was taken out may be all that kept it
                draft.change(now.parts[0], name=now.parts[0].given_name or now.label)

        return self._edit(write)

    def make(self, name: str, query: str, shown: Shown) -> "Edit":
        """A topic of these very photos, in this order."""

        def write(draft: _Draft) -> None:
            choice = draft.add(name=draft.checked(name, None), query=tidy(query))
            for position, anchor in enumerate(draft.anchors(shown)):
                draft.mark(anchor, IN_TOPIC, choice, position)

        return self._edit(write)

    def remove(self, topic: Topic) -> "Edit":
        def write(draft: _Draft) -> None:
            now = draft.now(topic)
            if now.is_found or len(now.parts) > 1:
                raise PhotobrowserError("A found topic can only be hidden, and a merged one separated.")
            draft.change(now.parts[0], is_removed=True)

        return self._edit(write)

    def _edit(self, write: Callable[[_Draft], object]) -> "Edit":
        """The lock is taken first, so that no other edit comes between reading the topics and writing."""
        with typed_database.locked(self._directory), self._reading() as snapshot:
            every = topics.of_library(snapshot)

            def changes(typed: Typed, db: Database) -> list["Change"]:
                draft = _Draft(typed, db, snapshot, every)
                write(draft)
                return draft.changes

            return self._typed.edit(changes)
