"""What the window says of an export."""

from collections.abc import Sequence
from pathlib import Path

from photobrowser.library.export.photos import Exported
from photobrowser.ui.views import counts


def about_videos(count: int, keeps_position: bool) -> str:
    """Beside the choices for JPEG files, none of which applies to a video."""
    if not count:
        return ""
    copied = "The video is copied as it is" if count == 1 else f"The {count:,} videos are copied as they are"
    if keeps_position:
        return f"{copied}, at full size and without what you typed."
    still = "It may still say where it was" if count == 1 else "They may still say where they were"
    return f"{copied}, at full size. {still} taken."


def summary(exported: Exported, paths: Sequence[str], folder: Path) -> str:
    """It names the first photo that failed. The rest are in a list."""
    done = len(exported.files)
    photos = counts.of_paths(paths) if done == len(paths) else f"{done:,} of {counts.total_of_paths(paths)}"
    sentences = [exported.ended_by, f"{photos} exported to {folder}."]
    if exported.was_cancelled:
        sentences.insert(0, "Stopped.")
    if exported.failures:
        first, *others = exported.failures
        sentences.append(f"{first.path} was not exported: {first.reason}.")
        if others:
            sentences.append(f"{counts.of_paths([each.path for each in others], 'other')} also failed.")
    return " ".join(filter(None, sentences))
