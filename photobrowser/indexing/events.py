"""What the watcher reports. It is apart from `watching`, which the window need not load."""

from dataclasses import dataclass

from photobrowser.jobs import Progress

MAX_PATHS = 2000  # The system may drop events in a larger burst, so the folders are walked.


@dataclass(frozen=True)
class Changed(Progress):
    """Each path is of what came, went or changed. One that ends in a separator is a folder's own change."""

    paths: tuple[str, ...] | None = None  # None where they are too many
