"""What was typed or marked about photos, with its history. An edit is one step of undo, of whatever kind."""

from dataclasses import dataclass
from datetime import datetime

from photobrowser.store.typed.database import Typed
from photobrowser.store.values import decode_path

CAPTION = "caption"
CORRECTION = "correction"  # its subject is a word, and its value says whether the photo shows that
# The subject of these two is the id of the topic's choice.
IN_TOPIC = "in topic"  # its value is the photo's position there
OUT_OF_TOPIC = "out of topic"
Value = str | int | None  # None where there is none


@dataclass(frozen=True)
class Annotation:
    anchor: int
    kind: str
    subject: str  # for kinds that a photo can have several of: which topic or word
    value: Value


def begin_edit(db: Typed) -> int:
    """Its id is the time in microseconds, so that a restored file does not give out a lost edit's again."""
    now = datetime.now().astimezone()
    edit = db.execute(
        "INSERT INTO edits SELECT max(?, coalesce(max(id), 0) + 1), ? FROM edits",
        (int(now.timestamp() * 1_000_000), now.isoformat(timespec="seconds")),
    ).lastrowid
    assert edit
    return edit


def last_edit(db: Typed) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM edits").fetchone()[0])


def put(db: Typed, edit: int, annotation: Annotation) -> None:
    """Make it the current value. The one before becomes history."""
    where = annotation.anchor, annotation.kind, annotation.subject
    replaced = value(db, *where)
    retire(db, *where)
    db.execute(
        "INSERT INTO annotations (edit, anchor, kind, subject, value, replaced, is_current) "
        "VALUES (?, ?, ?, ?, ?, ?, 1)",
        (edit, *where, annotation.value, replaced),
    )


def add_to_history(db: Typed, anchor: int, kind: str, text: str) -> None:
    if text not in history(db, anchor, kind):
        sql = "INSERT INTO annotations (anchor, kind, value, is_current) VALUES (?, ?, ?, 0)"
        db.execute(sql, (anchor, kind, text))


def retire(db: Typed, anchor: int, kind: str, subject: str = "") -> None:
    sql = "UPDATE annotations SET is_current = 0 WHERE anchor = ? AND kind = ? AND subject = ? AND is_current"
    db.execute(sql, (anchor, kind, subject))


def retire_blanks(db: Typed, anchor: int) -> None:
    """Make history of what was cleared or taken back, so that it cannot win over a value in a merge."""
    db.execute(
        "UPDATE annotations SET is_current = 0 WHERE anchor = ? AND coalesce(value, '') = ''", (anchor,)
    )


def value(db: Typed, anchor: int, kind: str, subject: str = "") -> Value:
    sql = "SELECT value FROM annotations WHERE anchor = ? AND kind = ? AND subject = ? AND is_current"
    row = db.execute(sql, (anchor, kind, subject)).fetchone()
    return None if row is None else row[0]


def caption(db: Typed, anchor: int) -> str | None:
    """Empty where the description was cleared, in the sidecar too; None where nothing is typed."""
    found = value(db, anchor, CAPTION)
    return None if found is None else str(found)


def captions_by_path(db: Typed, *, only_current: bool) -> set[tuple[str, str]]:
    """Each caption with the name under which its photo was last seen."""
    rows = db.execute(
        "SELECT root, path, value FROM annotations JOIN anchors ON anchors.id = anchor "
        "WHERE kind = ? AND value != '' AND is_current >= ?",
        (CAPTION, only_current),
    )
    prefixes = db.inactive_prefixes | db.prefixes
    return {(prefixes.get(root, "") + decode_path(path), text) for root, path, text in rows}


def corrections(db: Typed) -> list[tuple[int, str, str | None, str | None, str, str]]:
    """The anchor, path, key, stamp, word and value of each, oldest first. Those that wait are left out."""
    rows = db.execute(
        f"""SELECT anchor, root, path, key, stamp, subject, value
            FROM annotations JOIN anchors ON anchors.id = anchor
            WHERE kind = '{CORRECTION}' AND is_current AND value NOT NULL AND NOT is_waiting
            ORDER BY annotations.id"""
    )
    return [
        (anchor, db.prefixes[root] + decode_path(path), key, stamp, word, value)
        for anchor, root, path, key, stamp, word, value in rows
        if root in db.prefixes
    ]


def current(db: Typed, anchor: int) -> list[Annotation]:
    sql = (
        "SELECT anchor, kind, subject, value FROM annotations WHERE anchor = ? AND is_current AND value != ''"
    )
    return [Annotation(*row) for row in db.execute(sql, (anchor,))]


def of_waiting(db: Typed, *, has_caption: bool) -> list[Annotation]:
    """As `current`, for the waiting anchors that have a caption, or for those that have none."""
    rows = db.execute(
        """SELECT anchor, kind, subject, value FROM annotations WHERE is_current AND value != ''
           AND anchor IN (SELECT id FROM anchors WHERE is_waiting AND ? = EXISTS (
               SELECT 1 FROM annotations WHERE anchor = anchors.id AND kind = ? AND is_current AND value != ''
           ))""",
        (has_caption, CAPTION),
    )
    return [Annotation(*row) for row in rows]


def history(db: Typed, anchor: int, kind: str) -> list[str]:
    """Every text that it has had, newest first."""
    sql = "SELECT value FROM annotations WHERE anchor = ? AND kind = ? AND value != '' ORDER BY id DESC"
    return list(dict.fromkeys(text for (text,) in db.execute(sql, (anchor, kind))))


def before(db: Typed, edit: int) -> list[Annotation]:
    """What must be put to take an edit back."""
    sql = "SELECT anchor, kind, subject, replaced FROM annotations WHERE edit = ? ORDER BY id DESC"
    return [Annotation(*row) for row in db.execute(sql, (edit,))]


def merge(db: Typed, source: int, target: int) -> None:
    """Two anchors turn out to follow one photo. Where both have a value, the newer stays current."""
    db.execute("UPDATE annotations SET anchor = ? WHERE anchor = ?", (target, source))
    db.execute(
        """UPDATE annotations SET is_current = 0 WHERE anchor = ?1 AND id NOT IN
           (SELECT max(id) FROM annotations WHERE anchor = ?1 AND is_current GROUP BY kind, subject)""",
        (target,),
    )
