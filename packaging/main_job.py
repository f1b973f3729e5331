"""Check that an installed photobrowser does its main job, on a copy of the sample outside the checkout.

Usage: main_job.py COMMAND [ENGINE]
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

SAMPLE = Path(__file__).resolve().parents[1] / "resources/sample"
# Each needs data files of a dependency: a dictionary, or a list of words.
CAPTIONS = {
    "sky/comet.jpg": ("Die Kometen über den Häusern", "Kometen"),
    "sky/saturn.jpg": ("東京の天文台で見た土星", "天文台"),
    "sky/earth.jpg": ("我们在北京看到的地球照片", "地球"),
}


@dataclass(frozen=True)
class Trial:
    command: Path
    folder: Path

    def run(self, verb: str, *arguments: str) -> list[dict]:
        environment = {**os.environ, "PHOTOBROWSER_HOME": str(self.folder.with_name("home"))}
        environment.pop("PYTHONPATH", None)
        command = [self.command, verb, self.folder, *arguments, "--json"]
        done = subprocess.run(command, env=environment, cwd=self.folder.parent, capture_output=True)
        if done.returncode:
            sys.exit(f"{verb} failed:\n{done.stderr.decode(errors='replace')}")
        return [json.loads(line) for line in done.stdout.splitlines()]

    def index(self, *flags: str) -> None:
        (report,) = self.run("index", *flags)
        expect(not report["failed"] and not report["warnings"], f"index: {report}")
        print(f"  index {' '.join(flags)}: {report['photos']} photos", flush=True)

    def find(self, query: str, path: str, *flags: str) -> None:
        (answer,) = self.run("search", query, "--limit", "3", *flags)
        found = [each["path"] for each in answer["results"]]
        expect(path in found, f"a search for {query!a} found {found}, and not {path}")
        print(f"  search {query!a}: {path}", flush=True)


def expect(is_right: object, otherwise: str) -> None:
    if not is_right:
        sys.exit(f"Wrong: {otherwise}")


@contextmanager
def trial_of(command: Path) -> Iterator[Trial]:
    with tempfile.TemporaryDirectory() as folder:
        yield Trial(command.absolute(), Path(shutil.copytree(SAMPLE, Path(folder, "photos"))))


def check(trial: Trial, engine: str = "fast") -> None:
    for path, (caption, _) in CAPTIONS.items():
        (trial.folder / path).with_suffix(".txt").write_text(caption, "utf-8")
    trial.index("--engine", engine)
    trial.find("a cup of coffee", "people-and-things/coffee.jpg", "--blend", "0")
    trial.find("girafes", "animals/giraffes.jpg")
    for path, (_, word) in CAPTIONS.items():
        trial.find(word, path)
    labels = [each["label"] for each in trial.run("topics")]
    expect(len(labels) > 1, f"the topics are {labels}")
    print(f"  topics: {labels!a}", flush=True)


if __name__ == "__main__":
    with trial_of(Path(sys.argv[1])) as trial:
        check(trial, *sys.argv[2:])
