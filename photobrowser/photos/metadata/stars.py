"""The ratings that a photo's own files hold."""

from dataclasses import dataclass

REJECTED = -1


@dataclass(frozen=True)
class Ratings:
    """Each is 0 to 5 stars, or `REJECTED`."""

    in_file: int | None = None
    in_sidecar: int | None = None
    typed_for: str | None = None  # where photobrowser wrote the sidecar's: the key of the picture

    @property
    def stars(self) -> int | None:
        """A rejected photo has none, whatever its file says."""
        found = self.in_file if self.in_sidecar is None else self.in_sidecar
        return found and max(found, 0)
