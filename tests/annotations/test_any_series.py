"""Whatever happens to the files, each caption and mark is on its own picture or waits, and never on another.

A scene is one photo with all its copies and edits. A kill is an exception just before or after a commit or a
write to a sidecar, which drops what was uncommitted; test_survival.py kills real processes. A watched
library is indexed as an open window does a large one, which looks only at the folders that it has heard of.
"""

import itertools
import os
import shutil
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from PIL import ImageEnhance, ImageOps

from photobrowser import Library
from photobrowser.annotations.marking import Marking
from photobrowser.errors import Offline
from photobrowser.jobs import Stage, ignore
from photobrowser.library import OpenLibrary
from photobrowser.photos.formats.keys import picture_key
from photobrowser.photos.metadata.sidecars import Sidecars
from photobrowser.store.database import Database
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.marks import IN_ALBUM
from tests.folders import SAMPLE_PHOTOS, captions, retouch, shoot
from tests.indexing.following import Events, as_if_large, as_the_window

NAMES = st.sampled_from(["1.jpg", "1.JPG", "2.jpg", "3.jpg", "nas/1.jpg", "nas/2.jpg"])
EDITS = {
    "brighten": lambda image: ImageEnhance.Brightness(image).enhance(1.15),
    "crop": lambda image: ImageOps.crop(image, min(image.size) // 20),
    "turn": lambda image: image.rotate(90, expand=True),
    "ruin": ImageOps.invert,
}
KILLS = st.none() | st.integers(0, 24)


class Killed(BaseException):
    pass


class Shoebox(RuleBasedStateMachine):
    steps_to_live = None

    def __init__(self, folder):
        super().__init__()
        self.folder, self.library = folder / "photos", Library(folder / "photos")
        self.outside, self.unplugged = [], None
        self.scenes = {}  # by picture key
        self.typed = {}  # for every caption, the scenes that it was typed for or attached to
        self.latest = {}  # each scene's last acknowledged caption, with the key that it was typed for
        self.undone = set()
        self.given = defaultdict(set)  # each scene's marks: stars, albums, "favourite" and "hidden"
        self.albums = {}  # of each acknowledged marking, with the key and the stars that it was for
        self.hidden = set()  # the keys of which every file was hidden
        self.numbers, self.sources = itertools.count(), itertools.count()

    @initialize(sidecars=st.booleans(), is_watched=st.booleans())
    def start(self, sidecars, is_watched):
        for name in ("1.jpg", "2.jpg", "nas/1.jpg", "nas/2.jpg"):
            self.replace(name)
        shoot(SAMPLE_PHOTOS[-1], self.folder / "always here.jpg")
        self.learn(self.folder / "always here.jpg", SAMPLE_PHOTOS[-1])
        self.library.index(sidecars=sidecars)
        self.opened = OpenLibrary.of(self.folder)
        self.events = Events(self.folder) if is_watched else None
        self.unfollowed = []  # the events, until a run has ended well
        for name in ("1.jpg", "nas/1.jpg"):
            self.caption(name, None)
        self.mark("1.jpg", 5, None)
        self.mark("2.jpg", 4, None)
        self.hide("nas/2.jpg", True, None)

    @rule(name=NAMES)
    def replace(self, name):
        number = next(self.sources)
        if not self.unplugged and number < len(SAMPLE_PHOTOS) - 1:
            taken = "2019:07:14 10:15:30" if number % 2 else None  # all are frames of one burst
            shoot(SAMPLE_PHOTOS[number], self.folder / name, taken, taken and "Camera", None, f"{number:02}")
            self.learn(self.folder / name, SAMPLE_PHOTOS[number])

    @rule(old=NAMES, new=NAMES, with_sidecar=st.booleans(), is_copy=st.booleans())
    def rename_or_copy(self, old, new, with_sidecar, is_copy):
        if self.is_there(old) and old != new:
            for ending in ("", ".xmp") if with_sidecar else ("",):
                with suppress(FileNotFoundError):
                    source, target = self.folder / f"{old}{ending}", self.folder / f"{new}{ending}"
                    shutil.copy2(source, target) if is_copy else source.replace(target)

    @rule(one=NAMES, other=NAMES)
    def swap(self, one, other):
        if self.is_there(one) and self.is_there(other) and one != other:
            for old, new in ((one, "swapping"), (other, one), ("swapping", other)):
                (self.folder / old).rename(self.folder / new)

    @rule(name=NAMES, edit=st.sampled_from(sorted(EDITS)), keep_exif=st.booleans())
    def edit(self, name, edit, keep_exif):
        if self.is_there(name):
            scene = self.scenes[self.key(self.folder / name)]
            retouch(self.folder / name, EDITS[edit], keep_exif=keep_exif)
            self.learn(self.folder / name, scene)

    @rule(name=NAMES)
    def take_out(self, name):
        if self.is_there(name):
            self.outside.append((self.folder / name).rename(self.folder.with_name(f"{next(self.numbers)}")))

    @rule(name=NAMES)
    def bring_back(self, name):
        if self.outside and not self.unplugged:
            self.outside.pop(0).replace(self.folder / name)

    @rule(drive=st.sampled_from([".", "nas"]))
    def plug_or_unplug(self, drive):
        away = self.folder.with_name("away")
        if self.unplugged:
            self.unplugged.rmdir()
            away.rename(self.unplugged)
            self.unplugged = None
        else:
            self.unplugged = self.folder / drive
            self.unplugged.rename(away)
            self.unplugged.mkdir()

    @rule(is_on=st.booleans())
    def turn_sidecars(self, is_on):
        self.opened.change(sidecars=is_on)

    @rule(name=NAMES, kill=KILLS)
    def caption(self, name, kill):
        """As on the command line, for the file that has the name now."""
        file = self.folder / name
        key = self.key(file) if file.exists() else self.opened.typed.target(name).key
        if self.opened.photo(name) and key:
            self.type(key, kill, lambda text: self.library.set_caption(name, text))

    @rule(name=NAMES, kill=KILLS)
    def caption_what_is_shown(self, name, kill):
        """As in the window, for the picture that the index has under the name."""
        target = self.opened.typed.target(name)
        if target.key:
            self.type(target.key, kill, lambda text: self.opened.typed.save_captions({target: text}))

    @rule(name=NAMES)
    def caption_and_undo(self, name):
        target, text = self.opened.typed.target(name), f"undone {next(self.numbers)}"
        if target.key:
            self.opened.typed.undo(self.opened.typed.save_captions({target: text}).id)
            self.undone.add(text)

    @rule(name=NAMES)
    def clear(self, name):
        target = self.opened.typed.target(name)
        if target.key:
            self.opened.typed.save_captions({target: ""})
            self.latest.pop(self.scenes[target.key], None)

    @rule(name=NAMES, stars=st.integers(1, 5), kill=KILLS)
    def mark(self, name, stars, kill):
        """Each time in an album of its own, by which the marks are known again."""
        target, album = self.opened.typed.target(name), f"album {next(self.numbers)}"
        if target.key:
            scene, marking = self.scenes[target.key], Marking(stars, True, None, [album])
            self.given[scene] |= {stars, "favourite", album}
            self.albums = {
                each: (key, None if self.scenes[key] == scene else old)
                for each, (key, old) in self.albums.items()
            }
            if self.survives(kill, lambda: self.opened.marks.mark_targets([target], marking)):
                self.albums[album] = target.key, stars

    @rule(name=NAMES)
    def mark_and_undo(self, name):
        if self.is_known(name):
            marking = Marking(3, True, True, [f"undone {next(self.numbers)}"])
            edit = self.opened.marks.mark({name: None}, marking)
            self.given[self.scenes[self.opened.typed.target(name).key]].add(3)  # it may stay in a sidecar
            self.opened.typed.undo(edit.id)

    @rule(name=NAMES, is_hidden=st.booleans(), kill=KILLS)
    def hide(self, name, is_hidden, kill):
        if self.is_known(name):
            self.index(None)  # so that all of its files are known
        if key := self.opened.typed.target(name).key:
            files = [self.opened.typed.target(each.path) for each in self.library.photos()]
            files = [each for each in files if each.key == key]
            self.given[self.scenes[key]].add("hidden")
            self.hidden = {each for each in self.hidden if self.scenes[each] != self.scenes[key]}
            marking = Marking(is_hidden=is_hidden)
            if self.survives(kill, lambda: self.opened.marks.mark_targets(files, marking)) and is_hidden:
                self.hidden.add(key)

    @rule(name=NAMES, is_attached=st.booleans())
    def attach_or_discard(self, name, is_attached):
        target, waiting = self.opened.typed.target(name), self.opened.typed.waiting_captions()
        if target.key and waiting:
            text = waiting[0].text
            self.latest = {scene: each for scene, each in self.latest.items() if each[0] != text}
            self.albums = {
                each: (key, None) for each, (key, _) in self.albums.items() if each not in waiting[0].albums
            }
            if is_attached:
                self.given[self.scenes[target.key]] |= {waiting[0].stars, "favourite", *waiting[0].albums}
                self.opened.typed.attach(waiting[0], target)
                self.typed[text].add(self.scenes[target.key])
                self.latest[self.scenes[target.key]] = text, target.key
            else:
                self.opened.typed.discard(waiting[:1])

    @rule(name=NAMES)
    def save_sidecar_again(self, name):
        """As a program does that keeps comments."""
        with suppress(FileNotFoundError):
            sidecar = self.folder / f"{name}.xmp"
            sidecar.write_bytes(sidecar.read_bytes() + b"\n")

    @rule()
    def lose_typed_data(self):
        """After a run, so that the backup has all that only this file knows."""
        if not self.unplugged:
            self.index(None)
            (self.opened.directory / "typed.sqlite").write_bytes(b"")

    @rule(name=NAMES, stage=st.sampled_from([Stage.READING_CAPTIONS, Stage.ANALYSING, Stage.INDEXING_WORDS]))
    def caption_during_a_run(self, name, stage):
        def progress(progress):
            if progress.stage == stage and progress.done == 0:
                self.caption_what_is_shown(name, None)

        with suppress(Offline):
            self.run(progress)

    @rule(kill=KILLS)
    def index(self, kill):
        with suppress(Offline):
            if self.survives(kill, self.run):
                self.check_nothing_is_lost()
                self.check_no_mark_is_lost()

    @rule(folder=st.sampled_from([".", "nas"]))
    def hear_of_one_folder(self, folder):
        if self.events:
            self.unfollowed += self.events.take()
            heard = [path for path in self.unfollowed if Path(path).parent == self.folder / folder]
            with suppress(Offline):
                as_the_window(self.opened, heard)

    @invariant()
    def no_caption_is_on_another_picture(self):
        for path, texts in captions(self.library).items():
            for text in texts:
                assert text not in self.undone
                assert self.scenes[self.opened.typed.target(path).key] in self.typed[text], (path, text)

    @invariant()
    def no_mark_is_on_another_picture(self):
        for photo in self.library.photos():
            marks = {photo.rating, photo.favourite and "favourite", *photo.albums}
            if marks := marks - {None, False}:
                assert marks <= self.given[self.scenes[self.opened.typed.target(photo.path).key]], photo

    def teardown(self):
        if self.unplugged:
            self.plug_or_unplug(".")
        if self.typed:
            self.index(None)
            self.no_caption_is_on_another_picture()
            self.no_mark_is_on_another_picture()

    def check_nothing_is_lost(self):
        shown = captions(self.library)
        waiting = {text for _, text in self.opened.typed.captions() if [text] not in shown.values()}
        for path in (path for path in shown if (self.folder / path).exists()):
            assert self.opened.typed.target(path).key == self.key(self.folder / path)
        for text, _ in self.latest.values():
            assert text in waiting or [text] in shown.values()
        # What waits has no file of its picture to go to, but for those that have a caption of their own.
        bare = {self.opened.typed.target(path).key for path, texts in shown.items() if not texts}
        for text, key in self.latest.values():
            if text in waiting and key in bare:
                assert sum(scene == self.scenes[key] for scene in self.scenes.values()) > 1

    def check_no_mark_is_lost(self):
        typed, photos = self.opened.typed.marks(), self.library.photos()
        keys = {photo.path: self.opened.typed.target(photo.path).key for photo in photos}
        # An edit takes the marks along, so a file of the very picture need not have them.
        unedited = {key for key, scene in self.scenes.items() if list(self.scenes.values()).count(scene) == 1}
        assert self.albums.keys() <= {
            typed.albums.get(int(each.subject)) for each in typed.marks if each.kind == IN_ALBUM
        }
        for album, (key, stars) in self.albums.items():
            files = [photo for photo in photos if keys[photo.path] == key]
            if key in unedited and not all(photo.captions for photo in files):
                (holder,) = [photo for photo in files if album in photo.albums]
                assert holder.favourite and stars in (None, holder.rating)
        # Until a run is through, a new picture under a hidden photo's name is hidden too: it may be an edit.
        assert all("hidden" in self.given[self.scenes[keys[each.path]]] for each in photos if each.hidden)
        assert all(photo.hidden for photo in photos if keys[photo.path] in self.hidden & unedited)
        assert set(self.opened.snapshot().catalogue.paths) <= {
            photo.path for photo in photos if not photo.hidden
        }

    def run(self, progress=ignore):
        if self.events:
            self.unfollowed += self.events.take()
            as_the_window(self.opened, self.unfollowed, progress)
            self.unfollowed = []
        else:
            self.library.index(progress=progress)

    def is_known(self, name):
        return self.opened.typed.target(name).key is not None

    def type(self, key, kill, save):
        text, scene = f"caption {next(self.numbers)}", self.scenes[key]
        self.typed[text] = {scene}
        self.latest.pop(scene, None)  # a killed edit may or may not have replaced it
        if self.survives(kill, lambda: save(text)):
            self.latest[scene] = text, key

    def survives(self, kill, action):
        Shoebox.steps_to_live = kill
        try:
            action()
        except Killed:
            return False
        finally:
            Shoebox.steps_to_live = None
        return True

    def is_there(self, name):
        return not self.unplugged and (self.folder / name).exists()

    def key(self, file):
        return picture_key(file.read_bytes(), None)

    def learn(self, file, scene):
        self.scenes[self.key(file)] = scene


def mortal(method):
    def step():
        if Shoebox.steps_to_live is not None:
            Shoebox.steps_to_live -= 1
            if Shoebox.steps_to_live < 0:
                raise Killed

    def call(self, *arguments):
        is_idle = not getattr(self, "in_transaction", True)
        is_idle or step()
        method(self, *arguments)
        is_idle or step()

    return call


@pytest.mark.usefixtures("quick")
def test_any_series_of_changes(tmp_path_factory, monkeypatch):
    as_if_large(monkeypatch)
    for owner, name in ((Database, "commit"), (Typed, "commit"), (Sidecars, "write"), (Sidecars, "remove")):
        monkeypatch.setattr(owner, name, mortal(getattr(owner, name)))

    def shoebox():
        folder = tmp_path_factory.mktemp("shoebox").resolve()
        monkeypatch.setenv("PHOTOBROWSER_HOME", str(folder / "home"))
        return Shoebox(folder)

    examples = int(os.environ.get("PHOTOBROWSER_TEST_SERIES", 25))
    # Shrinking a failing series takes many minutes; add Phase.shrink when one is too long to read.
    chosen = settings(max_examples=examples, stateful_step_count=40, phases=[Phase.generate])
    run_state_machine_as_test(shoebox, settings=chosen)
