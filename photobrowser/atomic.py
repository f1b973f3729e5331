"""Writing a file so that readers, and a crash, see the old content or the new and nothing between.

The content goes to a draft beside the file, which is then renamed. A write that is killed leaves its
draft, and the next write in that folder removes it.
"""

import os
import re
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from photobrowser.system import writing

Content = bytes | Iterable[bytes]
# The name is not made from the target's, which may be as long as a name can be.
_DRAFT = re.compile(r"\.photobrowser-[0-9a-f]{32}\.part")
# When each folder was last changed by us. While that holds, a batch of writes need not list it again.
_left_clean: dict[Path, int] = {}


def write_atomically(path: Path, content: Content) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with drafted(path.parent, content) as (draft,):
        with suppress(OSError):  # it may be new, and FAT and some network drives have no permissions
            writing.keep_permissions(path, draft)
        writing.replace(draft, path)


@contextmanager
def drafted(folder: Path, *contents: Content) -> Iterator[list[Path]]:
    """A finished draft of each. Those that the block does not rename are removed."""
    drafts = [folder / f".photobrowser-{uuid.uuid4().hex}.part" for _ in contents]
    with _without_abandoned_drafts(folder):
        try:
            for draft, content in zip(drafts, contents, strict=True):
                with draft.open("wb") as file:
                    file.writelines([content] if isinstance(content, bytes) else content)
                    file.flush()
                    writing.sync(file.fileno())
            yield drafts
        finally:
            for draft in drafts:
                draft.unlink(missing_ok=True)


def _remove_drafts(folder: Path) -> None:
    if _left_clean.get(folder) != folder.stat().st_mtime_ns:
        for name in filter(_DRAFT.fullmatch, os.listdir(folder)):
            with suppress(OSError):
                (folder / name).unlink()


@contextmanager
def _without_abandoned_drafts(folder: Path) -> Iterator[None]:
    is_clean = False

    def tidy() -> None:
        nonlocal is_clean
        with suppress(OSError):
            _remove_drafts(folder)
            is_clean = True

    with writing.writing_in(folder, tidy):
        yield
        if is_clean:
            _left_clean[folder] = folder.stat().st_mtime_ns
