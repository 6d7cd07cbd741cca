//! Takes archived events out of the database. It never takes the nodes' turn.

use std::{ops::Range, sync::Arc};

use super::{
    connection::{Values, column},
    hosts::Access,
    pool::Pool,
    reader::Reader,
    schema::migrate,
    url::DatabaseUrl,
};
use crate::{
    fair::Digest,
    log::Subtree,
    store::{Archived, Block, Error, Journal, Shedder, journal::signed},
};

pub(crate) struct PostgresShedder(Arc<Pool>);

impl PostgresShedder {
    pub(crate) fn open(url: &DatabaseUrl) -> Result<Self, Error> {
        Pool::open(url, Access::Write, migrate).map(Self)
    }

    fn ranges(&self, query: &'static str, values: Values<'_>) -> Result<Vec<Range<u64>>, Error> {
        let rows = self.0.with(|connection| connection.patiently(|slow| slow.query(query, values)))?;
        rows.iter()
            .map(|row| Ok(row.try_get::<_, i64>(0)? as u64..row.try_get::<_, i64>(1)? as u64))
            .collect()
    }
}

impl Shedder for PostgresShedder {
    fn extend(
        &mut self,
        before: u64,
        now: &Archived,
        blocks: &[Block],
        subtrees: &[(Subtree, Digest)],
    ) -> Result<(), Error> {
        Reader::new(self.0.clone()).keep_subtrees(subtrees.into())?;
        let query = "WITH moved AS (UPDATE archive SET url = $1, size = $2, edge = $3 WHERE size = $4 RETURNING size),
                     listed AS (INSERT INTO blocks SELECT new.* FROM moved,
                         unnest($5::bigint[], $6::bigint[], $7::text[], $8::bigint[], $9::bigint[], $10::bytea[]) AS new)
                     SELECT size FROM moved";
        let values: Values = &[
            &now.url,
            &signed(now.edge.size()),
            &now.edge_bytes(),
            &signed(before),
            &column(blocks, |block| signed(block.events.start)),
            &column(blocks, |block| signed(block.events.end)),
            &column(blocks, |block| &block.segment),
            &column(blocks, |block| signed(block.bytes.start)),
            &column(blocks, |block| signed(block.bytes.end)),
            &column(blocks, |block| &block.sha256),
        ];
        self.0.with(|connection| connection.value::<i64>(query, values))?.map(drop).ok_or(Error::Conflict)
    }

    fn entries(&mut self, indices: Range<u64>) -> Result<Vec<Range<u64>>, Error> {
        let query = "SELECT first, first + count FROM entries
                     WHERE first >= (SELECT max(first) FROM entries WHERE first <= $1) AND first < $2 ORDER BY first";
        self.ranges(query, &[&signed(indices.start), &signed(indices.end)])
    }

    fn spared(&mut self) -> Result<Vec<Range<u64>>, Error> {
        let query = "SELECT first, first + (SELECT count FROM entries WHERE first = spared.first) FROM spared ORDER BY first";
        self.ranges(query, &[])
    }

    fn rewrite(&mut self, entries: &[(u64, Vec<u8>)], spared: &[u64], shed: u64) -> Result<(), Error> {
        let query = "WITH rewritten AS (UPDATE entries SET leaves = new.bytes
                         FROM unnest($1::bigint[], $2::bytea[]) AS new (place, bytes) WHERE first = new.place),
                     unlisted AS (DELETE FROM spared WHERE first = ANY ($1)),
                     listed AS (INSERT INTO spared SELECT unnest($3::bigint[]) ON CONFLICT DO NOTHING)
                     UPDATE archive SET shed = greatest(shed, $4)";
        let values: Values = &[
            &column(entries, |(first, _)| signed(*first)),
            &column(entries, |(_, leaves)| leaves),
            &column(spared, |first| signed(*first)),
            &signed(shed),
        ];
        self.0.with(|connection| connection.query(query, values).map(drop))
    }

    /// It leaves the end of the table in place, since cutting that off would stop the nodes for a moment.
    fn reclaim(&mut self) -> Result<(), Error> {
        self.0.with(|connection| {
            connection.patiently(|slow| slow.run("VACUUM (TRUNCATE false, SKIP_LOCKED) entries"))
        })
    }
}
