"""Changing a folder at random, and indexing it as an open window does or as the command line does."""

import os
import shutil
from datetime import datetime, timedelta

from PIL import Image

from photobrowser.annotations.marking import Marking
from photobrowser.indexing import run
from photobrowser.jobs import Control, ignore
from photobrowser.library import OpenLibrary
from photobrowser.store import catching_up, database, paperwork
from photobrowser.store.typed import anchors, annotations
from photobrowser.store.typed import database as typed_database
from tests.copies import saved, scaled
from tests.folders import SAMPLE, SAMPLE_PHOTOS

FOLDERS = ["", "a", "a/deep", "b", "Screenshots", "Originals/2009/roll", "Modified/2009/roll"]
NAMES = ["IMG_1.jpg", "IMG_1-edited.jpg", "IMG_1.png", "IMG_2.jpg", "IMG_E2.jpg", "x.jpg", "y.jpg"]
NOON = datetime(2024, 5, 6, 12)


def as_if_large(patch):
    patch.setattr(catching_up, "SMALL_LIBRARY", 0)
    patch.setattr(catching_up, "LARGE_SHARE", 100)


def picture(number, scale=1.0, second=None):
    image = Image.open(SAMPLE / SAMPLE_PHOTOS[number])
    image.thumbnail((200, 200))
    return saved(scaled(image, scale), taken=None if second is None else NOON + timedelta(seconds=second))


class Events:
    """What a system reports of a folder's changes: of a sub-folder that moves, only that."""

    def __init__(self, folder):
        self._folder = folder
        self._seen = self._listing()

    def take(self):
        """The paths, since they were last taken."""
        before, now = self._seen, self._listing()
        self._seen = now
        changed = {path for path in before.keys() | now.keys() if before.get(path) != now.get(path)}
        return sorted(str(path) for path in changed if path.parent not in changed)

    def _listing(self):
        return {
            path: path.is_dir() or (path.stat().st_size, path.stat().st_mtime_ns, path.stat().st_ctime_ns)
            for path in self._folder.rglob("*")
        }


def as_the_window(library, paths, progress=ignore):
    """Returns the run's `Ending`."""
    return run.carry_out(library.directory, run.Request(paths, may_put_off_refit=True), progress, Control())


class Watched:
    """A folder with a library."""

    def __init__(self, folder, **settings):
        for name in ("keep", "keep/too"):  # or the library would go offline with its last photo
            (folder / name).mkdir(parents=True)
            (folder / name / "cat.jpg").write_bytes(picture(len(name) + 10))
        self.folder = folder
        self.library = OpenLibrary.of(folder, create=True)
        self.library.change(**settings)
        self.index()

    def index(self):
        self._events = Events(self.folder)
        return run.index(self.library.directory, ignore, Control())

    def follow(self):
        return as_the_window(self.library, self._events.take())

    def change(self, chance, clock):
        """One change to the files. `clock` is the time of a file that it writes."""
        files = sorted(each for each in self.folder.rglob("*.[jp][pn]g") if "keep" not in each.parts)
        old = chance.choice(files) if files else None
        new = self.folder / chance.choice(FOLDERS) / chance.choice(NAMES)
        kind = chance.choice(
            ["write"] * 4 + ["copy", "move", "move", "delete", "describe", "folder", "break"]
        )
        if kind in ("write", "break") or old is None:
            content = picture(chance.randrange(4), chance.choice([1, 1, 0.6]), chance.choice([None, 0, 3]))
            self._write(new, content[: 300 if kind == "break" else None], clock)
        elif kind == "describe":
            self._write(old.with_name(f"{old.name}.txt"), f"Words of day {clock % 3}".encode(), clock)
        elif kind == "delete":
            old.unlink()
        elif kind == "folder" and old.parent != self.folder:
            if new.parent.exists() or new.is_relative_to(old.parent):
                shutil.rmtree(old.parent)
            else:
                os.renames(old.parent, new.parent)
        elif old != new:
            new.parent.mkdir(parents=True, exist_ok=True)
            (shutil.copy2 if kind == "copy" else os.replace)(old, new)

    def edit(self, chance):
        library = self.library
        target = library.typed.target(chance.choice([photo.path for photo in library.photos()]))
        kind = chance.choice(["caption", "caption", "rating", "hiding", "answer"])
        if kind == "caption":
            library.typed.save_captions({target: chance.choice(["", "By the sea", "Rex is running"])})
        elif kind == "answer":
            for group in library.duplicates.groups(library.snapshot())[:1]:
                library.duplicates.dismiss(group, are_different=True)
        else:
            marks = (
                Marking(rating=chance.randrange(6))
                if kind == "rating"
                else Marking(is_hidden=chance.random() < 0.7)
            )
            library.marks.mark_targets([target], marks)

    def _write(self, file, content, clock):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        os.utime(file, (clock, clock))


_PATH = "(SELECT path FROM photos AS other WHERE other.id = photos.{})"
_KEY = "(SELECT key FROM pictures WHERE pictures.id = {})"
_CONTENTS = {
    "stacks": f"""SELECT path, {_KEY.format("picture")}, {_PATH.format("cover")}, {_PATH.format("top")},
        is_hidden, failure FROM photos""",
    "texts": "SELECT path, lines, is_captioned FROM photos JOIN texts ON texts.id = text",
    "words": "SELECT lines, words, lemmas FROM texts LEFT JOIN written_words ON written_words.rowid = id",
    "vectors of texts": "SELECT lines, maker FROM vectors LEFT JOIN texts ON id = owner WHERE kind = 'text'",
    "thumbnails": f"SELECT {_KEY.format('picture')} FROM thumbnails",
    "originals": f"SELECT path, {_KEY.format('original')} FROM photos JOIN fingerprints USING (picture)",
    "ratings": "SELECT path, rating FROM photos JOIN metadata ON photo = id",
}


def derived(library):
    """All that the passes make, without ids."""
    with database.read_transaction(library.directory) as db:
        found = {name: sorted(db.execute(sql), key=repr) for name, sql in _CONTENTS.items()}
        paths = dict(db.execute("SELECT id, path FROM photos"))
        found["paperwork"] = [sorted(paths[id] for id in ids) for ids in vars(paperwork.load(db)).values()]
    assert library.duplicates.is_all_compared()
    groups = library.duplicates.groups(library.snapshot())
    return found | {"duplicates": sorted((each.kind, sorted(each.paths)) for each in groups)}


def typed_data(library):
    with typed_database.read_transaction(library.directory) as typed:
        return sorted(
            (
                (each.path, each.key, each.copies, each.is_waiting, each.stranger, held)
                for each in anchors.every(typed)
                for held in [sorted((one.kind, one.value) for one in annotations.current(typed, each.id))]
            ),
            key=repr,
        )
