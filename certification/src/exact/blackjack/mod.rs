//! Blackjack by composition: every choice weighs the very cards that the player has seen.
//!
//! `hands` lists what a player can hold, `dealer` what the dealer ends with, `strategy` picks the best
//! choices, `endings` follows them to every end of a round, `means` only as far as the return needs, `side_bets` counts the rest,
//! and `counting` values any shoe. Any number of decks, soft 17, doubling after a split, the peek and all pays come from the ruleset.

mod cards;
mod chart;
mod counting;
mod dealer;
mod endings;
mod hands;
mod means;
mod side_bets;
mod strategy;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use cutcard::{
    cards::Card,
    fair::Stream,
    games::{
        Game, Illegal, Play, Seat,
        blackjack::{Action, Blackjack, Hand, Spot, Unlimited, value},
    },
};
use rayon::prelude::*;

use self::{cards::Cards, dealer::Dealer, endings::Endings, hands::Hands, means::Means, strategy::Strategy};
use super::{Analyser, Appraiser, Chart, Reading, Return, Slip, Stake};

/// Blackjack at seats or for a crowd. A player alone cannot tell them apart.
pub(super) trait Dealing: Game<Spot = Spot, Action = Action> {
    fn rules(&self) -> &Blackjack;

    /// The up card, and the hand that `seat` is to act on unless it is asked about insurance.
    fn seen(round: &Self::Round, seat: Seat) -> (Card, Option<&Hand>);
}

impl Dealing for Blackjack {
    fn rules(&self) -> &Blackjack {
        self
    }

    #[inline]
    fn seen(round: &Self::Round, _: Seat) -> (Card, Option<&Hand>) {
        (round.up_card(), round.hand_in_play())
    }
}

impl Dealing for Unlimited {
    fn rules(&self) -> &Blackjack {
        Self::rules(self)
    }

    #[inline]
    fn seen(round: &Self::Round, seat: Seat) -> (Card, Option<&Hand>) {
        (round.up_card(), round.hand_in_play(seat))
    }
}

/// The analyser of a blackjack ruleset.
pub(super) struct Analysis<G> {
    game: Arc<G>,
    decks: u8,
    solved: OnceLock<Solved>,
}

/// The main bet, solved under each up card from ace to ten.
struct Solved {
    hands: Hands,
    strategies: Vec<Strategy>,
    endings: Vec<Endings>,
}

impl<G: Dealing> Analysis<G> {
    pub(super) fn new(game: Arc<G>) -> Self {
        let decks = game.shoe().expect("blackjack has a shoe").decks;
        Self { game, decks, solved: OnceLock::new() }
    }

    #[inline]
    fn solved(&self) -> &Solved {
        self.solved.get_or_init(|| {
            let (hands, shoe) = (Hands::all(), Cards::shoe(self.decks));
            let solve = |up: u8| {
                let mut dealer = Dealer::showing(self.game.rules(), shoe, up);
                let strategy = Strategy::best(self.game.rules(), &hands, &mut dealer);
                let endings = Endings::under(&strategy, &hands, &dealer, shoe.chance_of(up));
                (strategy, endings)
            };
            let (strategies, endings) = cards::VALUES.into_par_iter().map(solve).unzip();
            Solved { hands, strategies, endings }
        })
    }
}

impl<G: Dealing> Analyser for Analysis<G> {
    type Game = G;

    fn game(&self) -> &G {
        &self.game
    }

    fn method(&self) -> &'static str {
        "Every hand that a player can hold is set against every hand that the dealer can draw from what is then left \
         of a full shoe, and takes the choice of the highest mean. A split hand knows its own cards and the pair, \
         and both hands are followed together to the end. The main bet is summed in floating point, and the side \
         bets are counted in whole numbers. The served pay functions pay them all."
    }

    fn spots(&self) -> Vec<Spot> {
        [self.game.spots(), vec![Spot::Insurance]].concat()
    }

    fn spot(&self, text: &str) -> Result<Spot, Illegal> {
        if text == Spot::Insurance.to_string() { Ok(Spot::Insurance) } else { self.game.spot(text) }
    }

    fn exact(&self, spot: Spot, stake: Stake) -> anyhow::Result<Return> {
        let (game, shoe) = (self.game.rules(), Cards::shoe(self.decks));
        Ok(match spot {
            Spot::Main | Spot::Behind => {
                endings::paid(game, spot, &self.solved().endings, stake).by_strategy(assumed(spot))
            }
            Spot::Insurance => side_bets::insurance(game, shoe, stake).by_strategy("taken under every ace"),
            Spot::Buster => side_bets::buster(game, shoe, stake),
            _ => side_bets::on_the_deal(game, self.decks, spot, stake),
        })
    }

    fn means(&self, spot: Spot, stake: Stake) -> anyhow::Result<Return> {
        if !matches!(spot, Spot::Main | Spot::Behind) {
            return self.exact(spot, stake);
        }
        let Means { staked, net } =
            Means::of(self.game.rules(), spot, &Hands::all(), Cards::shoe(self.decks), Strategy::best);
        Ok(Return::of_means(staked.into(), (staked + net).into()).by_strategy(assumed(spot)))
    }

    fn complete(&self, spot: Spot, _: Stake, exact: &mut Return) -> anyhow::Result<()> {
        let (game, shoe) = (self.game.rules(), Cards::shoe(self.decks));
        exact.on_timeouts = match spot {
            Spot::Main | Spot::Behind => {
                Some(Means::of(game, spot, &self.solved().hands, shoe, Strategy::on_timeouts).rtp().into())
            }
            Spot::Insurance => None,
            _ => Some(exact.rtp()),
        };
        Ok(())
    }

    fn appraiser(&self, spot: Spot, stake: Stake) -> Option<Appraiser<'_>> {
        Some(counting::appraiser(self.game.rules(), self.decks, spot, stake))
    }

    fn charts(&self) -> Vec<Chart> {
        chart::charts(self.solved(), self.game.rules().takes_surrender())
    }

    fn slips(&self, spots: &[Spot], stake: Stake) -> Vec<Slip<Spot>> {
        let placed: Vec<Spot> = spots.iter().copied().filter(|&spot| spot != Spot::Insurance).collect();
        let mut slip = Slip::beside(Some(Spot::Main), &placed, stake);
        if spots.contains(&Spot::Insurance) {
            slip.readings.push((Spot::Insurance, Reading::Added));
        }
        vec![slip]
    }

    /// Insurance is a bet of its own and moves no card, so taking it leaves the main bet as it was.
    #[inline]
    fn decide(&self, play: &Play<G>, seat: Seat, _: &mut Stream) -> Action {
        let (up_card, Some(hand)) = G::seen(play.round(), seat) else { return Action::Insure };
        let Solved { hands, strategies, .. } = self.solved();
        let held = hand.cards().iter().fold(Hands::EMPTY, |held, &card| hands[held].plus(value(card)));
        let split = hand.is_split().then(|| value(hand.cards()[0]));
        strategies[usize::from(value(up_card)) - 1].choice(held, split)
    }

    fn running_shoe_differs(&self) -> bool {
        self.game.shoe().is_some_and(|rule| !rule.is_always_fresh())
    }
}

/// The play that the figures of `spot`, the main bet or one behind it, assume.
fn assumed(spot: Spot) -> &'static str {
    match spot {
        Spot::Behind => "behind a seat that plays best for its own main bet",
        _ => "best play by composition; a split hand ignores the other's cards",
    }
}
