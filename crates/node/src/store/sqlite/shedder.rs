//! Takes archived events out of the file, in short transactions between those of the node.

use std::{
    ops::Range,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, OpenFlags, Params, TransactionBehavior::Immediate, params};

use super::{schema::MIGRATIONS, writer::Sqlite};
use crate::{
    fair::Digest,
    log::Subtree,
    store::{Archived, Block, Error, Shedder, journal::signed},
};

pub(crate) struct SqliteShedder {
    path: PathBuf,
    connection: Connection,
}

impl SqliteShedder {
    /// Opens the store at `path`, and upgrades it if no node is using it.
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        if !Sqlite::is_in_use(path) {
            Sqlite::open(path)?;
        }
        let mut connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        if connection.query_row("PRAGMA user_version", [], |row| row.get::<_, i32>(0))? as usize
            != MIGRATIONS.len()
        {
            return Err(Error::Unusable(
                "the node on this store is of another release: upgrade it first".into(),
            ));
        }
        connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;")?;
        // A busy node leaves only short gaps, which SQLite's own growing pauses would miss.
        connection.busy_handler(Some(|tries| {
            std::thread::sleep(Duration::from_micros(500));
            tries < 100_000
        }))?;
        Ok(Self { path: path.into(), connection })
    }

    fn ranges(&self, query: &str, values: impl Params) -> Result<Vec<Range<u64>>, Error> {
        let range = |row: &rusqlite::Row| Ok(row.get::<_, i64>(0)? as u64..row.get::<_, i64>(1)? as u64);
        Ok(self.connection.prepare_cached(query)?.query_map(values, range)?.collect::<Result<_, _>>()?)
    }
}

impl Shedder for SqliteShedder {
    fn extend(
        &mut self,
        before: u64,
        now: &Archived,
        blocks: &[Block],
        subtrees: &[(Subtree, Digest)],
    ) -> Result<(), Error> {
        let transaction = self.connection.transaction_with_behavior(Immediate)?;
        let moved = transaction.execute(
            "UPDATE archive SET url = ?, size = ?, edge = ? WHERE size = ?",
            params![now.url, signed(now.edge.size()), now.edge_bytes(), signed(before)],
        )?;
        if moved != 1 {
            return Err(Error::Conflict);
        }
        for Block { events, segment, bytes, sha256 } in blocks {
            let [first, until, start, end] = [events.start, events.end, bytes.start, bytes.end].map(signed);
            let mut insert = transaction.prepare_cached("INSERT INTO blocks VALUES (?, ?, ?, ?, ?, ?)")?;
            insert.execute(params![first, until, segment, start, end, sha256])?;
        }
        for (subtree, hash) in subtrees {
            let mut insert = transaction.prepare_cached("INSERT OR IGNORE INTO subtrees VALUES (?, ?, ?)")?;
            insert.execute(params![subtree.level, signed(subtree.index), hash.0])?;
        }
        Ok(transaction.commit()?)
    }

    fn entries(&mut self, indices: Range<u64>) -> Result<Vec<Range<u64>>, Error> {
        let query = "SELECT first, first + count FROM entries
                     WHERE first >= (SELECT max(first) FROM entries WHERE first <= ?1) AND first < ?2 ORDER BY first";
        self.ranges(query, [signed(indices.start), signed(indices.end)])
    }

    fn spared(&mut self) -> Result<Vec<Range<u64>>, Error> {
        self.ranges(
            "SELECT first, first + count FROM spared CROSS JOIN entries USING (first) ORDER BY first",
            [],
        )
    }

    /// A row that only shrinks leaves its page as empty as it has become. One that is deleted and put back frees pages.
    fn rewrite(&mut self, entries: &[(u64, Vec<u8>)], spared: &[u64], shed: u64) -> Result<(), Error> {
        let transaction = self.connection.transaction_with_behavior(Immediate)?;
        let mut rows = Vec::new();
        for (first, leaves) in entries {
            let first = signed(*first);
            let mut take = transaction.prepare_cached(
                "DELETE FROM entries WHERE first = ? RETURNING count, table_no, round, call",
            )?;
            let (count, table, round, call): (i64, Option<i64>, i64, Option<Vec<u8>>) =
                take.query_row([first], |row| row.try_into())?;
            rows.push((first, count, table, round, call, leaves));
            transaction.prepare_cached("DELETE FROM spared WHERE first = ?")?.execute([first])?;
        }
        for row in rows {
            transaction.prepare_cached("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)")?.execute(row)?;
        }
        for &first in spared {
            transaction
                .prepare_cached("INSERT OR IGNORE INTO spared VALUES (?)")?
                .execute([signed(first)])?;
        }
        transaction.execute("UPDATE archive SET shed = max(shed, ?)", [signed(shed)])?;
        Ok(transaction.commit()?)
    }

    /// New events fill the free pages. The file itself can shrink only while no node is using it.
    fn reclaim(&mut self) -> Result<(), Error> {
        if !Sqlite::is_in_use(&self.path) {
            Sqlite::open(&self.path)?.connection.execute_batch("VACUUM")?;
        }
        Ok(())
    }
}
