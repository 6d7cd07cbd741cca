//! A simulated player: places one slip round after round, and decides as the game's analyser says.

use anyhow::Context;
use cutcard::{
    cards::Shoe,
    fair::{Key, Stream},
    games::{BetNo, Felt, Game, Play, Seating},
};
use serde::{Deserialize, Serialize};

use super::tally::{Counter, Ending, Tally};
use crate::exact::{Analyser, Reading, Slip};

/// How a game with a shoe is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ShoeUse {
    /// As at the table: the shoe lasts until the ruleset refills it.
    Running,
    /// From a full shoe every round, as the exact figures assume.
    Fresh,
}

/// A player of any game.
pub(crate) trait Player: Sync {
    /// The spots that it measures, in the order of its results.
    fn spots(&self) -> Vec<String>;

    /// How many rounds share a key.
    fn rounds_in_a_block(&self) -> u64;

    /// Plays a block of `rounds`, and tallies each spot.
    fn tally(&self, stream: &mut Stream, rounds: u64, shoe: ShoeUse) -> Vec<Tally>;

    /// Plays `rounds` from fresh shoes, and lists how each bet ended.
    fn endings(&self, stream: &mut Stream, rounds: u64) -> Vec<Ending>;

    /// Plays a full shoe until it is refilled, and hands `note` the cards left before each round.
    fn through_a_shoe(&self, stream: &mut Stream, note: &mut dyn FnMut(&Shoe));
}

/// A player of the game that `A` analyses.
pub(crate) struct Seated<'a, A: Analyser> {
    analyser: &'a A,
    slip: Slip<<A::Game as Game>::Spot>,
}

impl<'a, A: Analyser> Seated<'a, A> {
    /// Seats a player with `slip`, if the game would take it.
    pub(crate) fn new(analyser: &'a A, slip: Slip<<A::Game as Game>::Spot>) -> anyhow::Result<Self> {
        for bets in slip.bets.chunk_by(|a, b| a.seat == b.seat) {
            analyser.game().admit(bets).context("the game refuses the simulated bets")?;
        }
        let seated = Self { analyser, slip };
        // A strategy is worked out on first use, maybe on all cores. Inside the pool that could deadlock.
        let warm_up = seated.rounds_in_a_block() / 100;
        seated.play(&mut Key::from([0; 32]).stream(), warm_up, ShoeUse::Fresh, |_, _| ());
        Ok(seated)
    }

    /// Plays `rounds`, and hands each ending to `note` with its place among the readings. Every
    /// round reuses the memory of the first.
    fn play(&self, stream: &mut Stream, rounds: u64, shoe: ShoeUse, mut note: impl FnMut(usize, Ending)) {
        let game = self.analyser.game();
        let full = game.shoe().map_or(Shoe::full(1), |rule| rule.full());
        let running = game.shoe().filter(|_| shoe == ShoeUse::Running);
        let lay = |felt: &mut Felt<_>| {
            match running {
                Some(rule) if !rule.refills(felt.shoe()) => felt.clear_bets(),
                _ => felt.clear(full),
            }
            self.slip.bets.iter().for_each(|&bet| felt.place(bet));
        };

        let mut felt = Felt::new(full);
        lay(&mut felt);
        let mut play = Play::start(game, felt, stream);
        for round in 0..rounds {
            if round > 0 {
                play.restart(game, lay, stream);
            }
            self.finish(&mut play, stream);
            for (at, &(_, reading)) in self.slip.readings.iter().enumerate() {
                if let Some(ending) = self.read(play.felt(), reading) {
                    note(at, ending);
                }
            }
        }
    }

    #[inline(always)]
    fn finish(&self, play: &mut Play<A::Game>, stream: &mut Stream) {
        while !play.turn().is_over() {
            let seat = play.turn().waiting().next().expect("an open round waits for a seat");
            let action = self.analyser.decide(play, seat, stream);
            play.act(self.analyser.game(), seat, action, stream)
                .expect("a strategy takes only legal actions");
        }
    }

    #[inline(always)]
    fn read(&self, felt: &Felt<<A::Game as Game>::Spot>, reading: Reading) -> Option<Ending> {
        let ending = |bet: BetNo| Ending {
            opening: felt.bet(bet).stake,
            staked: felt.staked(bet),
            payout: felt.payout(bet).expect("a round ends with every bet settled"),
        };
        match reading {
            Reading::Placed(bet) => Some(ending(bet)),
            Reading::Added => felt.numbers().nth(self.slip.bets.len()).map(ending),
            Reading::Whole => felt.numbers().map(ending).reduce(|all, next| Ending {
                opening: all.opening + next.opening,
                staked: all.staked + next.staked,
                payout: all.payout.line.returning(all.payout.returned + next.payout.returned),
            }),
        }
    }
}

impl<A: Analyser> Player for Seated<'_, A> {
    fn spots(&self) -> Vec<String> {
        self.slip.readings.iter().map(|(spot, _)| spot.to_string()).collect()
    }

    fn rounds_in_a_block(&self) -> u64 {
        if self.analyser.game().seating() == Seating::Match { 10 } else { 10_000 }
    }

    fn tally(&self, stream: &mut Stream, rounds: u64, shoe: ShoeUse) -> Vec<Tally> {
        let mut counters = vec![Counter::default(); self.slip.readings.len()];
        self.play(stream, rounds, shoe, |at, ending| counters[at].count(ending));
        counters.into_iter().map(Tally::from).collect()
    }

    fn endings(&self, stream: &mut Stream, rounds: u64) -> Vec<Ending> {
        let mut endings = Vec::new();
        self.play(stream, rounds, ShoeUse::Fresh, |_, ending| endings.push(ending));
        endings
    }

    fn through_a_shoe(&self, stream: &mut Stream, note: &mut dyn FnMut(&Shoe)) {
        let game = self.analyser.game();
        let Some(rule) = game.shoe() else { return };
        let lay = |felt: &mut Felt<_>| {
            felt.clear_bets();
            self.slip.bets.iter().for_each(|&bet| felt.place(bet));
        };
        let mut felt = Felt::new(rule.full());
        lay(&mut felt);
        note(felt.shoe());
        let mut play = Play::start(game, felt, stream);
        loop {
            self.finish(&mut play, stream);
            if rule.refills(play.felt().shoe()) {
                return;
            }
            note(play.felt().shoe());
            play.restart(game, lay, stream);
        }
    }
}
