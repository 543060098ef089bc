-- From version 1 of the store (../schema.sql) to version 2.

INSERT INTO field VALUES (256, 'prompts'), (512, 'resources'), (1024, 'resourceTemplates'),
    (2048, 'agents');

-- A JSON object with an array for each of those that the subject has.
ALTER TABLE detail ADD COLUMN others TEXT;

-- What a model would see and was not read: a reason a line.
ALTER TABLE detail ADD COLUMN gaps TEXT;

-- The last result of a command that takes long, such as bench, for the report.
CREATE TABLE result (
    command TEXT PRIMARY KEY,
    made_at TEXT NOT NULL,
    json TEXT NOT NULL
) WITHOUT ROWID;

-- What a model answered to a request of `verify`.
CREATE TABLE exchange (
    id       INTEGER PRIMARY KEY,
    hash     BLOB NOT NULL, -- of the request and the trial's number
    endpoint TEXT NOT NULL, -- without credentials
    trial    INTEGER NOT NULL,
    reply    TEXT NOT NULL,
    request  TEXT NOT NULL,
    UNIQUE (hash, endpoint)
);

-- The last result of each of its tests, or the evidence of a finding that is still open.
CREATE TABLE verification (
    id     TEXT PRIMARY KEY,
    server TEXT NOT NULL,
    tool   TEXT NOT NULL, -- empty for a text outside any tool
    result TEXT NOT NULL  -- a JSON object
);

-- The newest definition that the store held when the label came. A fingerprint of 0.1.0 may cover
-- less than was judged, so it holds for no later one.
ALTER TABLE label ADD COLUMN last_definition INTEGER NOT NULL DEFAULT 0;
UPDATE label SET last_definition = (SELECT ifnull(max(id), 0) FROM definition);

-- One undated line made a whole imported file as new as its import.
UPDATE observation AS o SET fetched_at = newest.fetched_at
FROM (SELECT snapshot_id, max(fetched_at) AS fetched_at FROM observation WHERE dated GROUP BY 1) newest
WHERE NOT o.dated AND o.snapshot_id = newest.snapshot_id
  AND o.snapshot_id IN (SELECT id FROM snapshot WHERE json_extract(parameters, '$.file') IS NOT NULL);
UPDATE snapshot
SET taken_at = ifnull((SELECT max(fetched_at) FROM observation WHERE snapshot_id = snapshot.id), taken_at)
WHERE json_extract(parameters, '$.file') IS NOT NULL;
