//! The operators' backends and their players, who act on what they were last shown, however stale that is.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{
    dice::Dice,
    node,
    wallet::{Wallet, tetri},
};
use crate::{
    api::{self, Phase},
    app::Changing,
    engine::{Change, Request},
    fair::Digest,
    games::{Bet, Ruleset, Seat, Seating},
    money::Currency,
};

pub(super) const OPERATORS: [&str; 2] = [OWNER, "guest"];
pub(super) const OWNER: &str = "house";
/// Both operators have an Ann, and they number their calls alike.
const PLAYERS: [(&str, &str); 3] = [(OWNER, "ann"), (OWNER, "bob"), ("guest", "ann")];

pub(super) struct Backend {
    dice: Dice,
    pub(super) wallet: Wallet,
    /// What has been sent and has not yet reached a node.
    pub(super) sent: Vec<Request>,
    pub(super) tables: BTreeMap<String, Ruleset>,
    calls_made: BTreeMap<String, u32>,
    /// The physical draws of the studio rounds that were seen to end, by table and round.
    dealt: BTreeMap<(String, u64), Vec<String>>,
    /// The opening of each `sha256` cut.
    openings: BTreeMap<String, String>,
}

impl Backend {
    pub(super) fn new(dice: Dice) -> Self {
        let (tables, calls_made, dealt, openings) = Default::default();
        Self { dice, wallet: Wallet::default(), sent: Vec::new(), tables, calls_made, dealt, openings }
    }

    /// Asks for a table, which may be timed, and may be a studio's.
    pub(super) fn create(&mut self, ruleset: &Ruleset) {
        let table = format!("t{}", self.tables.len());
        let limits = api::Limits {
            currency: "GEL".into(),
            min: "0.10".into(),
            max: "500".into(),
            loss_cap: if self.dice.one_in(4) { "400" } else { "" }.into(),
            exact_loss_cap: Some(true),
            ..Default::default()
        };
        let is_timed = ruleset.seating() != Seating::Match && self.dice.one_in(3);
        let is_studio =
            ruleset.seating() != Seating::Match && !spots(ruleset).is_empty() && self.dice.one_in(3);
        let settings = Some(api::TableSettings {
            source: if is_studio { api::Source::Studio } else { api::Source::Seeded }.into(),
            confirm_results: Some(is_studio && self.dice.one_in(3)),
            limits: vec![limits],
            betting_millis: if is_timed { 4_000 } else { 0 },
            decision_millis: *self.dice.among(&[2_000, 10_000]),
            guests: vec!["guest".into()],
            closed_millis: if is_timed && !is_studio && self.dice.one_in(2) { 700 } else { 0 },
            result_millis: if is_timed && self.dice.one_in(2) { 700 } else { 0 },
            sit_out_millis: 3_000,
            // The longest name makes them long enough to be stored once.
            name: "n".repeat(*self.dice.among(&[0, 128])),
            ..Default::default()
        });
        self.tables.insert(table.clone(), ruleset.clone());
        let ruleset = ruleset.id().into();
        self.call(OWNER, 0, |id| api::CreateTableRequest {
            id,
            table,
            ruleset,
            settings,
            ..Default::default()
        });
    }

    /// Some player looks at some table.
    pub(super) fn look(&mut self) {
        let (operator, player) = *self.dice.among(&PLAYERS);
        let table = format!("t{}", self.dice.below(self.tables.len())).parse().unwrap();
        self.sent.push(Request::Look { operator: operator.into(), table, player: Some(player.into()) });
    }

    /// Sends one of the unanswered calls again, or gives it up and asks what became of it.
    pub(super) fn follow_up(&mut self) {
        let unanswered = self.wallet.unanswered();
        if !unanswered.is_empty() {
            let ((operator, id), request) = *self.dice.among(&unanswered);
            let resolve = || node::resolve(operator, id);
            // A run whose table is barred would have nothing to play at.
            let gives_up = self.dice.one_in(5) && !matches!(request, Request::Change(_, Change::Create(..)));
            self.sent.push(if gives_up { resolve() } else { request.clone() });
        }
    }

    /// What a player, or the table's owner, does on seeing `round`.
    pub(super) fn react(&mut self, operator: &str, player: &str, round: &api::Round) {
        let (table, number) = (round.table.clone(), round.number);
        let seating = self.tables[&table].seating();
        let (is_match, has_seats) = (seating == Seating::Match, seating != Seating::Open);
        if !round.server_seed.is_empty() && !round.dealt.is_empty() {
            self.dealt
                .insert((table.clone(), number), round.dealt.iter().map(|draw| draw.value.clone()).collect());
        }
        match (round.phase(), self.dice.below(60)) {
            (_, 56..) if !self.dealt.is_empty() => self.correct(),
            (Phase::Ended | Phase::Void, _) if round.next_commitment.is_empty() => {
                if self.tables.len() < 4 && self.dice.one_in(3) {
                    self.create(&self.tables[&table].clone());
                }
            }
            (Phase::Ended | Phase::Void, _) => self.look(),
            (_, 0) => self.void(round),
            (Phase::Paused, _) | (_, 1) => {
                let (paused, immediately) = (Some(round.phase() != Phase::Paused), self.dice.one_in(2));
                self.call(OWNER, 0, |id| api::UpdateTableRequest {
                    id,
                    table,
                    paused,
                    immediately,
                    ..Default::default()
                });
            }
            (_, 13..=16) if has_seats && !is_match => {
                let (player, kept) = (player.into(), round.seats.iter().find(|seat| seat.yours && seat.kept));
                match (kept.map(|seat| seat.number), self.dice.below(7) as u32) {
                    (Some(seat), _) => {
                        self.call(operator, 0, |id| api::LeaveSeatRequest { id, table, player, seat })
                    }
                    (None, seat) => {
                        self.call(operator, 0, |id| api::TakeSeatRequest { id, table, player, seat })
                    }
                };
            }
            (_, 2..=5) if has_seats => {
                let (player, connected) = (player.into(), self.dice.one_in(2));
                self.call(operator, 0, |id| api::SetPresenceRequest { id, table, player, connected });
            }
            _ if round.awaited.is_some() => self.deal(round),
            (Phase::Playing, _) => self.act(operator, player, round),
            (Phase::Betting, 2..=9) if !is_match => self.cut(round),
            (Phase::Betting, 10..=12) if !is_match => {
                self.call(OWNER, 0, |id| api::CloseBettingRequest { id, table, round: number });
            }
            (Phase::Betting, roll) if is_match || roll < 45 || round.bets.is_empty() => {
                self.bet(operator, player, round)
            }
            _ => self.draw(round),
        }
    }

    /// Brings a table nearer to its close.
    pub(super) fn wind_down(&mut self, table: &api::Table) {
        let round = table.round.as_ref().unwrap();
        if !table.closing {
            self.call(OWNER, 0, |id| api::CloseTableRequest { id, table: table.id.clone() });
        } else if round.awaited.is_some() {
            self.deal(round);
        } else if matches!(round.phase(), Phase::Betting | Phase::Closed) {
            self.draw(round);
        }
    }

    /// Debits a new call and sends it. Returns its id.
    fn call<R: Changing>(&mut self, operator: &str, debit: i64, request: impl FnOnce(String) -> R) -> String {
        let made = self.calls_made.entry(operator.into()).or_default();
        *made += 1;
        let id = format!("c{made}");
        let request = node::request(operator, request(id.clone()));
        self.wallet.debit(&request, debit);
        self.sent.push(request);
        id
    }

    fn cut(&mut self, round: &api::Round) {
        let secret = self.dice.bytes();
        let cut = if self.dice.one_in(2) {
            format!("seed:{}", hex::encode(secret))
        } else {
            let cut = format!("sha256:{}", Digest::of(secret));
            self.openings.insert(cut.clone(), hex::encode(secret));
            cut
        };
        self.call(OWNER, 0, |id| api::CutRequest {
            id,
            table: round.table.clone(),
            round: round.number,
            cuts: vec![cut],
        });
    }

    fn openings(&self, round: &api::Round) -> Vec<String> {
        round.cuts.iter().filter_map(|cut| self.openings.get(cut).cloned()).collect()
    }

    fn draw(&mut self, round: &api::Round) {
        let openings = self.openings(round);
        self.call(OWNER, 0, |id| api::DrawRequest {
            id,
            table: round.table.clone(),
            round: round.number,
            openings,
        });
    }

    /// Reports a few draws of the kind that is awaited, which are often too many or impossible; or confirms, or retracts.
    fn deal(&mut self, seen: &api::Round) {
        let (awaited, table, round) = (seen.awaited.as_ref().unwrap(), seen.table.clone(), seen.number);
        if self.dice.one_in(12) {
            let (first, reason) = (awaited.index.saturating_sub(1), "a bad scan".into());
            self.call(OWNER, 0, |id| api::RetractDrawsRequest { id, table, round, first, reason });
        } else if awaited.confirmation {
            self.call(OWNER, 0, |id| api::ConfirmDrawsRequest { id, table, round, count: awaited.index });
        } else {
            let mut left = awaited.faces.clone();
            left.retain(|face| left_to_draw(seen, face));
            let count = if awaited.what.starts_with("ball") { 5 } else { 1 + self.dice.below(2) };
            let draws =
                (0..count.min(left.len())).map(|_| left.swap_remove(self.dice.below(left.len()))).collect();
            self.call(OWNER, 0, |id| api::ReportDrawsRequest {
                id,
                table,
                round,
                first: awaited.index,
                draws,
                ..Default::default()
            });
        }
    }

    /// Gives a studio round the draws of another, or calls it off. Now and then two such requests race.
    fn correct(&mut self) {
        let rounds: Vec<_> = self.dealt.clone().into_iter().collect();
        let (table, round) = self.dice.among(&rounds).0.clone();
        for _ in 0..1 + self.dice.below(2) {
            let draws = if self.dice.one_in(3) { Vec::new() } else { self.dice.among(&rounds).1.clone() };
            self.call(OWNER, 0, |id| api::CorrectRoundRequest {
                id,
                table: table.clone(),
                round,
                draws,
                reason: "misread".into(),
            });
        }
    }

    fn void(&mut self, round: &api::Round) {
        let (table, reason) = (round.table.clone(), "a fault in the studio".into());
        self.call(OWNER, 0, |id| api::VoidRoundRequest { id, table, round: round.number, reason });
    }

    /// Places a slip or plays it. Now and then a cancellation races it.
    fn bet(&mut self, operator: &str, player: &str, seen: &api::Round) {
        let ruleset = self.tables[&seen.table].clone();
        let is_match = ruleset.seating() == Seating::Match;
        let bets = self.choose_bets(&ruleset, seen);
        let debit = bets.iter().map(|bet| tetri(&bet.stake)).sum();
        let cuts = Vec::from_iter(is_match.then(|| format!("seed:{}", hex::encode(self.dice.bytes()))));
        let (table, round, player, currency) = (seen.table.clone(), seen.number, player.into(), "GEL".into());
        let slip = if !is_match && operator == OWNER && (bets.is_empty() || self.dice.one_in(4)) {
            let openings = self.openings(seen);
            self.call(operator, debit, |id| api::PlayRequest {
                id,
                table,
                round,
                player,
                currency,
                bets,
                cuts,
                openings,
                ..Default::default()
            })
        } else {
            let (funding, replace) = (self.dice.below(4) as i32, self.dice.one_in(6));
            self.call(operator, debit, |id| api::PlaceBetsRequest {
                id,
                table,
                round,
                player,
                currency,
                bets,
                cuts,
                expected: None,
                reads_adjustments: true,
                funding,
                note: format!("kind {funding}"),
                replace,
            })
        };
        if self.dice.one_in(8) {
            self.call(operator, 0, |id| api::CancelBetsRequest {
                id,
                table: seen.table.clone(),
                round,
                slip,
            });
        }
    }

    /// Up to three bets that the game admits together.
    fn choose_bets(&mut self, ruleset: &Ruleset, seen: &api::Round) -> Vec<api::NewBet> {
        let currency = Currency::gel();
        let (seat, wanted, stake) = match ruleset.seating() {
            Seating::Open => (0, 1 + self.dice.below(3), *self.dice.among(&["0.50", "1.00", "2.00"])),
            Seating::Seats(seats) => (self.dice.below(seats as usize), 1 + self.dice.below(3), "1.00"),
            Seating::Match => (seen.seats.len().min(1), 1, "5.00"),
        };
        let (spots, mut held) = (spots(ruleset), Vec::new());
        for _ in 0..if spots.is_empty() { 0 } else { 12 } {
            let kind = self.dice.among(spots);
            let (seat, spot) = (Seat(seat as u32), self.dice.among(kind).clone());
            held.push(Bet { seat, spot, stake: currency.parse(stake).unwrap(), currency });
            if !ruleset.admits(&held.iter().collect::<Vec<_>>()) {
                held.pop();
            } else if held.len() == wanted {
                break;
            }
        }
        held.into_iter()
            .map(|bet| api::NewBet { spot: bet.spot, stake: stake.into(), seat: bet.seat.0 })
            .collect()
    }

    fn act(&mut self, operator: &str, player: &str, seen: &api::Round) {
        let Some(turn) = seen.turn.as_ref().filter(|turn| !turn.choices.is_empty()) else {
            return self.look();
        };
        let api::turn::Choice { seat, action, price } = self.dice.among(&turn.choices).clone();
        let (table, round, player, turn) = (seen.table.clone(), seen.number, player.into(), turn.number);
        self.call(operator, tetri(&price), |id| api::ActRequest {
            id,
            table,
            round,
            player,
            seat,
            turn,
            action,
            price,
        });
    }
}

/// A ball comes only once.
fn left_to_draw(seen: &api::Round, face: &str) -> bool {
    !seen.dealt.iter().any(|draw| draw.what.starts_with("ball") && draw.value == face)
}

/// A built-in ruleset's spots by kind, so that the many of one kind do not crowd out the rest.
fn spots(ruleset: &Ruleset) -> &'static [Vec<String>] {
    static SPOTS: LazyLock<BTreeMap<&str, Vec<Vec<String>>>> = LazyLock::new(|| {
        let kinds = |spots: Vec<String>| {
            spots.chunk_by(|a, b| a.split(':').next() == b.split(':').next()).map(Vec::from).collect()
        };
        Ruleset::built_in().iter().map(|ruleset| (ruleset.id(), kinds(ruleset.spots()))).collect()
    });
    &SPOTS[ruleset.id()]
}
