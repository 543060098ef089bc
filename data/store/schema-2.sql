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

-- The newest definition that the store held when the label came. A fingerprint of 0.1.0 may cover
-- less than was judged, so it holds for no later one.
ALTER TABLE label ADD COLUMN last_definition INTEGER NOT NULL DEFAULT 0;
UPDATE label SET last_definition = (SELECT ifnull(max(id), 0) FROM definition);
