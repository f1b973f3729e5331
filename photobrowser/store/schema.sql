-- Format 1. Ids are never reused, so a reader that holds an old one finds nothing rather than a stranger.

-- The image data of one or more files. Vectors and thumbnails hang on it, so a move or a copy costs nothing.
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    unused_since INTEGER  -- Unix time at which its last file went
);

CREATE TABLE thumbnails (
    picture INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
    jpeg BLOB NOT NULL
);

-- All that is written about one or more photos, as a JSON list of lines.
CREATE TABLE writings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lines TEXT NOT NULL UNIQUE
);

CREATE TABLE photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path BLOB NOT NULL UNIQUE,  -- relative, with "/"; bytes because a name need not be valid UTF-8
    size INTEGER NOT NULL,
    mtime_ns INTEGER NOT NULL,
    ctime_ns INTEGER NOT NULL,
    companions TEXT NOT NULL,   -- digest of the names, sizes and times of its sidecars and text files
    taken TEXT,
    moment TEXT NOT NULL,       -- what it sorts by: the time taken, else the file's time
    picture INTEGER REFERENCES pictures,  -- null until analysed
    cover INTEGER REFERENCES photos,      -- the photo on top of its stack; null for that photo itself
    writing INTEGER REFERENCES writings,  -- of the whole stack, on its cover; null where nothing is written
    is_captioned INTEGER NOT NULL DEFAULT 0,  -- the writing holds a caption, not only a title or keywords
    failure TEXT
);
CREATE INDEX photos_by_picture ON photos (picture);
CREATE INDEX photos_by_cover ON photos (cover) WHERE cover NOT NULL;
CREATE INDEX photos_failed ON photos (path) WHERE failure NOT NULL;
CREATE INDEX photos_by_writing ON photos (writing);

-- Apart from `photos`, so that listing a library does not read its text.
CREATE TABLE descriptions (
    photo INTEGER PRIMARY KEY REFERENCES photos ON DELETE CASCADE,
    own TEXT NOT NULL,                      -- JSON: from the file and its companions
    from_tables TEXT NOT NULL DEFAULT '[]', -- JSON: [text, source] pairs
    typed TEXT,                             -- a copy of what typed.sqlite holds for it
    has_warnings INTEGER NOT NULL
);
CREATE INDEX descriptions_typed ON descriptions (photo) WHERE typed NOT NULL;
CREATE INDEX descriptions_warned ON descriptions (photo) WHERE has_warnings;

-- Little-endian float16. The maker names the network or model; the owner is a picture or a writing.
CREATE TABLE vectors (
    kind TEXT NOT NULL CHECK (kind IN ('picture', 'writing')),
    maker TEXT NOT NULL,
    owner INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (kind, maker, owner)
) WITHOUT ROWID;

-- Named JSON values, and the arrays of models fitted on this library as safetensors.
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL, arrays BLOB);

-- The text is split and folded before it gets here. Row ids are those of `writings` and of `photos`.
CREATE VIRTUAL TABLE written_words USING fts5 (words, lemmas, tokenize = 'ascii');
CREATE VIRTUAL TABLE name_words USING fts5 (words, tokenize = 'ascii');
