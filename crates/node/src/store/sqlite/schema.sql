CREATE TABLE identity (
    one       INTEGER PRIMARY KEY CHECK (one = 1),
    origin    TEXT NOT NULL,
    epoch     INTEGER NOT NULL,
    key_check BLOB NOT NULL,
    standing  INTEGER NOT NULL
) STRICT;

-- The log. A row holds `count` events, from index `first` on. `call` is the key of the call that they begin, if any.
CREATE TABLE entries (
    first    INTEGER PRIMARY KEY,
    count    INTEGER NOT NULL,
    table_no INTEGER,
    round    INTEGER NOT NULL,
    call     BLOB,
    leaves   BLOB NOT NULL
) STRICT;

-- All that follows can be rebuilt from the log.

-- `calls` and `rounds` index the entries, but lack the latest. This says how far they have come: see backlog.rs.
CREATE TABLE filed (slices INTEGER NOT NULL) STRICT;
INSERT INTO filed VALUES (0);

-- `prefix` is the first four bytes of a call's key, which halves the pages that filing rewrites. Calls may share one, so
-- a row only says which entry to compare.
CREATE TABLE calls (
    prefix INTEGER NOT NULL,
    first  INTEGER NOT NULL,
    PRIMARY KEY (prefix, first)
) STRICT, WITHOUT ROWID;

CREATE TABLE rounds (
    table_no INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    first    INTEGER NOT NULL,
    PRIMARY KEY (table_no, round, first)
) STRICT, WITHOUT ROWID;

-- The hash of the `place`th run of 2^`level` events in the Merkle tree. Low levels are not kept.
CREATE TABLE subtrees (
    level INTEGER NOT NULL,
    place INTEGER NOT NULL,
    hash  BLOB NOT NULL,
    PRIMARY KEY (level, place)
) STRICT, WITHOUT ROWID;

CREATE TABLE rulesets (
    hash BLOB PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE tables (
    no       INTEGER PRIMARY KEY,
    id       TEXT NOT NULL UNIQUE,
    deadline INTEGER,
    summary  BLOB NOT NULL
) STRICT;
CREATE INDEX tables_by_deadline ON tables (deadline) WHERE deadline IS NOT NULL;

-- A row for a table's owner and for each guest. `currency` and `stake` are set while a match can be joined.
CREATE TABLE listings (
    table_no INTEGER NOT NULL,
    operator TEXT NOT NULL,
    ruleset  TEXT NOT NULL,
    closed   INTEGER NOT NULL,
    currency TEXT,
    stake    TEXT,
    PRIMARY KEY (table_no, operator)
) STRICT, WITHOUT ROWID;
CREATE INDEX listings_open ON listings (operator, table_no) WHERE NOT closed;
CREATE INDEX listings_joinable ON listings (operator, table_no) WHERE stake IS NOT NULL;

CREATE TABLE totals (
    operator    TEXT NOT NULL,
    currency    TEXT NOT NULL,
    settlements INTEGER NOT NULL,
    staked      TEXT NOT NULL,
    returned    TEXT NOT NULL,
    refunded    TEXT NOT NULL,
    open        TEXT NOT NULL,
    PRIMARY KEY (operator, currency)
) STRICT, WITHOUT ROWID;
