"""Adding folders to a library, removing them, and saying where one has gone."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.indexing import folders
from photobrowser.jobs import Control, Report, ignore
from photobrowser.locations import real_folder
from photobrowser.photos.finding import why_not_listed
from photobrowser.photos.names import is_skipped_folder
from photobrowser.search.folder_tree import short_names
from photobrowser.store import database, roots, settings
from photobrowser.store.settings import MAIN_ROOT, Root, Settings, root_holding
from photobrowser.system.files import is_hidden_folder, with_home

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Folder:
    id: int
    path: Path
    name: str  # which no other of the library's folders has
    offline: str  # why the last run could not read it; empty if it could
    is_part_of_main: bool

    @property
    def is_main(self) -> bool:
        return self.id == MAIN_ROOT


class Folders:
    """A change waits for a run that is under way. The next run finds the photos."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory

    def every(self) -> list[Folder]:
        """The main one first, and the others as they were added."""
        chosen = settings.read(self._directory)
        in_use = chosen.roots
        offline = {}
        with suppress(database.DamagedIndex), database.read_transaction(self._directory) as db:
            offline = roots.offline(db)
        names = short_names({root.id: root.folder for root in in_use})
        return [
            Folder(
                root.id,
                Path(root.folder),
                names.get(root.id, Path(root.folder).name),
                offline.get(root.id, ""),
                root not in in_use,
            )
            for root in (in_use[0], *chosen.other_roots)
        ]

    def title(self) -> str:
        """Such as "Pictures", "Pictures and Phone" or "Pictures and 2 more folders"."""
        first, *others = short_names({r.id: r.folder for r in settings.read(self._directory).roots}).values()
        if len(others) > 1:
            return f"{first} and {len(others)} more folders"
        return " and ".join([first, *others])

    def change(
        self,
        add: Iterable[PathLike] = (),
        remove: Iterable[PathLike] = (),
        report: Report = ignore,
        control: Control | None = None,
    ) -> bool:
        """Returns whether the library now spans other roots. If any of it is refused, nothing changes."""
        before = settings.read(self._directory)
        added = [_checked(_as_known(before, each)) for each in _listed(add)]
        removed = dict.fromkeys(_as_known(before, each) for each in _listed(remove))

        def changed(chosen: Settings) -> Settings:
            for folder in added:
                chosen = self._with_own_libraries(_with_folder(chosen, folder), folder)
            for folder in removed:
                chosen = _without_folder(chosen, folder)
            return chosen

        if added or removed:
            self._update(changed, report, control)
        return settings.read(self._directory).roots != before.roots

    def locate(
        self, id: int, folder: PathLike, report: Report = ignore, control: Control | None = None
    ) -> None:
        """The photos of one of the further folders are now in this one."""
        now = _checked(_as_known(settings.read(self._directory), folder))

        def changed(chosen: Settings) -> Settings:
            if id not in {root.id for root in chosen.other_roots}:
                raise PhotobrowserError("That folder is no longer in the library.")
            return self._with_own_libraries(settings.with_folder_moved(chosen, id, now), now)

        self._update(changed, report, control)

    def _update(
        self, changed: Callable[[Settings], Settings], report: Report, control: Control | None
    ) -> None:
        with database.sole_run(self._directory, report, control or Control()):
            settings.update(self._directory, changed)
            folders.update(self._directory)

    def _with_own_libraries(self, chosen: Settings, folder: Path) -> Settings:
        """The next run copies from them. What a new folder's own library leaves out stays out."""
        if folder == Path(chosen.folder):
            return chosen
        found = [each for each in settings.find_within(folder) if each != self._directory]
        excluded = list(chosen.excluded)
        is_new = str(folder) not in {root.folder for root in settings.read(self._directory).other_roots}
        root = root_holding(chosen.roots, folder)
        if is_new and root and root.folder == str(folder) and (own := settings.find(folder)):
            with suppress(PhotobrowserError):  # the run says what is wrong with it
                left_out = (folder / each for each in settings.read(own).excluded)
                excluded += [
                    root.name_of(each) for each in left_out if root_holding(chosen.roots, each) == root
                ]
        return replace(
            chosen,
            to_copy=tuple(dict.fromkeys([*chosen.to_copy, *(each.name for each in found)])),
            excluded=tuple(dict.fromkeys(excluded)),
        )


def _listed(given: Iterable[PathLike] | PathLike) -> list[PathLike]:
    return [given] if isinstance(given, str | os.PathLike) else list(given)


def _as_known(chosen: Settings, given: PathLike) -> Path:
    """Without links, and spelt as the library does where a drive ignores case or is mounted twice."""
    if not os.fspath(given) or "\0" in os.fspath(given):
        raise PhotobrowserError(f"{os.fspath(given)!r} is not the name of a folder.")
    listed = [Path(chosen.folder), *(Path(root.folder) for root in chosen.other_roots)]
    if (plain := Path(os.path.abspath(with_home(given)))) in listed:
        return plain  # even if a link has taken its place
    folder = real_folder(given)
    for above in (folder, *folder.parents):
        for known in listed:
            with suppress(OSError):
                if above.stat().st_ino and above.samefile(known):  # some network drives number nothing
                    return known / folder.relative_to(above)
    return folder


def _checked(folder: Path) -> Path:
    try:
        with os.scandir(folder):
            return folder
    except OSError as error:
        raise PhotobrowserError(why_not_listed(folder, error)) from error


def _with_folder(chosen: Settings, folder: Path) -> Settings:
    """One that was in the library before gets its id again, and with that what was typed."""
    main = chosen.roots[0]
    if str(folder) in {main.folder, *(root.folder for root in chosen.other_roots)}:
        return chosen
    excluded = tuple(each for each in chosen.excluded if Path(main.folder, each) != folder)
    if main.holds(folder):
        inner = folder.relative_to(main.folder)
        on_the_way = (folder, *folder.parents)[: len(inner.parts)]
        is_hidden = any(is_skipped_folder(each.name) or is_hidden_folder(each) for each in on_the_way)
        if is_hidden or any(map(inner.is_relative_to, excluded)):
            raise PhotobrowserError(
                f"{folder} cannot be added, as it lies in a hidden or excluded part of {main.folder}."
            )
    new = Root(max(root.id for root in (*chosen.roots, *chosen.inactive_roots)) + 1, str(folder))
    root = next((each for each in chosen.removed_roots if each.folder == str(folder)), new)
    return replace(
        chosen,
        other_roots=(*chosen.other_roots, root),
        removed_roots=tuple(each for each in chosen.removed_roots if each != root),
        excluded=excluded,
    )


def _without_folder(chosen: Settings, folder: Path) -> Settings:
    if root := next((each for each in chosen.other_roots if each.folder == str(folder)), None):
        others = tuple(each for each in chosen.other_roots if each != root)
        return replace(chosen, other_roots=others, removed_roots=(*chosen.removed_roots, root))
    if str(folder) == chosen.folder:
        raise PhotobrowserError(f"{folder} is the library's main folder, which cannot be removed.")
    if outer := root_holding(chosen.roots, folder):
        raise PhotobrowserError(
            f"{folder} was not added by itself: it is a part of {outer.folder}. "
            "To leave it out, exclude it in Settings."
        )
    listed = ", ".join([chosen.folder, *(each.folder for each in chosen.other_roots)])
    raise PhotobrowserError(f"{folder} is not one of the library's folders, which are: {listed}.")
