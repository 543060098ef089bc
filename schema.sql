-- Version 1 of the store. Later versions are further steps in store/schema.c.
-- The tables (singular names) may change between versions. The views at the end (plural names) keep
-- their columns: see docs/corpus.md.

-- The steps that made this file what it is.
CREATE TABLE migration (
    version    INTEGER PRIMARY KEY,
    applied_at TEXT NOT NULL,
    program    TEXT NOT NULL
);

CREATE TABLE setting (
    name  TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;

-- A set of fields is the sum of these bits.
CREATE TABLE field (
    bit  INTEGER PRIMARY KEY,
    name TEXT NOT NULL
);
INSERT INTO field VALUES (1, 'name'), (2, 'description'), (4, 'title'), (8, 'inputSchema'),
    (16, 'outputSchema'), (32, 'annotations'), (64, '_meta'), (128, 'instructions');

-- One harvest or import of one source. Ids are never used twice.
CREATE TABLE snapshot (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    source          TEXT NOT NULL,
    series          TEXT NOT NULL,
    unit            TEXT NOT NULL,
    version         TEXT NOT NULL,
    parameters      TEXT NOT NULL,              -- a canonical JSON object
    invented        INTEGER NOT NULL,
    live            INTEGER NOT NULL,
    declared        INTEGER NOT NULL,           -- fields
    selected_on     INTEGER NOT NULL,           -- fields
    started_at      TEXT NOT NULL,
    dropped_repeats INTEGER NOT NULL DEFAULT 0, -- those that belong to no observation
    -- The rest is NULL until the snapshot is finished.
    finished_at     TEXT,
    shortfall       TEXT,                       -- why it is not complete
    coverage        TEXT,                       -- a JSON object
    taken_at        TEXT,
    shown           INTEGER,                    -- fields that hold a real value somewhere
    digest          TEXT,
    subjects        INTEGER,
    definitions     INTEGER,
    repeats         INTEGER
);
CREATE INDEX snapshot_by_digest ON snapshot (digest);

-- A definition, once, under the SHA-256 of its canonical JSON.
CREATE TABLE definition (
    id   INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    json TEXT NOT NULL -- keys in the order in which they were first seen
);

-- The same, split for the scanner. It has a table of its own so that a scan reads no page of JSON.
CREATE TABLE split (
    id      INTEGER PRIMARY KEY REFERENCES definition,
    version INTEGER NOT NULL,
    packed  BLOB NOT NULL
);

-- Definitions in the order in which they were served.
CREATE TABLE tool_list (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    hash       BLOB NOT NULL,    -- of the definitions' hashes, sorted
    order_hash BLOB NOT NULL,    -- of the same, as served
    clone_id   INTEGER,          -- the first list with this `hash`; NULL when that is this one
    size       INTEGER NOT NULL,
    shown      INTEGER NOT NULL  -- fields
);
CREATE INDEX tool_list_by_hash ON tool_list (hash);

CREATE TABLE tool_list_item (
    list_id       INTEGER NOT NULL REFERENCES tool_list,
    position      INTEGER NOT NULL,
    definition_id INTEGER NOT NULL REFERENCES definition,
    PRIMARY KEY (list_id, position)
) WITHOUT ROWID;

-- What an observation says besides its tools. It seldom changes, so snapshots share it.
CREATE TABLE detail (
    id           INTEGER PRIMARY KEY,
    hash         BLOB NOT NULL UNIQUE,
    url          TEXT,
    reason       TEXT,
    repository   TEXT,
    path         TEXT,
    provenance   TEXT, -- a JSON object
    instructions TEXT
);

-- One subject in one snapshot.
CREATE TABLE observation (
    id           INTEGER PRIMARY KEY,
    snapshot_id  INTEGER NOT NULL REFERENCES snapshot,
    name         TEXT NOT NULL,
    outcome      TEXT NOT NULL,
    fetched_at   TEXT NOT NULL,
    dated        INTEGER NOT NULL, -- 0 when fetched_at is merely the time at which it was stored
    reply_sha256 TEXT,
    list_id      INTEGER REFERENCES tool_list,
    detail_id    INTEGER NOT NULL REFERENCES detail,
    unknown      BLOB,             -- a byte a tool: fields that source extraction left unresolved
    set_aside    TEXT,
    repeats      INTEGER NOT NULL,
    side_name    TEXT,             -- the name that its side belongs to; NULL for its own
    side_key     INTEGER NOT NULL, -- a hash of its tools' names
    side_given   INTEGER,          -- the side that another store gave it
    UNIQUE (snapshot_id, name)
);

-- Sides (0 tune, 1 test) by name, and by hash of a tool list or of its names. Rows are never
-- changed or deleted.
CREATE TABLE side (
    name TEXT PRIMARY KEY,
    side INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE list_side (
    key  INTEGER PRIMARY KEY,
    side INTEGER NOT NULL
);

-- The cursors and pending work of an unfinished harvest.
CREATE TABLE note (
    id          INTEGER PRIMARY KEY,
    snapshot_id INTEGER NOT NULL REFERENCES snapshot,
    kind        TEXT NOT NULL,
    key         TEXT NOT NULL,
    value       BLOB NOT NULL,
    UNIQUE (snapshot_id, kind, key)
);

CREATE TABLE label (
    fingerprint TEXT PRIMARY KEY,
    verdict     TEXT NOT NULL,
    reason      TEXT,
    code        TEXT,
    labelled_by TEXT,
    labelled_at TEXT NOT NULL
) WITHOUT ROWID;

CREATE VIEW snapshots AS
SELECT id, source, series, unit, taken_at, finished_at IS NOT NULL AS finished,
       finished_at IS NOT NULL AND shortfall IS NULL AS complete, shortfall, invented, live,
       (SELECT group_concat(name) FROM field WHERE live OR bit & (declared | ifnull(shown, 0)))
           AS supplied,
       (SELECT group_concat(name) FROM field WHERE bit & selected_on) AS selected_on,
       subjects, definitions, repeats, digest, parameters, coverage, version
FROM snapshot;

CREATE VIEW observations AS
SELECT o.snapshot_id AS snapshot, s.source, o.name AS server, o.outcome, d.reason, d.url,
       o.fetched_at, o.reply_sha256, ifnull(l.size, 0) AS tools,
       nullif(lower(hex(l.hash)), '') AS list_hash, d.instructions, d.repository, d.path,
       o.set_aside, o.repeats,
       iif(coalesce(side.side, o.side_given, o.side_key & 1), 'test', 'tune') AS side, d.provenance
FROM observation o
JOIN snapshot s ON s.id = o.snapshot_id
JOIN detail d ON d.id = o.detail_id
LEFT JOIN tool_list l ON l.id = o.list_id
LEFT JOIN side ON side.name = ifnull(o.side_name, o.name);

CREATE VIEW tools AS
SELECT o.snapshot_id AS snapshot, s.source, o.name AS server, i.position,
       json_extract(d.json, '$.name') AS tool, json_extract(d.json, '$.description') AS description,
       lower(hex(d.hash)) AS hash, d.json
FROM observation o
JOIN snapshot s ON s.id = o.snapshot_id
JOIN tool_list_item i ON i.list_id = o.list_id
JOIN definition d ON d.id = i.definition_id;

CREATE VIEW labels AS
SELECT fingerprint, verdict, reason, code, labelled_by, labelled_at FROM label;
