"""typed.sqlite from format 1, where each caption named its own path and key, to format 2's anchors."""

import hashlib
import html
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from photobrowser.jobs import Progress, Report, Stage
from photobrowser.store import database, photos, schema
from photobrowser.store.database import DamagedIndex
from photobrowser.store.migrations import topics_2
from photobrowser.store.typed.anchors import Owed
from photobrowser.store.typed.database import Typed
from photobrowser.store.values import decode_json, decode_path

HISTORY, CURRENT, WAITING = range(3)  # format 1's `is_current`
BATCH = 5000  # captions between two reports

_FORMAT_1 = {
    "captions": "id path key text typed_at is_current sidecar copies",
    "topics": "id words name is_hidden",
}
# A sidecar that format 1's release made. It kept no note of one that a rename left behind.
_SIDECAR = (
    "<?xml version='1.0' encoding='UTF-8'?>\n"
    '<x:xmpmeta xmlns:x="adobe:ns:meta/">\n<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description rdf:about=""><dc:description xmlns:dc="http://purl.org/dc/elements/1.1/"><rdf:Alt>'
    '<rdf:li xml:lang="x-default">{}</rdf:li></rdf:Alt></dc:description></rdf:Description></rdf:RDF>\n'
    "</x:xmpmeta>\n"
)


class _Caption(NamedTuple):
    id: int
    path: bytes
    key: str | None
    text: str
    typed_at: str
    state: int
    sidecar: str  # the description last seen in, or written to, the sidecar
    copies: str  # JSON: the other paths that held the same picture


def migrate(db: Typed, directory: Path, report: Report) -> None:
    schema.check_columns(db, _FORMAT_1)
    schema.create(db, "typed", 2)
    _copy_captions(db, report)
    _note_sidecars(db)
    topics_2.copy_choices(db, directory)
    db.execute("DROP TABLE captions")
    db.execute("DROP TABLE topics")
    with suppress(DamagedIndex):
        _stamp_unanalysed(db, directory)


def _copy_captions(db: Typed, report: Report) -> None:
    """The current ones come first, so that history finds their anchors."""
    rows = db.execute("SELECT * FROM captions ORDER BY is_current = 0, id DESC").fetchall()
    anchors: dict[tuple[bytes, str | None], int] = {}
    for number, caption in enumerate(map(_Caption._make, rows)):
        if number % BATCH == 0:
            report(Progress(Stage.UPGRADING))
        anchor = anchors.get((caption.path, caption.key)) if caption.state == HISTORY else None
        if anchor is None:
            anchor = _add_anchor(db, caption)
            anchors.setdefault((caption.path, caption.key), anchor)
            # A row without a key was typed before the analysis, and is history of the photo under that name.
            anchors.setdefault((caption.path, None), anchor)
        db.execute("INSERT INTO edits VALUES (?, ?)", (caption.id, caption.typed_at))
        # A blank that was owed to a sidecar clears it. Any other only took a caption back.
        value = caption.text if caption.text or caption.sidecar else None
        db.execute(
            "INSERT INTO annotations (id, edit, anchor, kind, value, is_current) VALUES (?, ?, ?, ?, ?, ?)",
            (caption.id, caption.id, anchor, "caption", value, caption.state != HISTORY),
        )


def _add_anchor(db: Typed, caption: _Caption) -> int:
    is_current = caption.state != HISTORY
    is_written = caption.text == caption.sidecar
    copies = len(decode_json(caption.copies))
    seen = "" if is_written else caption.sidecar
    # Immich prefers a field that format 1's release left out.
    owed = Owed.FIELDS if is_written else Owed.CAPTION
    anchor = db.execute(
        "INSERT INTO anchors (root, path, key, copies, is_waiting, sidecar_seen, sidecar_owed) "
        "VALUES (1, ?, ?, ?, ?, ?, ?)",
        (
            caption.path,
            caption.key,
            copies,
            caption.state == WAITING,
            seen,
            owed if is_current else Owed.NOTHING,
        ),
    ).lastrowid
    assert anchor
    return anchor


def _note_sidecars(db: Typed) -> None:
    """The current ones come last, as the latest writes under their names."""
    written = db.execute(
        "SELECT path, key, text FROM captions WHERE text = sidecar AND text != '' AND key NOT NULL "
        "ORDER BY is_current = 1, id"
    )
    for path, key, text in written.fetchall():
        digest = hashlib.sha256(_SIDECAR.format(html.escape(text, quote=False)).encode()).hexdigest()[:32]
        sql = "INSERT INTO sidecar_writes (root, path, key, description, digest) VALUES (1, ?, ?, ?, ?)"
        db.execute(sql, (path, key, text, digest))


def _stamp_unanalysed(db: Typed, directory: Path) -> None:
    """A caption that was typed before its photo's analysis has no key. The file's stamp stands in for one."""
    keyless = db.execute("SELECT id, path FROM anchors WHERE key IS NULL AND NOT is_waiting").fetchall()
    with database.read_transaction(directory) as index:
        for anchor, path in keyless:
            if record := photos.record(index, decode_path(path)):
                db.execute("UPDATE anchors SET stamp = ? WHERE id = ?", (record.stamp, anchor))
