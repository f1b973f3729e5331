"""However overlapping folders come and go, each photo is there once, with what was typed for it."""

import random

from photobrowser.library import OpenLibrary
from photobrowser.store import settings
from tests.folders import FLOWER, SAMPLE_PHOTOS, shoot


def test_any_series_of_adding_removing_and_moving(library, folder, phone):
    shoot(FLOWER, folder.parent / "beside.jpg")
    shoot(SAMPLE_PHOTOS[3], phone.parent / "above.jpg")
    top = folder.parents[1]
    choices = [top, folder.parent, folder / "pets", phone.parent, phone, phone / "DCIM"]
    files = {file: file.stem for file in sorted(top.rglob("*.jpg"))}
    library.index(add=[top])
    for file, text in files.items():
        library.set_caption(file, text)
    library.mark(*files, album=["All"])
    added = {top}
    chance = random.Random(14)
    for _ in range(16):
        flipped = set(chance.sample(choices, chance.choice([1, 2])))
        if chance.random() < 0.4:  # two swap their folders, so that none is left empty
            one, other = chance.sample(sorted(files), 2)
            for file, new in ((one, other.parent), (other, one.parent)):
                files[file.rename(new / file.name)] = files.pop(file)
        report = library.index(add=sorted(flipped - added), remove=sorted(flipped & added))
        added ^= flipped
        expected = {
            (file.relative_to(folder) if folder in file.parents else file).as_posix(): ((text,), ("All",))
            for file, text in files.items()
            if not {folder, *added}.isdisjoint(file.parents)
        }
        assert {each.path: (each.captions, each.albums) for each in library.photos()} == expected
        assert (report.photos, report.analysed, report.warnings) == (len(expected), 0, ())
    opened = OpenLibrary.of(folder)
    library.index(add=[top])
    assert (len(opened.typed.captions()), opened.typed.waiting_captions()) == (len(files), [])
    chosen = settings.read(opened.directory)
    known = [each.folder for each in chosen.other_roots + chosen.removed_roots]
    assert sorted(known) == sorted(map(str, choices))


def test_a_folder_in_the_main_one_moves_with_it(library, folder):
    library.index(add=[folder / "pets"])
    moved = folder.rename(folder.with_name("Moved"))
    OpenLibrary.moved(folder, moved)
    listed = OpenLibrary.of(moved).folders.every()
    assert [(each.path, each.is_part_of_main) for each in listed] == [(moved, False), (moved / "pets", True)]
