"""Whole rows, so that a column that is added to a table is copied too."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

Row = dict[str, Any]


def select(db: sqlite3.Connection, sql: str, values: Sequence[object] = ()) -> list[Row]:
    cursor = db.execute(sql, values)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor]


def without_id(row: Mapping[str, Any]) -> Row:
    return {name: value for name, value in row.items() if name != "id"}


def insert(db: sqlite3.Connection, table: str, row: Mapping[str, Any]) -> int:
    """Under a new id, which it returns."""
    values = without_id(row)
    sql = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
    return db.execute(sql, list(values.values())).lastrowid or 0


def update(db: sqlite3.Connection, table: str, id: int, row: Mapping[str, Any]) -> None:
    values = without_id(row)
    sql = f"UPDATE {table} SET ({', '.join(values)}) = ({', '.join('?' * len(values))}) WHERE id = ?"
    db.execute(sql, [*values.values(), id])
