"""library.json from format 1 to 2. Its settings stay; the library's saved searches leave `window.json`."""

import json
from contextlib import suppress
from pathlib import Path

from photobrowser.photos.text import tidy
from photobrowser.store.typed import choices
from photobrowser.store.typed import database as typed


def migrate(directory: Path) -> None:
    saved = None
    with suppress(OSError, ValueError, AttributeError):
        saved = json.loads((directory.parents[1] / "window.json").read_bytes()).get(f"saved {directory.name}")
    if saved and isinstance(saved, list):
        with typed.write_transaction(directory) as db:
            for query in reversed(saved):
                if isinstance(query, str):
                    choices.save_search(db, tidy(query))
