//! What the main bet stakes and nets on average. A mean needs only one hand of a split, so this is far quicker than
//! following both to their [endings](super::endings).

use cutcard::games::blackjack::{Blackjack, Spot};

use super::{
    cards::{Cards, VALUES},
    dealer::{BLACKJACK, Dealer, ENDS},
    endings::{Paths, add},
    hands::Hands,
    strategy::{Strategy, net},
};

/// How a player finds a strategy under one up card.
type Finder = fn(&Blackjack, &Hands, &mut Dealer) -> Strategy;

/// In opening stakes.
#[derive(Default)]
pub(super) struct Means {
    pub(super) staked: f64,
    pub(super) net: f64,
}

impl Means {
    /// Those of `spot`, the main bet or one behind it, from `shoe`.
    pub(super) fn of(game: &Blackjack, spot: Spot, hands: &Hands, shoe: Cards, find: Finder) -> Self {
        let mut means = Self::default();
        for up in VALUES.into_iter().filter(|&up| shoe.count(up) > 0) {
            let mut dealer = Dealer::showing(game, shoe, up);
            let strategy = find(game, hands, &mut dealer);
            let mut add =
                |paths: &Paths, other| means.add(game, spot, &dealer, shoe.chance_of(up), paths, other);
            let unsplit = Paths::of(&strategy, hands, dealer.shoe, None);
            add(&unsplit, Cards::default());
            for value in unsplit.splits(&strategy, hands) {
                let other = Cards::one(value);
                add(&Paths::of(&strategy, hands, dealer.shoe - other, Some(value)), other);
            }
        }
        means
    }

    pub(super) fn rtp(&self) -> f64 {
        1.0 + self.net
    }

    /// Adds a hand's `paths` under an up card of the chance `weight`. A split hand has the pair's `other` card beside it,
    /// and stands for both.
    fn add(
        &mut self,
        game: &Blackjack,
        spot: Spot,
        dealer: &Dealer,
        weight: f64,
        paths: &Paths,
        other: Cards,
    ) {
        for (&(standing, doubled), sets) in &paths.finished {
            let mut reached = [0.0; ENDS.len()];
            for (out, orders) in sets.iter().map(|&(cards, orders)| (cards + other, orders)) {
                let chance = weight * orders * dealer.shoe.chance_to_deal(out);
                add(&mut reached, chance, dealer.chances_against(standing, out));
            }
            for (end, chance) in reached.into_iter().enumerate() {
                // A blackjack that the peek finds meets the first two cards, before any double or split.
                let is_one_stake = spot == Spot::Behind || (dealer.peeks && end == BLACKJACK);
                let stakes = if is_one_stake { 1 } else { (1 + u32::from(doubled)) * (1 + other.len()) };
                self.staked += chance * f64::from(stakes);
                self.net += chance * f64::from(stakes) * net(game, standing, ENDS[end]);
            }
        }
    }
}
