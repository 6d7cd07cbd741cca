//! What a game brings to the harness: its exact figures, and a player who earns them.
//!
//! The two halves check each other. The figures come from counting, the player sits at the served game
//! in a simulation, and a run fails unless they agree on the mean and on how often each line hits.

use cutcard::{
    fair::Stream,
    games::{Bet, BetNo, Game, Illegal, Play, Seat},
    money::Amount,
};
use serde::Serialize;

use super::{Appraiser, Return, Stake};

/// A spot of the game that `A` analyses.
pub(crate) type SpotOf<A> = <<A as Analyser>::Game as Game>::Spot;

/// The analysis of one ruleset. Making one is cheap: slow work belongs in a `OnceLock`, since the same
/// counts serve every stake, and a caller may want only one side bet.
pub(crate) trait Analyser: Send + Sync + 'static {
    /// The game that it analyses.
    type Game: Game;

    /// The rules.
    fn game(&self) -> &Self::Game;

    /// How the figures are found, in a few sentences for a report.
    fn method(&self) -> &'static str;

    /// The spots that are shown by default. One may stand for those like it.
    fn spots(&self) -> Vec<SpotOf<Self>> {
        self.game().spots()
    }

    /// Reads a spot that settles, which includes those that only an action can stake.
    fn spot(&self, text: &str) -> Result<SpotOf<Self>, Illegal> {
        self.game().spot(text)
    }

    /// What `spot` returns from a full shoe when played by [`decide`](Self::decide). The headline figure
    /// uses [`Stake::unrounded`].
    fn exact(&self, spot: SpotOf<Self>, stake: Stake) -> anyhow::Result<Return>;

    /// The same, for a caller who reads only its means. The rest may be left out, if that is quicker.
    fn means(&self, spot: SpotOf<Self>, stake: Stake) -> anyhow::Result<Return> {
        self.exact(spot, stake)
    }

    /// Adds to `exact` the figures that only a PAR sheet needs, such as the return on timeouts. They may be slow.
    fn complete(&self, _spot: SpotOf<Self>, _stake: Stake, _exact: &mut Return) -> anyhow::Result<()> {
        Ok(())
    }

    /// How a counter values `spot` from the cards left. A game whose shoe runs must say.
    fn appraiser(&self, _spot: SpotOf<Self>, _stake: Stake) -> Option<Appraiser<'_>> {
        None
    }

    /// The return at a real table's `stake`, rounding included, if that can be worked out.
    fn rounded(&self, spot: SpotOf<Self>, stake: Stake) -> anyhow::Result<Option<f64>> {
        Ok(Some(self.exact(spot, stake)?.rtp().value))
    }

    /// The strategy, as tables to print.
    fn charts(&self) -> Vec<Chart> {
        Vec::new()
    }

    /// The bets that a simulation places to measure `spots`. Each slip plays rounds of its own.
    fn slips(&self, spots: &[SpotOf<Self>], stake: Stake) -> Vec<Slip<SpotOf<Self>>> {
        vec![Slip::beside(None, spots, stake)]
    }

    /// The choice of the player whom the exact figures assume. It looks only at what `seat` may see.
    /// `coin` is for choices that make no difference.
    fn decide(
        &self,
        _play: &Play<Self::Game>,
        _seat: Seat,
        _coin: &mut Stream,
    ) -> <Self::Game as Game>::Action {
        unreachable!("the analyser of a game with decisions makes them")
    }

    /// Whether a running shoe moves the return enough that the exact figure cannot judge it.
    fn running_shoe_differs(&self) -> bool {
        false
    }

    /// For a game without decisions: the chance of each way that a round can fall, and what `stake` on
    /// `spot` then returns. The ways are the same for every spot, which shows how bets move together.
    fn scenes(&self, _spot: SpotOf<Self>, _stake: Stake) -> Option<Vec<(f64, Amount)>> {
        None
    }

    /// The spot through which `spot` is paid, if its own settlement returns nothing. All that are paid
    /// through one spot must return alike.
    fn paid_through(&self, _spot: SpotOf<Self>) -> Option<SpotOf<Self>> {
        None
    }
}

/// The bets of a simulated round, and the figures to read from it.
pub(crate) struct Slip<S> {
    /// What is placed, in order.
    pub(crate) bets: Vec<Bet<S>>,
    /// Each measured spot, and where its result is read.
    pub(crate) readings: Vec<(S, Reading)>,
}

/// Where a spot's result lies on the felt.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reading {
    /// In one of the slip's bets.
    Placed(BetNo),
    /// In the bet that an action adds, in the rounds that have one.
    Added,
    /// In all the bets together.
    Whole,
}

impl<S: Copy + PartialEq> Slip<S> {
    /// One player's equal stakes on all of `spots`, after one on the `main` bet that they need.
    pub(crate) fn beside(main: Option<S>, spots: &[S], stake: Stake) -> Self {
        let mut slip = Self { bets: Vec::from_iter(main.map(|main| stake.on(main))), readings: Vec::new() };
        for &spot in spots {
            if Some(spot) == main {
                slip.readings.push((spot, Reading::Placed(BetNo(0))));
            } else {
                slip.readings.push((spot, Reading::Placed(BetNo(slip.bets.len()))));
                slip.bets.push(stake.on(spot));
            }
        }
        slip
    }
}

/// A table of a strategy.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Chart {
    /// What it shows.
    pub(crate) title: String,
    /// How to read it.
    pub(crate) note: String,
    /// The headings.
    pub(crate) columns: Vec<String>,
    /// The cells, each row opening with its label.
    pub(crate) rows: Vec<Vec<String>>,
}
