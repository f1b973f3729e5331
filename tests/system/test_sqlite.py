import re
import sqlite3
from pathlib import Path

import pytest

import photobrowser
from photobrowser import Library, PhotobrowserError
from photobrowser.store import database
from photobrowser.store.typed import database as typed_database

AFTER_3_34 = re.compile(
    r"\b(RETURNING|MATERIALIZED|DROP COLUMN|(RIGHT|FULL)( OUTER)? JOIN|IS( NOT)? DISTINCT FROM)\b|\) STRICT\b"
    r"| ->>? ?'|\b(unixepoch|unhex|timediff|octet_length|concat_ws|string_agg|jsonb\w*)\("
)


def test_no_statement_needs_more_than_the_oldest_sqlite():
    store = Path(photobrowser.__file__).with_name("store")
    files = [*store.rglob("*.py"), *store.rglob("*.sql")]
    code = {file.name: re.sub("  # .*", "", file.read_text("utf-8")) for file in files}
    assert "index-2.sql" in code
    assert [name for name, text in code.items() if AFTER_3_34.search(text)] == []


def test_an_older_one_is_named_before_anything_is_stored(tmp_path, home, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    with pytest.raises(PhotobrowserError, match=r"has SQLite 3\.31\.1, and photobrowser needs 3\.34"):
        Library(tmp_path).index()
    assert not (home / "libraries").exists()


def test_both_databases_ask_macos_to_empty_the_drives_cache(tmp_path):
    with typed_database.connected(tmp_path / "typed.sqlite") as typed, database.connected(tmp_path) as index:
        assert typed.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert index.execute("PRAGMA checkpoint_fullfsync").fetchone() == (1,)
