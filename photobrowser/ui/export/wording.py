"""What the window says when an export has ended."""

from pathlib import Path

from photobrowser.library.photo_export import Exported
from photobrowser.phrases import counted


def summary(exported: Exported, total: int, folder: Path) -> str:
    """It names the first photo that failed. The rest are in a list."""
    done = len(exported.files)
    photos = counted(total, "photo") if done == total else f"{done:,} of {counted(total, 'photo')}"
    sentences = [exported.ended_by, f"{photos} exported to {folder}."]
    if exported.was_cancelled:
        sentences.insert(0, "Stopped.")
    if exported.failures:
        first, *others = exported.failures
        sentences.append(f"{first.path} was not exported: {first.reason}.")
        if others:
            sentences.append(f"{counted(len(others), 'other photo')} also failed.")
    return " ".join(filter(None, sentences))
