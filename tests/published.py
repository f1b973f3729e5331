"""The networks as their makers publish them, which some tests compare ours with.

photobrowser removes its own downloads once it has built from them. So the tests keep theirs in a folder of
their own, which it takes for one that the user supplied. `python -m tests.published` fills that ahead.
"""

import os

from photobrowser import locations
from photobrowser.jobs import ignore
from photobrowser.networks import downloads, engines

FOLDER = os.environ.get("PHOTOBROWSER_NETWORKS") or str(locations.cache().with_name("photobrowser-published"))


def use():
    os.environ["PHOTOBROWSER_NETWORKS"] = FOLDER


def prepare():
    engines.prepare(engines.BEST, ignore)
    downloads.fetch([each for each in engines.BEST.downloads if not each.present], ignore)


if __name__ == "__main__":
    use()
    prepare()
