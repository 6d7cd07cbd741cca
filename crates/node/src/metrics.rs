//! What the service tells Prometheus. The figures are this process's, since it started.

use std::{
    sync::LazyLock,
    time::{Duration, Instant, SystemTime, UNIX_EPOCH},
};

use parking_lot::Mutex;
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Metric, Registry},
};

use crate::{store::Batch, table::Time};

type Labelled<M, const N: usize> = Family<[(&'static str, String); N], M>;

pub(crate) static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

pub(crate) struct Metrics {
    registry: Registry,
    calls: Family<[(&'static str, &'static str); 1], Histogram>,
    refusals: Labelled<Counter, 1>,
    commits: Histogram,
    pub(crate) batch_calls: Histogram,
    pub(crate) queue_depth: Gauge,
    open_rounds: Gauge,
    pub(crate) overdue_rounds: Gauge,
    oldest_stake_age: Labelled<Gauge, 1>,
    /// When the oldest open stake was placed, and at which table.
    oldest_stake: Mutex<Option<(Time, String)>>,
    pub(crate) healthy: Gauge,
    pub(crate) tables_set_aside: Counter,
    rounds: Counter,
    voids: Counter,
    staked: Labelled<Counter, 2>,
    returned: Labelled<Counter, 2>,
    pub(crate) feed_lag: Histogram,
}

/// From 0.1 ms to 26 s.
fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.000_1, 2.0, 19))
}

impl Metrics {
    fn new() -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("cutcard");
        let to = &mut registry;
        Self {
            calls: add(
                to,
                "call_seconds",
                "From a changing call's arrival to its answer",
                Family::new_with_constructor(seconds as fn() -> _),
            ),
            refusals: add(to, "refusals", "Calls that got no answer, by reason", Family::default()),
            commits: add(to, "commit_seconds", "How long a commit took, with its sync", seconds()),
            batch_calls: add(
                to,
                "batch_calls",
                "Calls decided together",
                Histogram::new(exponential_buckets(1.0, 2.0, 10)),
            ),
            queue_depth: add(to, "queue_depth", "Calls waiting for the engine", Gauge::default()),
            open_rounds: add(to, "open_rounds", "Rounds not yet over, on all nodes", Gauge::default()),
            overdue_rounds: add(
                to,
                "overdue_rounds",
                "Studio rounds whose result is late, on all nodes",
                Gauge::default(),
            ),
            oldest_stake_age: add(
                to,
                "oldest_open_stake_seconds",
                "The age of the oldest bet that is not settled, on all nodes",
                Family::default(),
            ),
            oldest_stake: Mutex::default(),
            healthy: add(to, "healthy", "1 if the latest batch succeeded", Gauge::default()),
            tables_set_aside: add(
                to,
                "tables_set_aside",
                "Tables that failed a replay or an assertion",
                Counter::default(),
            ),
            rounds: add(to, "rounds", "Rounds that ended, void ones included", Counter::default()),
            voids: add(to, "voids", "Rounds that ended void", Counter::default()),
            staked: add(
                to,
                "staked_millionths",
                "Stakes of settled bets, without refunds",
                Family::default(),
            ),
            returned: add(
                to,
                "returned_millionths",
                "Returns of settled bets, without refunds",
                Family::default(),
            ),
            feed_lag: add(
                to,
                "feed_lag_seconds",
                "The age of a page's oldest settlement when a stream sent it",
                seconds(),
            ),
            registry,
        }
    }

    /// Every figure, in the OpenMetrics text format.
    pub(crate) fn text(&self) -> String {
        let oldest = self.oldest_stake.lock();
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64;
        let (Time(placed_at), table) = oldest.clone().unwrap_or((Time(now), String::new()));
        self.oldest_stake_age.clear();
        self.oldest_stake_age.get_or_create(&[("table", table)]).set((now - placed_at).max(0) / 1000);
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("a string takes any text");
        text
    }

    pub(crate) fn found_open(&self, rounds: usize, oldest_stake: Option<(Time, &str)>) {
        self.open_rounds.set(rounds as i64);
        *self.oldest_stake.lock() = oldest_stake.map(|(at, table)| (at, table.into()));
    }

    pub(crate) fn answered(&self, method: &'static str, took: Duration) {
        self.calls.get_or_create(&[("method", method)]).observe(took.as_secs_f64());
    }

    pub(crate) fn refused(&self, reason: &str) {
        self.refusals.get_or_create(&[("reason", reason.into())]).inc();
    }

    /// Times `commit`, and counts what `batch` holds if it succeeds.
    pub(crate) fn committing<T, E>(
        &self,
        batch: &Batch,
        commit: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let began = Instant::now();
        let committed = commit()?;
        self.commits.observe(began.elapsed().as_secs_f64());
        self.rounds.inc_by(batch.rounds_ended);
        self.voids.inc_by(batch.rounds_void);
        for (operator, currency, totals) in batch.ledger.rows() {
            let labels = [("operator", operator.to_owned()), ("currency", currency.to_owned())];
            for (family, sum) in [(&self.staked, totals.staked), (&self.returned, totals.returned)] {
                let millionths = (sum.units() - totals.refunded.units()) / 100;
                family.get_or_create(&labels).inc_by(millionths.try_into().unwrap_or(0));
            }
        }
        Ok(committed)
    }
}
