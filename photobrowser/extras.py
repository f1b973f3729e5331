"""The optional parts of an installation, and what to say where one is missing."""

import sys
from dataclasses import dataclass
from importlib.util import find_spec

from photobrowser.errors import PhotobrowserError


@dataclass(frozen=True)
class Extra:
    name: str  # as in pyproject.toml
    module: str  # one that it installs
    purpose: str

    @property
    def is_installed(self) -> bool:
        """It imports nothing."""
        return find_spec(self.module) is not None

    @property
    def advice(self) -> str:
        lack = f"{self.purpose} needs the extra “{self.name}”, which is not installed."
        return f"{lack} {how_to_get(self.name)}"

    def require(self) -> None:
        if not self.is_installed:
            raise PhotobrowserError(self.advice)


def how_to_get(extra: str) -> str:
    if getattr(sys, "frozen", False):
        return "This bundle was built without it. Start photobrowser with packaging/run instead."
    return f'In photobrowser\'s source folder, run: pip install ".[{extra}]"'


TEXT = Extra("text", "rapidocr", "Reading text in pictures")
VIDEOS = Extra("videos", "av", "Including videos")
