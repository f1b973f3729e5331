"""Making a stored library fit to be used by this version."""

from contextlib import suppress
from pathlib import Path

from photobrowser.annotations import recovery
from photobrowser.jobs import Control, Progress, Report, Stage
from photobrowser.store import database, migrations
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.database import DamagedTyped


def upgrade(directory: Path, report: Report, control: Control) -> None:
    """One that is cancelled or killed goes on, when it is run again, with the file that it had reached."""
    if not migrations.is_outdated(directory):
        return

    def report_or_stop(progress: Progress) -> None:
        report(progress)
        control.check()

    # Every version takes these locks before it looks at the format. Without the second, an edit in an older
    # window would find its tables gone halfway, and mark the upgraded index as damaged.
    with database.sole_run(directory, report, control), typed_database.locked(directory):
        if migrations.is_outdated(directory):  # unless another process has done it meanwhile
            _upgrade(directory, report_or_stop)


def _upgrade(directory: Path, report: Report) -> None:
    """The index comes first, as it is the last resort for typed captions whose own file is damaged."""
    report(Progress(Stage.UPGRADING))
    migrations.upgrade_index(directory, report)
    if typed_database.exists(directory):
        with suppress(DamagedTyped):  # `repair` restores it
            migrations.upgrade_typed(directory / typed_database.FILE, directory, report)
    report(Progress(Stage.UPGRADING))
    recovery.repair(directory)
    migrations.upgrade_settings(directory)
