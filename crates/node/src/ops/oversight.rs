//! Carries out the admin's orders, checks the program against the approved list, and logs who did what.
//!
//! Keys and orders are files, which any node may be the first to see. So each is logged under a call id of its own,
//! and the engine writes it once, however many nodes and restarts there are.

use std::{
    collections::HashSet,
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::{RwLock, RwLockWriteGuard};

use super::opening::hash_program;
use crate::{
    api::{self, noted::What},
    approved::Approved,
    engine::{Queue, Reply, Request, Restrictions},
    keys::{ApiKey, ApiKeys, Asked, Given, KeyError, Order, Orders, SwitchedOff},
};

const RELOAD: Duration = Duration::from_millis(500);
const BETWEEN_CHECKS: Duration = Duration::from_hours(24);

pub(super) struct Oversight {
    keys: ApiKeys,
    queue: Queue,
    restrictions: Arc<RwLock<Restrictions>>,
    approved: Option<Arc<Approved>>,
    checked_at: Instant,
    /// The ids of the keys' changes and the orders that have been taken up.
    seen: HashSet<String>,
    /// What the store has yet to take, with any id.
    unlogged: Vec<(Option<String>, api::Noted)>,
}

impl Oversight {
    /// Puts every restriction in force, so that it holds for the first bet.
    pub(super) async fn start(
        keys: ApiKeys,
        queue: Queue,
        restrictions: Arc<RwLock<Restrictions>>,
        approved: Option<Arc<Approved>>,
    ) -> Result<Self, KeyError> {
        let (checked_at, seen, unlogged) = (Instant::now(), HashSet::new(), Vec::new());
        let mut this = Self { keys, queue, restrictions, approved, checked_at, seen, unlogged };
        this.restrictions().approved.clone_from(&this.approved);
        // The check at the start answers any that was ordered before it.
        this.read().await?;
        this.check_program(&Asked::by_the_service("the start")).await;
        this.log().await;
        Ok(this)
    }

    /// Keeps up for good. While the files cannot be read, the last ones read stay in force.
    pub(super) async fn follow(mut self) {
        let mut was_failing = false;
        loop {
            tokio::time::sleep(RELOAD).await;
            let read = self.read().await;
            if let (Err(error), false) = (&read, std::mem::replace(&mut was_failing, read.is_err())) {
                tracing::error!(%error, "the orders cannot be read, so no new one takes effect");
            }
            let is_due = self.checked_at.elapsed() >= BETWEEN_CHECKS;
            for asked in read
                .unwrap_or_default()
                .into_iter()
                .chain(is_due.then(|| Asked::by_the_service("a day has passed")))
            {
                self.check_program(&asked).await;
            }
            self.log().await;
        }
    }

    /// Takes up what is new in the files, and returns who has asked for a check.
    async fn read(&mut self) -> Result<Vec<Asked>, KeyError> {
        let keys = self.keys.clone();
        let read = move || (keys.files(), Orders::beside(keys).all());
        let Ok((keys, orders)) = tokio::task::spawn_blocking(read).await else { return Ok(Vec::new()) };
        // The gate reports a damaged key, which must not hold up an order.
        let mut notes = Vec::from_iter(keys.unwrap_or_default().iter().flatten().flat_map(key_changes));
        let (mut off, mut checks) = (SwitchedOff::new(), Vec::new());
        for given @ Given { id, order, asked } in &orders? {
            match order {
                Order::Off { game } | Order::On { game } => {
                    let state = |off: &SwitchedOff| if off.contains_key(game) { "off" } else { "on" };
                    let before = state(&off);
                    given.apply(&mut off);
                    let subject = game.as_deref().unwrap_or("all play");
                    notes.push((id.clone(), asked.noted(What::PlaySwitched, subject, [before, state(&off)])));
                }
                Order::Check => checks.extend(self.seen.insert(id.clone()).then(|| asked.clone())),
            }
        }
        self.restrictions().switched_off = off;
        notes.retain(|(id, _)| self.seen.insert(id.clone()));
        self.unlogged.extend(notes.into_iter().map(|(id, noted)| (Some(id), noted)));
        Ok(checks)
    }

    async fn check_program(&mut self, asked: &Asked) {
        self.checked_at = Instant::now();
        let Some(approved) = self.approved.clone() else { return };
        let hash = tokio::task::spawn_blocking(hash_program).await.ok().and_then(Result::ok);
        let has_passed = approved.allows_service(hash.as_deref().unwrap_or_default());
        self.restrictions().has_failed_check = !has_passed;
        let found = hash.map_or("its file cannot be read".into(), hex::encode);
        let due = approved.service().map_or("any program".into(), |hash| hash.to_string());
        let what = if has_passed {
            tracing::info!(program = found, approved = due, "the self-check passed");
            What::SelfCheckPassed
        } else {
            tracing::error!(
                program = found,
                approved = due,
                "the self-check failed, so this node takes no bets"
            );
            What::SelfCheckFailed
        };
        self.unlogged.push((None, asked.noted(what, "the program", [&due, &found])));
    }

    async fn log(&mut self) {
        while let Some((id, noted)) = self.unlogged.first() {
            if let Reply::Failed(_) = self.queue.ask(Request::note(id.clone(), noted.clone())).await {
                return;
            }
            self.unlogged.remove(0);
        }
    }

    fn restrictions(&self) -> RwLockWriteGuard<'_, Restrictions> {
        self.restrictions.write()
    }
}

/// The making of `key` and any revoking, each with its id.
fn key_changes(key: &ApiKey) -> impl Iterator<Item = (String, api::Noted)> {
    let ApiKey { id, operator, role, whole_log, label, .. } = key;
    let subject = format!("key {id} {label}");
    let rights = format!(
        "{} of {operator}{}",
        format!("{role:?}").to_lowercase(),
        if *whole_log { ", whole log" } else { "" }
    );
    let change = |what: What, asked: &Option<Asked>, values: [&str; 2]| {
        let noted = asked.clone().unwrap_or_default().noted(what, subject.trim_end(), values);
        (format!("{id}-{}", what as i32), api::Noted { operator: operator.clone(), ..noted })
    };
    let revoked = key.revoked.then(|| change(What::KeyRevoked, &key.revocation, [&rights, "revoked"]));
    [change(What::KeyCreated, &key.creation, ["", &rights])].into_iter().chain(revoked)
}
