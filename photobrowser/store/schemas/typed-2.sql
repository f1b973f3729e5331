-- typed.sqlite, format 2. It cannot be rebuilt, and nothing that was typed is ever deleted from it.

-- An anchor follows one photo. All that is typed or marked about the photo points at it.
CREATE TABLE anchors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    root INTEGER NOT NULL,                -- as library.json numbers the folders
    path BLOB NOT NULL,                   -- where the photo was last seen
    key TEXT,                             -- its picture key; null only if its file could never be read
    stamp TEXT,                           -- the file's size and time, which stand in for a missing key
    camera TEXT,
    camera_time TEXT,
    copies INTEGER NOT NULL DEFAULT 0,    -- how many other files held the same picture
    is_waiting INTEGER NOT NULL DEFAULT 0,
    stranger TEXT,                        -- the key of another picture that has taken its name
    preview BLOB,                         -- a small JPEG, kept while the index may have none
    sidecar_seen TEXT NOT NULL DEFAULT '',  -- another program's description that the caption replaces
    sidecar_owed INTEGER NOT NULL DEFAULT 0 -- as anchors.Owed: not written since the last edit, move or upgrade
);
CREATE INDEX anchors_by_path ON anchors (root, path);
CREATE INDEX anchors_by_key ON anchors (key);
CREATE INDEX anchors_waiting ON anchors (id) WHERE is_waiting;

-- One step of undo.
CREATE TABLE edits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    made_at TEXT NOT NULL
);

-- Captions, marks, places in topics and corrections. An anchor has one current value for a kind and subject.
CREATE TABLE annotations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    edit INTEGER REFERENCES edits,        -- null for a description that was replaced in a sidecar
    anchor INTEGER NOT NULL REFERENCES anchors,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL DEFAULT '',     -- for kinds that a photo can have several of: which album, topic or word
    value,                                -- null where it was taken back
    replaced,                             -- the value before, which undo brings back
    is_current INTEGER NOT NULL
);
CREATE INDEX annotations_by_anchor ON annotations (anchor, kind, subject);
CREATE INDEX annotations_by_edit ON annotations (edit);
CREATE INDEX annotations_by_kind ON annotations (kind) WHERE is_current;

-- What we put in sidecars, noted before it is written, so that we know it again beside another photo.
CREATE TABLE sidecar_writes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    root INTEGER NOT NULL,
    path BLOB NOT NULL,                   -- of the photo
    key TEXT NOT NULL,
    description TEXT NOT NULL,
    digest TEXT,                          -- of the whole file, where we made its bytes
    replaced TEXT NOT NULL DEFAULT '',    -- what it said before we first wrote to it
    is_new INTEGER NOT NULL DEFAULT 0,    -- there was no such file before
    former TEXT NOT NULL DEFAULT '[]'     -- JSON: each field's text that ours took the place of, for undo
);
CREATE INDEX sidecar_writes_by_path ON sidecar_writes (root, path);
CREATE INDEX sidecar_writes_by_digest ON sidecar_writes (digest);
CREATE INDEX sidecar_writes_by_key ON sidecar_writes (key);

-- What the photo's files said when a typed rating was last compared with them, so that a later change shows.
CREATE TABLE rating_states (
    annotation INTEGER PRIMARY KEY REFERENCES annotations,
    photo BLOB NOT NULL,                  -- its name and picture key then
    key TEXT,
    since_ns INTEGER NOT NULL,            -- a file that is older holds no later rating
    is_written INTEGER NOT NULL,          -- nothing is owed to the sidecar
    in_file INTEGER,                      -- stars, or -1 for a rejected photo
    in_sidecar INTEGER,
    in_second INTEGER,                    -- in an a.xmp that a.jpg.xmp outranks
    second_ns INTEGER NOT NULL            -- that file's time
);

-- The ratings that we put in sidecars, noted before they are written.
CREATE TABLE rating_writes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    root INTEGER NOT NULL,
    path BLOB NOT NULL,                   -- of the photo
    key TEXT NOT NULL,
    stars INTEGER NOT NULL
);
CREATE INDEX rating_writes_by_key ON rating_writes (key);

-- Topics that the user changed or made. The photos put in or taken out are annotations, with the id as subject.
-- An album is a collection of the kind 'album', whose photos are annotations in the same way.
-- The name of a trip is one too, of the kind 'trip'. Its origin's words are its first and last day.
CREATE TABLE collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,                   -- empty where it goes by the name that was found
    is_hidden INTEGER NOT NULL,
    is_removed INTEGER NOT NULL,
    merged_into INTEGER REFERENCES collections,
    details TEXT NOT NULL                 -- JSON: the query that it was made from, or else its origin: the name,
                                          -- words and picture keys by which it is known after a refit
);

-- What a collection was before an edit, which undo brings back.
CREATE TABLE earlier_collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    edit INTEGER NOT NULL REFERENCES edits,
    collection INTEGER NOT NULL REFERENCES collections,
    name TEXT NOT NULL,
    is_hidden INTEGER NOT NULL,
    is_removed INTEGER NOT NULL,
    merged_into INTEGER,
    details TEXT NOT NULL
);

CREATE TABLE saved_searches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    query TEXT NOT NULL UNIQUE
);

-- The anchors whose place or marks changed lately, by which a reader brings its marks up to date.
CREATE TABLE anchor_changes (
    id INTEGER PRIMARY KEY,
    anchor INTEGER NOT NULL,
    token INTEGER NOT NULL                -- random: a file that was put back gives out its ids again
);
