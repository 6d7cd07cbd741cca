-- Version 2 of the table's rules. The version alone keeps out a node that knows only the first.
-- From this version on, an entry's `leaves` also begin with a checksum. Older entries stay as they are.

-- `writer` counts the processes that have written the store, and only the latest may: see fence.rs.
-- Without API keys every caller is the operator `local`, so any other shows that there have been some.
CREATE TABLE guards (
    writer            INTEGER NOT NULL,
    requires_api_keys INTEGER NOT NULL
) STRICT;
INSERT INTO guards VALUES (0, EXISTS (SELECT 1 FROM totals WHERE operator <> 'local'));

-- The owner of a table that plays on without bets. An older row gets it with its next round.
ALTER TABLE tables ADD COLUMN timed_by TEXT;
CREATE INDEX tables_timed ON tables (timed_by) WHERE timed_by IS NOT NULL;

-- The spans of 256 events that may hold an entry of each feed. Any older span may, for every operator that has played.
CREATE TABLE feeds (
    feed TEXT NOT NULL,
    span INTEGER NOT NULL,
    PRIMARY KEY (feed, span)
) STRICT, WITHOUT ROWID;
WITH RECURSIVE spans (span) AS (
    SELECT (first + count) / 256 FROM entries WHERE first = (SELECT max(first) FROM entries)
    UNION ALL SELECT span - 1 FROM spans WHERE span > 0
)
INSERT INTO feeds SELECT operator, span FROM (SELECT DISTINCT operator FROM totals), spans;

-- The index of players and periods. It is written after its events, and is built again if it is emptied.
CREATE TABLE index_rows (
    key   INTEGER PRIMARY KEY,
    bytes BLOB NOT NULL
) STRICT;

-- The archive holds the first `size` events, and `edge` is the edge of their tree. Each entry before `shed` is a stub,
-- or is in `spared`. Unlike the indices, these three tables cannot be built again from `entries`.
CREATE TABLE archive (
    url  TEXT NOT NULL,
    size INTEGER NOT NULL,
    edge BLOB NOT NULL,
    shed INTEGER NOT NULL
) STRICT;
INSERT INTO archive VALUES ('', 0, x'', 0);

CREATE TABLE blocks (
    first      INTEGER PRIMARY KEY,
    until      INTEGER NOT NULL,
    segment    TEXT NOT NULL,
    first_byte INTEGER NOT NULL,
    until_byte INTEGER NOT NULL,
    sha256     BLOB NOT NULL
) STRICT;

CREATE TABLE spared (first INTEGER PRIMARY KEY) STRICT;
