"""The arguments that open the window. They are told apart first, as the commands take long to import."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from photobrowser.jobs import Report

COMMANDS = frozenset(
    "index list search similar topics trips duplicates describe caption mark export train evaluate".split()
)


def parse(argv: Sequence[str]) -> Namespace | None:
    match argv:
        case [] | ["--"]:
            return Namespace(run=window, folder=None)
        case ["--", folder]:
            return Namespace(run=window, folder=Path(folder))
        case [folder] if not folder.startswith("-") and folder not in COMMANDS:
            return Namespace(run=window, folder=Path(folder))
    return None


def window(given: Namespace, report: Report) -> None:
    from photobrowser.ui import start

    start.run(given.folder)
