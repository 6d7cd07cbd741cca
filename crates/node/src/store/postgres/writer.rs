//! Begins and commits a batch, each in one round trip.

use std::{
    ops::Range,
    sync::Arc,
    time::{Duration, Instant},
};

use prost::Message;
use tokio_postgres::Row;

use super::{
    connection::{Connection, Values, column},
    heads::Heads,
    hosts::Access,
    pool::{Landmark, Pool},
    reader::{Reader, identity},
    schema::{VERSION, known, migrate},
    url::DatabaseUrl,
};
use crate::{
    fair::TableId,
    store::{
        Batch, CallKey, Error, Identity, Journal, Snapshot, Store, Wants, error::damaged, journal::signed,
    },
    table::Time,
};

/// For how long after losing a race a node takes its turn before it reads.
const CAUTION: Duration = Duration::from_secs(2);

const TAKE_TURN: &str = "BEGIN; SELECT take_turn()";

/// One statement, and so one snapshot. If the log has the size `$5`, only the first `$6` of the tables are looked up.
const LOOK: &str = "
    WITH clock AS MATERIALIZED (SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint AS now),
    due AS (SELECT no, id, deadline, head FROM latest WHERE deadline <= (SELECT now FROM clock) ORDER BY deadline LIMIT $3),
    known AS (SELECT key, first FROM calls WHERE key = ANY ($1::bytea[]))
    SELECT (SELECT now FROM clock), (SELECT version FROM version), (SELECT epoch FROM identity), last.*,
        (SELECT requires_api_keys FROM guards),
        ARRAY(SELECT key FROM known ORDER BY first) AS known_calls,
        ARRAY(SELECT first FROM known ORDER BY first) AS known_firsts,
        ARRAY(SELECT (SELECT head FROM latest WHERE id = wanted)
              FROM unnest(CASE WHEN last.size = $5 THEN ($2::text[])[:$6::integer] ELSE $2 END)
                  WITH ORDINALITY AS _ (wanted, place) ORDER BY place) AS heads,
        ARRAY(SELECT id FROM due ORDER BY deadline, no) AS due,
        ARRAY(SELECT head FROM due ORDER BY deadline, no) AS due_heads,
        (SELECT min(deadline) FROM tables WHERE deadline > (SELECT now FROM clock)) AS next_deadline
    FROM clock LEFT JOIN (SELECT first, first + count AS size, substring(leaves FOR $4::integer) AS opening
                          FROM entries ORDER BY first DESC LIMIT 1) AS last ON true";

const APPEND: &str =
    "CALL append_2($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18,
                                  $19, $20, $21, $22, $23, $24, $25, $26, $27, $28, $29, $30, $31, $32, $33, $34, NULL)";

/// The writing end of a PostgreSQL journal.
pub(crate) struct Postgres {
    pool: Arc<Pool>,
    connection: Option<Connection>,
    /// The epoch that this process serves, once it has read it.
    epoch: Option<i64>,
    /// Whether `connection` is in a transaction that has the turn.
    has_turn: bool,
    lost_a_race_at: Option<Instant>,
    heads: Heads,
}

impl Postgres {
    /// Connects, and creates or upgrades the schema `cutcard`.
    pub(crate) fn open(url: &DatabaseUrl) -> Result<Self, Error> {
        let pool = Pool::open(url, Access::Write, migrate)?;
        Ok(Self {
            pool,
            connection: None,
            epoch: None,
            has_turn: false,
            lost_a_race_at: None,
            heads: Heads::default(),
        })
    }

    fn check_unchanged(&self, look: &Row) -> Result<(), Error> {
        known(look.try_get("version")?)?;
        if self.epoch.is_some() && self.epoch != look.try_get("epoch")? {
            return Err(Error::Unusable("the store was restored while this node ran: restart it".into()));
        }
        self.pool.check_reaches(look.try_get("first")?)
    }

    /// It takes the turn, so that no batch of an old epoch lands after it. Returns the identity that then holds.
    fn write_identity(&mut self, statement: &'static str, identity: &Identity) -> Result<Identity, Error> {
        let (origin, epoch, standing) =
            (identity.origin.as_str(), signed(identity.epoch), identity.standing as i64);
        self.with(|connection| {
            connection.query_between(
                TAKE_TURN,
                statement,
                &[&origin, &epoch, &identity.key_check, &standing],
                "COMMIT",
            )
        })?;
        self.identity()?.ok_or_else(|| damaged("its identity was not kept"))
    }

    fn with<T>(&mut self, work: impl FnOnce(&mut Connection) -> Result<T, Error>) -> Result<T, Error> {
        let pool = &self.pool;
        let done = self.connection.take().map_or_else(|| pool.connect(), Ok).and_then(|mut connection| {
            let done = pool.check(&connection).and_then(|()| work(&mut connection));
            self.connection = matches!(done, Ok(_) | Err(Error::Conflict)).then_some(connection);
            done
        });
        if self.connection.is_none() {
            self.has_turn = false;
            self.pool.forget_idle();
        }
        done
    }
}

impl Store for Postgres {
    fn identity(&mut self) -> Result<Option<Identity>, Error> {
        let identity = self.with(identity)?;
        self.epoch = identity.as_ref().map(|identity| signed(identity.epoch));
        Ok(identity)
    }

    fn initialise(&mut self, identity: &Identity) -> Result<Identity, Error> {
        self.write_identity(
            "INSERT INTO identity VALUES (true, $1, $2, $3, $4) ON CONFLICT DO NOTHING",
            identity,
        )
    }

    fn replace_identity(&mut self, identity: &Identity) -> Result<(), Error> {
        let replace = "INSERT INTO identity VALUES (true, $1, $2, $3, $4)
                       ON CONFLICT (one) DO UPDATE SET origin = $1, epoch = $2, key_check = $3, standing = $4";
        self.write_identity(replace, identity).map(drop)
    }

    fn require_api_keys(&mut self) -> Result<(), Error> {
        self.with(|connection| connection.run("UPDATE guards SET requires_api_keys = true"))
    }

    fn begin(&mut self, wants: &Wants) -> Result<Snapshot, Error> {
        let takes_turn = !self.has_turn && self.lost_a_race_at.is_some_and(|at| at.elapsed() < CAUTION);
        self.has_turn |= takes_turn;
        let before = if takes_turn { TAKE_TURN } else { "" };
        let calls = column(&wants.calls, |key| key.0.as_slice());
        let (tables, unknown) = self.heads.unknown_first(&wants.tables);
        let names = column(&tables, |table| table.as_str());
        let (due, size, unknown) = (signed(wants.due as u64), signed(self.heads.log_size()), unknown as i32);
        let row = self.with(|connection| {
            let values: Values = &[&calls, &names, &due, &Landmark::LENGTH, &size, &unknown];
            only(connection.query_between(before, LOOK, values, "")?)
        })?;

        self.check_unchanged(&row).inspect_err(|why| self.pool.retire(why))?;
        if let Some(first) = row.try_get("first")? {
            self.pool.saw(Landmark { first, opening: row.try_get("opening")? });
        }
        let mut snapshot = snapshot(&row, wants)?;
        snapshot.heads.extend(self.heads.complete(snapshot.log_size, &tables, numbers(&row, "heads")?));
        Ok(snapshot)
    }

    fn commit(&mut self, batch: &Batch) -> Result<Range<u64>, Error> {
        let (has_turn, epoch) = (std::mem::take(&mut self.has_turn), self.epoch);
        let written = self.with(|connection| append(connection, batch, has_turn, epoch));
        if written == Err(Error::Conflict) {
            self.lost_a_race_at = Some(Instant::now());
        }
        let end = written? + batch.events();
        self.heads.follow(end - batch.events(), batch);
        if let Some(last) = batch.entries.last() {
            let opening = last.leaves.iter().copied().take(Landmark::LENGTH as usize).collect();
            self.pool.saw(Landmark { first: signed(end - last.count), opening });
        }
        Ok(end - batch.events()..end)
    }

    fn end(&mut self) {
        if std::mem::take(&mut self.has_turn) {
            // If this fails the connection is dropped, which gives up the turn as well.
            self.with(|connection| connection.run("ROLLBACK")).ok();
        }
    }

    fn journal(&self) -> Arc<dyn Journal> {
        Arc::new(Reader::new(self.pool.clone()))
    }
}

fn numbers(row: &Row, name: &str) -> Result<Vec<Option<u64>>, Error> {
    let numbers: Vec<Option<i64>> = row.try_get(name)?;
    Ok(column(&numbers, |number| number.map(|number| number as u64)))
}

/// It has the heads of only the tables that are due.
fn snapshot(row: &Row, wants: &Wants) -> Result<Snapshot, Error> {
    let due = row.try_get::<_, Vec<&str>>("due")?.into_iter().map(|table| table.parse().map_err(damaged));
    let (due, now) = (due.collect::<Result<Vec<TableId>, _>>()?, row.try_get("now")?);
    let more_may_be_due = wants.due > 0 && due.len() == wants.due;
    let heads = due.iter().zip(numbers(row, "due_heads")?);
    let calls = row.try_get::<_, Vec<&[u8]>>("known_calls")?.into_iter().zip(numbers(row, "known_firsts")?);
    Ok(Snapshot {
        now: Time(now),
        requires_api_keys: row.try_get("requires_api_keys")?,
        log_size: row.try_get::<_, Option<i64>>("size")?.unwrap_or(0) as u64,
        calls: calls.filter_map(|(key, first)| Some((CallKey(key.try_into().ok()?), first?))).collect(),
        next_deadline: if more_may_be_due { Some(now) } else { row.try_get("next_deadline")? }.map(Time),
        heads: heads.filter_map(|(table, head)| Some((table.clone(), head?))).collect(),
        due,
    })
}

/// Returns the index of the batch's first event.
fn append(
    connection: &mut Connection,
    batch: &Batch,
    has_turn: bool,
    epoch: Option<i64>,
) -> Result<u64, Error> {
    let Batch { tables, entries, rulesets, ledger, .. } = batch;
    let listings: Vec<_> =
        tables.iter().flat_map(|table| table.operators().map(move |operator| (table, operator))).collect();
    let (places, calls): (Vec<_>, Vec<_>) =
        (batch.placed().map(|(place, _)| signed(place)).collect(), batch.calls().collect());
    let totals: Vec<_> = crate::store::totals::rows(ledger)
        .map(|(operator, currency, added)| (operator, added.to_api(&currency)))
        .collect();
    let runs = Vec::from_iter(batch.feed_runs());
    let rows = connection.query_between(
        "",
        APPEND,
        &[
            &!has_turn,
            &VERSION,
            &epoch,
            &column(tables, |table| &table.summary.id),
            &column(tables, |table| table.deadline.map(|at| at.0)),
            &column(tables, |table| table.summary.encode_to_vec()),
            &column(&listings, |(table, _)| &table.summary.id),
            &column(&listings, |(_, operator)| *operator),
            &column(&listings, |(table, _)| &table.summary.ruleset),
            &column(&listings, |(table, _)| table.summary.closed),
            &column(&listings, |(table, _)| &table.summary.currency),
            &column(&listings, |(table, _)| table.stake()),
            &places,
            &column(entries, |entry| &entry.table),
            &column(entries, |entry| signed(entry.first_round)),
            &column(entries, |entry| signed(entry.round)),
            &column(entries, |entry| signed(entry.sequence)),
            &column(entries, |entry| entry.count as i32),
            &column(entries, |entry| &entry.leaves),
            &column(&calls, |(key, _)| key.0.as_slice()),
            &column(&calls, |(_, place)| signed(*place)),
            &column(rulesets, |(hash, _)| hash.0.as_slice()),
            &column(rulesets, |(_, text)| text),
            &column(&totals, |(operator, _)| *operator),
            &column(&totals, |(_, added)| &added.currency),
            &column(&totals, |(_, added)| signed(added.settlements)),
            &column(&totals, |(_, added)| &added.staked),
            &column(&totals, |(_, added)| &added.returned),
            &column(&totals, |(_, added)| &added.refunded),
            &column(&totals, |(_, added)| &added.open),
            &column(tables, |table| table.timed_by()),
            &column(&runs, |(feed, _)| *feed),
            &column(&runs, |(_, run)| signed(run.start)),
            &column(&runs, |(_, run)| signed(run.end - 1)),
        ],
        if has_turn { "COMMIT" } else { "" },
    )?;
    Ok(only(rows)?.try_get::<_, i64>(0)? as u64)
}

fn only(mut rows: Vec<Row>) -> Result<Row, Error> {
    rows.pop().ok_or_else(|| damaged("a statement that always gives a row gave none"))
}
