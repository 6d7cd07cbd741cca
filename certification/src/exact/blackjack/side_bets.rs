//! Blackjack's side bets and insurance, counted in whole numbers. No choice of the player's moves them.

use std::collections::BTreeMap;

use cutcard::{
    cards::Card,
    games::blackjack::{Blackjack, Spot, Total},
};
use num_bigint::BigInt;

use super::cards::{Cards, VALUES};
use crate::exact::{Outcomes, Ratio, Return, Stake, ratio};

/// A bet that the player's two cards and the up card decide.
pub(super) fn on_the_deal(game: &Blackjack, decks: u8, spot: Spot, stake: Stake) -> Return {
    let mut counts: BTreeMap<_, u64> = BTreeMap::new();
    for first in Card::all() {
        for second in Card::all() {
            for up in Card::all() {
                let left = |gone: u8| u64::from(decks.saturating_sub(gone));
                let ways = left(0)
                    * left(u8::from(second == first))
                    * left(u8::from(up == first) + u8::from(up == second));
                let payout =
                    game.pay_on_deal(spot, stake.amount, [first, second, up]).expect("the deal decides it");
                *counts.entry((payout.returned, payout.line)).or_default() += ways;
            }
        }
    }
    let mut outcomes = Outcomes::new(stake);
    for ((returned, line), ways) in counts {
        outcomes.add(ratio(ways, 1), stake.amount, line.returning(returned));
    }
    outcomes.summed_up()
}

pub(super) fn insurance(game: &Blackjack, shoe: Cards, stake: Stake) -> Return {
    let (tens, unseen) = (u32::from(shoe.count(10)), shoe.len() - 1);
    let mut outcomes = Outcomes::new(stake);
    outcomes.add(ratio(tens, 1), stake.amount, game.pay_insurance(stake.amount, true));
    outcomes.add(ratio(unseen - tens, 1), stake.amount, game.pay_insurance(stake.amount, false));
    outcomes.summed_up()
}

/// The cards that the player draws cannot tilt the dealer's, on average. So the dealer draws from a full shoe,
/// and the rounds in which the player has a blackjack are then set apart.
pub(super) fn buster(game: &Blackjack, shoe: Cards, stake: Stake) -> Return {
    let blackjack =
        ratio(2 * u32::from(shoe.count(1)) * u32::from(shoe.count(10)), shoe.len() * (shoe.len() - 1));
    let beside_a_blackjack = busts(game, shoe - Cards::one(1) - Cards::one(10));
    let mut outcomes = Outcomes::new(stake);
    for (cards, chance) in busts(game, shoe) {
        let with = beside_a_blackjack.get(&cards).cloned().unwrap_or_default() * &blackjack;
        outcomes.add(chance - &with, stake.amount, game.pay_buster(stake.amount, cards, false));
        outcomes.add(with, stake.amount, game.pay_buster(stake.amount, cards, true));
    }
    outcomes.summed_up()
}

/// The chance that a dealer who draws from `shoe` busts with each number of cards, or does not.
fn busts(game: &Blackjack, shoe: Cards) -> BTreeMap<Option<usize>, Ratio> {
    /// Adds the ways to finish a hand of `size` cards, by its last size and whether it busts.
    fn draw(
        game: &Blackjack,
        left: Cards,
        (total, size): (Total, usize),
        ways: u128,
        ends: &mut [[u128; 2]],
    ) {
        if !game.dealer_draws(total) {
            ends[size][usize::from(total.points() > 21)] += ways;
            return;
        }
        for value in VALUES.into_iter().filter(|&value| left.count(value) > 0) {
            let ways = ways * u128::from(left.count(value));
            draw(game, left - Cards::one(value), (total.plus(value), size + 1), ways, ends);
        }
    }

    let mut ends = [[0; 2]; 18];
    draw(game, shoe, (Total::default(), 0), 1, &mut ends);
    let (mut chances, mut deals) = (BTreeMap::<_, Ratio>::new(), BigInt::from(1));
    for (size, [stands, busts]) in ends.into_iter().enumerate() {
        *chances.entry(None).or_default() += ratio(stands, deals.clone());
        *chances.entry(Some(size)).or_default() += ratio(busts, deals.clone());
        deals *= shoe.len() - size as u32;
    }
    chances
}
