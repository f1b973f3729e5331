"""Which photo is viewed, as the user steps and as the results change."""

from photobrowser.ui.viewer.sequence import PhotoSequence


class Cursor:
    """A photo that has left the results can stay in `sequence` until the user steps away from it."""

    def __init__(self, listed: PhotoSequence, position: int) -> None:
        self.sequence = listed
        self.position = position
        self.path = listed.path(position)  # any file of the stack at that position
        self._listed = listed
        self._sent_away: list[str] = []

    @property
    def is_listed(self) -> bool:
        return self.sequence is self._listed

    @property
    def nearest_listed(self) -> str | None:
        """The viewed photo, or else the one that would take its place."""
        return self._listed.path(min(self.position, len(self._listed) - 1)) if len(self._listed) else None

    def go(self, position: int) -> None:
        if position == self.position:
            return
        has_gap_before = not self.is_listed and position > self.position
        self._settle(position - 1 if has_gap_before else position)

    def follow(self, listed: PhotoSequence, path: str, *, gives_way: bool) -> bool:
        """`path` is the viewed file's name now. Returns whether there is still a photo to view.

        With `gives_way`, the next photo takes its place if it is no longer listed.
        """
        self._listed = listed
        position = listed.position_of(path)
        if position is not None:
            self._settle(position)
        elif gives_way:
            self._sent_away.append(path)
            if len(listed):
                self._settle(min(listed.gap_left_by(self.sequence, self.position), len(listed) - 1))
            return bool(len(listed))
        else:
            self.position = listed.gap_left_by(self.sequence, self.position)
            self.sequence = listed.with_file(self.position, path)
        self.path = path
        return True

    def go_to_returned(self) -> None:
        """To the photo that last gave way, if it is back, as after an undo."""
        while self._sent_away and (position := self._listed.position_of(self._sent_away[-1])) is not None:
            self._sent_away.pop()
            self._settle(position)

    def _settle(self, position: int) -> None:
        self.sequence = self._listed
        self.position = position
        self.path = self.sequence.path(position)
