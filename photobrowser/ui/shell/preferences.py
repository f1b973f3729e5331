"""What the window remembers between runs, in `window.json` under the home."""

import json
import logging
from typing import Any

from photobrowser import locations
from photobrowser.atomic import write_atomically

MAX_RECENT = 10


class Preferences:
    """Each change is written at once, over what the file then holds, so two windows keep each other's."""

    def __init__(self) -> None:
        self._file = locations.home() / "window.json"
        self._values = self._read()

    def get(self, name: str, default: Any) -> Any:
        value = self._values.get(name)
        return value if isinstance(value, type(default)) else default

    def put(self, **values: Any) -> None:
        self._values |= self._read() | values
        try:
            locations.home().mkdir(parents=True, exist_ok=True, mode=0o700)
            write_atomically(self._file, json.dumps(self._values, indent=1).encode())
        except OSError as error:
            logging.getLogger(__name__).warning("%s was not saved: %s", self._file, error)

    def remember(self, name: str, value: str, most: int | None = MAX_RECENT) -> None:
        """Put it first in a list."""
        self._values |= self._read()
        self.put(**{name: [value, *(each for each in self.get(name, []) if each != value)][:most]})

    def forget(self, name: str, value: str) -> None:
        self._values |= self._read()
        self.put(**{name: [each for each in self.get(name, []) if each != value]})

    def _read(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self._file.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}
