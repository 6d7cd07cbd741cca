-- Version 2 of the table's rules. The version alone keeps out a node that knows only the first.
-- From this version on, an entry's `leaves` also begin with a checksum. Older entries stay as they are.

-- Without API keys every caller is the operator `local`, so any other shows that there have been some.
CREATE TABLE guards (
    one               boolean PRIMARY KEY DEFAULT true CHECK (one),
    requires_api_keys boolean NOT NULL
);
INSERT INTO guards VALUES (true, EXISTS (SELECT FROM totals WHERE operator <> 'local'));

-- The owner of a table that plays on without bets. An older row gets it with its next round.
ALTER TABLE tables ADD COLUMN timed_by text COLLATE "C";
CREATE INDEX tables_timed ON tables (timed_by) WHERE timed_by IS NOT NULL;

-- The spans of 256 events that may hold an entry of each feed. Any older span may, for every operator that has played.
CREATE TABLE feeds (
    feed text COLLATE "C" NOT NULL,
    span bigint NOT NULL,
    PRIMARY KEY (feed, span)
);
INSERT INTO feeds SELECT operator, generate_series(0, log_size() / 256) FROM (SELECT DISTINCT operator FROM totals) AS _;

-- The index of players and periods. It is written after its events, and is built again if it is emptied.
CREATE TABLE index_rows (
    key   bigint PRIMARY KEY,
    bytes bytea NOT NULL
);

-- `append`, whose first 30 parameters it takes, with what this version adds.
CREATE PROCEDURE append_2(
    alone boolean, integer, bigint, table_ids text[], bigint[], bytea[], text[], text[], text[], boolean[],
    text[], text[], bigint[], text[], bigint[], bigint[], bigint[], integer[], bytea[], bytea[],
    bigint[], bytea[], text[], text[], text[], bigint[], text[], text[], text[], text[],
    tables_timed_by text[], run_feeds text[], run_firsts bigint[], run_lasts bigint[],
    INOUT start bigint
) LANGUAGE plpgsql AS $$
BEGIN
    CALL append(false, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20,
        $21, $22, $23, $24, $25, $26, $27, $28, $29, $30, start);

    IF cardinality(table_ids) > 0 THEN
        UPDATE tables SET timed_by = tables_timed_by[array_position(table_ids, id)]
        WHERE id = ANY (table_ids) AND timed_by IS DISTINCT FROM tables_timed_by[array_position(table_ids, id)];
    END IF;

    INSERT INTO feeds
    SELECT feed, generate_series((start + first) / 256, (start + last) / 256)
    FROM unnest(run_feeds, run_firsts, run_lasts) AS new (feed, first, last)
    ON CONFLICT DO NOTHING;

    IF alone THEN
        COMMIT;
    END IF;
END $$;

-- The archive holds the first `size` events, and `edge` is the edge of their tree. Each entry before `shed` is a stub,
-- or is in `spared`. Unlike the indices, these three tables cannot be built again from `entries`.
CREATE TABLE archive (
    one  boolean PRIMARY KEY DEFAULT true CHECK (one),
    url  text NOT NULL,
    size bigint NOT NULL,
    edge bytea NOT NULL,
    shed bigint NOT NULL
);
INSERT INTO archive VALUES (true, '', 0, '', 0);

CREATE TABLE blocks (
    first      bigint PRIMARY KEY,
    until      bigint NOT NULL,
    segment    text NOT NULL,
    first_byte bigint NOT NULL,
    until_byte bigint NOT NULL,
    sha256     bytea NOT NULL
);

CREATE TABLE spared (first bigint PRIMARY KEY);

-- An entry's events may give way to a stub once they are archived, and may gain a checksum. Nothing else changes.
CREATE FUNCTION refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (NEW.leaves = set_byte('\x0000', 1, OLD.count) AND OLD.first + OLD.count <= (SELECT size FROM cutcard.archive WHERE one))
        OR substring(NEW.leaves FROM 10) = OLD.leaves THEN
        RETURN NEW;
    END IF;
    RAISE 'the log of cutcard is append-only';
END $$;
CREATE TRIGGER only_archived BEFORE UPDATE OF leaves ON entries FOR EACH ROW EXECUTE FUNCTION refuse_rewrite();
CREATE OR REPLACE TRIGGER append_only
    BEFORE UPDATE OF first, table_no, first_round, round, sequence, count OR DELETE OR TRUNCATE ON entries
    EXECUTE FUNCTION refuse_change();
