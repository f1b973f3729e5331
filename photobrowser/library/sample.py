"""The user's own copy of the sample photos. The installed ones may be read-only, and are not for sidecars."""

import csv
from contextlib import suppress
from pathlib import Path

from photobrowser import locations
from photobrowser.atomic import write_atomically

SHIPPED = locations.shipped("resources/sample")
TABLE = "captions.csv"
CREDITS = "CREDITS.md"  # it lists every photo, so a copy's tells which ones that copy has been given


def copied() -> Path:
    """The folder of the copy, which is made if there is none."""
    folder = _folder()
    if not (folder / CREDITS).exists():
        locations.home().mkdir(parents=True, exist_ok=True, mode=0o700)
        _add_new_photos(folder, "")
    return folder


def update(folder: Path) -> None:
    """If this is the copy, and an earlier release made it, give it the photos that have come since."""
    with suppress(OSError):  # it can still be opened as it is
        if locations.real_folder(folder) == locations.real_folder(_folder()):
            credits = (folder / CREDITS).read_text("utf-8", "replace")
            _add_new_photos(folder, credits)


def _folder() -> Path:
    return locations.home() / "Sample photos"


def _add_new_photos(folder: Path, credits: str) -> None:
    """No file but the credits is replaced, and a photo that the user deleted does not come back."""
    names = (file.relative_to(SHIPPED).as_posix() for file in sorted(SHIPPED.rglob("*.jpg")))
    new = [name for name in names if f"| {name} |" not in credits]
    if not new:
        return
    # The user may have edited the table, so later captions go beside their photos.
    beside = _captions() if (folder / TABLE).exists() else {}
    for name in reversed(new):  # undated photos are shown by their files' times, the newest first
        if not (folder / name).exists():
            if name in beside:
                _add(folder / f"{name}.txt", f"{beside[name]}\n".encode())
            _add(folder / name, (SHIPPED / name).read_bytes())
    _add(folder / TABLE, (SHIPPED / TABLE).read_bytes())
    write_atomically(folder / CREDITS, (SHIPPED / CREDITS).read_bytes())  # last, so a killed copy goes on


def _captions() -> dict[str, str]:
    with (SHIPPED / TABLE).open(encoding="utf-8", newline="") as file:
        return {row["file_name"]: row["caption"] for row in csv.DictReader(file)}


def _add(file: Path, content: bytes) -> None:
    if not file.exists():
        write_atomically(file, content)
