"""Typed captions: saving them, copying them to sidecars, and keeping each with its photo."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.language.lemmas import ENGLISH, searchable
from photobrowser.learning.arrays import Floats
from photobrowser.photos.limits import MAX_CAPTION_CHARACTERS
from photobrowser.photos.metadata.sidecars import Sidecars
from photobrowser.photos.text import tidy
from photobrowser.store import (
    database,
    photos,
    pictures,
    problems,
    properties,
    settings,
    spaces,
    typed,
    vectors,
    word_index,
)
from photobrowser.store.database import Database
from photobrowser.store.typed import Target, Typed, TypedCaption

MAX_ENCODED = 20  # the sentence vectors of a larger edit are left to the next indexing run


@dataclass(frozen=True)
class Edit:
    undo: dict[Target, str]  # the captions to set in order to take it back
    warnings: tuple[Failure, ...]  # sidecars that were not written


def save(
    directory: Path, captions: Mapping[Target, str], encode: Callable[[list[list[str]]], Floats] | None
) -> Edit:
    """First durably in the library, then in the sidecars, then in the index. A blank takes a caption back.

    The caption of a photo that has moved out of sight meanwhile is kept, and indexing brings them together.
    """
    texts = {target: _checked(target, text) for target, text in captions.items()}
    chosen, sidecars = settings.read(directory), Sidecars()
    folder = Path(chosen.folder)
    with typed.changing(directory) as store:
        with database.read_transaction(directory) as db:
            before, added, undo = photos.typed(db), [], {}
            for target, text in texts.items():
                if (path := _where(db, target)) is None:
                    typed.add(store, *target, text, "", [])
                    continue
                described = photos.sidecar_description(db, path)
                with suppress(PhotobrowserError):  # offline, or not valid: what was last read must do
                    described = sidecars.description(folder / path)
                key = pictures.key_at(db, path)
                # A blank that is not meant for the sidecar must not empty it once sidecars are turned on.
                replaced = described if text or chosen.sidecars else ""
                added.append(typed.add(store, path, key, text, replaced, _copies(db, path, key)))
                undo[Target(path, key)] = before.get(path) or described
        store.commit()
        written, warnings = _write_sidecars(store, added if chosen.sidecars else [], folder, sidecars)
        store.commit()
        with database.open_for_writing(directory) as db:
            db.execute("BEGIN IMMEDIATE")
            changed = {photos.put_typed(db, c.path, c.text, in_sidecar=c.path in written) for c in added}
            _make_searchable(db, [writing for writing in changed if writing], encode)
            properties.commit(db)
    return Edit(undo, tuple(warnings))


def apply(db: Database, directory: Path, *, settled: bool) -> None:
    """Bring the index in line with what was typed.

    Only once every photo is analysed, which `settled` says, can a caption tell where its photo went.
    """
    if not typed.exists(directory):
        return
    properties.commit(db)  # an edit that holds the lock may be waiting for this connection
    chosen, sidecars = settings.read(directory), Sidecars()
    folder = Path(chosen.folder)
    with typed.changing(directory) as store:
        captions = typed.current(store)
        holders = _holders(db, captions, settled)
        held = {caption.id for caption in holders.values()}
        for caption in captions if settled else ():
            if caption.id not in held and not caption.is_waiting:
                typed.wait(store, caption)
        ours = {"", *(caption.text for caption in captions if caption.text == caption.sidecar)}
        for path, caption in list(holders.items()):
            key = pictures.key_at(db, path) or caption.key
            found = path, key, _copies(db, path, key)
            if settled and (caption.is_waiting or found != (caption.path, caption.key, caption.copies)):
                typed.follow(store, caption, *found)
            if path != caption.path and (described := photos.sidecar_description(db, path)) in ours:
                typed.note_sidecar(store, caption, described)  # the photo moved without its sidecar
            elif (settled or key == caption.key) and _is_overruled(db, caption, path, folder, sidecars):
                typed.retire(store, holders.pop(path))
        store.commit()
        written: set[str] = set()
        warnings: list[Failure] = []
        if settled and chosen.sidecars:
            owed = [each for each in typed.current(store) if each.text != each.sidecar]
            owed = [each for each in owed if each.path in holders and holders[each.path].id == each.id]
            written, warnings = _write_sidecars(store, owed, folder, sidecars)
            store.commit()
        stored = photos.typed(db)
        for path in stored.keys() | holders.keys():
            text = holders[path].text if path in holders else ""
            if text != stored.get(path, "") or path in written:
                photos.put_typed(db, path, text, in_sidecar=path in written)
        if settled:
            problems.note(db, "unwritten sidecars", warnings)
        properties.commit(db)


def _checked(target: Target, text: str) -> str:
    if len(text := tidy(text)) > MAX_CAPTION_CHARACTERS:
        raise PhotobrowserError(
            f"The caption for {target.path} is above the limit of {MAX_CAPTION_CHARACTERS:,} characters."
        )
    return text


def _is_at(db: Database, path: str, key: str | None) -> bool:
    return photos.exists(db, path) and key in (None, pictures.key_at(db, path))


def _where(db: Database, target: Target) -> str | None:
    if _is_at(db, *target):
        return target.path
    return next(iter(pictures.paths_with(db, target.key)), None)


def _copies(db: Database, path: str, key: str | None) -> list[str]:
    return sorted(other for other in pictures.paths_with(db, key) if other != path)


def _holders(db: Database, captions: Sequence[TypedCaption], settled: bool) -> dict[str, TypedCaption]:
    """Each caption's photo: where path and picture both agree; else by its picture; else by its path."""

    def by_both(caption: TypedCaption) -> list[str]:
        return [caption.path] if _is_at(db, caption.path, caption.key) else []

    def by_picture(caption: TypedCaption) -> list[str]:
        paths = pictures.paths_with(db, caption.key) if settled else []
        # A copy that was there all along is not where the photo went: it was edited in its place.
        return [path for path in paths if path not in caption.copies] + ([] if by_path(caption) else paths)

    def by_path(caption: TypedCaption) -> list[str]:
        # Another picture under the name of one that had gone is a stranger, not an edit.
        return [caption.path] if not caption.is_waiting and photos.exists(db, caption.path) else []

    holders: dict[str, TypedCaption] = {}
    for candidates in (by_both, by_picture, by_path):
        left = []
        for caption in captions:
            if path := next((path for path in candidates(caption) if path not in holders), None):
                holders[path] = caption
            else:
                left.append(caption)
        captions = left
    return holders


def _is_overruled(db: Database, caption: TypedCaption, path: str, folder: Path, sidecars: Sidecars) -> bool:
    """Whether another program has since put a description of its own in the sidecar."""
    known = ("", caption.text, caption.sidecar)
    try:
        # The index may be behind our own last write, so the file has the last word.
        return (
            photos.sidecar_description(db, path) not in known
            and sidecars.description(folder / path) not in known
        )
    except PhotobrowserError:
        return False


def _write_sidecars(
    store: Typed, captions: Sequence[TypedCaption], folder: Path, sidecars: Sidecars
) -> tuple[set[str], list[Failure]]:
    written, warnings = set(), []
    for caption in captions:
        photo, name = folder / caption.path, f"{caption.path}.xmp"
        try:
            name = sidecars.target(photo).relative_to(folder).as_posix()
            described = sidecars.description(photo)
            if described not in ("", caption.text, caption.sidecar):
                continue  # changed by another program a moment ago; the next run reads it
            if described != caption.text:
                sidecars.write(photo, caption.text)
                written.add(caption.path)
            typed.note_sidecar(store, caption, caption.text)
        except PhotobrowserError as error:
            warnings.append(Failure(name, f"left alone: {error}. The caption is saved in the library"))
    return written, warnings


def _make_searchable(
    db: Database, writings: list[int], encode: Callable[[list[list[str]]], Floats] | None
) -> None:
    lines = [photos.lines(db, writing) for writing in writings]
    languages = properties.get(db, "languages", [ENGLISH])
    for writing, each in zip(writings, lines, strict=True):
        word_index.put_writing(db, writing, *searchable(each, languages))
    if encode and 0 < len(writings) <= MAX_ENCODED:
        vectors.put(db, spaces.SENTENCES, writings, encode(lines))
