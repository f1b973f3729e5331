"""How the window tells an indexing run, in whichever process, which photos are on screen."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

FILE = "visible.json"


def announce(directory: Path, paths: Sequence[str]) -> None:
    with suppress(OSError):  # only a hint
        (directory / FILE).write_text(json.dumps(paths))


def visible_first(waiting: Sequence[str], directory: Path) -> Iterator[str]:
    """Each path once, in the given order but for those announced meanwhile."""
    left = set(waiting)
    for following in waiting:
        while following in left:
            announced = []
            with suppress(OSError, ValueError, TypeError):  # none, or half written
                announced = list(map(str, json.loads((directory / FILE).read_bytes())))
            path = next((path for path in announced if path in left), following)
            left.remove(path)
            yield path
