import os
import sys
import tempfile
from pathlib import Path

import pytest

from photobrowser.indexing import watching
from photobrowser.workers import Worker

pytestmark = pytest.mark.new_workers

NOBODY = 65534


class AllSeen(Exception):
    pass


def watch_unprivileged(folder):
    if os.geteuid() == 0:
        os.setuid(NOBODY)
    watching.watch(folder)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems watch a tree as a whole")
def test_an_unreadable_folder_does_not_stop_the_others_being_watched():
    with tempfile.TemporaryDirectory() as name, Worker() as worker:  # pytest's own are closed to other users
        root = Path(name)
        root.chmod(0o755)
        # Whichever is listed first, the other comes after an unreadable folder.
        for each in ("a/deep", "a/private", "lost+found", "z/deep", "z/private"):
            (root / each).mkdir(0o755 if each.endswith("deep") else 0, parents=True)
        (root / "a" / "loop").symlink_to(root)
        changes = [
            (root / "a/deep/1.jpg").touch,
            (root / "z/deep/2.jpg").touch,
            (root / "z/new").mkdir,
            (root / "z/new/3.jpg").touch,
            (root / "4.jpg").touch,
        ]
        stages = []

        def report(progress):
            stages.append(progress.stage)
            if not changes:
                raise AllSeen
            changes.pop(0)()

        with pytest.raises(AllSeen):
            worker.call("tests.test_watching:watch_unprivileged", name, report=report, timeout=20)
    assert stages == ["watching"] + ["changed"] * 5
