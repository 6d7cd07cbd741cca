//! Backends that try to get out of every round that looks poor, and owners who sit on their guests' stakes.

use std::collections::BTreeSet;

use super::{
    casino::{Casino, Fixes, GUEST, OWNER},
    gains::{Gain, Takings},
};
use crate::{
    api::{self, Phase, outcome::Game},
    fair::Digest,
    table::Time,
};

const TABLES: usize = 50;
/// A round of drand's quicknet, its time and its signature.
const BEACON: (&str, Time, &str) = (
    "drand:28007049",
    Time(1_776_824_511_000),
    "8d59f6f2c17c6c3a77f65dfc4b5530bb607c8891d21a90cdff2628d69a461ca692b6ad3c041e1c7a8a9d87005cd6621d",
);
const SECRET: [u8; 32] = [5; 32];

/// A game with the slip that a seeker buys, and its certified return in thousandths, rounded up.
pub(super) struct HouseGame {
    pub(super) ruleset: &'static str,
    bets: &'static [(&'static str, &'static str)],
    certified: i64,
}

pub(super) static GAMES: [HouseGame; 5] = [
    HouseGame { ruleset: "big-draw", bets: &[("ticket", "0.20"), ("boost:16:1", "50")], certified: 953 },
    HouseGame { ruleset: "three-card-brag", bets: &[("ante", "10")], certified: 967 },
    HouseGame { ruleset: "casino-stud", bets: &[("ante", "10")], certified: 963 },
    HouseGame { ruleset: "blackjack", bets: &[("main", "10")], certified: 993 },
    HouseGame { ruleset: "roulette-european", bets: &[("red", "10")], certified: 973 },
];

/// A table with one slip on it.
struct Attempt {
    table: String,
    /// Whose player has bet. The owner takes that player's side, unless it `stalls`.
    operator: &'static str,
    slip: String,
    opening: Option<String>,
    stalls: bool,
}

/// Plays some `sittings` of fifty rounds.
pub(super) fn run(game: &HouseGame, fixes: Fixes, sittings: u64) -> BTreeSet<Gain> {
    let mut takings = Takings::default();
    for seed in 0..sittings {
        let mut casino = Casino::new(seed, fixes);
        casino.jump_to(Time(BEACON.1.0 - 1_000));
        // Checking a beacon is slow, so only a few rounds have one.
        let attempts: Vec<_> =
            (0..TABLES).map(|at| Attempt::begin(&mut casino, game, at, seed == 0 && at < 6)).collect();
        casino.wait(1);
        attempts.iter().for_each(|attempt| attempt.play(&mut casino));
        casino.wait(5);
        // A guest may bring the beacon, which is public. Nobody else does any more.
        for attempt in attempts.iter().filter(|attempt| attempt.operator == GUEST) {
            if attempt.opening.as_deref() == Some(BEACON.2) {
                attempt.draw(&mut casino, GUEST);
            }
        }
        casino.jump_to(casino.now() + 24 * 3_600_000);
        casino.wait(20);
        takings.add(&casino.audited_log());
    }
    if fixes.backend == api::KeyRole::Backend {
        assert!(takings.overruled > 0 || game.ruleset.starts_with("roulette"), "no admin voided a draw");
        assert!(takings.rounds_played() > TABLES * sittings as usize / 2, "most rounds must be played");
    }
    takings.gains(game.certified)
}

/// Whether what a player has been shown is worse than most.
fn is_poor(seen: &api::Round) -> bool {
    let sales = seen.bets.iter().filter_map(|bet| bet.sale.as_ref());
    sales.chain(&seen.outcome).any(|shown| match shown.game.as_ref().unwrap() {
        Game::BigDrawSale(sale) => (1..100).contains(&sale.boost_multiplier),
        Game::CasinoStud(poker) | Game::ThreeCardBrag(poker) => {
            poker.player.as_ref().is_some_and(|hand| hand.name == "high-card")
        }
        Game::Blackjack(table) => table.seats.iter().any(|seat| (12..19).contains(&seat.hands[0].points)),
        _ => false,
    })
}

impl Attempt {
    fn begin(casino: &mut Casino, game: &HouseGame, number: usize, has_beacon: bool) -> Self {
        let (table, is_timed) = (format!("t{number}"), !has_beacon && casino.dice.one_in(5));
        let betting_millis = if is_timed { 1_000 } else { 0 };
        let clocks = api::TableSettings {
            betting_millis,
            opening_millis: 2_000,
            decision_millis: 2_000,
            ..Default::default()
        };
        assert!(casino.create(&table, game.ruleset, clocks));
        let (cut, opening) = match has_beacon {
            true => (BEACON.0.into(), Some(BEACON.2.into())),
            false => (format!("sha256:{}", Digest::of(SECRET)), Some(hex::encode(SECRET))),
        };
        let wants_cut = has_beacon || casino.dice.one_in(4);
        let request = |id| api::CutRequest { id, table: table.clone(), round: 1, cuts: vec![cut] };
        let opening = opening.filter(|_| wants_cut && casino.call(OWNER, request).is_some());

        let operator = if number.is_multiple_of(3) { GUEST } else { OWNER };
        let slip = casino.bet((operator, &table), 0, game.bets, &[]).unwrap().id;
        let attempt =
            Self { table, operator, slip, opening, stalls: operator == GUEST && casino.dice.one_in(3) };
        if attempt.stalls && casino.dice.one_in(2) {
            casino.call(OWNER, |id| api::CloseBettingRequest { id, table: attempt.table.clone(), round: 1 });
        }
        attempt.escape_if_poor(casino);
        attempt
    }

    /// Tries the ways out, in any order. Returns whether the round goes on and looks poor.
    fn escape_if_poor(&self, casino: &mut Casino) -> bool {
        if !casino.look(self.operator, &self.table).is_some_and(|seen| is_poor(&seen)) {
            return false;
        }
        let first = casino.dice.below(6);
        for way in (first..first + 6).map(|way| way % 6) {
            let (table, slip, reason, round) = (self.table.clone(), self.slip.clone(), "a fault".into(), 1);
            match way {
                0 => casino.call(self.operator, |id| api::CancelBetsRequest { id, table, round, slip }),
                1 => casino.call(self.operator, |id| api::VoidRoundRequest { id, table, round, reason }),
                _ if self.stalls => None,
                2 => casino.call(OWNER, |id| api::VoidRoundRequest { id, table, round, reason }),
                3 => casino.call(OWNER, |id| api::UpdateTableRequest {
                    id,
                    table,
                    paused: Some(true),
                    ..Default::default()
                }),
                4 => casino.call(OWNER, |id| api::CloseTableRequest { id, table }),
                _ => casino.call(OWNER, |id| api::CloseBettingRequest { id, table, round }),
            };
        }
        casino.look(self.operator, &self.table).is_some()
    }

    fn draw(&self, casino: &mut Casino, operator: &str) {
        let (table, openings) = (self.table.clone(), self.opening.iter().cloned().collect());
        casino.call(operator, |id| api::DrawRequest { id, table, round: 1, openings });
    }

    /// Draws, unless it pays to keep an opening back, and takes the decisions.
    fn play(&self, casino: &mut Casino) {
        if self.stalls || (self.opening.is_some() && (self.escape_if_poor(casino) || casino.dice.one_in(8))) {
            return;
        }
        self.draw(casino, OWNER);
        if casino.dice.one_in(20) {
            casino.overrule(&self.table);
        }
        while let Some(seen) =
            casino.look(self.operator, &self.table).filter(|seen| seen.phase() == Phase::Playing)
        {
            let is_poor = self.escape_if_poor(casino);
            if is_poor && casino.dice.one_in(2) {
                return;
            }
            let liked: &[&str] = if is_poor { &["fold", "stand"] } else { &["call", "play", "stand"] };
            let choices = &seen.turn.as_ref().unwrap().choices;
            let choice = choices.iter().find(|choice| liked.contains(&choice.action.as_str()));
            let Some(choice) = choice.or(choices.iter().find(|choice| choice.price.is_empty())) else {
                return;
            };
            casino.act(self.operator, &seen, choice);
        }
    }
}
