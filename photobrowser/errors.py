"""The failures that are meant for people to read."""

from dataclasses import dataclass


class PhotobrowserError(Exception):
    """A job could not be done. The message says why, and what to do about it."""


class Offline(PhotobrowserError):
    """The photo folder is missing, unreadable or suddenly empty. Its library is kept as it was."""


@dataclass(frozen=True)
class Failure:
    """One file that could not be used, and the cause. The path is relative to the library's folder."""

    path: str
    reason: str
