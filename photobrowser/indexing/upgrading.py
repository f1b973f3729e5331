"""Making a stored library fit to be used by this version."""

from pathlib import Path

from photobrowser.annotations import recovery
from photobrowser.jobs import Control, Report
from photobrowser.store import migrations


def upgrade(directory: Path, report: Report, control: Control) -> None:
    """The index comes first, as it is the last resort for typed captions whose own file is damaged."""
    if migrations.is_outdated(directory):
        migrations.upgrade_index(directory, report, control)
        recovery.repair(directory)
        migrations.upgrade_settings(directory)
