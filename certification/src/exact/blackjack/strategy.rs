//! The best choice for every hand under one up card.
//!
//! Where the dealer peeks, the rounds that a blackjack ends count as nothing in every choice's mean. They
//! cost the same whatever the player would have done, so the best choice is unchanged, and no chance has
//! to be made conditional on the peek.

use cutcard::{
    games::{
        Payout,
        blackjack::{Action, Blackjack, Standing},
    },
    money::Amount,
};

use super::{
    cards::{Cards, VALUES},
    dealer::{BLACKJACK, Chances, Dealer, ENDS},
    hands::{Hand, HandNo, Hands},
};

/// The choices of an unsplit hand, and then of a hand split from each value.
pub(super) struct Strategy([Vec<Action>; 11]);

impl Strategy {
    /// The strategy with the highest mean against `dealer`.
    pub(super) fn best(game: &Blackjack, hands: &Hands, dealer: &mut Dealer) -> Self {
        let results = net_results(game, dealer.peeks);
        let shoe = dealer.shoe;
        let mut solve = |split: Option<u8>| {
            study(hands, dealer, split);
            let (means, choices) = (vec![None; hands.len()], vec![Action::Stand; hands.len()]);
            let mut solver = Solver { game, hands, dealer, results: &results, split, means, choices };
            let mean = solver.mean(split.map_or(Hands::EMPTY, |value| hands[Hands::EMPTY].plus(value)));
            (mean, solver.means, solver.choices)
        };
        let mut strategy = Self(Default::default());
        let (_, unsplit_means, unsplit_choices) = solve(None);
        strategy.0[0] = unsplit_choices;
        for value in VALUES.into_iter().filter(|&value| shoe.count(value) >= 2) {
            let (one_hand, _, choices) = solve(Some(value));
            strategy.0[usize::from(value)] = choices;
            // The second hand has the first one's mean, since neither looks at the other's cards.
            let pair = hands[hands[Hands::EMPTY].plus(value)].plus(value);
            if unsplit_means[pair].is_some_and(|unsplit| 2.0 * one_hand > unsplit) {
                strategy.0[0][pair] = Action::Split;
            }
        }
        strategy
    }

    /// The play of someone whose every decision times out.
    pub(super) fn on_timeouts(game: &Blackjack, hands: &Hands, dealer: &mut Dealer) -> Self {
        study(hands, dealer, None);
        let mut strategy = Self(Default::default());
        strategy.0[0] = hands
            .iter()
            .map(|hand| if hand.size < 2 { Action::Hit } else { game.default_on(hand.total) })
            .collect();
        strategy
    }

    /// What to do with `hand`, which may be one of those `split` from a value. A hand without a choice
    /// stands, or hits until it has two cards.
    #[inline]
    pub(super) fn choice(&self, hand: HandNo, split: Option<u8>) -> Action {
        self.0[usize::from(split.unwrap_or(0))][hand]
    }
}

/// What `hand` is worth when it stands. 21 is a blackjack only in the first two cards of an unsplit hand.
pub(super) fn standing(hand: &Hand, split: Option<u8>) -> Standing {
    match hand.total.points() {
        21 if hand.size == 2 && split.is_none() => Standing::Blackjack,
        points => Standing::Points(points),
    }
}

/// Works out how the dealer ends against every hand that can stand.
fn study(hands: &Hands, dealer: &mut Dealer, split: Option<u8>) {
    let (shoe, held) = (dealer.shoe, hands.iter().filter(|hand| may_stand_on(hand, split)));
    dealer.study(held.map(|hand| seen(hand, split)).filter(|&seen| shoe.holds(seen)));
}

/// A hand that was given up, as a count that no hand has.
pub(super) const SURRENDERED: Standing = Standing::Points(0);

/// What a main bet of `stake` comes to with these hands, each with whether it was doubled.
pub(super) fn pay(
    game: &Blackjack,
    stake: Amount,
    hands: [Option<(Standing, bool)>; 2],
    dealer: Standing,
) -> Payout {
    match hands[0] {
        Some((SURRENDERED, _)) => game.pay_surrender(stake, dealer),
        _ => game.pay_main(stake, hands.into_iter().flatten(), dealer),
    }
}

/// What one stake on one hand nets.
pub(super) fn net(game: &Blackjack, hand: Standing, dealer: Standing) -> f64 {
    const STAKE: Amount = Amount(1_000_000_000_000);
    pay(game, STAKE, [Some((hand, false)), None], dealer).returned.0 as f64 / STAKE.0 as f64 - 1.0
}

/// Whether a player can come to stand on `hand`. A hand that is `split` from a value has a card of it, and a
/// split ace gets only one more.
fn may_stand_on(hand: &Hand, split: Option<u8>) -> bool {
    hand.size >= 2 && split.is_none_or(|value| hand.cards.count(value) > 0 && (value != 1 || hand.size == 2))
}

/// The cards that `hand` knows to be out, besides the up card.
fn seen(hand: &Hand, split: Option<u8>) -> Cards {
    hand.cards + split.map(Cards::one).unwrap_or_default()
}

/// What one stake nets against each of the dealer's ends, by [`place`].
fn net_results(game: &Blackjack, peeks: bool) -> [Chances; 24] {
    let mut results = [[0.0; ENDS.len()]; 24];
    for hand in (0..=21).map(Standing::Points).chain([Standing::Bust, Standing::Blackjack]) {
        results[place(hand)] = ENDS.map(|dealer| net(game, hand, dealer));
        if peeks {
            results[place(hand)][BLACKJACK] = 0.0;
        }
    }
    results
}

/// A number from 0 to 23 for each standing.
pub(super) fn place(standing: Standing) -> usize {
    match standing {
        Standing::Bust => 23,
        Standing::Points(points) => points.into(),
        Standing::Blackjack => 22,
    }
}

/// Finds the means of one hand's choices, from the largest hands down.
struct Solver<'a> {
    game: &'a Blackjack,
    hands: &'a Hands,
    dealer: &'a Dealer,
    results: &'a [Chances; 24],
    split: Option<u8>,
    means: Vec<Option<f64>>,
    choices: Vec<Action>,
}

impl Solver<'_> {
    /// The mean net result of `number` under best play.
    fn mean(&mut self, number: HandNo) -> f64 {
        if let Some(mean) = self.means[number] {
            return mean;
        }
        let hand = &self.hands[number];
        let mut best =
            if hand.size < 2 { (Action::Stand, f64::MIN) } else { (Action::Stand, self.stand(number)) };
        if hand.size < 2 || (hand.total.points() < 21 && self.split != Some(1)) {
            let may_double = hand.size == 2 && (self.split.is_none() || self.game.doubles_after_split());
            let hit = (Action::Hit, self.draw(hand, Self::mean));
            let double = may_double.then(|| (Action::Double, 2.0 * self.draw(hand, Self::stand)));
            let may_surrender = hand.size == 2 && self.split.is_none() && self.game.takes_surrender();
            let surrender = may_surrender
                .then(|| (Action::Surrender, self.net(SURRENDERED, self.dealer.chances(hand.cards))));
            for choice in [hit].into_iter().chain(double).chain(surrender) {
                if choice.1 > best.1 {
                    best = choice;
                }
            }
        }
        (self.choices[number], self.means[number]) = (best.0, Some(best.1));
        best.1
    }

    fn stand(&mut self, number: HandNo) -> f64 {
        let hand = &self.hands[number];
        let chances = self.dealer.chances(seen(hand, self.split));
        self.net(standing(hand, self.split), chances)
    }

    /// The mean of taking one card, after which a hand that has not bust is worth `then`.
    fn draw(&mut self, hand: &Hand, then: fn(&mut Self, HandNo) -> f64) -> f64 {
        let seen = seen(hand, self.split);
        let left = self.dealer.shoe - seen;
        let mut sum = 0.0;
        for value in VALUES.into_iter().filter(|&value| left.count(value) > 0) {
            let worth = match hand.hit(value) {
                Some(next) => then(self, next),
                None => self.net(
                    Standing::Bust,
                    &self.dealer.chances_against(Standing::Bust, seen + Cards::one(value)),
                ),
            };
            sum += f64::from(left.count(value)) * worth;
        }
        sum / f64::from(left.len())
    }

    fn net(&self, standing: Standing, chances: &Chances) -> f64 {
        self.results[place(standing)].iter().zip(chances).map(|(net, chance)| net * chance).sum()
    }
}
