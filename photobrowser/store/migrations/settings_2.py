"""library.json from format 1 to 2. The settings stay. Saved searches are copied from `window.json`."""

import json
from contextlib import suppress
from pathlib import Path

from photobrowser.photos.text import tidy
from photobrowser.store.typed import backups, saved_searches
from photobrowser.store.typed import database as typed


def migrate(directory: Path) -> None:
    saved = None
    with suppress(OSError, ValueError, AttributeError):
        saved = json.loads((directory.parents[1] / "window.json").read_bytes()).get(f"saved {directory.name}")
    if saved and isinstance(saved, list):
        with typed.write_transaction(directory) as db:
            copied = set(saved_searches.every(db))  # by a run that was killed
            for query in reversed(saved):
                if isinstance(query, str) and tidy(query) not in copied:
                    saved_searches.add(db, tidy(query))
            db.commit()
            backups.update(directory)  # the copy from before the migration lacks them
