//! Exact returns and best play for the three pokers.
//!
//! A player decides once, on the face-up cards. For each such situation a [`Solver`] counts how the
//! hidden cards can fall, by the player's class and the showdown. The served pay function prices those
//! counts, and the player raises exactly where that is worth more than a fold. All of it is in integers.

mod brag;
mod holdem;
mod shapes;
mod solution;
mod stud;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use cutcard::{
    cards::{Card, HandClass},
    fair::Stream,
    games::{
        Play, Ruleset, Seat,
        poker::{Action, Class, Deal, FOLDED, Poker, Showdown, Spot, Variant},
    },
};
use shapes::Shapes;
use solution::{Census, Clash, Gains, Solution};

use super::{Analyser, Chart, Outcomes, Ratio, Return, Slip, Stake, cache::remembered, ratio};

/// The counting that is particular to one poker game.
pub(super) trait Solver: Variant {
    /// How the figures are found, for a report.
    const METHOD: &'static str;
    /// How many cards make the shapes that best play is filed under.
    const FILED_BY: usize;

    /// Finds best play, and counts how all deals end under it. `shapes` are those of `FILED_BY` cards.
    fn solve(&self, shapes: &Shapes, gains: &Gains) -> Solution;

    /// The word of [`Solution::raises`], and the bit in it, of the situation with these cards `face_up`.
    fn situation(shapes: &Shapes, face_up: &Deal) -> (usize, usize);

    /// How many cards decide `side`, in any order: the player's, and then the board's or the dealer's.
    fn cards_of(side: Self::Side) -> usize;
}

/// The analysis of a ruleset of the poker game `V`.
pub(super) struct BestPlay<V: Solver> {
    ruleset: Ruleset,
    game: Arc<Poker<V>>,
    /// A stake at which nothing is rounded.
    stake: Stake,
    gains: Gains,
    solved: OnceLock<(Shapes, Solution)>,
    /// For each of [`Variant::SIDES`], a deal for each way that it pays, and how many deals pay so.
    sides: Vec<OnceLock<Vec<(Deal, u64)>>>,
}

impl<V: Solver> BestPlay<V> {
    pub(super) fn new(ruleset: &Ruleset, game: Arc<Poker<V>>) -> anyhow::Result<Self> {
        let stake = Stake::unrounded(ruleset, &*game)?;
        Ok(Self {
            ruleset: ruleset.clone(),
            stake,
            gains: Gains::of(game.variant(), stake.amount)?,
            game,
            solved: OnceLock::new(),
            sides: V::SIDES.iter().map(|_| OnceLock::new()).collect(),
        })
    }

    fn solved(&self) -> &(Shapes, Solution) {
        self.solved.get_or_init(|| {
            let shapes = Shapes::of(V::FILED_BY);
            let solve = || self.game.variant().solve(&shapes, &self.gains);
            let solution = remembered(&self.ruleset, V::NAME, solve);
            (shapes, solution)
        })
    }

    fn raises(&self, face_up: &Deal) -> bool {
        let (shapes, solution) = self.solved();
        let (word, bit) = V::situation(shapes, face_up);
        solution.raises[word] >> bit & 1 == 1
    }

    fn ante(&self, census: &Census, stake: Stake) -> Return {
        let rules = self.game.variant();
        let mut outcomes = Outcomes::new(stake);
        outcomes.add(ratio(census.folded, 1), stake.amount, FOLDED);
        for (&class, endings) in Class::<V>::ALL.iter().zip(&census.raised) {
            for (showdown, &deals) in Showdown::ALL.into_iter().zip(endings) {
                let payout = rules.pay_ante(stake.amount, class, showdown);
                outcomes.add(ratio(deals, 1), stake.amount * (1 + rules.raise()), payout);
            }
        }
        outcomes.summed_up().by_strategy("best play")
    }

    /// The figures of `side` for a player who always raises, or never.
    fn side(&self, side: V::Side, stake: Stake, raised: bool) -> Return {
        let at = V::SIDES.iter().position(|&known| known == side).expect("a game lists its side bets");
        let deals = self.sides[at].get_or_init(|| self.side_deals(side));
        let mut outcomes = Outcomes::new(stake);
        for (deal, count) in deals {
            let payout = self.game.variant().pay_side(side, stake.amount, deal, raised);
            outcomes.add(ratio(*count, 1), stake.amount, payout);
        }
        match outcomes.summed_up() {
            all if deals.iter().any(|(deal, _)| self.fold_forfeits(side, deal)) => {
                all.by_strategy("every winner is called")
            }
            all => all,
        }
    }

    fn side_deals(&self, side: V::Side) -> Vec<(Deal, u64)> {
        let mut alike: Vec<(_, Deal, u64)> = Vec::new();
        for shape in Shapes::of(V::cards_of(side)).all() {
            let mut cards = shape.cards.cards();
            let player = cards.by_ref().take(V::LAYOUT.hand).collect();
            let mut deal = Deal { player, ..Deal::default() };
            if V::LAYOUT.board > 0 { &mut deal.board } else { &mut deal.dealer }.extend(cards);
            let payout = self.game.variant().pay_side(side, self.stake.amount, &deal, true);
            match alike.iter_mut().find(|(known, ..)| *known == payout) {
                Some((.., count)) => *count += shape.copies,
                None => alike.push((payout, deal, shape.copies)),
            }
        }
        alike.into_iter().map(|(_, deal, count)| (deal, count)).collect()
    }

    /// What best play for the ante forfeits of `side`, in stakes.
    fn forfeited(&self, clash: &Clash, side: V::Side, stake: Stake) -> Ratio {
        let lost = |(cards, copies): &(Vec<usize>, u64)| {
            let mut cards = cards.iter().copied().map(Card::at);
            let player = cards.by_ref().take(V::LAYOUT.hand).collect();
            let deal = Deal { player, board: cards.collect(), ..Deal::default() };
            self.game.variant().pay_side(side, stake.amount, &deal, true).returned.0 * u128::from(*copies)
        };
        ratio(clash.folded.iter().map(lost).sum::<u128>(), stake.amount.0 * u128::from(clash.situations))
    }

    fn fold_forfeits(&self, side: V::Side, deal: &Deal) -> bool {
        let pay = |raised| self.game.variant().pay_side(side, self.stake.amount, deal, raised).returned;
        pay(false) < pay(true)
    }
}

impl<V: Solver> Analyser for BestPlay<V> {
    type Game = Poker<V>;

    fn game(&self) -> &Poker<V> {
        &self.game
    }

    fn method(&self) -> &'static str {
        V::METHOD
    }

    fn exact(&self, spot: Spot<V::Side>, stake: Stake) -> anyhow::Result<Return> {
        Ok(match spot {
            Spot::Ante => self.ante(&self.solved().1.census, stake),
            Spot::Side(side) => self.side(side, stake, true),
        })
    }

    /// A decision that times out is a fold.
    fn complete(&self, spot: Spot<V::Side>, stake: Stake, exact: &mut Return) -> anyhow::Result<()> {
        exact.on_timeouts = Some(match spot {
            Spot::Ante => ratio(FOLDED.returned.0, stake.amount.0).into(),
            Spot::Side(side) => self.side(side, stake, false).rtp(),
        });
        let clash = exact.choices_matter.then(|| self.solved().1.clash.as_ref()).flatten();
        match (spot, clash, exact.rtp().exact) {
            (Spot::Ante, Some(clash), _) => {
                let rtp = self.ante(&clash.census, stake).rtp();
                exact.asides.push(("for a player who also calls every winner of the bonus".into(), rtp));
            }
            (Spot::Side(side), Some(clash), Some(rtp)) => {
                let rtp = rtp - self.forfeited(clash, side, stake);
                exact
                    .asides
                    .push(("under best play for the ante, which folds some winners".into(), rtp.into()));
            }
            _ => {}
        }
        Ok(())
    }

    fn charts(&self) -> Vec<Chart> {
        vec![self.solved().1.chart(V::RAISE)]
    }

    /// The ante plays apart from the side bets, since saving a side bet can take a raise that it would not.
    fn slips(&self, spots: &[Spot<V::Side>], stake: Stake) -> Vec<Slip<Spot<V::Side>>> {
        let (ante, sides): (Vec<_>, Vec<_>) = spots.iter().partition(|&&spot| spot == Spot::Ante);
        [ante, sides].map(|spots| Slip::beside(Some(Spot::Ante), &spots, stake)).into()
    }

    /// The ante alone gets best play. A player of side bets raises only to save one, which also shows that
    /// the others survive a fold.
    fn decide(&self, play: &Play<Poker<V>>, _: Seat, _: &mut Stream) -> Action {
        let face_up = play.round().deal().face_up(V::LAYOUT);
        let raises = match play.felt().bets() {
            [_ante] => self.raises(&face_up),
            bets => bets
                .iter()
                .any(|bet| matches!(bet.spot, Spot::Side(side) if self.fold_forfeits(side, &face_up))),
        };
        if raises { V::RAISE } else { Action::Fold }
    }
}

/// A word with only the bit of `card` set.
fn bit(card: Card) -> u64 {
    1 << card.index()
}
