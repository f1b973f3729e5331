"""Telling a damaged index from an error that only happened while it was open."""

import json
import sqlite3

import pytest
import safetensors
import safetensors.numpy

from photobrowser.store import database, properties


@pytest.fixture
def directory(tmp_path):
    with database.write_transaction(tmp_path) as db:
        db.execute("INSERT INTO properties VALUES ('garbled', '{', NULL), ('arrays', '{}', x'00')")
    return tmp_path


@pytest.mark.parametrize("transaction", [database.read_transaction, database.write_transaction])
@pytest.mark.parametrize(
    ("action", "error"),
    [
        (lambda db: json.loads("{"), json.JSONDecodeError),
        (lambda db: safetensors.numpy.load(b"no arrays"), safetensors.SafetensorError),
        (lambda db: b"\xff".decode(), UnicodeDecodeError),
        (lambda db: db.execute("SELECT * FROM not_there_yet"), sqlite3.OperationalError),
        (lambda db: db.execute("SELECT not_there_yet FROM photos"), sqlite3.OperationalError),
    ],
    ids=["json", "safetensors", "unicode", "table", "column"],
)
def test_an_error_that_is_not_the_files_fault_stays_that_error(directory, transaction, action, error):
    with pytest.raises(error), transaction(directory) as db:
        action(db)
    assert not database.is_damaged(directory)


@pytest.mark.parametrize(
    "read", [lambda db: properties.get(db, "garbled"), lambda db: properties.get_fields(db, "arrays")]
)
def test_the_same_error_from_a_stored_value_is_damage(directory, read):
    with pytest.raises(database.DamagedIndex), database.read_transaction(directory) as db:
        read(db)
    assert database.is_damaged(directory)


def test_a_table_that_has_gone_from_the_file_is_damage(directory):
    with database.write_transaction(directory) as db:
        db.execute("DROP TABLE thumbnails")
    with pytest.raises(database.DamagedIndex), database.read_transaction(directory) as db:
        db.execute("SELECT * FROM thumbnails")
    assert database.is_damaged(directory)
