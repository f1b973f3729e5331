"""How far a library's analysis has come."""

from collections.abc import Sequence

from photobrowser.store.database import Database


def untried(db: Database, makers: Sequence[str]) -> int:
    """How many analyses the stacks lack, of one by each of these. One that failed is not waited for."""
    sql = """SELECT count(*) FROM photos WHERE failure IS NULL AND cover IS NULL
        AND NOT EXISTS (SELECT 1 FROM analyses WHERE picture = photos.picture AND maker = ?)"""
    return sum(db.execute(sql, (maker,)).fetchone()[0] for maker in makers)
