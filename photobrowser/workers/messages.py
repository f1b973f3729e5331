"""The lines on a worker's pipes: JSON, with a few more types written as `{"$type": value}`.

Bytes, arrays, paths and dataclasses can be sent. As in any JSON, a tuple arrives as a list and an enum as
its value, except inside a dataclass: that arrives equal to the one that was sent.
"""

import base64
import dataclasses
import json
import pkgutil
from enum import Enum
from pathlib import Path
from typing import IO, Any

# Follows a traceback on a worker's stderr, so that its parent knows when it has read all of it.
END_OF_TRACEBACK = b"\0end of traceback\0"
UNANSWERED = "unanswered"  # in the place of a request's deadline


def send(stream: IO[bytes], message: object) -> None:
    stream.write(line_of(message))
    stream.flush()


def line_of(message: object) -> bytes:
    return json.dumps(message, default=_encode).encode() + b"\n"


def parse(line: bytes) -> Any:
    return json.loads(line, object_hook=_decode)


def _encode(value: object) -> object:
    if isinstance(value, bytes):
        return {"$bytes": base64.b64encode(value).decode()}
    if isinstance(value, Path):
        return {"$path": str(value)}
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = {each.name: _exactly(getattr(value, each.name)) for each in dataclasses.fields(value)}
        return {"$dataclass": [_class_name(value), fields]}
    import numpy as np  # late, as in `_decode`

    if isinstance(value, np.ndarray):
        return {"$array": [value.tobytes(), value.dtype.str, value.shape]}
    raise TypeError(f"{type(value).__name__} cannot be sent between processes")


def _exactly(value: object) -> object:
    """Marks the types that `json` would otherwise change without asking."""
    match value:
        case Enum():
            return {"$enum": [_class_name(value), value.value]}
        case tuple():
            return {"$tuple": [_exactly(each) for each in value]}
        case list():
            return [_exactly(each) for each in value]
        case dict():
            return {"$dict": [[_exactly(key), _exactly(each)] for key, each in value.items()]}
    return value


def _class_name(value: object) -> str:
    return f"{type(value).__module__}:{type(value).__qualname__}"


def _decode(value: dict[str, Any]) -> object:
    if len(value) != 1:
        return value
    match value:
        case {"$bytes": str(text)}:
            return base64.b64decode(text)
        case {"$array": [bytes(data), dtype, shape]}:
            import numpy as np  # late, as it would double the time that the watcher takes to start

            return np.frombuffer(data, dtype).reshape(shape)
        case {"$path": str(text)}:
            return Path(text)
        case {"$tuple": list(items)}:
            return tuple(items)
        case {"$dict": list(pairs)}:
            return dict(pairs)
        case {"$enum": [str(name), member]} if issubclass(enum := pkgutil.resolve_name(name), Enum):
            return enum(member)
        case {"$dataclass": [str(name), dict(fields)]}:
            record = pkgutil.resolve_name(name)
            if isinstance(record, type) and dataclasses.is_dataclass(record):
                return record(**fields)
    return value
