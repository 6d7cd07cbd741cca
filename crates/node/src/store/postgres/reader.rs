//! Reads the journal on pooled connections. Each read is one statement, and so sees one snapshot.

use std::{collections::HashMap, ops::Range, sync::Arc};

use parking_lot::{Mutex, MutexGuard};
use prost::Message;
use tokio_postgres::Row;

use super::{
    connection::{Connection, Values, column},
    hosts::Access,
    pool::Pool,
    schema::{MIGRATIONS, version},
    url::DatabaseUrl,
};
use crate::{
    api,
    fair::{Digest, TableId},
    log::Subtree,
    store::{
        Archived, Block, CallKey, Entry, Error, Identity, IndexRow, Journal, Leaf, Part, Reading,
        TableFilter,
        error::{check_readable, damaged},
        journal::signed,
    },
};

/// The query for a page of the listings that are in a `state`. Each state has an index of its own.
macro_rules! listed {
    ($state:literal) => {
        concat!(
            "SELECT table_no, (SELECT summary FROM tables WHERE no = table_no) FROM listings
             WHERE operator = $1 AND table_no > $2 AND ($3::text IS NULL OR ruleset = $3)
               AND ($4::text IS NULL OR currency = $4) AND ($5::text IS NULL OR stake = $5) AND ",
            $state,
            " ORDER BY table_no LIMIT $6"
        )
    };
}

pub(super) struct Reader {
    pool: Arc<Pool>,
    /// The hashes of the tree that a process without the right to write has worked out.
    unwritten: Mutex<HashMap<Subtree, Digest>>,
}

/// Opens a store that exists for reading, and leaves its schema as it is. A standby will do.
pub(crate) fn read_postgres(url: &DatabaseUrl) -> Result<Reading, Error> {
    let pool = Pool::open(url, Access::Read, |mut connection| {
        check_readable(version(&mut connection)? as usize, MIGRATIONS.len())
    })?;
    let identity = pool.with(identity)?;
    Ok((Arc::new(Reader::new(pool)), identity))
}

pub(super) fn identity(connection: &mut Connection) -> Result<Option<Identity>, Error> {
    let query = "SELECT origin, epoch, key_check, standing FROM identity";
    let Some(row) = connection.query(query, &[])?.pop() else { return Ok(None) };
    Identity::from_row((row.try_get(0)?, row.try_get(1)?, row.try_get(2)?, row.try_get(3)?)).map(Some)
}

impl Journal for Reader {
    fn size(&self) -> Result<u64, Error> {
        Ok(self.number("SELECT log_size()", &[])?.unwrap_or(0))
    }

    fn read(&self, indices: Range<u64>) -> Result<Vec<Leaf>, Error> {
        let query = "SELECT first, leaves FROM entries
                     WHERE first >= (SELECT max(first) FROM entries WHERE first <= $1) AND first < $2 ORDER BY first";
        let mut found = self.leaves(query, &[&signed(indices.start), &signed(indices.end)])?;
        found.retain(|leaf| indices.contains(&leaf.index));
        Ok(found)
    }

    fn current_round(&self, table: &TableId) -> Result<Option<u64>, Error> {
        self.number("SELECT round FROM latest WHERE id = $1", &[&table.as_str()])
    }

    fn entries_around(&self, table: &TableId, round: u64, part: Part) -> Result<Vec<Leaf>, Error> {
        if let Part::After { sequence, .. } = part {
            let query = "SELECT first, leaves FROM entries
                         WHERE table_no = (SELECT no FROM tables WHERE id = $1) AND first_round = $2 AND sequence > $3
                         ORDER BY sequence";
            return self.leaves(query, &[&table.as_str(), &signed(round), &signed(sequence)]);
        }
        let query = "WITH named AS (SELECT no FROM tables WHERE id = $1)
                     (SELECT first, leaves FROM entries WHERE table_no = (SELECT no FROM named) AND first_round = $2
                      ORDER BY sequence LIMIT $3)
                     UNION ALL
                     (SELECT first, leaves FROM entries WHERE table_no = (SELECT no FROM named) AND first_round < $2
                      ORDER BY first_round DESC, sequence DESC LIMIT 1)
                     ORDER BY first";
        self.leaves(query, &[&table.as_str(), &signed(round), &(part == Part::Opening).then_some(1_i64)])
    }

    fn missed(&self, table: &TableId, round: u64, sequence: u64) -> Result<Option<Vec<Leaf>>, Error> {
        let query = "SELECT first, leaves FROM entries
                     WHERE table_no = (SELECT no FROM latest WHERE id = $1 AND round = $2)
                       AND first_round = $2 AND sequence > $3
                     ORDER BY sequence";
        let found = self.leaves(query, &[&table.as_str(), &signed(round), &signed(sequence)])?;
        Ok(Some(found).filter(|found| !found.is_empty()))
    }

    fn call(&self, key: CallKey) -> Result<Option<u64>, Error> {
        self.number("SELECT first FROM calls WHERE key = $1", &[&key.0.as_slice()])
    }

    fn ruleset(&self, hash: Digest) -> Result<Option<String>, Error> {
        self.pool.with(|connection| {
            connection.value("SELECT text FROM rulesets WHERE hash = $1", &[&hash.0.as_slice()])
        })
    }

    fn tables(&self, filter: &TableFilter) -> Result<Vec<(u64, api::TableSummary)>, Error> {
        let query = match filter {
            TableFilter { open_matches: true, .. } => listed!("stake IS NOT NULL"),
            TableFilter { include_closed: false, .. } => listed!("NOT closed"),
            _ => listed!("true"),
        };
        let TableFilter { operator, ruleset, currency, stake, after, limit, .. } = filter;
        // PostgreSQL refuses such text, so no table has it.
        if [ruleset, currency, stake].into_iter().flatten().any(|text| text.contains('\0')) {
            return Ok(Vec::new());
        }
        self.rows(
            query,
            &[operator, &signed(*after), ruleset, currency, stake, &signed(*limit as u64)],
            |row| {
                let summary = api::TableSummary::decode(row.try_get::<_, &[u8]>(1)?).map_err(damaged)?;
                Ok((row.try_get::<_, i64>(0)? as u64, summary))
            },
        )
    }

    fn timed_tables(&self, owner: &str) -> Result<u64, Error> {
        Ok(self.number("SELECT count(*) FROM tables WHERE timed_by = $1", &[&owner])?.unwrap_or(0))
    }

    fn feed_spans(&self, feed: &str, spans: Range<u64>, most: usize) -> Result<Vec<u64>, Error> {
        let query =
            "SELECT span FROM feeds WHERE feed = $1 AND span >= $2 AND span < $3 ORDER BY span LIMIT $4";
        let [from, until, most] = [spans.start, spans.end, most as u64].map(signed);
        self.rows(query, &[&feed, &from, &until, &most], |row| Ok(row.try_get::<_, i64>(0)? as u64))
    }

    fn totals(&self, operator: &str) -> Result<(Vec<api::Totals>, u64), Error> {
        let query =
            "SELECT size, currency, settlements, staked::text, returned::text, refunded::text, open::text
                     FROM log_size() AS size LEFT JOIN totals ON operator = $1 ORDER BY currency";
        let rows = self.rows(query, &[&operator], |row| {
            let size = row.try_get::<_, i64>(0)? as u64;
            let Some(currency) = row.try_get(1)? else { return Ok((size, None)) };
            let (staked, returned, refunded, open) =
                (row.try_get(3)?, row.try_get(4)?, row.try_get(5)?, row.try_get(6)?);
            let settlements = row.try_get::<_, i64>(2)? as u64;
            Ok((
                size,
                Some(api::Totals {
                    currency,
                    settlements,
                    staked,
                    returned,
                    refunded,
                    open,
                    ..Default::default()
                }),
            ))
        })?;
        let size = rows.first().map_or(0, |(size, _)| *size);
        Ok((
            crate::store::totals::from_rows(rows.into_iter().filter_map(|(_, totals)| totals).collect()),
            size,
        ))
    }

    fn rounds_at(&self, index: u64, after: &str) -> Result<Vec<(String, u64)>, Error> {
        // No index has a table's entries by their places. But their rounds rise with those, so `search` halves the
        // rounds, and ends at the last whose entries start before the index.
        let query = "SELECT id, earlier.round FROM (
                         SELECT id, no, round, until FROM latest
                         WHERE id > $2 AND ($1 < until OR (SELECT NOT closed FROM listings WHERE table_no = no LIMIT 1))
                         ORDER BY id OFFSET 0
                     ) AS open, LATERAL (
                         WITH RECURSIVE search (low, high) AS (
                             SELECT CASE WHEN $1 < until THEN 0 ELSE open.round END, open.round
                             UNION ALL
                             SELECT CASE WHEN is_before THEN middle ELSE low END,
                                    CASE WHEN is_before THEN high ELSE middle - 1 END
                             FROM search, LATERAL (SELECT (low + high + 1) / 2 AS middle) AS half
                             LEFT JOIN LATERAL (SELECT first < $1 AS is_before FROM entries
                                                WHERE table_no = no AND first_round >= middle
                                                ORDER BY first_round, sequence LIMIT 1) AS next ON true
                             WHERE low < high
                         )
                         SELECT round FROM entries
                         WHERE table_no = no AND first_round <= (SELECT min(high) FROM search) AND first + 0 < $1
                         ORDER BY first_round DESC, sequence DESC LIMIT 1
                     ) AS earlier
                     ORDER BY id LIMIT 1000";
        // It passes over closed tables one by one, and there may be millions.
        let rows = self
            .pool
            .with(|connection| connection.patiently(|slow| slow.query(query, &[&signed(index), &after])))?;
        rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get::<_, i64>(1)? as u64))).collect()
    }

    fn subtree(&self, subtree: Subtree) -> Result<Option<Digest>, Error> {
        if let Some(&hash) = self.unwritten().get(&subtree) {
            return Ok(Some(hash));
        }
        let query = "SELECT hash FROM subtrees WHERE level = $1 AND place = $2";
        let found = self.rows(query, &[&i64::from(subtree.level), &signed(subtree.index)], |row| {
            Digest::try_from(row.try_get::<_, &[u8]>(0)?).map_err(damaged)
        })?;
        Ok(found.first().copied())
    }

    fn keep_subtrees(&self, mut subtrees: Vec<(Subtree, Digest)>) -> Result<(), Error> {
        if self.pool.access == Access::Read {
            self.unwritten().extend(subtrees);
            return Ok(());
        }
        // Two nodes that insert the same rows in the same order cannot deadlock.
        subtrees.sort_unstable_by_key(|(subtree, _)| *subtree);
        let levels = column(&subtrees, |(subtree, _)| i64::from(subtree.level));
        let places = column(&subtrees, |(subtree, _)| signed(subtree.index));
        let hashes = column(&subtrees, |(_, hash)| hash.0.as_slice());
        let insert = "INSERT INTO subtrees SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bytea[])
                      ON CONFLICT DO NOTHING";
        self.pool.with(|connection| connection.query(insert, &[&levels, &places, &hashes]).map(drop))
    }

    fn index_row(&self, key: i64) -> Result<Option<Vec<u8>>, Error> {
        self.pool.with(|connection| connection.value("SELECT bytes FROM index_rows WHERE key = $1", &[&key]))
    }

    fn keep_index_rows(&self, mut rows: Vec<IndexRow>) -> Result<(), Error> {
        rows.sort_unstable();
        let (keys, bytes) = (column(&rows, |(key, _)| *key), column(&rows, |(_, bytes)| bytes.as_slice()));
        let insert = "INSERT INTO index_rows SELECT * FROM unnest($1::bigint[], $2::bytea[])
                      ON CONFLICT (key) DO UPDATE SET bytes = excluded.bytes WHERE index_rows.bytes <> excluded.bytes";
        self.pool.with(|connection| connection.query(insert, &[&keys, &bytes]).map(drop))
    }

    fn archived(&self) -> Result<Option<Archived>, Error> {
        let read = |row: &Row| {
            Archived::from_row((row.try_get(0)?, row.try_get(1)?, row.try_get(2)?, row.try_get(3)?))
        };
        Ok(self.rows("SELECT url, size, edge, shed FROM archive WHERE one AND size > 0", &[], read)?.pop())
    }

    fn block(&self, index: u64) -> Result<Option<Block>, Error> {
        let query = "SELECT * FROM blocks WHERE first = (SELECT max(first) FROM blocks WHERE first <= $1) AND $1 < until";
        let read = |row: &Row| {
            let (first, until, segment) = (row.try_get(0)?, row.try_get(1)?, row.try_get(2)?);
            Ok(Block::from_row((first, until, segment, row.try_get(3)?, row.try_get(4)?, row.try_get(5)?)))
        };
        Ok(self.rows(query, &[&signed(index)], read)?.pop())
    }
}

impl Reader {
    pub(super) fn new(pool: Arc<Pool>) -> Self {
        Self { pool, unwritten: Mutex::default() }
    }

    fn unwritten(&self) -> MutexGuard<'_, HashMap<Subtree, Digest>> {
        self.unwritten.lock()
    }

    fn rows<T>(
        &self,
        query: &'static str,
        values: Values<'_>,
        read: impl FnMut(&Row) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.pool.with(|connection| connection.query(query, values))?.iter().map(read).collect()
    }

    fn number(&self, query: &'static str, values: Values<'_>) -> Result<Option<u64>, Error> {
        Ok(self.pool.with(|connection| connection.value::<i64>(query, values))?.map(|number| number as u64))
    }

    fn leaves(&self, query: &'static str, values: Values<'_>) -> Result<Vec<Leaf>, Error> {
        let mut found = Vec::new();
        self.rows(query, values, |row| {
            Entry::unpack(row.try_get::<_, i64>(0)? as u64, row.try_get(1)?, &mut found)
        })?;
        Ok(found)
    }
}
