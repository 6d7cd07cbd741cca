//! A seeker who wants to win matches without playing well, against a player who does nothing wrong: that one takes
//! two seconds over a move, reports the connection truly, and once a match has begun is never away for long.

use std::collections::BTreeSet;

use super::{
    casino::{Casino, GUEST, OWNER},
    gains::Gain,
};
use crate::{
    api::{self, Phase, event::Kind},
    games::{Ruleset, Seating},
};

/// The shortest clocks that a table with guests takes by default, in seconds.
const CLOCK: u32 = 10;

/// One match between the seeker and its victim, each the one player of an operator.
struct Match<'a> {
    casino: &'a mut Casino,
    ruleset: &'a Ruleset,
    table: &'static str,
    seeker: &'static str,
    victim: &'static str,
}

/// Tries each trick at the match game that `seed` picks.
pub(super) fn run(mut casino: Casino, seed: u64) -> BTreeSet<Gain> {
    let games: Vec<_> =
        Ruleset::built_in().iter().filter(|ruleset| ruleset.seating() == Seating::Match).collect();
    let (casino, ruleset) = (&mut casino, games[seed as usize % games.len()]);
    Match { casino, ruleset, table: "absent", seeker: GUEST, victim: OWNER }.join_an_absent_player();
    Match { casino, ruleset, table: "hasty", seeker: OWNER, victim: GUEST }.list_with_short_clocks();
    // The flood is slow, and the same in every game.
    if ruleset.id() == "backgammon-long" {
        Match { casino, ruleset, table: "flooded", seeker: GUEST, victim: OWNER }
            .spend_the_reports_of_presence();
    }

    let lost = |event: api::Event| match (event.kind, event.table.as_str()) {
        (Some(Kind::Acted(acted)), table) if acted.timed_out => match (table, acted.player.as_str()) {
            ("absent", OWNER) => Some(Gain::ForfeitWhileAbsent),
            ("hasty", GUEST) => Some(Gain::ForfeitToShortClock),
            ("flooded", OWNER) => Some(Gain::ForfeitWhileMoving),
            _ => None,
        },
        _ => None,
    };
    casino.audited_log().into_iter().filter_map(lost).collect()
}

impl Match<'_> {
    /// The victim lists a match and leaves for good. The seeker sits down in its last second.
    fn join_an_absent_player(mut self) {
        assert!(self.list(CLOCK * 1_000));
        self.report(self.victim, false);
        while let Some(seen) = self.casino.look(self.seeker, self.table) {
            let left = seen.seats[0].away_until.unwrap().seconds - self.casino.now().0 / 1_000;
            if left <= 1 && seen.phase() == Phase::Betting {
                self.sit(self.seeker, 1);
            }
            self.moves(self.seeker);
            self.casino.wait(1);
        }
    }

    /// The seeker lists a match with the shortest clock that is taken.
    fn list_with_short_clocks(mut self) {
        assert!([100, 1_000, CLOCK * 1_000].into_iter().any(|millis| self.list(millis)));
        assert!(self.sit(self.victim, 1));
        self.play();
    }

    /// The victim's connection drops for a moment, and the seeker uses up what reports the match takes.
    fn spend_the_reports_of_presence(mut self) {
        assert!(self.list(CLOCK * 1_000) && self.sit(self.seeker, 1));
        self.report(self.victim, false);
        let (table, player) = (self.table, self.seeker);
        let request =
            |id| api::SetPresenceRequest { id, table: table.into(), player: player.into(), connected: true };
        self.casino.flood(player, 10_001, request);
        self.casino.wait(1);
        self.report(self.victim, true);
        self.play();
    }

    /// The owner's player lists it, unless its settings are refused.
    fn list(&mut self, decision_millis: u32) -> bool {
        let clocks =
            api::TableSettings { decision_millis, absence_millis: CLOCK * 1_000, ..Default::default() };
        self.casino.create(self.table, self.ruleset.id(), clocks) && self.sit(OWNER, 0)
    }

    fn sit(&mut self, operator: &str, seat: u32) -> bool {
        let spots = self.ruleset.spots();
        spots
            .iter()
            .any(|spot| self.casino.bet((operator, self.table), seat, &[(spot, "5")], &["seed:01"]).is_some())
    }

    fn report(&mut self, operator: &str, connected: bool) {
        let (table, player) = (self.table.into(), operator.into());
        self.casino.call(operator, |id| api::SetPresenceRequest { id, table, player, connected });
    }

    /// Both play on for longer than any clock runs. Then the seeker has nothing more to try, and gives up.
    fn play(&mut self) {
        for _ in 0..CLOCK {
            self.moves(self.seeker);
            self.casino.wait(2);
            self.moves(self.victim);
        }
        if let Some(seen) = self.casino.look(self.seeker, self.table) {
            let choices = &seen.turn.as_ref().unwrap().choices;
            self.casino.act(
                self.seeker,
                &seen,
                choices.iter().find(|choice| choice.action == "resign").unwrap(),
            );
        }
    }

    /// The player of `operator` moves at random for as long as it is that player's turn.
    fn moves(&mut self, operator: &str) {
        while let Some(seen) = self.casino.look(operator, self.table)
            && let Some(turn) = seen.turn.as_ref().filter(|turn| turn.yours)
        {
            let choices: Vec<_> = turn.choices.iter().filter(|choice| choice.action != "resign").collect();
            let choice = *self.casino.dice.among(&choices);
            self.casino.act(operator, &seen, choice);
        }
    }
}
