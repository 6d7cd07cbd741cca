//! Backends that play without a pause and retry at any node until they are answered, with books of their own.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    future::poll_fn,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, MutexGuard},
    task::Poll,
    time::Duration,
};

use cutcard::{
    api::{self, Phase, event::Kind},
    audit::{Entry, Export},
    client,
};
use tokio::{
    task::{AbortHandle, JoinSet},
    time::{sleep, timeout},
};
use tonic::Status;

use crate::{cluster::run, harness::*};

/// Each has two players, who call different nodes first.
pub const TABLES: [&str; 3] = ["baccarat", "blackjack", "roulette-european"];

pub struct Load {
    books: Shared,
    tasks: JoinSet<()>,
    /// One that ends before its time has found a fault.
    handles: Vec<AbortHandle>,
}

#[derive(Clone)]
struct Shared(Arc<Mutex<Books>>);

#[derive(Default)]
struct Books {
    nodes: Vec<Backend>,
    stopping: bool,
    /// What was debited for each call that was accepted, in tetri.
    debits: BTreeMap<String, i64>,
    bets: BTreeSet<String>,
    failed_attempts: usize,
    /// The commitment and the seed that were shown for each round.
    shown: BTreeMap<(String, u64, &'static str), String>,
    /// Each table's latest round whose seed was shown.
    revealed: BTreeMap<String, u64>,
    /// The feed, as read all along from a cursor.
    feed: Vec<api::Settlement>,
    cursor: String,
}

impl Load {
    pub async fn start(nodes: &[Service]) -> Self {
        let (books, mut tasks) = (Shared(Arc::default()), JoinSet::new());
        let mut handles = Vec::new();
        for table in TABLES {
            nodes[0].table(table, table).await;
            for seat in 0..2 {
                handles.push(tasks.spawn(books.clone().play(table, seat)));
            }
        }
        let reader = books.clone();
        handles.push(tasks.spawn(async move {
            while !reader.open().stopping {
                reader.read_feed().await;
                sleep(Duration::from_millis(50)).await;
            }
        }));
        let load = Self { books, tasks, handles };
        load.aim_at(nodes);
        load
    }

    /// Tells the backends where the nodes now are.
    pub fn aim_at(&self, nodes: &[Service]) {
        self.books.open().nodes = nodes.iter().map(|node| Backend::clone(node)).collect();
    }

    /// Waits until that many more calls with money have been accepted.
    pub async fn accepts(&self, calls: usize) {
        self.grows(calls, |books| books.debits.len()).await;
    }

    /// Waits until that many more attempts have failed.
    pub async fn fails(&self, attempts: usize) {
        self.grows(attempts, |books| books.failed_attempts).await;
    }

    /// Changes the settlements that have been read so far.
    pub fn amend_feed(&self, amend: impl FnMut(&mut api::Settlement)) {
        self.books.open().feed.iter_mut().for_each(amend);
    }

    /// Whether [`Self::check`] is already sure to fail.
    pub fn has_found_a_fault(&self) -> bool {
        self.handles.iter().any(AbortHandle::is_finished)
    }

    async fn grows(&self, by: usize, count: fn(&Books) -> usize) {
        let goal = count(&self.books.open()) + by;
        eventually(async || (count(&self.books.open()) >= goal || self.has_found_a_fault()).then_some(()))
            .await;
    }

    /// Ends play, and holds the feed, the totals and the log to the books.
    pub async fn check(self, node: &Service) {
        self.books.open().stopping = true;
        self.tasks.join_all().await;
        for table in TABLES {
            node.void(table, node.round(table, 0, "").await.number).await.unwrap();
        }
        self.books.read_feed().await;
        let books = std::mem::take(&mut *self.books.open());

        assert_eq!(books.feed, node.feed().await, "the feed changed under its reader");
        let settled: BTreeSet<&String> = books.feed.iter().map(|settlement| &settlement.bet).collect();
        assert_eq!(settled.len(), books.feed.len(), "a bet was settled twice");
        assert!(books.bets.iter().all(|bet| settled.contains(bet)), "an accepted bet was never settled");
        let calls: BTreeSet<&String> = books.feed.iter().flat_map(|settlement| &settlement.calls).collect();
        assert!(
            calls.into_iter().eq(books.debits.keys()),
            "the calls that were settled are not those accepted"
        );
        let sum =
            |amount: fn(&api::Settlement) -> &str| books.feed.iter().map(amount).map(tetri).sum::<i64>();
        let (debited, totals) = (books.debits.values().sum(), node.totals().await.totals.remove(0));
        assert_eq!(
            [sum(|fed| &fed.staked), tetri(&totals.staked), tetri(&totals.returned), tetri(&totals.open)],
            [debited, debited, sum(|fed| &fed.returned), 0]
        );

        let export = node.folder.path().join("export.jsonl");
        run(cutcard().args(["export", "--server", &node.address, "--out"]).arg(&export));
        run(cutcard().arg("audit").arg(&export));
        let mut logged = BTreeMap::new();
        for entry in Export::open(fs::read(export).unwrap().as_slice()).unwrap() {
            let Entry::Event(_, api::Event { table, round, kind, .. }) = entry.unwrap() else { continue };
            match kind {
                Some(Kind::RoundOpened(opened)) => {
                    logged.insert((table, round, "commitment"), opened.commitment)
                }
                Some(Kind::RoundEnded(ended)) => logged.insert((table, round, "seed"), ended.server_seed),
                _ => None,
            };
        }
        for (what, shown) in &books.shown {
            assert_eq!(logged.get(what).map(hex::encode).as_ref(), Some(shown), "{what:?}");
        }
        println!(
            "{} bets settled once in {} rounds; {} attempts failed",
            settled.len(),
            logged.len() / 2,
            books.failed_attempts
        );
    }
}

impl Shared {
    fn open(&self) -> MutexGuard<'_, Books> {
        self.0.lock().unwrap()
    }

    /// Calls one node after another, from the `first`, until there is an answer or a final refusal.
    async fn insist<T, F>(&self, first: usize, call: impl Fn(Backend) -> F) -> Option<T>
    where
        F: Future<Output = Result<T, Status>>,
    {
        for attempt in first.. {
            let node = {
                let nodes = &self.open().nodes;
                nodes.get(attempt % nodes.len().max(1)).cloned()
            };
            if let Some(node) = node {
                match timeout(Duration::from_secs(2), call(node)).await {
                    Ok(Ok(answer)) => return Some(answer),
                    Ok(Err(status)) if client::is_final(&status) => break,
                    Ok(Err(status))
                        if client::reason(&status)
                            .is_some_and(|reason| ["FOREIGN_CURSOR", "INTERNAL"].contains(&&*reason)) =>
                    {
                        panic!("the log has lost events, or has some twice: {}", status.message())
                    }
                    _ => self.open().failed_attempts += 1,
                }
            }
            sleep(Duration::from_millis(30)).await;
        }
        None
    }

    async fn play(self, table: &'static str, seat: usize) {
        let player = &format!("player-{seat}");
        for step in 0.. {
            if self.open().stopping {
                return;
            }
            let revealed = self.open().revealed.get(table).copied().unwrap_or(0);
            let look = api::GetRoundRequest { table: table.into(), round: 0, player: player.clone() };
            let look = self.insist(seat, |node| {
                let look = look.clone();
                async move { node.rounds().get_round(look).await }
            });
            let round = look.await.unwrap().into_inner().round.unwrap();
            assert!(
                round.number > revealed,
                "the log has lost events: round {} is open with its seed shown",
                round.number
            );
            self.note(&round);
            if let Some(turn) = round.turn.as_ref().filter(|turn| turn.yours) {
                let act = &choose(&round, player, &turn.choices[step % turn.choices.len()].action);
                let acted = self.insist(seat, |node| async move { node.act(act.clone()).await }).await;
                acted.iter().for_each(|round| self.note(round));
                if acted.is_some() && !act.price.is_empty() {
                    self.open().debits.insert(act.id.clone(), tetri(&act.price));
                }
            } else if round.phase() != Phase::Betting {
                sleep(Duration::from_millis(5)).await;
            } else if round.bets.is_empty() || (table != "blackjack" && step % 4 > 0) {
                let wagers = match table {
                    "baccarat" => "banker=1.50 tie=0.50".into(),
                    "blackjack" => format!("{seat}@main=2"),
                    _ => "red=1 straight:7=1".into(),
                };
                let slip = &slip(table, round.number, player, &wagers);
                if let Some(placed) =
                    self.insist(seat, |node| async move { node.place(slip.clone()).await }).await
                {
                    let mut books = self.open();
                    books.debits.insert(placed.id, 200);
                    books.bets.extend(placed.bets.into_iter().map(|bet| bet.id));
                }
            } else {
                let draw = &api::DrawRequest {
                    id: id(),
                    table: table.into(),
                    round: round.number,
                    openings: vec![],
                };
                let drawn =
                    self.insist(seat, |node| async move { node.rounds().draw(draw.clone()).await }).await;
                drawn
                    .into_iter()
                    .for_each(|drawn| self.note(&drawn.into_inner().answer.unwrap().round.unwrap()));
            }
        }
    }

    fn note(&self, round: &api::Round) {
        assert_eq!(round.server_seed.is_empty(), !matches!(round.phase(), Phase::Ended | Phase::Void));
        if !round.server_seed.is_empty() {
            let mut books = self.open();
            let revealed = books.revealed.entry(round.table.clone()).or_default();
            *revealed = round.number.max(*revealed);
        }
        for (what, value) in [("commitment", &round.commitment), ("seed", &round.server_seed)] {
            if !value.is_empty() {
                let before =
                    self.open().shown.insert((round.table.clone(), round.number, what), value.clone());
                assert!(
                    before.is_none_or(|before| before == *value),
                    "round {} has a second {what}",
                    round.number
                );
            }
        }
    }

    async fn read_feed(&self) {
        loop {
            let list = &api::ListRequest { cursor: self.open().cursor.clone(), ..Default::default() };
            let page =
                self.insist(0, |node| async move { node.settlements().list(list.clone()).await }).await;
            let (page, mut books) = (page.unwrap().into_inner(), self.open());
            books.feed.extend(page.settlements);
            books.cursor = page.cursor;
            if !page.more {
                return;
            }
        }
    }
}

/// Runs a test from which a safeguard has been taken out. It must fail, and on what its books show.
pub async fn must_find_a_fault(test: impl Future<Output = ()>) {
    let mut test = Box::pin(test);
    let caught = poll_fn(|context| match catch_unwind(AssertUnwindSafe(|| test.as_mut().poll(context))) {
        Ok(polled) => polled.map(Ok),
        Err(panic) => Poll::Ready(Err(panic)),
    });
    let panic = caught.await.expect_err("the test passed without the safeguard");
    let said =
        panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied()).unwrap();
    let findings = [
        "the log has lost events",
        "has a second",
        "the feed changed",
        "was never settled",
        "was settled twice",
        "not those accepted",
    ];
    assert!(findings.iter().any(|finding| said.contains(finding)), "it failed for another reason: {said}");
}
