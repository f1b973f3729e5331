"""Tiles on their way to a new position and size."""

from typing import NamedTuple

from PySide6.QtCore import QRect

GLIDE = 0.07  # seconds in which a tile covers 63 percent of its way
RISE = 24  # pixels by which a tile that is new in sight glides up as it fades in
UNSEEN_SHIFT = 0.5  # pixels, and
UNSEEN_FAINTNESS = 1 / 60  # below both of which a glide has ended


class Pose(NamedTuple):
    """Where a picture is drawn, or how far that is from where it belongs."""

    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    faintness: float = 0

    @classmethod
    def of(cls, rect: QRect, shift: "Pose") -> "Pose":
        return cls(
            rect.x() + shift.x,
            rect.y() + shift.y,
            rect.width() + shift.width,
            rect.height() + shift.height,
            shift.faintness,
        )

    @property
    def rect(self) -> QRect:
        return QRect(round(self.x), round(self.y), round(self.width), round(self.height))

    @property
    def is_seen(self) -> bool:
        return max(map(abs, self[:4])) > UNSEEN_SHIFT or self.faintness > UNSEEN_FAINTNESS

    def scaled(self, by: float) -> "Pose":
        return Pose(*(each * by for each in self))


AT_REST = Pose()


def shifts(before: dict[str, Pose], after: dict[str, Pose]) -> dict[str, Pose]:
    """By path, how far each tile starts from where it now belongs."""
    found = {}
    for path, new in after.items():
        old = before.get(path) or new._replace(y=new.y + RISE, faintness=1)
        if old != new:
            found[path] = Pose(*(was - now for was, now in zip(old, new, strict=True)))
    return found
