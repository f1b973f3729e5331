-- index.sqlite, format 2. Ids are never reused, so a reader with an old one finds nothing rather than a stranger.

-- The library's folders, as library.json numbers them.
CREATE TABLE IF NOT EXISTS roots (
    id INTEGER PRIMARY KEY,
    prefix BLOB NOT NULL,  -- what its photos' paths begin with: nothing for the main folder, else its own path
    offline BLOB           -- why it cannot be read now
);

-- The image data of one or more files. Vectors and thumbnails hang on it, so a move or a copy costs nothing.
-- A frame of a video is a picture too, which is how a video owns several vectors.
CREATE TABLE IF NOT EXISTS pictures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    unused_since INTEGER,  -- Unix time at which its last file went
    frame_of INTEGER REFERENCES pictures ON DELETE CASCADE,
    second REAL            -- of a frame, in its video; of a video, that of its poster
);
CREATE INDEX IF NOT EXISTS frames ON pictures (frame_of) WHERE frame_of NOT NULL;
CREATE INDEX IF NOT EXISTS pictures_unused ON pictures (unused_since) WHERE unused_since NOT NULL;

CREATE TABLE IF NOT EXISTS thumbnails (
    picture INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
    jpeg BLOB NOT NULL
);

-- What copies and bursts are found by. photos/duplicates/ makes it from the thumbnail.
CREATE TABLE IF NOT EXISTS fingerprints (
    picture INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
    colours BLOB NOT NULL,  -- empty where the thumbnail cannot be read
    sharpness REAL,         -- only of what may be a frame of a burst
    original INTEGER,       -- the picture of which it certainly is a smaller copy, and under which it is stacked
    tones INTEGER           -- the greys of its quarters, a byte each, by which close ones are looked up
);
CREATE INDEX IF NOT EXISTS fingerprints_by_tones ON fingerprints (tones) WHERE tones NOT NULL;
CREATE INDEX IF NOT EXISTS fingerprints_of_copies ON fingerprints (original) WHERE original NOT NULL;

-- The pairs of pictures whose thumbnails were compared, the lower id first.
CREATE TABLE IF NOT EXISTS comparisons (
    one INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE,
    other INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE,
    verdict INTEGER NOT NULL,  -- as comparing.Verdict
    difference REAL NOT NULL,
    PRIMARY KEY (one, other)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS comparisons_by_other ON comparisons (other);

-- Which analysers have run on a picture. One that found nothing has a row here and no vector.
CREATE TABLE IF NOT EXISTS analyses (
    picture INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE,
    maker TEXT NOT NULL,  -- the analyser's name and version
    failure TEXT,
    result TEXT,          -- JSON: what it found that is no vector
    PRIMARY KEY (picture, maker)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS analyses_failed ON analyses (picture) WHERE failure NOT NULL;

-- The lines that describe a stack, as a JSON list. Topics, sentence vectors and tiles read only these.
CREATE TABLE IF NOT EXISTS texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lines TEXT NOT NULL UNIQUE
);

CREATE TABLE IF NOT EXISTS photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    root INTEGER NOT NULL REFERENCES roots,
    path BLOB NOT NULL,         -- relative to the root, with "/"; bytes because a name need not be valid UTF-8
    size INTEGER NOT NULL,
    mtime_ns INTEGER NOT NULL,
    ctime_ns INTEGER NOT NULL,
    companions TEXT NOT NULL,   -- digest of the names, sizes and times of its sidecars and text files
    reader INTEGER NOT NULL,    -- the version of the metadata reader; 0 where reading must be tried again
    taken TEXT,
    moment TEXT NOT NULL,       -- what it sorts by: the time taken, else the file's time
    picture INTEGER REFERENCES pictures,  -- null until analysed
    cover INTEGER REFERENCES photos,      -- the photo on top of its stack; null for that photo itself
    text INTEGER REFERENCES texts,        -- of the whole stack, on its cover; null where nothing is written
    is_captioned INTEGER NOT NULL DEFAULT 0,  -- the text holds a caption, not only a title or keywords
    failure TEXT,
    is_hidden INTEGER NOT NULL DEFAULT 0,     -- a copy of what typed.sqlite holds
    top INTEGER,                -- what `cover` would be with nothing hidden: hidden files stack only with each other
    UNIQUE (root, path)
);
CREATE INDEX IF NOT EXISTS photos_by_picture ON photos (picture);
CREATE INDEX IF NOT EXISTS photos_by_cover ON photos (cover) WHERE cover NOT NULL;
CREATE INDEX IF NOT EXISTS photos_by_top ON photos (top) WHERE top NOT NULL;
CREATE INDEX IF NOT EXISTS photos_hidden ON photos (id) WHERE is_hidden;
CREATE INDEX IF NOT EXISTS photos_failed ON photos (path) WHERE failure NOT NULL;
CREATE INDEX IF NOT EXISTS photos_by_text ON photos (text);

-- Where photos were taken, in words. Photos of one town share a row.
CREATE TABLE IF NOT EXISTS addresses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    parts TEXT NOT NULL UNIQUE  -- a line of JSON for each part, from location to country, and one for "near"
);

-- Apart from `photos`, which every search reads whole.
CREATE TABLE IF NOT EXISTS metadata (
    photo INTEGER PRIMARY KEY REFERENCES photos ON DELETE CASCADE,
    key TEXT,             -- the picture key of the file as it was stamped; may be known before its analysis
    orientation INTEGER,  -- a sidecar's, where it overrides the file's
    camera TEXT,
    camera_time TEXT,     -- the time that the file itself holds, whatever a sidecar or its name says
    sidecar_key TEXT,     -- where we wrote its sidecar's description: the picture that it was typed for
    warnings TEXT,        -- JSON: [path, reason] pairs
    duration REAL,        -- seconds; only a video has one
    live_id TEXT,         -- what the still and the video of one of Apple's Live Photos share
    latitude REAL,
    longitude REAL,
    written_place TEXT,   -- JSON: the location, city, region and country that the user wrote
    address INTEGER REFERENCES addresses,  -- made from those three; null until that is done
    rating INTEGER,
    is_favourite INTEGER,
    details TEXT          -- JSON: what is shown and not searched, such as lens and exposure
);
CREATE INDEX IF NOT EXISTS metadata_warned ON metadata (photo) WHERE warnings NOT NULL;
CREATE INDEX IF NOT EXISTS metadata_of_videos ON metadata (photo, duration) WHERE duration NOT NULL;
CREATE INDEX IF NOT EXISTS metadata_addresses ON metadata (address) WHERE address NOT NULL;
CREATE INDEX IF NOT EXISTS metadata_without_address ON metadata (photo)
    WHERE address IS NULL AND (latitude NOT NULL OR written_place NOT NULL);
CREATE INDEX IF NOT EXISTS metadata_of_our_sidecars ON metadata (photo) WHERE sidecar_key NOT NULL;
CREATE INDEX IF NOT EXISTS metadata_by_live_id ON metadata (live_id) WHERE live_id NOT NULL;
CREATE INDEX IF NOT EXISTS metadata_by_camera_time ON metadata (camera_time) WHERE camera_time NOT NULL;

-- What a photo's own files say of its stars, with -1 for a rejected photo. One that has none may lack a row.
CREATE TABLE IF NOT EXISTS ratings (
    photo INTEGER PRIMARY KEY REFERENCES photos ON DELETE CASCADE,
    in_file INTEGER,
    in_sidecar INTEGER,
    typed_for TEXT  -- where photobrowser wrote the sidecar's: the key of the picture that it was for
);
CREATE INDEX IF NOT EXISTS ratings_of_ours ON ratings (photo) WHERE typed_for NOT NULL;

-- All that is written about a photo. photos/metadata/description.py lists the origins and kinds.
CREATE TABLE IF NOT EXISTS lines (
    photo INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    origin INTEGER NOT NULL,  -- 0 is a copy of what typed.sqlite holds
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,
    source TEXT NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (photo, origin, position)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS lines_typed ON lines (photo) WHERE origin = 0;
CREATE INDEX IF NOT EXISTS lines_of_fillers ON lines (line) WHERE kind = 'filler';

-- Little-endian float16. The maker names the network or model; the owner is a picture or a text.
CREATE TABLE IF NOT EXISTS vectors (
    kind TEXT NOT NULL CHECK (kind IN ('picture', 'text')),
    maker TEXT NOT NULL,
    owner INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (kind, maker, owner)
) WITHOUT ROWID;

-- Named JSON values, and the arrays of models fitted on this library as safetensors.
CREATE TABLE IF NOT EXISTS properties (name TEXT PRIMARY KEY, value TEXT NOT NULL, arrays BLOB);

-- The words are split and folded before they get here. Row ids are those of `texts` and of `photos`.
-- In the first, a negative one is a photo's, for its remarks.
CREATE VIRTUAL TABLE IF NOT EXISTS written_words USING fts5 (words, lemmas, tokenize = 'ascii');
CREATE VIRTUAL TABLE IF NOT EXISTS name_words USING fts5 (words, tokenize = 'ascii');

-- The text read in a picture, as search scans it. language/letters.py explains the two columns.
CREATE TABLE IF NOT EXISTS picture_words (
    picture INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
    letters BLOB NOT NULL,
    gaps BLOB NOT NULL
);

-- The latest changes to photos, so that whatever derives from them is brought up to date by those alone.
CREATE TABLE IF NOT EXISTS changes (
    number INTEGER PRIMARY KEY,
    photo INTEGER NOT NULL,       -- it may be gone
    is_of_file INTEGER NOT NULL,  -- and not only of its text, cover, address, rating, people or vectors
    picture INTEGER,              -- these three are what it had before, where its row in `photos` changed
    text INTEGER,
    top INTEGER,
    path BLOB,                    -- with its root's prefix, where it was deleted
    token INTEGER NOT NULL DEFAULT (random() & 0xFFFFF)  -- a file that was put back gives out its numbers again
);
CREATE TRIGGER IF NOT EXISTS changes_are_bounded AFTER INSERT ON changes WHEN new.number % 10000 = 0 BEGIN
    DELETE FROM changes WHERE number <= new.number - 200000;
END;
CREATE TRIGGER IF NOT EXISTS photo_added AFTER INSERT ON photos BEGIN
    INSERT INTO changes (photo, is_of_file) VALUES (new.id, 1);
END;
CREATE TRIGGER IF NOT EXISTS photo_changed AFTER UPDATE ON photos BEGIN
    INSERT INTO changes (photo, is_of_file, picture, text, top) VALUES (
        new.id,
        (old.size, old.mtime_ns, old.ctime_ns, old.companions, old.reader, old.taken, old.picture,
            old.failure, old.is_hidden, old.top)
        IS NOT (new.size, new.mtime_ns, new.ctime_ns, new.companions, new.reader, new.taken, new.picture,
            new.failure, new.is_hidden, new.top),
        old.picture, old.text, old.top
    );
END;
CREATE TRIGGER IF NOT EXISTS photo_deleted AFTER DELETE ON photos BEGIN
    INSERT INTO changes (photo, is_of_file, picture, text, top, path) VALUES (
        old.id, 1, old.picture, old.text, old.top,
        CAST((SELECT prefix FROM roots WHERE id = old.root) || old.path AS BLOB)
    );
END;
CREATE TRIGGER IF NOT EXISTS metadata_changed AFTER UPDATE ON metadata BEGIN
    INSERT INTO changes (photo, is_of_file)
        VALUES (new.photo, (old.address, old.rating) IS (new.address, new.rating));
END;
CREATE TRIGGER IF NOT EXISTS rating_put AFTER INSERT ON ratings BEGIN
    INSERT INTO changes (photo, is_of_file) VALUES (new.photo, 0);
END;
CREATE TRIGGER IF NOT EXISTS picture_vector_put AFTER INSERT ON vectors WHEN new.kind = 'picture' BEGIN
    INSERT INTO changes (photo, is_of_file) SELECT id, 0 FROM photos WHERE picture = new.owner;
END;
CREATE TRIGGER IF NOT EXISTS picture_resized AFTER UPDATE OF width, height ON pictures
WHEN (old.width, old.height) != (new.width, new.height) BEGIN
    INSERT INTO changes (photo, is_of_file) SELECT id, 1 FROM photos WHERE picture = new.id;
END;
CREATE TRIGGER IF NOT EXISTS person_added AFTER INSERT ON lines WHEN new.kind = 'person' BEGIN
    INSERT INTO changes (photo, is_of_file) VALUES (new.photo, 0);
END;
CREATE TRIGGER IF NOT EXISTS person_deleted AFTER DELETE ON lines WHEN old.kind = 'person' BEGIN
    INSERT INTO changes (photo, is_of_file) VALUES (old.photo, 0);
END;
