//! One run: a network that loses, repeats and reorders, between the backends and two nodes that crash and race.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use prost::Message;

use super::{
    backend::{Backend, OPERATORS, OWNER},
    checks::{Witness, check_log},
    dice::Dice,
    node::{self, Node, Outcome},
    store::{Bug, Link},
    tally::{Tally, Verdict, demand},
};
use crate::{
    api,
    engine::{Change, Policy, Request},
    failure::Failure,
    fair::Digest,
    games::Ruleset,
    read::{History, feed},
    table::{Command, Time},
};

const STEPS: usize = 40;
/// Its matches have short clocks, so that some run out.
const POLICY: Policy = Policy { guest_clock_floor_millis: 0, ..Policy::DEFAULT };

type Replies = Vec<(Request, Outcome)>;

pub(super) struct World {
    dice: Dice,
    link: Link,
    nodes: [Arc<Mutex<Node>>; 2],
    backend: Backend,
    witness: Witness,
    /// Copies of calls that were held up, and arrive after everything else.
    stragglers: Vec<Request>,
    /// Where each operator stands in its feed.
    cursors: BTreeMap<&'static str, u64>,
}

impl World {
    /// Every seed has a table of its own ruleset, so that consecutive seeds cover them all.
    pub(super) fn new(seed: u64, bug: Option<Bug>) -> Self {
        let (mut dice, mut backend) = (Dice::new(seed, "world"), Backend::new(Dice::new(seed, "backend")));
        let link = Link::new(Dice::new(seed, "database"), bug);
        link.database().fails_one_in = *dice.among(&[12, 30, 100]);
        let rulesets = Ruleset::built_in();
        backend.create(&rulesets[seed as usize % rulesets.len()]);
        if dice.one_in(3) {
            backend.create(dice.among(rulesets));
        }
        let nodes = [(); 2].map(|()| Arc::new(Mutex::new(Node::start(&link, POLICY))));
        let (witness, stragglers, cursors) = Default::default();
        Self { dice, link, nodes, backend, witness, stragglers, cursors }
    }

    /// What a test can read the log with after the run.
    pub(super) fn reader(&self) -> (Link, Arc<History>) {
        (self.link.clone(), Node::start(&self.link, POLICY).history)
    }

    /// Returns what happened, and the root of the log.
    pub(super) fn run(mut self) -> Result<(Tally, Digest), String> {
        for _ in 0..STEPS {
            self.step()?;
        }
        self.wind_down()?;
        let sums = self.backend.wallet.balance()?;
        let history = self.nodes[0].lock().unwrap().history.clone();
        let mut tally = std::mem::take(&mut self.link.database().tally);
        let log = self.link.database().log.clone();
        let root =
            check_log(&history, &log, self.witness, &sums, &self.backend.wallet.adjusted()?, &mut tally)?;
        Ok((tally, root))
    }

    fn count(&self, what: &'static str) {
        self.link.database().tally.add(what, 1);
    }

    fn step(&mut self) -> Verdict {
        let millis = match self.dice.below(40) {
            0 => 5_000 + self.dice.below(30_000) as i64,
            1 => -(self.dice.below(1_000) as i64),
            _ => self.dice.below(600) as i64,
        };
        self.pass(millis);
        if self.dice.one_in(3) {
            self.backend.follow_up();
        }
        while self.backend.sent.len() < 5 {
            self.backend.look();
        }
        let node = self.dice.below(2);
        match self.dice.below(30) {
            0 => {
                self.count("crashes");
                *self.nodes[node].lock().unwrap() = Node::start(&self.link, POLICY);
                if self.dice.one_in(2) {
                    self.link.database().in_flight.clear();
                }
            }
            1..=6 => self.link.database().land(),
            7 | 8 => self.read_feed(node)?,
            9 => self.witness.checkpoints.extend(self.nodes[node].lock().unwrap().history.checkpoint()),
            _ => {}
        }

        for (request, outcome) in self.race(node) {
            self.inspect(&outcome)?;
            if self.dice.one_in(10) {
                self.count("lost replies");
                continue;
            }
            self.hear(&request, &outcome)?;
            if let Some(((operator, player), round)) =
                viewer(&request).zip(outcome.ok().and_then(|answer| answer.round))
            {
                self.backend.react(operator, player, &round);
            }
        }
        Ok(())
    }

    fn pass(&self, millis: i64) {
        let mut database = self.link.database();
        database.now = Time(database.now.0 + millis);
    }

    /// Gives `node` a batch. Often the other node gets one too, and decides it in the middle of the first.
    fn race(&mut self, node: usize) -> Replies {
        let theirs = Arc::new(Mutex::new(Replies::new()));
        if !self.dice.one_in(4) {
            let (rival, batch, replies) = (self.nodes[1 - node].clone(), self.arrivals(2), theirs.clone());
            let serve = move || *replies.lock().unwrap() = rival.lock().unwrap().serve(batch);
            self.link.database().rival = Some(Box::new(serve));
        }
        let batch = self.arrivals(1);
        let ours = self.nodes[node].lock().unwrap().serve(batch);
        let late = self.link.database().rival.take();
        late.into_iter().for_each(|rival| rival());
        let mut replies = std::mem::take(&mut *theirs.lock().unwrap());
        replies.extend(ours);
        replies
    }

    /// One `part` of what has been sent, or less, in any order.
    fn arrivals(&mut self, part: usize) -> Vec<Request> {
        let mut batch = Vec::new();
        for _ in 0..(self.backend.sent.len() / part).saturating_sub(self.dice.below(2)) {
            let request = self.backend.sent.swap_remove(self.dice.below(self.backend.sent.len()));
            match self.dice.below(20) {
                0 => {
                    self.count("lost calls");
                    continue;
                }
                1 => self.stragglers.push(request.clone()),
                2 | 3 => {
                    self.count("duplicated calls");
                    self.backend.sent.push(request.clone());
                }
                _ => {}
            }
            batch.push(request);
        }
        batch
    }

    /// Checks a reply as it leaves a node, whether or not it arrives.
    fn inspect(&mut self, outcome: &Outcome) -> Verdict {
        self.count("replies");
        let bytes = match outcome {
            Ok(answer) => answer.encode_to_vec(),
            Err(Failure::Final(refusal) | Failure::Refused(refusal)) => refusal.encode_to_vec(),
            Err(Failure::Internal) => return Err("a node found a fault in itself or its store".into()),
            Err(_) => Vec::new(),
        };
        let mut hex = bytes.split(|byte| !byte.is_ascii_hexdigit()).flat_map(|digits| digits.windows(64));
        let database = self.link.database();
        let leaks = hex.any(|digits| database.secrets.contains(digits));
        demand(!leaks, "a seed was shown before its round had durably ended")?;
        outcome.iter().try_for_each(|answer| self.witness.see(answer))
    }

    fn hear(&mut self, request: &Request, outcome: &Outcome) -> Verdict {
        match request {
            Request::Change(api::Call { operator, id, .. }, _)
            | Request::Resolve(api::Call { operator, id, .. }) => {
                self.backend.wallet.hear(&(operator.clone(), id.clone()), outcome)
            }
            Request::Look { .. } | Request::Refresh(_) | Request::Note(..) => Ok(()),
        }
    }

    /// Each operator reads on in its feed, until a read fails or there is no more.
    fn read_feed(&mut self, node: usize) -> Verdict {
        let history = self.nodes[node].lock().unwrap().history.clone();
        for operator in OPERATORS {
            let (cursor, size) =
                (self.cursors.entry(operator).or_default(), history.journal.size().unwrap_or(0));
            while *cursor < size
                && let Ok((page, reached)) = feed::settlements(operator).page(&history, *cursor, size, 20)
                && let Ok((adjustments, _)) =
                    feed::adjustments(operator).page(&history, *cursor, reached, usize::MAX)
            {
                page.into_iter()
                    .try_for_each(|settlement| self.backend.wallet.credit(operator, settlement))?;
                adjustments
                    .into_iter()
                    .try_for_each(|adjusted| self.backend.wallet.adjust(operator, adjusted))?;
                *cursor = reached;
            }
        }
        Ok(())
    }

    /// Has a node answer `requests`, with nothing lost.
    fn deliver(&mut self, requests: Vec<Request>) -> Result<Replies, String> {
        let replies = self.nodes[self.dice.below(2)].lock().unwrap().serve(requests);
        for (request, outcome) in &replies {
            self.inspect(outcome)?;
            self.hear(request, outcome)?;
        }
        Ok(replies)
    }

    /// The faults end. Every call is resolved, whatever was held up arrives, and the tables close.
    fn wind_down(&mut self) -> Verdict {
        self.link.database().fails_one_in = 0;
        let unanswered = self.backend.wallet.unanswered().into_iter();
        let resolve = unanswered.map(|((operator, id), _)| node::resolve(operator, id));
        self.deliver(resolve.collect())?;
        self.link.database().land();
        self.backend.sent.append(&mut self.stragglers);

        let look = |table: &String| Request::Look {
            operator: OWNER.into(),
            table: table.parse().unwrap(),
            player: None,
        };
        let looks: Vec<Request> = self.backend.tables.keys().map(look).collect();
        for _ in 0..1_000 {
            let sent = std::mem::take(&mut self.backend.sent);
            self.deliver(sent)?;
            let shown =
                self.deliver(looks.clone())?.into_iter().filter_map(|(_, outcome)| outcome.ok()?.table);
            let open: Vec<_> = shown.filter(|table| !table.closed).collect();
            if open.is_empty() {
                demand(
                    self.backend.wallet.unanswered().is_empty(),
                    "a call has no answer after the faults ended",
                )?;
                return self.read_feed(0);
            }
            open.iter().for_each(|table| self.backend.wind_down(table));
            // Steps this short are no outage, and so let the players' time run out.
            for _ in 0..2 {
                self.pass(2_400);
                for node in &self.nodes {
                    node.lock().unwrap().serve(Vec::new());
                }
            }
        }
        Err("a table never closed after the faults ended".into())
    }
}

/// The player to whom the answer to `request` shows a round.
fn viewer(request: &Request) -> Option<(&str, &str)> {
    match request {
        Request::Look { operator, player, .. } => Some((operator, player.as_deref().unwrap_or_default())),
        Request::Change(call, Change::Command(_, _, Command::Act(act))) => {
            Some((&call.operator, &act.player))
        }
        Request::Change(call, Change::Command(_, _, Command::Slip(slip))) => {
            Some((&call.operator, &slip.player))
        }
        _ => None,
    }
}
