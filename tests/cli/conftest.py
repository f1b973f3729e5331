import os
import subprocess
import sys

import pytest

HIDING_THE_EXTRAS = """
import sys
from importlib.machinery import PathFinder

class Finder(PathFinder):
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        if name not in ("torch", "torchvision", "textblob", "nltk", "cv2", "matplotlib", "av", "rapidocr"):
            return super().find_spec(name, path, target)

sys.meta_path[sys.meta_path.index(PathFinder)] = Finder
"""


@pytest.fixture
def plain_install(tmp_path):
    """Runs a command where neither it nor its workers can find the extras."""
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text(HIDING_THE_EXTRAS)

    def run(*arguments):
        command = [sys.executable, "-m", "photobrowser", *arguments, "--json"]
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")

    return run
