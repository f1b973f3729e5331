"""The searches that the user saved."""

from photobrowser.store.typed.database import Typed


def every(db: Typed) -> list[str]:
    """Newest first."""
    return [query for (query,) in db.execute("SELECT query FROM saved_searches ORDER BY id DESC")]


def add(db: Typed, query: str) -> None:
    db.execute("INSERT OR IGNORE INTO saved_searches (query) VALUES (?)", (query,))


def remove(db: Typed, query: str) -> None:
    db.execute("DELETE FROM saved_searches WHERE query = ?", (query,))
