"""What the user decides about a group of duplicates: which of it to keep, or that it is none."""

import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from photobrowser.annotations import marking, marks, targets
from photobrowser.annotations.targets import Target
from photobrowser.photos.duplicates.families import Answers, Families
from photobrowser.store import duplicates, lines, metadata_values, relatives, stacks
from photobrowser.store.database import Database
from photobrowser.store.typed import annotations
from photobrowser.store.typed import marks as typed_marks
from photobrowser.store.typed.annotations import CAPTION, CORRECTION, IN_TOPIC, Annotation, Value
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.marks import ALBUM_COVER, FAVOURITE, HIDDEN, IN_ALBUM, RATING

# Two kinds of answer. The photos of one answer share a subject, and are not offered as a group again.
NOT_SAME = "not same"  # this also takes a resized copy out of its original's stack
ALL_KEPT = "all kept"
_BY_SUBJECT = IN_ALBUM, ALBUM_COVER, IN_TOPIC, CORRECTION  # a photo can have several of each
_Marks = dict[tuple[str, str], Value]  # by kind and subject


@dataclass(frozen=True)
class Choice:
    kept: Sequence[Target]  # the best first
    rest: Sequence[Target]
    are_copies: bool  # and not frames, each of which is a picture of its own and stands for its whole stack


@dataclass
class Tally:
    hidden: int = 0
    spared: list[str] = field(default_factory=list)  # they bear something that would have gone out of sight


def answers(typed: Typed, db: Database, kinds: Sequence[str] = (NOT_SAME, ALL_KEPT)) -> Answers:
    found = defaultdict(set)
    for photo, mark in marks.with_photos(db, typed_marks.current(typed, kinds)):
        found[photo].add(mark.subject)
    return dict(found)


def answering(typed: Typed, db: Database, photos: Sequence[Target], kind: str) -> Iterator[Annotation]:
    return marking.setting(typed, db, photos, kind, 1, uuid.uuid4().hex)


def update_originals(typed: Typed, db: Database, photos: Collection[int] | None = None) -> bool:
    """Note which pictures, of these `relatives` or of all, certainly are smaller copies of others.

    Returns whether that has changed.
    """
    originals = {}
    if matches := duplicates.matches(db, photos):
        told_apart = answers(typed, db, [NOT_SAME])
        originals = Families(duplicates.matched(db, photos), matches, told_apart).originals()
    return duplicates.put_originals(db, originals, photos)


def show_answers(typed: Typed, db: Database, answered: Iterable[int]) -> set[int]:
    """Stack these photos again after an answer. Returns the texts of the stacks that changed."""
    photos = relatives.of(db, answered)
    return stacks.update(db, photos) if update_originals(typed, db, photos) else set()


def hiding_the_rest(typed: Typed, db: Database, choice: Choice, tally: Tally) -> Iterator[Annotation]:
    """Nothing that is written, recorded or marked goes out of sight.

    The best copy takes over the marks of the others, and a caption if it has none. A file that bears
    anything more is spared, and so is a frame that bears anything that the kept ones lack.
    """
    kept = [each for each in choice.kept if _is_in_sight(typed, db, each)]
    if not kept:  # they have gone since they were shown, so the rest may be all that is left
        return
    leaving = set(choice.rest)
    stacked = [each for each in marking.others_in_stacks(db, kept) if each not in leaving]
    staying = _Contents.of(typed, db, [*kept, *stacked])
    inherited: _Marks = {}
    for target in choice.rest:
        files = [target] if choice.are_copies else [target, *marking.others_in_stacks(db, [target])]
        own = _Contents.of(typed, db, files)
        lost_marks = own.marks_beyond(staying)
        lost_lines = own.lines - staying.lines
        if own.metadata - staying.metadata:
            tally.spared.append(target.path)
            continue
        if choice.are_copies and lost_lines == {own.caption} and staying.caption is None:
            lost_marks[CAPTION, ""] = own.caption
            staying = replace(staying, lines=staying.lines | lost_lines, caption=own.caption)
        elif lost_lines or (lost_marks and not choice.are_copies):
            tally.spared.append(target.path)
            continue
        inherited |= lost_marks
        staying.marks.update(lost_marks)
        tally.hidden += 1
        yield from marking.hiding(typed, db, files)
    for (kind, subject), value in inherited.items():
        yield from marking.setting(typed, db, kept[:1], kind, value, subject)
    if len(kept) > 1:
        yield from answering(typed, db, kept, ALL_KEPT)


def bearing_more(typed: Typed, db: Database, choice: Choice) -> list[str]:
    """Those of the rest that have words, marks, a date or a position that the kept files lack."""
    staying = _Contents.of(typed, db, choice.kept)
    owns = {each.path: _Contents.of(typed, db, [each]) for each in choice.rest}
    return [
        path
        for path, own in owns.items()
        if own.lines - staying.lines or own.metadata - staying.metadata or own.marks_beyond(staying)
    ]


@dataclass(frozen=True)
class _Contents:
    """All that some files bear between them."""

    lines: frozenset[str]
    caption: str | None  # the first
    marks: _Marks
    metadata: frozenset[str]  # which of a date and a position they have

    @classmethod
    def of(cls, typed: Typed, db: Database, files: Collection[Target]) -> "_Contents":
        found = [(each, record) for each in files if (record := targets.record_of(db, each))]
        written = [lines.of(db, record.id) for _, record in found]
        borne: _Marks = {}
        for kind in (RATING, FAVOURITE):
            borne[kind, ""] = max(
                (marking.present_value(typed, db, each, kind) for each, _ in found), default=0
            )
        for anchor in filter(None, (targets.find(typed, each) for each in files)):
            own = (each for each in annotations.current(typed, anchor.id) if each.kind in _BY_SUBJECT)
            borne |= {(each.kind, each.subject): each.value for each in own}
        metadata = (name for _, record in found for name in metadata_values.known(db, record.id))
        captions = [caption.text for each in written for caption in each.captions]
        others = (line for each in written for line in (each.title, *each.keywords, *each.people) if line)
        return cls(frozenset([*captions, *others]), next(iter(captions), None), borne, frozenset(metadata))

    def marks_beyond(self, other: "_Contents") -> _Marks:
        """The marks that the other lacks, and the rating or favourite where it is higher here."""
        return {
            name: value
            for name, value in self.marks.items()
            if name not in other.marks
            or (name[0] not in _BY_SUBJECT and int(value or 0) > int(other.marks[name] or 0))
        }


def _is_in_sight(typed: Typed, db: Database, target: Target) -> bool:
    anchor = targets.find(typed, target)
    is_hidden = anchor is not None and annotations.value(typed, anchor.id, HIDDEN)
    return targets.record_of(db, target) is not None and not is_hidden
