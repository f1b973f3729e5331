"""Finding the original of a preview in another program's library."""

from collections import defaultdict
from functools import cached_property
from pathlib import Path

from photobrowser.photos.names import RAW_EXTENSIONS, extension_of, is_video_name, split_extension
from photobrowser.photos.packages import holds_previews, original_stems
from photobrowser.store import photos
from photobrowser.store.database import Database
from photobrowser.store.photos import Record
from photobrowser.system.files import without_links


class Originals:
    def __init__(self, db: Database, folder: Path) -> None:
        self._db = db
        self._folder = folder

    def of(self, preview: str) -> Record | None:
        """None unless the name leaves no doubt."""
        stems = original_stems(preview)
        if not stems or not holds_previews(without_links((self._folder / preview).parent)):
            return None
        found = [self._by_stem[stem] for stem in stems if stem in self._by_stem]
        if len(found) != 1:
            return None
        # A RAW file and its JPEG are one photo.
        paths = [path for path in found[0] if extension_of(path) not in RAW_EXTENSIONS] or found[0]
        record = photos.record(self._db, paths[0]) if len(paths) == 1 else None
        return record if record and not record.has_failed else None

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in photos.ids(self._db):
            if not is_video_name(path):
                found[split_extension(path)[0].lower()].append(path)
        return found
