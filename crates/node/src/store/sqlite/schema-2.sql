-- Version 2 of the table's rules. The version alone keeps out a node that knows only the first.
-- From this version on, an entry's `leaves` also begin with a checksum. Older entries stay as they are.

-- `writer` counts the processes that have written the store, and only the latest may: see fence.rs.
-- Without API keys every caller is the operator `local`, so any other shows that there have been some.
CREATE TABLE guards (
    writer            INTEGER NOT NULL,
    requires_api_keys INTEGER NOT NULL
) STRICT;
INSERT INTO guards VALUES (0, EXISTS (SELECT 1 FROM totals WHERE operator <> 'local'));
