-- Version 2 of the table's rules. The version alone keeps out a node that knows only the first.
-- From this version on, an entry's `leaves` also begin with a checksum. Older entries stay as they are.

-- Without API keys every caller is the operator `local`, so any other shows that there have been some.
CREATE TABLE guards (
    one               boolean PRIMARY KEY DEFAULT true CHECK (one),
    requires_api_keys boolean NOT NULL
);
INSERT INTO guards VALUES (true, EXISTS (SELECT FROM totals WHERE operator <> 'local'));
