CREATE TABLE identity (
    one       boolean PRIMARY KEY DEFAULT true CHECK (one),
    origin    text NOT NULL,
    epoch     bigint NOT NULL,
    key_check bytea NOT NULL,
    standing  bigint NOT NULL
);

-- Every new connection writes here before it reads anything: see `Pool::connect`.
CREATE TABLE barrier (
    one    boolean PRIMARY KEY DEFAULT true CHECK (one),
    passes bigint NOT NULL
);
INSERT INTO barrier (passes) VALUES (0);

-- The log. A row holds `count` events, from index `first` on. The first is its table's event `sequence`, in
-- `first_round`. The last is in `round`, which is the next if the row ends that one.
CREATE TABLE entries (
    first       bigint PRIMARY KEY,
    table_no    bigint,
    first_round bigint NOT NULL,
    round       bigint NOT NULL,
    sequence    bigint NOT NULL,
    count       integer NOT NULL,
    leaves      bytea NOT NULL
);
-- Two nodes that go on from the same state of a table write the same key here, and only one can.
CREATE UNIQUE INDEX fence ON entries (table_no, first_round, sequence) WHERE table_no IS NOT NULL;

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE 'the log of cutcard is append-only';
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON entries EXECUTE FUNCTION refuse_change();

-- All that follows can be rebuilt from the log.

CREATE TABLE calls (
    key   bytea PRIMARY KEY,
    first bigint NOT NULL
);

-- The hash of the `place`th run of 2^`level` events in the Merkle tree. Low levels are not kept.
CREATE TABLE subtrees (
    level bigint NOT NULL,
    place bigint NOT NULL,
    hash  bytea NOT NULL,
    PRIMARY KEY (level, place)
);

CREATE TABLE rulesets (
    hash bytea PRIMARY KEY,
    text text NOT NULL
);

CREATE TABLE tables (
    no       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    deadline bigint,
    id       text COLLATE "C" NOT NULL UNIQUE,
    summary  bytea NOT NULL
);
CREATE INDEX tables_by_deadline ON tables (deadline) WHERE deadline IS NOT NULL;

-- A row for a table's owner and for each guest. `currency` and `stake` are set while a match can be joined.
CREATE TABLE listings (
    table_no bigint NOT NULL,
    operator text COLLATE "C" NOT NULL,
    ruleset  text NOT NULL,
    closed   boolean NOT NULL,
    currency text,
    stake    text,
    PRIMARY KEY (table_no, operator)
);
CREATE INDEX listings_open ON listings (operator, table_no) WHERE NOT closed;
CREATE INDEX listings_joinable ON listings (operator, table_no) WHERE stake IS NOT NULL;

CREATE TABLE totals (
    operator    text COLLATE "C" NOT NULL,
    currency    text COLLATE "C" NOT NULL,
    settlements bigint NOT NULL,
    staked      numeric NOT NULL,
    returned    numeric NOT NULL,
    refunded    numeric NOT NULL,
    open        numeric NOT NULL,
    PRIMARY KEY (operator, currency)
) WITH (fillfactor = 20);

-- Waits to be the sequencer until this transaction has committed, on the synchronous standbys too. So indices
-- are given out and become visible in one order, and no failure leaves a gap. The key spells "cutc".
CREATE FUNCTION take_turn() RETURNS void LANGUAGE sql AS 'SELECT pg_advisory_xact_lock(1668641891, 1)';

CREATE FUNCTION log_size() RETURNS bigint LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN coalesce((SELECT first + count FROM entries ORDER BY first DESC LIMIT 1), 0);
END $$;

-- Each table's latest entry. `head` is the sequence number of its latest event.
CREATE VIEW latest AS
SELECT id, deadline, no, round, sequence + count - 1 AS head, first + count AS until
FROM tables, LATERAL (SELECT first, round, sequence, count FROM entries WHERE table_no = no
                      ORDER BY first_round DESC, sequence DESC LIMIT 1) AS entry;

-- Writes a batch, given column by column, and returns the index of its first event. Places count from there.
-- If `alone`, it also commits, so that a node that freezes cannot keep the turn.
CREATE PROCEDURE append(
    alone boolean, expected_version integer, expected_epoch bigint,
    table_ids text[], table_deadlines bigint[], table_summaries bytea[],
    listed_tables text[], listed_operators text[], listed_rulesets text[], listed_closed boolean[],
    listed_currencies text[], listed_stakes text[],
    entry_places bigint[], entry_tables text[], entry_first_rounds bigint[], entry_rounds bigint[],
    entry_sequences bigint[], entry_counts integer[], entry_leaves bytea[],
    call_keys bytea[], call_places bigint[],
    ruleset_hashes bytea[], ruleset_texts text[],
    total_operators text[], total_currencies text[], total_settlements bigint[],
    total_staked text[], total_returned text[], total_refunded text[], total_open text[],
    INOUT start bigint
) LANGUAGE plpgsql AS $$
BEGIN
    PERFORM take_turn();
    IF (SELECT version FROM version) <> expected_version OR (SELECT epoch FROM identity) <> expected_epoch THEN
        RAISE 'the store was upgraded or restored since this batch began';
    END IF;
    start := log_size();

    IF cardinality(table_ids) > 0 THEN
        INSERT INTO tables (id, deadline, summary)
        SELECT * FROM unnest(table_ids, table_deadlines, table_summaries)
        ON CONFLICT (id) DO UPDATE SET deadline = excluded.deadline, summary = excluded.summary;

        DELETE FROM listings WHERE table_no = ANY (ARRAY(SELECT no FROM tables WHERE id = ANY (table_ids)));
        INSERT INTO listings
        SELECT (SELECT no FROM tables WHERE id = new.id), operator, ruleset, closed, nullif(currency, ''), stake
        FROM unnest(listed_tables, listed_operators, listed_rulesets, listed_closed, listed_currencies, listed_stakes)
            AS new (id, operator, ruleset, closed, currency, stake)
        ON CONFLICT DO NOTHING;
    END IF;

    INSERT INTO entries
    SELECT start + place, (SELECT no FROM tables WHERE id = new.id), first_round, round, sequence, count, leaves
    FROM unnest(entry_places, entry_tables, entry_first_rounds, entry_rounds, entry_sequences, entry_counts,
        entry_leaves) AS new (place, id, first_round, round, sequence, count, leaves);

    INSERT INTO calls SELECT key, start + place FROM unnest(call_keys, call_places) AS new (key, place);

    IF cardinality(ruleset_hashes) > 0 THEN
        INSERT INTO rulesets SELECT * FROM unnest(ruleset_hashes, ruleset_texts) ON CONFLICT DO NOTHING;
    END IF;

    INSERT INTO totals AS held
    SELECT * FROM unnest(total_operators, total_currencies, total_settlements,
        total_staked::numeric[], total_returned::numeric[], total_refunded::numeric[], total_open::numeric[])
    ON CONFLICT (operator, currency) DO UPDATE SET
        settlements = held.settlements + excluded.settlements,
        staked = held.staked + excluded.staked,
        returned = held.returned + excluded.returned,
        refunded = held.refunded + excluded.refunded,
        open = held.open + excluded.open;

    IF alone THEN
        COMMIT;
    END IF;
END $$;
