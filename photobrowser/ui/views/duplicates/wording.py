"""What the view of duplicates says of its kinds, groups and files."""

from pathlib import Path
from typing import NamedTuple

from photobrowser.annotations.duplicates import Tally
from photobrowser.photos.duplicates.files import Candidate
from photobrowser.photos.duplicates.groups import Group, Kind
from photobrowser.photos.names import is_video_name
from photobrowser.phrases import byte_count, counted
from photobrowser.search.facets.date import spoken


class KindWords(NamedTuple):
    short: str
    title: str
    note: str
    dismissal: str


KINDS = {
    Kind.IDENTICAL: KindWords("Identical", "Identical files", "The same image data", "Keep all"),
    Kind.RESIZED: KindWords("Resized", "Resized copies", "Made smaller, or saved again", "Not the same"),
    Kind.BURST: KindWords("Bursts", "Bursts", "Taken seconds apart, and alike", "Not the same"),
}
HIDE = "Hide the rest"
SAVE = "Save their paths…"


def name(file: Candidate) -> str:
    return file.path.rpartition("/")[2]


def folder(file: Candidate) -> str:
    return file.path.rpartition("/")[0] or "Main folder"


def measures(file: Candidate) -> str:
    return f"{file.width} × {file.height} · {byte_count(file.size)}"


def best(group: Group) -> str:
    return f"Best: {group.reason.lower()}"


def title(group: Group) -> str:
    taken = next((file.taken for file in group.files if file.taken), None)
    return spoken(taken[:10]) if taken else name(group.files[0])


def note(group: Group) -> str:
    count = counted(len(group.files), "frame" if group.kind == Kind.BURST else "file")
    if group.kind != Kind.RESIZED:
        return count
    return f"{count} · {'certain' if group.is_certain else 'likely'}"


def spoken_file(group: Group, index: int) -> str:
    file = group.files[index]
    said = [f"Keep {name(file)}", f"{index + 1} of {len(group.files):,}", measures(file), folder(file)]
    if is_video_name(file.path):
        said.insert(1, "video")
    return ", ".join(said if index else [*said, best(group)])


def saved(count: int, left_out: int, file: Path) -> str:
    text = f"{counted(count, 'path')} written to {file}."
    if left_out:
        text += (
            f" Left out: {counted(left_out, 'file')} whose kept photo is out of reach now, "
            "or lacks some of its words, marks or metadata."
        )
    return text


def spared(tally: Tally) -> str:
    first, *others = tally.spared
    if others:
        return (
            f"{first} and {len(others):,} more were not hidden: "
            "they have words, marks, dates or positions that the kept photos lack."
        )
    return f"{first} was not hidden: it has words, a mark, a date or a position that the kept photo lacks."
