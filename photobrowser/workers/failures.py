"""The ways in which a task fails without meaning to."""

from photobrowser.errors import PhotobrowserError


class TaskFailed(PhotobrowserError):
    """A task crashed, hung, ran out of memory or raised what it should not.

    The message is a cause that can follow a file's name. The traceback has been logged.
    """


class WorkerLost(TaskFailed):
    """The worker crashed, took too long, or was closed. Its process is gone."""


class TimedOut(WorkerLost):
    """The task took too long."""
