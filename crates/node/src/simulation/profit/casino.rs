//! One node on a database that never fails, and the calls that anyone can make of it.

use std::io::Cursor;

use crate::{
    api::{self, Event, KeyRole},
    app::Changing,
    audit::{Export, Kept},
    engine::{Policy, Request},
    read::proofs,
    simulation::{
        dice::Dice,
        node::{self, Node},
        store::Link,
    },
    table::Time,
};

pub(super) const OWNER: &str = "house";
pub(super) const GUEST: &str = "guest";

/// What guards the tables. A test takes some out, to show that the checks then fail.
#[derive(Clone, Copy)]
pub(super) struct Fixes {
    pub(super) policy: Policy,
    /// The role of the seekers' keys. Without one on the record, the first version of the rules takes any void.
    pub(super) backend: KeyRole,
}

impl Fixes {
    pub(super) const ALL: Self = Self { policy: Policy::DEFAULT, backend: KeyRole::Backend };
}

pub(super) struct Casino {
    pub(super) dice: Dice,
    fixes: Fixes,
    link: Link,
    node: Node,
    calls: u64,
}

impl Casino {
    pub(super) fn new(seed: u64, fixes: Fixes) -> Self {
        let link = Link::new(Dice::new(seed, "database"), None);
        Self {
            dice: Dice::new(seed, "seekers"),
            fixes,
            node: Node::start(&link, fixes.policy),
            link,
            calls: 0,
        }
    }

    pub(super) fn now(&self) -> Time {
        self.link.database().now
    }

    /// Sets the clock, as an outage would.
    pub(super) fn jump_to(&mut self, now: Time) {
        self.link.database().now = now;
        self.node.serve(Vec::new());
    }

    /// Lets the service run for some `seconds`.
    pub(super) fn wait(&mut self, seconds: u32) {
        (0..seconds).for_each(|_| self.jump_to(self.now() + 1_000));
    }

    /// Makes a call with a backend's key. None is a refusal.
    pub(super) fn call<R: Changing>(
        &mut self,
        operator: &str,
        request: impl FnOnce(String) -> R,
    ) -> Option<api::Answer> {
        let request = self.request(operator, KeyRole::Backend, request);
        self.node.serve(vec![request]).pop()?.1.ok()
    }

    /// Reports one physical draw with a key of that `role`. Returns whether it was taken.
    pub(super) fn report(&mut self, role: KeyRole, table: &str, first: u32, draw: &str) -> bool {
        let (table, draws) = (table.into(), vec![draw.into()]);
        let request = self.request(OWNER, role, |id| api::ReportDrawsRequest {
            id,
            table,
            round: 1,
            first,
            draws,
            ..Default::default()
        });
        self.node.serve(vec![request])[0].1.is_ok()
    }

    /// Makes the same call many `times` at once.
    pub(super) fn flood<R: Changing>(&mut self, operator: &str, times: usize, request: impl Fn(String) -> R) {
        let requests = (0..times).map(|_| self.request(operator, KeyRole::Backend, &request)).collect();
        self.node.serve(requests);
    }

    /// Voids with an admin's key.
    pub(super) fn overrule(&mut self, table: &str) {
        let (table, reason) = (table.into(), "a fault".into());
        let request =
            self.request(OWNER, KeyRole::Admin, |id| api::VoidRoundRequest { id, table, round: 1, reason });
        self.node.serve(vec![request]);
    }

    fn request<R: Changing>(
        &mut self,
        operator: &str,
        role: KeyRole,
        request: impl FnOnce(String) -> R,
    ) -> Request {
        self.calls += 1;
        let mut request = node::request(operator, request(format!("c{}", self.calls)));
        if let Request::Change(call, _) = &mut request {
            call.set_role(if role == KeyRole::Backend { self.fixes.backend } else { role });
        }
        request
    }

    /// Creates a table of the owner's, with the guest at it. Returns whether that was taken.
    pub(super) fn create(&mut self, table: &str, ruleset: &str, clocks: api::TableSettings) -> bool {
        let limits = api::Limits {
            currency: "GEL".into(),
            min: "0.20".into(),
            max: "50".into(),
            ..Default::default()
        };
        let settings =
            Some(api::TableSettings { limits: vec![limits], guests: vec![GUEST.into()], ..clocks });
        let (table, ruleset) = (table.into(), ruleset.into());
        self.call(OWNER, |id| api::CreateTableRequest { id, table, ruleset, settings, ..Default::default() })
            .is_some()
    }

    /// Places `bets` for the one player of `operator`, whose name is the operator's.
    pub(super) fn bet(
        &mut self,
        (operator, table): (&str, &str),
        seat: u32,
        bets: &[(&str, &str)],
        cuts: &[&str],
    ) -> Option<api::Slip> {
        let bet =
            |&(spot, stake): &(&str, &str)| api::NewBet { spot: spot.into(), stake: stake.into(), seat };
        let request = |id| api::PlaceBetsRequest {
            id,
            table: table.into(),
            round: 1,
            player: operator.into(),
            currency: "GEL".into(),
            bets: bets.iter().map(bet).collect(),
            cuts: cuts.iter().map(|&cut| cut.into()).collect(),
            reads_adjustments: true,
            ..Default::default()
        };
        self.call(operator, request)?.slip
    }

    /// The table's first round as the player of `operator` sees it, until it has ended.
    pub(super) fn look(&mut self, operator: &str, table: &str) -> Option<api::Round> {
        let look = Request::Look {
            operator: operator.into(),
            table: table.parse().unwrap(),
            player: Some(operator.into()),
        };
        let round = self.node.serve(vec![look]).pop()?.1.ok()?.round;
        round.filter(|round| round.number == 1 && round.server_seed.is_empty())
    }

    pub(super) fn act(&mut self, operator: &str, seen: &api::Round, choice: &api::turn::Choice) {
        let api::turn::Choice { seat, action, price } = choice.clone();
        let (table, player, turn) = (seen.table.clone(), operator.into(), seen.turn.as_ref().unwrap().number);
        self.call(operator, |id| api::ActRequest { id, table, round: 1, player, seat, turn, action, price });
    }

    /// The log, which an honest house has written whatever its callers tried.
    pub(super) fn audited_log(&self) -> Vec<Event> {
        let (log, mut export) = (self.link.database().log.clone(), String::new());
        let send = |lines: String| {
            export.push_str(&lines);
            Ok(())
        };
        proofs::export(&self.node.history, 0..log.len() as u64, "", send).unwrap();
        let report =
            Export::open(export.as_bytes()).unwrap().audit(&Kept::default(), Cursor::new(Vec::new()), |_| {});
        assert_eq!(report.unwrap().findings, []);
        log.iter().map(|leaf| leaf.event().unwrap()).collect()
    }
}
